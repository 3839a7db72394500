"""The learners that a club can train on its own past advice, and the paper's comparison of three of them."""

from collections.abc import Mapping
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline

from sportsrisk import progress
from sportsrisk.learners.ant.classifiers import PAPER_ROWS, AntColonyClassifier, BackpropClassifier
from sportsrisk.learners.linear.ordinal import MonotoneOrdinalClassifier
from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.modelling.spec import Fitted, Method, Problem
from sportsrisk.modelling.train.reference_methods import REFERENCE_METHODS
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.networks import NETWORKS

CURVE_SEEDS = 10
_CURVE_POINTS = 60
_CURVE_EXTRA_UNITS = 5
_CURVE_INPUTS = 12  # More than the markers need. The thirty runs would take minutes on a wide table.

# Which way each marker may move the advice: -1 is towards `reduce`.
DIRECTIONS = {
    v.CK.name: -1,
    v.UREA.name: -1,
    v.LDH.name: -1,
    v.URINE_PROTEIN.name: -1,
    v.HAEMOGLOBIN.name: 1,
    v.TC_RATIO.name: 1,
}


def methods() -> Mapping[str, Method]:
    own = (
        Method("recommended", "Recommended model (small networks)", _monotone, calibrated=True),
        *(
            Method(name, title, partial(_coded_network, name), decides=True)
            for name, title in NETWORKS.items()
        ),
        Method(
            "ordinal",
            "Monotone ordinal regression",
            partial(_monotone, hidden=0, members=1, penalty=1.0),
            calibrated=True,
        ),
    )
    return {method.name: method for method in own} | REFERENCE_METHODS


def network(name: str, **settings: Any) -> Any:
    """One of `NETWORKS`, for standardised factors."""
    if name == "paper":
        return AntColonyClassifier(**settings)
    return BackpropClassifier(momentum=0.9 if name == "momentum" else 0.0, **settings)


def convergence(fitted: Fitted) -> Mapping[str, pd.DataFrame]:
    """The three networks' training error by epoch over many seeds, on as many rows as the paper had."""
    rows = np.random.default_rng(fitted.problem.seed).permutation(len(fitted.y))[:PAPER_ROWS]
    X, y = OneHotCoder(fitted.problem.columns).fit_transform(fitted.X[rows]), fitted.y[rows]
    X = X[:, np.sort(np.argsort(-np.abs((y - y.mean()) @ X), kind="stable")[:_CURVE_INPUTS])]
    hidden = round(np.sqrt(X.shape[1] + 1)) + _CURVE_EXTRA_UNITS

    def curve(job: tuple[str, int]) -> pd.DataFrame:
        name, seed = job
        model = network(name, hidden=hidden, random_state=seed).fit(X, y)
        epochs = np.unique(np.geomspace(1, model.epochs, _CURVE_POINTS).round().astype(int))
        errors = model.loss_curve_.take(epochs - 1, mode="clip")  # a run that has stopped keeps its error
        return pd.DataFrame({"method": name, "seed": seed, "epoch": epochs, "error": errors})

    jobs = product(NETWORKS, range(CURVE_SEEDS))
    return {
        "convergence": pd.concat(
            progress.parallel_map(curve, jobs, "Comparing the networks"), ignore_index=True
        )
    }


def _coded_network(name: str, problem: Problem) -> Any:
    return make_pipeline(OneHotCoder(problem.columns), network(name, random_state=problem.seed))


def _monotone(problem: Problem, **settings: Any) -> Any:
    # Labels in a club's own words come in no known order, so nothing can be said about direction.
    ordered = set(problem.classes) <= set(v.OUTCOME.levels)
    directions = [DIRECTIONS.get(column.name, 0) if ordered else 0 for column in problem.columns]
    return MonotoneOrdinalClassifier(problem.columns, directions, random_state=problem.seed, **settings)
