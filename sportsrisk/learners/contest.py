"""Use the fine-tuned network where validation supports it, and a simpler method where it does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from sportsrisk.learners.boosting import SerialBoosting
from sportsrisk.learners.coding import OneHotCoder
from sportsrisk.learners.columns import Column
from sportsrisk.learners.holdout import Temperature, class_scores, held_out_masks, inner_holdout
from sportsrisk.learners.linear import RidgeClassifier
from sportsrisk.learners.mixins import LikeliestMixin
from sportsrisk.learners.networks.estimators import fine_tuned_network
from sportsrisk.learners.selection import GainSelector, SelectingClassifier
from sportsrisk.progress import report

NETWORK, RIDGE, BOOSTING = "AE-CNN", "ridge logistic regression", "gradient boosting"
_SMALL_TABLE_FOLDS = 3
# Each trial keeps this share of the factors of the one before.
_FEWER = 0.7


@dataclass(frozen=True)
class Entry:
    """One method, or the average of several, with its calibrated log loss on the validation rows."""

    methods: tuple[str, ...]
    factors: int
    loss: float


@dataclass(frozen=True)
class _Trial:
    entry: Entry
    members: list[SelectingClassifier]
    scores: np.ndarray
    temperature: Temperature
    row_losses: np.ndarray

    def clearly_beats(self, other: "_Trial") -> bool:
        """By a standard error, so that luck does not drop a factor that only a rare class depends on."""
        gain = other.row_losses - self.row_losses
        return len(gain) > 1 and gain.mean() > gain.std(ddof=1) / len(gain) ** 0.5


class ContestClassifier(LikeliestMixin, ClassifierMixin, BaseEstimator):
    """The calibrated winner, on inner validation rows, among a network and two simpler methods.

    Ridge regression and gradient boosting go first. The better one sheds its factors of least information
    gain where that clearly lowers its loss. From `network_from` rows the fine-tuned AE-CNN is trained on
    those factors, and enters both alone and averaged with that method. Below that, Keras is not imported.

    Attributes
    ----------
    entries_, winner_ : everything tried, and the one chosen.
    members_ : the winner's fitted classifiers.
    network_ : the trained network, whether or not it won; None on a small table.
    """

    def __init__(
        self, columns: Sequence[Column] | None = None, network_from: int = 500, random_state: int = 0
    ) -> None:
        self.columns = columns
        self.network_from = network_from
        self.random_state = random_state

    # Products this small gain nothing from threads, and on a busy machine take ten times as long with them.
    @threadpool_limits.wrap(1, user_api="blas")
    def fit(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> Self:
        """Rows that share one of `groups` are never on both sides of the validation."""
        self.classes_, y = np.unique(y, return_inverse=True)
        rng = np.random.default_rng(self.random_state)
        masks = [inner_holdout(y, groups, rng)]
        large = len(y) >= self.network_from and masks[0].any()
        if not large:
            masks = held_out_masks(y, groups, _SMALL_TABLE_FOLDS, rng)
        validation = _Validation(X, y, masks)

        trials, winner = self._simple_trials(validation)
        self.network_ = None
        if large:
            network = validation.run(NETWORK, self._candidate(NETWORK, winner.entry.factors))
            trials += [network, validation.average(network, winner)]
            self.network_, winner = network.members[0], _best([winner, *trials[-2:]])

        self.entries_, self.winner_ = [trial.entry for trial in trials], winner.entry
        self.members_, self.temperature_ = winner.members, winner.temperature
        if NETWORK not in self.winner_.methods:
            # It needs no rows to stop on, so it can have them all.
            self.members_ = [clone(winner.members[0]).fit(X, y)]
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        scores = np.mean([class_scores(member, X) for member in self.members_], axis=0)
        return np.exp(self.temperature_.log_probabilities(scores))

    def _simple_trials(self, validation: "_Validation") -> tuple[list[_Trial], _Trial]:
        """All that were tried, and the one to go on with."""
        factors = validation.X.shape[1]
        trials = [validation.run(method, self._candidate(method, factors)) for method in (RIDGE, BOOSTING)]
        best = _best(trials)
        (method,) = best.entry.methods
        while factors := int(factors * _FEWER):
            trials.append(validation.run(method, self._candidate(method, factors)))
            if trials[-1].clearly_beats(best):
                best = trials[-1]
            elif trials[-1].entry.loss > best.entry.loss:
                break
        return trials, best

    def _candidate(self, method: str, factors: int) -> SelectingClassifier:
        build = {NETWORK: fine_tuned_network, RIDGE: _ridge, BOOSTING: _boosting}[method]
        return SelectingClassifier(GainSelector(self.columns, factors), build(self.random_state))


@dataclass(frozen=True)
class _Validation:
    """The training rows, and which of them each inner fold holds out."""

    X: np.ndarray
    y: np.ndarray
    masks: list[np.ndarray]

    def run(self, method: str, candidate: SelectingClassifier) -> _Trial:
        factors, scores = candidate.selector.keep, []
        for held in self.masks:
            report(f"Trying {method} on {factors} factors")
            stop_on = (self.X[held], self.y[held]) if method == NETWORK else None
            fitted = clone(candidate).fit(self.X[~held], self.y[~held], stop_on)
            scores.append(class_scores(fitted, self.X[held]))
        return self._judge((method,), factors, [fitted], np.concatenate(scores))

    def average(self, first: _Trial, second: _Trial) -> _Trial:
        methods, members = first.entry.methods + second.entry.methods, first.members + second.members
        return self._judge(methods, first.entry.factors, members, (first.scores + second.scores) / 2)

    def _judge(
        self, methods: tuple[str, ...], factors: int, members: list[SelectingClassifier], scores: np.ndarray
    ) -> _Trial:
        y = np.concatenate([self.y[held] for held in self.masks])
        temperature = Temperature.fit(scores, y)
        losses = -temperature.log_probabilities(scores)[np.arange(len(y)), y]
        entry = Entry(methods, factors, float(losses.sum() / max(1, len(y))))
        return _Trial(entry, members, scores, temperature, losses)


def _best(trials: Sequence[_Trial]) -> _Trial:
    return min(trials, key=lambda trial: trial.entry.loss)


def _ridge(seed: int) -> Any:
    return RidgeClassifier(random_state=seed)


def _boosting(seed: int) -> Any:
    """Half the default's trees at a higher rate, since it is fitted more than once."""
    trees = SerialBoosting(
        learning_rate=0.15,
        max_iter=50,
        max_leaf_nodes=24,
        l2_regularization=3,
        early_stopping=False,
        random_state=seed,
    )
    return make_pipeline(OneHotCoder(), trees)
