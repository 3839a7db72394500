"""Training with full validation, exact SHAP, and scoring, for the injury models on the paper's battery."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import shap
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_validate

import sportsrisk
from benchmarks.timing import Ratio, best_of
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.tasks.injury.definition import TASK
from sportsrisk.validation.folds import grouped_folds

ROWS = 122
EXPLAINED_ROWS = 10
SCORED_ROWS = 100_000


def run() -> Iterator[Ratio]:
    table = TASK.simulate(ROWS, 0)
    dataset = prepare(TASK, table, TASK.outcome.name)
    X, y, size = dataset.sample.X, dataset.sample.y, "{} × {}".format(*dataset.sample.X.shape)
    forest = RandomForestClassifier(500, random_state=0)

    folds = grouped_folds(y, dataset.sample.groups, TASK.validation.splits, 0, TASK.validation.repeats)
    # Processes, so that the forest has both cores too, free of the interpreter's lock.
    peer = best_of(partial(cross_validate, forest, X, y, cv=folds, scoring="roc_auc", n_jobs=-1), runs=2)
    for method in ("recommended", "paper"):
        with warnings.catch_warnings(action="ignore"):
            ours = best_of(partial(sportsrisk.train, TASK.name, table, TASK.outcome.name, method=method))
        job = f"Train, validate and calibrate `{method}`, {size}"
        yield Ratio(job, "500-tree random forest, same folds, uncalibrated", ours, peer, 1)

    fitted = {
        name: TASK.method(name).build(dataset.problem(0)).fit(X, y)
        for name in ("recommended", "paper", "ridge")
    }
    for method, estimator in fitted.items():
        ours = best_of(partial(estimator.shapley, X[:EXPLAINED_ROWS]))
        peer = best_of(partial(_sampled_shap, estimator, X), runs=1, warm_up=False)
        yield Ratio(
            f"SHAP values of `{method}`, {EXPLAINED_ROWS} rows", "shap.KernelExplainer", ours, peer, 100
        )

    many, model = X[np.arange(SCORED_ROWS) % ROWS], fitted["recommended"]
    yield Ratio(
        f"Score {SCORED_ROWS:,} rows with `recommended`",
        "500-tree random forest, both cores",
        best_of(partial(model.predict_proba, many)),
        best_of(partial(forest.set_params(n_jobs=-1).fit(X, y).predict_proba, many)),
        2,
    )


def _sampled_shap(estimator: Any, X: np.ndarray) -> None:
    """Its default number of coalitions, with a background of only 20 rows to keep it quick."""
    shap.KernelExplainer(estimator.decision_function, X[-20:]).shap_values(X[:EXPLAINED_ROWS], silent=True)
