"""A model of every family that the first release saved opens whole. The frozen files are never rewritten."""

import json
import pickle
import re
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

import sportsrisk
from sportsrisk.charts.model_card import model_card
from tests.messages import refused

FROZEN = Path(__file__).with_name("0.1.0")
ANSWERS = json.loads((FROZEN / "models.json").read_text())

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("name", ANSWERS)
def test_it_gives_the_same_answers_as_opened_and_as_saved_again(name):
    expected, opened = ANSWERS[name], sportsrisk.load(FROZEN / f"{name}.model")
    rows = sportsrisk.read_table(expected["rows"].encode())
    for model in (opened, sportsrisk.load(opened.to_bytes())):
        probabilities = model.probabilities(rows)
        assert list(probabilities) == list(expected["probabilities"])
        np.testing.assert_allclose(probabilities.T, list(expected["probabilities"].values()), atol=1e-6)
        decisions = model.predictor.decisions(model.matrix(rows), probabilities.to_numpy())
        assert decisions.tolist() == expected["decisions"]
        assert (model.verdict.code, model.choice) == (expected["verdict"], expected["choice"])
        assert model.metrics == pytest.approx(expected["metrics"], nan_ok=True)
    strongest = model.reasons(rows, 1).reasons[0]
    assert [strongest.factor, strongest.contribution] == pytest.approx(expected["first_reason"], abs=1e-4)
    assert model.method_title.split("'")[0].encode() in model_card(model)


@pytest.mark.parametrize("name", ANSWERS)
def test_saved_again_it_names_no_class_and_holds_no_object_of_a_library(name):
    data = sportsrisk.load(FROZEN / f"{name}.model").to_bytes()
    with zipfile.ZipFile(BytesIO(data)) as file:
        assert not re.search(rb"sklearn|sportsrisk\.", b"".join(map(file.read, file.namelist())))
    assert not re.search(rb"sklearn|keras", pickle.dumps(sportsrisk.load(data).estimator))


def test_a_forest_with_a_child_out_of_range_is_refused():
    def with_member(data, name, change):
        rewritten = BytesIO()
        with zipfile.ZipFile(BytesIO(data)) as old, zipfile.ZipFile(rewritten, "w") as new:
            for member in old.namelist():
                new.writestr(member, change(old.read(member)) if member.endswith(name) else old.read(member))
        return rewritten.getvalue()

    def with_child(data, child):
        array, file = np.load(BytesIO(data)), BytesIO()
        if array.dtype.names:
            array["left_child"][0] = child
        np.save(file, array)
        return file.getvalue()

    def forest(child):
        def change(skops):
            return with_member(skops, ".npy", lambda array: with_child(array, child))

        return with_member((FROZEN / "injury-random_forest.model").read_bytes(), ".skops", change)

    sportsrisk.load(forest(1))
    with refused("damaged_model"):
        sportsrisk.load(forest(10**6))


def test_opening_them_imports_no_library_that_leans_on_scikit_learns_private_parts():
    script = f"""
import pathlib, sys, sportsrisk
for path in pathlib.Path({str(FROZEN)!r}).glob("*.model"):
    sportsrisk.load(path)
assert not {{"imblearn", "skops", "keras"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
