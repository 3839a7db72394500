"""Fitted models that are one formula on a few arrays: naive Bayes, a perceptron and a projection."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from sportsrisk.learners.shared.mixins import LikeliestMixin, to_probabilities


@dataclass(frozen=True, eq=False)
class NaiveBayes(LikeliestMixin):
    """Independent normal factors. `means` and `variances` are (classes, factors)."""

    classes_: np.ndarray
    priors: np.ndarray
    means: np.ndarray
    variances: np.ndarray

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        deviances = [
            (np.square(X - mean) / variance + np.log(variance)).sum(axis=1)
            for mean, variance in zip(self.means, self.variances, strict=True)
        ]
        return softmax(np.log(self.priors) - np.column_stack(deviances) / 2, axis=1)


@dataclass(frozen=True, eq=False)
class Perceptron(LikeliestMixin):
    """One hidden layer of ReLU units. Two classes have one output, and more have one each."""

    classes_: np.ndarray
    hidden_weights: np.ndarray
    hidden_biases: np.ndarray
    output_weights: np.ndarray
    output_biases: np.ndarray

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        hidden = np.maximum(X @ self.hidden_weights + self.hidden_biases, 0)
        return to_probabilities(hidden @ self.output_weights + self.output_biases)


class Projection(NamedTuple):
    """Principal components, as (components, factors)."""

    mean: np.ndarray
    components: np.ndarray

    def transform(self, X: np.ndarray) -> np.ndarray:
        return X @ self.components.T - self.mean[None] @ self.components.T
