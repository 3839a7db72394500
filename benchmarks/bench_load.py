"""The load network against scikit-learn's."""

import warnings
from collections.abc import Iterator

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from benchmarks.study_load import HIDDEN, hidden_strain
from benchmarks.timing import Ratio, best_of
from sportsrisk.learners import AntColonyClassifier
from sportsrisk.learners.shared.coding import OneHotCoder

EPOCHS = 12_000


def run() -> Iterator[Ratio]:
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
    yield Ratio("Ant colony and 12,000 epochs on 170 rows", "MLPRegressor, the epochs alone", *seconds, 10)
