"""The load network against scikit-learn's, and the load check against merely copying its file."""

import warnings
from collections.abc import Iterator
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from benchmarks.study_load import HIDDEN, hidden_strain
from benchmarks.timing import Ratio, best_of
from sportsrisk.cli.load import check_load
from sportsrisk.learners import AntColonyClassifier
from sportsrisk.learners.coding import OneHotCoder
from sportsrisk.tasks.load import TASK

EPOCHS = 12_000
ROWS = 100_000


def run() -> Iterator[Ratio]:
    yield _network()
    yield _check()


def _network() -> Ratio:
    X, y, columns = hidden_strain(170, 0)
    X = OneHotCoder(columns).fit_transform(X)
    ours = AntColonyClassifier(HIDDEN, epochs=EPOCHS, tolerance=0, random_state=0)
    theirs = MLPRegressor(
        hidden_layer_sizes=(HIDDEN,),
        activation="logistic",
        solver="sgd",
        batch_size=len(X),
        learning_rate_init=0.003 * len(X),
        momentum=0,
        shuffle=False,
        max_iter=EPOCHS,
        n_iter_no_change=EPOCHS,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        seconds = best_of(lambda: ours.fit(X, y)), best_of(lambda: theirs.fit(X, y - 1), warm_up=False)
    assert len(ours.loss_curve_) == theirs.n_iter_ == EPOCHS
    return Ratio("Ant colony and 12,000 epochs on 170 rows", "MLPRegressor, the epochs alone", *seconds, 10)


def _check() -> Ratio:
    with TemporaryDirectory() as folder, redirect_stderr(StringIO()):
        file, out = Path(folder, "blood.csv"), Path(folder, "out.csv")
        TASK.simulate(ROWS, 0).to_csv(file, index=False)
        peer = best_of(lambda: pd.read_csv(file).to_csv(out, index=False))
        ours = best_of(lambda: check_load(file, out=out))
        assert pd.read_csv(out)["status"].count() == ROWS
    return Ratio(
        "check-load on 100,000 rows with baselines", "pandas reads and rewrites them", ours, peer, 0.5
    )
