"""BSL sampling: Borderline-SMOTE for the smaller classes, then Tomek links against the largest."""

from collections.abc import Sequence

import numpy as np
from imblearn.over_sampling import BorderlineSMOTE
from imblearn.under_sampling import TomekLinks
from sklearn.base import BaseEstimator
from sklearn.neighbors import NearestNeighbors

from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.learners.shared.columns import Column, checked_columns
from sportsrisk.progress import report


class BorderlineTomek(BaseEstimator):
    """Raise each class to the size of the largest with rows along its border, then clean that border.

    A row is on the border when at least half, but not all, of its `neighbours` are of other classes. A class
    with no such row, or with one row only, stays as it is. Distances are taken between coded rows. A new row
    lies between two real ones in its numbers, and takes its categories from the nearer of them.

    Attributes
    ----------
    counts_before_, counts_after_ : rows of each of `classes_`.
    """

    def __init__(
        self, columns: Sequence[Column] | None = None, neighbours: int = 5, random_state: int = 0
    ) -> None:
        self.columns = columns
        self.neighbours = neighbours
        self.random_state = random_state

    def fit_resample(self, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the real rows that are kept, unchanged and in order, then the new ones."""
        self.classes_, self.counts_before_ = np.unique(y, return_counts=True)
        coder = OneHotCoder(self.columns).fit(X)
        coded = coder.transform(X)
        new = [self._borderline_rows(coded, y, label) for label in self.classes_]
        X = np.vstack([X, self._decoded(np.vstack(new), coder)])
        y = np.r_[y, np.repeat(self.classes_, [len(rows) for rows in new])]

        report("Cleaning the borders between classes")
        largest = self.classes_[self.counts_before_.argmax()]
        linked = tomek_links(coder.transform(X), y, largest)
        if len(linked) < np.sum(y == largest):
            X, y = np.delete(X, linked, axis=0), np.delete(y, linked)
        self.counts_after_ = np.unique(y, return_counts=True)[1]
        return X, y

    def _borderline_rows(self, coded: np.ndarray, y: np.ndarray, label: object) -> np.ndarray:
        report("Balancing the classes")
        size, wanted = int(np.sum(y == label)), int(self.counts_before_.max())
        if size in (1, wanted):
            return coded[:0]
        smote = BorderlineSMOTE(
            sampling_strategy={label: wanted},
            k_neighbors=min(self.neighbours, size - 1),
            m_neighbors=min(self.neighbours, len(y) - 1),
            random_state=self.random_state,
        )
        return smote.fit_resample(coded, y)[0][len(y) :]

    def _decoded(self, coded: np.ndarray, coder: OneHotCoder) -> np.ndarray:
        """Undo the one-hot coding, rounding to levels that exist."""
        spread = coded * coder.scale_ + coder.mean_
        factors = []
        for index, column in enumerate(checked_columns(self.columns, coder.n_features_in_)):
            block = spread[:, coder.source_ == index]
            if not block.shape[1]:
                factors.append(np.zeros(len(block)))
            elif column.kind == "category":
                factors.append(block.argmax(axis=1))
            elif column.kind == "multi":
                factors.append((block > 0.5) @ 2.0 ** np.arange(column.levels))
            else:
                factors.append(block[:, 0].round() if column.kind == "ordinal" else block[:, 0])
        return np.column_stack(factors)


def tomek_links(coded: np.ndarray, y: np.ndarray, label: object) -> np.ndarray:
    """The rows of class `label` whose nearest neighbour is of another class, and has them as its own.

    Only rows within two such steps of that class can decide this, so the rest are not searched from.
    """
    search = NearestNeighbors(n_neighbors=2).fit(coded)
    rows = newest = np.flatnonzero(y == label)
    for _ in range(2):
        if len(newest):
            newest = np.setdiff1d(search.kneighbors(coded[newest], return_distance=False), rows)
            rows = np.union1d(rows, newest)
    if np.all(y[rows] == label):
        return rows[:0]
    links = TomekLinks(sampling_strategy=[label])
    links.fit_resample(coded[rows], y[rows])
    return np.delete(rows, links.sample_indices_)
