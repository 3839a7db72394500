"""A fitted RBF classifier as plain arrays. It decides between each pair of classes, positive for the first."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC
from sklearn.utils import gen_batches

from sportsrisk.learners.shared.calibration import Calibration

_ROWS_AT_ONCE = 512


@dataclass(frozen=True, eq=False)
class PairwiseSVM:
    """The arrays are laid out as in `SVC`: the support vectors by class, with `counts` of each."""

    classes_: np.ndarray
    gamma: float
    support_vectors: np.ndarray
    counts: np.ndarray
    dual_coef: np.ndarray
    intercept: np.ndarray

    @classmethod
    def of(cls, svc: SVC, gamma: float) -> Self:
        return cls(svc.classes_, gamma, svc.support_vectors_, svc.n_support_, svc.dual_coef_, svc.intercept_)

    def pair_decisions(self, X: np.ndarray) -> np.ndarray:
        """Return the decisions as (rows, pairs). Matrix products are far quicker than LIBSVM's loops."""
        classes = len(self.classes_)
        owner = np.repeat(np.arange(classes), self.counts)[:, None]
        first, second = np.triu_indices(classes, 1)
        duals = self.dual_coef.T
        weights = (owner == first) * duals[:, second - 1] + (owner == second) * duals[:, first]
        decisions = self.intercept + np.vstack(
            [
                rbf_kernel(X[rows], self.support_vectors, gamma=self.gamma) @ weights
                for rows in gen_batches(len(X), _ROWS_AT_ONCE)
            ]
        )
        # With two classes scikit-learn turns the signs to favour the second.
        return -decisions if classes == 2 else decisions

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return the class that wins most of its pairs."""
        return self.classes_[votes(self.pair_decisions(X), len(self.classes_)).argmax(axis=1)]

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """Return `SVC`'s scores: with over two classes, the votes, and under a third of one to break ties."""
        decisions, classes = self.pair_decisions(X), len(self.classes_)
        if classes == 2:
            return -decisions[:, 0]
        confidence = _against_each(decisions, classes, itself=0.0).sum(axis=-1)
        return votes(decisions, classes) + confidence / (3 * (np.abs(confidence) + 1))


@dataclass(frozen=True, eq=False)
class CalibratedSVM:
    """An SVM with a calibration of its `margins`. `predict` stays the SVM's own."""

    svm: PairwiseSVM
    calibration: Calibration

    @property
    def classes_(self) -> np.ndarray:
        return self.svm.classes_

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.svm.predict(X)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.calibration.probabilities(margins(self.svm.pair_decisions(X), len(self.classes_)))


def votes(decisions: np.ndarray, classes: int) -> np.ndarray:
    """Return how many of its pairs each class wins. LIBSVM answers with the first that has most."""
    return (_against_each(decisions, classes, itself=0.0) > 0).sum(axis=-1)


def margins(decisions: np.ndarray, classes: int) -> np.ndarray:
    """Return each class's worst decision against any other: positive only for one that beats them all."""
    return _against_each(decisions, classes, itself=np.inf).min(axis=-1)


def _against_each(decisions: np.ndarray, classes: int, itself: float) -> np.ndarray:
    first, second = np.triu_indices(classes, 1)
    matrix = np.full((*decisions.shape[:-1], classes, classes), itself)
    matrix[..., first, second] = decisions
    matrix[..., second, first] = -decisions
    return matrix
