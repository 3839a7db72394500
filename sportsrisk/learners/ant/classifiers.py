"""The networks of "Characteristics of physiological changes in athlete training based on the data mining
algorithm" (2022), as scikit-learn classifiers of ordered classes."""

from functools import partial
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from sportsrisk import progress
from sportsrisk.learners.ant import colony
from sportsrisk.learners.ant.kernels import as_inputs, descend, errors_of, outputs_of, weight_count
from sportsrisk.learners.shared.mixins import LikeliestMixin

PAPER_ROWS = 170
_TRIAL_EFFORT = 0.1
_VALIDATION_SHARE = 0.25
_EPOCHS_A_REPORT = 1000


class BackpropClassifier(LikeliestMixin, ClassifierMixin, BaseEstimator):
    """Back-propagation from weights in ±0.1, with one update an epoch from the summed gradient.

    The sorted classes are spread evenly over [-1, 1], and the answer is the class nearest to the output:
    three classes are cut at ±0.5. Give it standardised factors.

    Parameters
    ----------
    hidden : the number of hidden units. None tries `round(sqrt(factors + 1)) + α` for α from 1 to 10, each
        for a tenth of the schedule, and keeps the best on a quarter of the rows.
    learning_rate : the step on the summed gradient. Beyond 170 rows the sum is scaled back to 170, since
        it would otherwise diverge.
    tolerance : training stops once half the mean squared error is under this.

    Attributes
    ----------
    hidden_, weights_ : the size and the flat weights.
    loss_curve_, loss_ : the error before each epoch, and the last of them.
    """

    def __init__(
        self,
        hidden: int | None = None,
        epochs: int = 20_000,
        learning_rate: float = 0.003,
        momentum: float = 0.0,
        tolerance: float = 0.005,
        random_state: int | None = None,
    ) -> None:
        self.hidden = hidden
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.tolerance = tolerance
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        targets = self._targets()[codes]
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        self.hidden_ = self.hidden or self._choose_hidden(X, targets, rng)
        self.weights_, self.loss_curve_ = self._train(X, targets, self.hidden_, rng)
        self.loss_ = float(self.loss_curve_[-1])
        return self

    def output(self, X: Any) -> np.ndarray:
        """The network's own number, from -1 to 1."""
        check_is_fitted(self)
        return outputs_of(as_inputs(validate_data(self, X, reset=False)), self.weights_[None])[0]

    def predict_proba(self, X: Any) -> np.ndarray:
        """How well each class explains the output, given the training error. Calibrate it before use."""
        misses = self.output(X)[:, None] - self._targets()
        return softmax(-np.square(misses) / (4 * max(self.loss_, 0.01)), axis=1)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # one output cannot tell apart classes that have no order
        return tags

    def _targets(self) -> np.ndarray:
        return np.linspace(-1, 1, len(self.classes_))

    def _start(
        self, inputs: np.ndarray, targets: np.ndarray, size: int, rng: np.random.Generator, effort: float
    ) -> np.ndarray:
        return rng.uniform(-0.1, 0.1, size)

    def _train(
        self, X: np.ndarray, targets: np.ndarray, hidden: int, rng: np.random.Generator, effort: float = 1.0
    ) -> tuple[np.ndarray, np.ndarray]:
        inputs, epochs = as_inputs(X, np.float32), max(1, round(effort * self.epochs))
        weights = self._start(inputs, targets, weight_count(X.shape[1], hidden), rng, effort)
        velocity, curves = np.zeros_like(weights), []
        settings = self.learning_rate * min(1.0, PAPER_ROWS / len(X)), self.momentum, self.tolerance
        for done in range(0, epochs, _EPOCHS_A_REPORT):
            progress.report()
            stretch = min(_EPOCHS_A_REPORT, epochs - done)
            curves.append(descend(inputs, targets, weights, velocity, *map(float, settings), stretch))
            if curves[-1][-1] < self.tolerance:
                break
        return weights, np.concatenate(curves)

    def _choose_hidden(self, X: np.ndarray, targets: np.ndarray, rng: np.random.Generator) -> int:
        sizes = round(np.sqrt(X.shape[1] + 1)) + np.arange(1, 11)
        held = rng.permutation(len(X)) < _VALIDATION_SHARE * len(X)
        if held.all():
            return int(sizes[0])
        trials = (self._train(X[~held], targets[~held], size, rng, _TRIAL_EFFORT)[0] for size in sizes)
        errors = [errors_of(as_inputs(X[held]), targets[held], weights[None])[0] for weights in trials]
        return int(sizes[np.argmin(errors)])


class AntColonyClassifier(BackpropClassifier):
    """Back-propagation from the best weights that 20 ants find in `rounds` rounds on a grid over [-2, 2].

    See `BackpropClassifier` for the other parameters.

    Examples
    --------
    >>> X = np.linspace(-2, 2, 30)[:, None]
    >>> y = np.digitize(X[:, 0], [-0.7, 0.7]) - 1
    >>> AntColonyClassifier(random_state=0).fit(X, y).predict([[-1.5], [0.0], [1.5]])
    array([-1,  0,  1])
    """

    def __init__(
        self,
        hidden: int | None = None,
        rounds: int = 200,
        persistence: float = 1.0,
        epochs: int = 12_000,
        learning_rate: float = 0.003,
        momentum: float = 0.0,
        tolerance: float = 0.005,
        random_state: int | None = None,
    ) -> None:
        super().__init__(hidden, epochs, learning_rate, momentum, tolerance, random_state)
        self.rounds = rounds
        self.persistence = persistence

    def _start(
        self, inputs: np.ndarray, targets: np.ndarray, size: int, rng: np.random.Generator, effort: float
    ) -> np.ndarray:
        rounds = max(1, round(effort * self.rounds))
        return colony.search(partial(errors_of, inputs, targets), size, rounds, rng, self.persistence)
