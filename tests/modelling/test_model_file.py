import json
import pickle
import subprocess
import sys
import tracemalloc
import zipfile
from dataclasses import fields, is_dataclass
from io import BytesIO
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import sportsrisk
from sportsrisk.learners import Column
from sportsrisk.modelling.files import archive
from sportsrisk.modelling.files.description import MODEL
from sportsrisk.modelling.files.estimators import ESTIMATORS, ModelEstimator
from sportsrisk.modelling.files.fields import Record
from sportsrisk.modelling.files.model_file import estimator_members, estimator_state
from sportsrisk.modelling.spec import Problem
from sportsrisk.tasks.registry import all_tasks
from tests.learners.saving import array_places, saved_and_opened
from tests.messages import refused
from tests.squads import squad

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

RELEASED = Path(__file__).parents[1] / "released"
FROZEN = {path.stem: path for path in sorted((RELEASED / "0.1.0").glob("*.model"))}
# The committees have their own tests, and the frozen files stand in for the networks, which are slow to fit.
METHODS = [
    pytest.param(method, classes, id=f"{task.name}-{name}-{classes}")
    for task in all_tasks()
    for name, method in task.all_methods().items()
    for classes in ([2] if task.flags_risk else [2, 4])
    if not method.family and (task.name, name) not in [("exercise", "paper"), ("exercise", "cnn")]
]


@pytest.fixture(scope="module")
def saved():
    return sportsrisk.train("injury", squad(), "hurt", method="paper").to_bytes()


def members(data):
    with zipfile.ZipFile(BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as file:
        for name, data in members.items():
            file.writestr(name, data)
    return buffer.getvalue()


def replaced(data, member, old, new):
    parts = members(data)
    assert old in parts[member]
    return zipped(parts | {member: parts[member].replace(old, new, 1)})


def changed(array, value, place=0):
    array = array.copy()
    array.flat[place] = value
    return array


def records(field):
    """Yield every record in a field, short of the estimators that it may hold."""
    if isinstance(field, Record):
        yield field
        for part in field.fields.values():
            yield from records(part)
    elif hasattr(field, "item"):
        yield from records(field.item)


def stored_names(field):
    if isinstance(field, Record):
        return {field.stored_name(name): stored_names(part) for name, part in field.fields.items()}
    return stored_names(field.item) if hasattr(field, "item") else None


def dotted(names, prefix=""):
    for name, parts in names.items():
        yield from dotted(parts, f"{prefix}{name}.") if parts else [prefix + name]


@pytest.mark.parametrize("method", ["recommended", "paper", "ridge", "gradient_boosting", "base_rate"])
def test_a_saved_model_answers_and_reports_as_before(method, tmp_path):
    model, new = sportsrisk.train("injury", squad(80), "hurt", method=method), squad(2, seed=1)
    model.save(tmp_path / "a.model")
    opened = sportsrisk.load(tmp_path / "a.model")
    assert opened.score(new).equals(model.score(new))
    assert (opened.verdict, opened.schema, opened.source) == (model.verdict, model.schema, model.source)
    assert opened.evidence.held_out.roc.equals(model.evidence.held_out.roc)


@pytest.mark.parametrize(("method", "classes"), METHODS)
def test_every_method_scores_alike_once_saved(method, classes):
    random, y = np.random.default_rng(0), np.arange(300) % classes
    X = np.column_stack([random.normal(y), random.lognormal(size=300), random.integers(3, size=300), y * 0])
    X[random.random(X.shape) < 0.1] = np.nan
    columns = Column("a"), Column("b"), Column("c", "category", 3), Column("d", "multi", 2)
    fitted = method.build(Problem(columns, tuple("wxyz"[:classes]), 100, 0)).fit(X[:100], y[:100])
    opened = saved_and_opened(fitted, X)
    for name in ("predict", "predict_proba", "decision_function"):
        assert hasattr(opened, name) == hasattr(fitted, name)
        if hasattr(fitted, name):
            np.testing.assert_allclose(getattr(opened, name)(X), getattr(fitted, name)(X), atol=1e-9)


@pytest.mark.parametrize("method", ["recommended", "gradient_boosting", "svm", "knn", "base_rate"])
def test_a_model_is_saved_although_one_of_its_classes_had_no_usable_row(method):
    y = np.arange(60) % 2
    table = pd.DataFrame({"mark": np.random.default_rng(0).normal(y), "kind": np.take(["b", "c"], y)})
    table.loc[0] = np.nan, "a"
    model = sportsrisk.train("exercise", table, "kind", method=method)
    assert len(model.estimator.classes_) < len(model.classes)
    opened = sportsrisk.load(model.to_bytes())
    np.testing.assert_allclose(opened.probabilities(table), model.probabilities(table), atol=1e-9)


def test_an_estimator_that_is_not_in_the_table_cannot_be_saved():
    with pytest.raises(TypeError, match="LogisticRegression cannot be saved"):
        ModelEstimator().write(LogisticRegression())


def test_the_stored_names_are_those_of_version_2():
    """A new id may be added to the list. Any other change needs `stored_as`, or a new version."""
    tables = {"model": MODEL, **ESTIMATORS}
    names = {kind: " ".join(sorted(dotted(stored_names(record)))) for kind, record in tables.items()}
    assert names == json.loads((RELEASED / "model_v2_names.json").read_text())


def test_no_field_of_a_stored_dataclass_is_left_out():
    for record in (record for table in (MODEL, *ESTIMATORS.values()) for record in records(table)):
        cls = resolve_name(record.path)
        names = [field.name for field in fields(cls)] if is_dataclass(cls) else getattr(cls, "_fields", None)
        assert names is None or set(names) - {"spec"} == set(record.fields), record.path


@pytest.mark.parametrize("method", ["recommended", "paper"])
def test_an_injury_model_holds_no_id_and_no_exact_value(method):
    table = squad(300)
    table["Wingspan"] += np.random.default_rng(0).random(300)
    model = sportsrisk.train("injury", table, "hurt", method=method)
    contents = b"".join(members(model.to_bytes()).values())
    assert not model.personal
    assert b"P0-0" not in contents
    assert not any(
        repr(value).encode() in contents or np.float64(value).tobytes() in contents
        for value in table["Wingspan"]
    )


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"id,mass\n1,70\n",
        lambda data: pickle.dumps({"model": 1}),
        lambda data: data[: len(data) // 2],
        lambda data: data[:200] + bytes(40) + data[240:],
        lambda data: zipped({"other.txt": b"x"}),
        lambda data: zipped(members(data), zipfile.ZIP_BZIP2),
        lambda data: zipped(members(data) | {"model.json": b"[]"}),
        lambda data: zipped(members(data) | {"model.json": b"[" * 100_000}),
        lambda data: zipped(members(data) | {"arrays.bin": members(data)["arrays.bin"][:-8]}),
        lambda data: zipped(members(data) | {"arrays.bin": members(data)["arrays.bin"] + bytes(8)}),
        lambda data: replaced(data, "estimator.json", b'"committee"', b'"collections:Counter"'),
        lambda data: replaced(data, "estimator.json", b'"tree": "adtree"', b'"tree": "cart"'),
        lambda data: replaced(data, "estimator.json", b'"int64"', b'"object"'),
        lambda data: replaced(data, "estimator.json", b'"shape": [2]', b'"shape": [2, 1000000000000]'),
        lambda data: replaced(data, "model.json", b'"class_count": 2', b'"class_count": 3'),
        lambda data: replaced(data, "model.json", b'"offsets": [', b'"offsets": [0, '),
        lambda data: replaced(data, "model.json", b'"reliance": [', b'"reliance": [0, '),
        lambda data: replaced(data, "model.json", b'"simulated": false', b'"simulated": "no"'),
        lambda data: replaced(data, "model.json", b'"auc_p_value"', b'"other"'),
    ],
)
def test_a_damaged_or_foreign_file_gets_one_clear_error(saved, damage):
    damaged = damage(saved)
    with refused("damaged_model"):
        sportsrisk.load(damaged)


@pytest.mark.parametrize("name", FROZEN)
def test_a_short_array_an_index_out_of_range_and_infinity_are_refused(name):
    model = sportsrisk.load(FROZEN[name])
    state = ModelEstimator().write(model.estimator)
    state.get("classifier", {}).get("trees", [])[len(model.classes) :] = []
    sizes = {"classes": len(model.classes), "inputs": len(model.factors)}
    ModelEstimator().read(state, sizes)
    for holder, key in array_places(state):
        array = holder[key]
        if not array.size or key in ("routes", "stratum"):
            continue
        damaged = [] if key == "classes" else [array[:-1]]
        if array.dtype.kind == "f":
            damaged.append(changed(array, -np.inf))
        elif array.dtype.kind == "i":
            damaged.append(changed(array, -2))
            if key not in ("bit", "level", "first_child", "first_route", "levels"):
                damaged.append(changed(array, 2**40))
        for holder[key] in damaged:
            with pytest.raises(ValueError, match="Expected"):
                ModelEstimator().read(state, sizes)
        holder[key] = array


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("injury-random_forest", "left"),
        ("injury-gradient_boosting", "right"),
        ("injury-bagging_random_tree", "first_child"),
    ],
)
@pytest.mark.parametrize("child", [0, 10**6])
def test_a_child_that_is_out_of_range_or_makes_a_loop_is_refused(name, field, child):
    data = sportsrisk.load(FROZEN[name]).to_bytes()
    state = estimator_state(archive.Archive(data))
    tree = state.get("classifier", state)["trees"][0]
    sportsrisk.load(zipped(members(data) | estimator_members(state)))
    tree[field] = changed(tree[field], child)
    with refused("damaged_model"):
        sportsrisk.load(zipped(members(data) | estimator_members(state)))


@pytest.mark.parametrize(("lists", "most_megabytes"), [(60_000_000, 1), (3_000_000, 40)])
def test_a_small_file_of_very_many_values_is_refused_in_little_memory(lists, most_megabytes):
    data = zipped({"model.json": b"[" + b"[]," * lists + b"[]]"})
    tracemalloc.start()
    try:
        with refused("model_too_large"):
            sportsrisk.load(data)
        assert tracemalloc.get_traced_memory()[1] < most_megabytes * 2**20
    finally:
        tracemalloc.stop()


def test_reading_one_member_again_and_again_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(archive, "MOST_BYTES", 150)
    file = archive.Archive(zipped({"a": bytes(100)}))
    file.unpack("a")
    with pytest.raises(archive.TooLargeError):
        file.unpack("a")


def test_a_file_from_a_later_release_asks_for_an_upgrade(saved):
    with refused("newer_model"):
        sportsrisk.load(replaced(saved, "model.json", b'"version": 2', b'"version": 99'))


def test_a_read_only_install_with_no_home_compiles_without_a_cache():
    """With no locators numba finds nowhere to cache, as when neither folder can be written to."""
    script = f"""
from numba.core import caching
caching.CacheImpl._locator_classes = []
import numpy, sportsrisk
model = sportsrisk.load({str(FROZEN["injury-random_forest"])!r})
assert model.predictor.probabilities(numpy.array(model.profile.background)).shape == (8, 2)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
