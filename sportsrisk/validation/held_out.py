"""The rows that validation works on, and a fold's predictions for those that it held out."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Sample:
    """A factor matrix, each row's class (from 0) and each row's athlete (as a number)."""

    X: np.ndarray
    y: np.ndarray
    groups: np.ndarray
    class_count: int

    def take(self, rows: np.ndarray) -> "Sample":
        return Sample(self.X[rows], self.y[rows], self.groups[rows], self.class_count)

    def athletes_by_class(self) -> np.ndarray:
        return np.array([len(np.unique(self.groups[self.y == code])) for code in range(self.class_count)])


@dataclass(frozen=True)
class Fold:
    """Predictions for `rows` from a model that never saw them, and that model's AUC on its inner folds."""

    rows: np.ndarray
    probabilities: np.ndarray
    decisions: np.ndarray
    inner_auc: float = np.nan
