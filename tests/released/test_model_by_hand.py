"""Version 1 of the model file, written out by hand. Every later release must open it: do not update these."""

import json
import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import sportsrisk
from sportsrisk.charts.model_card import model_card

SETTINGS = {"columns": [["Jump", "number", 0, [], False]], "scheme": "cs_smote_bagging", "tree": "adtree"}
# Both score -2 for a jump under 45 cm and +2 from there on.
ESTIMATORS = {
    "sportsrisk.learners.trees.committee.TreeCommittee": {
        "about": json.dumps({"settings": SETTINGS, "classes": [0, 1]}),
        "say": [1.0],
        "preparation_source": [0],
        "preparation_bit": [-1],
        "preparation_is_number": [True],
        "preparation_is_ordered": [True],
        "preparation_edges": [[45.0]],
        "preparation_bins": [2],
        "preparation_shares": [[0.5, 0.5]],
        "preparation_fills": [[45.0]],
        "preparation_stratum": np.zeros(0, int),
        "trees_parent": [0],
        "trees_factor": [0],
        "trees_is_category": [True],
        "trees_threshold": [1.0],
        "trees_value": [0.5, 1.5, -2.5],
        **{f"ends_{field}": [1] for field in ("parent", "factor", "is_category", "threshold")},
        "ends_value": [3],
    },
    "sportsrisk.learners.scorecard.Scorecard": {
        "classes": [0, 1],
        "factors": 1,
        "source": [0],
        "bit": [-1],
        "is_category": [False],
        "bins": [2],
        "edges": [[45.0] + [np.inf] * 30],
        "constant": 0.5,
        "start": [0, 1],
        "factor": [0],
        "table": [[-2.5, 1.5] + [0.0] * 31],
        "mean": [-0.5],
    },
}


def first_version_file(estimator):
    arrays, file = BytesIO(), BytesIO()
    np.savez(arrays, **ESTIMATORS[estimator])
    with zipfile.ZipFile(file, "w") as archive:
        archive.write(Path(__file__).with_name("model_v1.json"), "model.json")
        archive.writestr("estimator.txt", estimator)
        archive.writestr("estimator.npz", arrays.getvalue())
    return file.getvalue()


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_a_first_version_file_opens_whole(estimator):
    model = sportsrisk.load(first_version_file(estimator))
    scored = model.score(pd.DataFrame({"Jump (m)": [0.40, 0.50]}))
    assert scored["probability"].tolist() == pytest.approx(expit([0.5 * -2 - 1, 0.5 * 2 - 1]))
    assert scored["prediction"].tolist() == ["no", "yes"]
    assert scored["reason_1"][1] == "Jump: 50 cm (linked to higher risk)"
    assert model.verdict.code == "too_few_cases"
    assert b"flags 15 of the 20 injured" in model_card(model)
