import json
import pickle
import zipfile
from io import BytesIO

import numpy as np
import pytest
import skops.io

import sportsrisk
from sportsrisk import InputError
from tests.squads import squad

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def saved():
    return sportsrisk.train("injury", squad(), "hurt", method="paper").to_bytes()


def members(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@pytest.mark.parametrize("method", ["recommended", "paper", "ridge", "gradient_boosting", "base_rate"])
def test_a_saved_model_answers_and_reports_as_before(method, tmp_path):
    model, new = sportsrisk.train("injury", squad(80), "hurt", method=method), squad(2, seed=1)
    model.save(tmp_path / "a.model")
    opened = sportsrisk.load(tmp_path / "a.model")
    assert opened.score(new).equals(model.score(new))
    assert (opened.verdict, opened.schema) == (model.verdict, model.schema)
    assert opened.evidence.held_out.roc.equals(model.evidence.held_out.roc)


@pytest.mark.parametrize("method", ["recommended", "paper"])
def test_an_injury_model_holds_no_id_and_no_exact_value(method):
    table = squad(300)
    table["Wingspan"] += np.random.default_rng(0).random(300)
    model = sportsrisk.train("injury", table, "hurt", method=method)
    parts = members(model.to_bytes())
    contents = b"".join([parts["model.json"], *members(parts["estimator.npz"]).values()])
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
        lambda data: zipped(members(data) | {"model.json": b"[]"}),
        lambda data: zipped(members(data) | {"estimator.txt": b"collections.Counter"}),
        lambda data: zipped(
            {"model.json": members(data)["model.json"], "estimator.skops": skops.io.dumps(json.dumps)}
        ),
    ],
)
def test_a_damaged_or_foreign_file_gets_one_clear_error(saved, damage):
    with pytest.raises(InputError, match="damaged, or is not a sportsrisk model"):
        sportsrisk.load(damage(saved))


def test_a_file_from_a_later_release_asks_for_an_upgrade(saved):
    parts = members(saved)
    newer = json.dumps(json.loads(parts["model.json"]) | {"version": 99})
    with pytest.raises(InputError, match="newer release"):
        sportsrisk.load(zipped(parts | {"model.json": newer}))
