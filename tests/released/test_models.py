"""A model of every family that the first release saved opens whole. The frozen files are never rewritten."""

import json
from pathlib import Path

import numpy as np
import pytest

import sportsrisk
from sportsrisk.charts.model_card import model_card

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
