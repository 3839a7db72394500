"""Use the fine-tuned network where validation supports it, and a simpler method where it does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from sportsrisk.learners.linear.ridge import RidgeClassifier
from sportsrisk.learners.meta.feature_selection import GainSelector, SelectingClassifier
from sportsrisk.learners.meta.holdout import class_scores, held_out_masks, inner_holdout
from sportsrisk.learners.networks.estimators import fine_tuned_network
from sportsrisk.learners.shared.calibration import Calibration
from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.learners.shared.columns import Column
from sportsrisk.learners.shared.mixins import LikeliestMixin
from sportsrisk.learners.standard.boosting import SerialBoosting
from sportsrisk.progress import report

NETWORK, RIDGE, BOOSTING = "AE-CNN", "ridge logistic regression", "gradient boosting"
_SMALL_TABLE_FOLDS = 3
# Each trial keeps this share of the factors of the one before.
_FEWER = 0.7


@dataclass(frozen=True)
class Candidate:
    """One method, or the average of several, with its calibrated log loss on the validation rows."""

    methods: tuple[str, ...]
    factors: int
    loss: float


@dataclass(frozen=True)
class _Trial:
    candidate: Candidate
    members: list[SelectingClassifier]
    scores: np.ndarray
    calibration: Calibration
    row_losses: np.ndarray

    def clearly_beats(self, other: "_Trial") -> bool:
        """Whether its loss is a standard error lower. A smaller gain could drop a factor that a rare class needs."""
        gain = other.row_losses - self.row_losses
        return len(gain) > 1 and gain.mean() > gain.std(ddof=1) / len(gain) ** 0.5


class ModelSelectionClassifier(LikeliestMixin, ClassifierMixin, BaseEstimator):
    """Choose among a network and two simpler methods on inner validation rows, and calibrate the best.

    Ridge regression and gradient boosting go first. The better one sheds its factors of least information
    gain where that clearly lowers its loss. From `network_from` rows the fine-tuned AE-CNN is trained on
    those factors, and enters both alone and averaged with that method. Below that, Keras is not imported.

    Attributes
    ----------
    candidates_, best_ : everything tried, and the one chosen.
    members_ : the chosen candidate's fitted classifiers.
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
        folds = _InnerFolds(X, y, masks)

        trials, best = self._simple_trials(folds)
        self.network_ = None
        if large:
            network = folds.run(NETWORK, self._unfitted(NETWORK, best.candidate.factors))
            trials += [network, folds.average(network, best)]
            self.network_, best = network.members[0], _lowest_loss([best, *trials[-2:]])

        self.candidates_, self.best_ = [trial.candidate for trial in trials], best.candidate
        self.members_, self.calibration_ = best.members, best.calibration
        if NETWORK not in self.best_.methods:
            # It needs no rows to stop on, so it can have them all.
            self.members_ = [clone(best.members[0]).fit(X, y)]
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        scores = np.mean([class_scores(member, X) for member in self.members_], axis=0)
        return self.calibration_.probabilities(scores)

    def _simple_trials(self, folds: "_InnerFolds") -> tuple[list[_Trial], _Trial]:
        """Return the trials of ridge regression and boosting on ever fewer factors, and the best of them."""
        factors = folds.X.shape[1]
        trials = [folds.run(method, self._unfitted(method, factors)) for method in (RIDGE, BOOSTING)]
        best = _lowest_loss(trials)
        (method,) = best.candidate.methods
        while factors := int(factors * _FEWER):
            trials.append(folds.run(method, self._unfitted(method, factors)))
            if trials[-1].clearly_beats(best):
                best = trials[-1]
            elif trials[-1].candidate.loss > best.candidate.loss:
                break
        return trials, best

    def _unfitted(self, method: str, factors: int) -> SelectingClassifier:
        build = {NETWORK: fine_tuned_network, RIDGE: _ridge, BOOSTING: _boosting}[method]
        return SelectingClassifier(GainSelector(self.columns, factors), build(self.random_state))


@dataclass(frozen=True)
class _InnerFolds:
    """The training rows, and which of them each inner fold holds out."""

    X: np.ndarray
    y: np.ndarray
    masks: list[np.ndarray]

    def run(self, method: str, estimator: SelectingClassifier) -> _Trial:
        factors, scores = estimator.selector.keep, []
        for held in self.masks:
            report(f"Trying {method} on {factors} factors")
            stop_on = (self.X[held], self.y[held]) if method == NETWORK else None
            fitted = clone(estimator).fit(self.X[~held], self.y[~held], stop_on)
            scores.append(class_scores(fitted, self.X[held]))
        return self._evaluate((method,), factors, [fitted], np.concatenate(scores))

    def average(self, first: _Trial, second: _Trial) -> _Trial:
        methods, members = first.candidate.methods + second.candidate.methods, first.members + second.members
        return self._evaluate(methods, first.candidate.factors, members, (first.scores + second.scores) / 2)

    def _evaluate(
        self, methods: tuple[str, ...], factors: int, members: list[SelectingClassifier], scores: np.ndarray
    ) -> _Trial:
        y = np.concatenate([self.y[held] for held in self.masks])
        calibration = Calibration.fit(scores, y)
        losses = -calibration.log_probabilities(scores)[np.arange(len(y)), y]
        candidate = Candidate(methods, factors, float(losses.sum() / max(1, len(y))))
        return _Trial(candidate, members, scores, calibration, losses)


def _lowest_loss(trials: Sequence[_Trial]) -> _Trial:
    return min(trials, key=lambda trial: trial.candidate.loss)


def _ridge(seed: int) -> Any:
    return RidgeClassifier(random_state=seed)


def _boosting(seed: int) -> Any:
    """Return boosting with half the default's trees at a higher rate, since it is fitted more than once."""
    trees = SerialBoosting(
        learning_rate=0.15,
        max_iter=50,
        max_leaf_nodes=24,
        l2_regularization=3,
        early_stopping=False,
        random_state=seed,
    )
    return make_pipeline(OneHotCoder(), trees)
