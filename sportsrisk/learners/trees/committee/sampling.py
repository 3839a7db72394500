"""Ways to bring the rarer of two classes up to 40% of a sample.

A sample is a weight for each training row, which says how often it was drawn, and any synthetic rows.
"""

from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

RARE_PER_COMMON = 40 / 60
NEIGHBOURS = 5
_ROWS_AT_ONCE = 512


class Resample(NamedTuple):
    """`synthetic` rows are of the rarer class, and weigh 1 each."""

    weights: np.ndarray
    synthetic: np.ndarray | None = None


@dataclass
class Sampler:
    """Draws samples of `binned` rows, whose classes `y` are 0 and 1 and both present.

    A class that is already at 40% or more is neither oversampled nor undersampled.
    """

    binned: np.ndarray
    y: np.ndarray
    bins: np.ndarray
    is_ordered: np.ndarray
    random: np.random.Generator

    def __post_init__(self) -> None:
        self.rare_class = int(self.y.mean() <= 0.5)
        self.rare = np.flatnonzero(self.y == self.rare_class)
        self.common = np.flatnonzero(self.y != self.rare_class)
        self.oversampled_size = max(len(self.rare), round(len(self.common) * RARE_PER_COMMON))
        self.undersampled_size = min(len(self.common), round(len(self.rare) / RARE_PER_COMMON))

    def whole(self) -> Resample:
        """Every row, once."""
        return Resample(np.ones(len(self.y)))

    def bootstrap(self) -> Resample:
        """As many rows as there are, with replacement."""
        return Resample(self._count(self.random.integers(len(self.y), size=len(self.y))))

    def smote(self) -> Resample:
        """Every row, and synthetic rare ones."""
        return Resample(np.ones(len(self.y)), self.synthesise(self.oversampled_size - len(self.rare)))

    def oversample(self) -> Resample:
        """Every row, and copies of rare ones."""
        return self._resample(
            "imblearn.over_sampling:RandomOverSampler", {self.rare_class: self.oversampled_size}
        )

    def undersample(self) -> Resample:
        """Every rare row, and some of the common ones."""
        return self._resample(
            "imblearn.under_sampling:RandomUnderSampler", {1 - self.rare_class: self.undersampled_size}
        )

    def under_bag(self, replace: bool = True) -> Resample:
        """Every rare row, and a small draw of the common ones. A sampler's checks cost more than a tree."""
        if replace:
            return Resample(self._count(self.rare, self._pick(self.common, self.undersampled_size)))
        return Resample(
            self._count(self.rare, self.random.permutation(self.common)[: self.undersampled_size])
        )

    def over_bag(self, synthetic_share: float = 0.0) -> Resample:
        """A bootstrap of the common rows and a large one of the rare, of which a share is synthetic."""
        made = round(self.oversampled_size * synthetic_share)
        drawn = (
            self._pick(self.common, len(self.common)),
            self._pick(self.rare, self.oversampled_size - made),
        )
        return Resample(self._count(*drawn), self.synthesise(made) if made else None)

    def synthesise(self, count: int) -> np.ndarray:
        """SMOTE (Chawla and others, 2002): rows part of the way from a rare row to one of its neighbours.

        An ordered factor lands between two bins and takes either, the nearer being likelier. A category
        likewise takes the level of one end or the other. So no new bin or level ever appears.
        """
        starts = self.random.permutation(len(self.rare))[np.arange(count) % len(self.rare)]
        ends = self._neighbours[starts, self.random.integers(self._neighbours.shape[1], size=count)]
        start, end = self.binned[self.rare[starts]], self.binned[self.rare[ends]]
        way, jitter = self.random.random((count, 1)), self.random.random(start.shape)
        step, unordered = np.floor(way * (end - start) + jitter), ~self.is_ordered
        step[:, unordered] = (end - start)[:, unordered] * (jitter[:, unordered] < way)
        return start + step.astype(start.dtype)

    @cached_property
    def _neighbours(self) -> np.ndarray:
        """The nearest other rare rows of each. A lone one is its own neighbour.

        The distance is Euclidean. An ordered factor spans 1, and two different levels are 1 apart.
        """
        rows = self.binned[self.rare]
        spread = rows[:, self.is_ordered] / np.maximum(self.bins[self.is_ordered] - 1, 1)
        levels, nearest = rows[:, ~self.is_ordered], []
        for block in np.array_split(np.arange(len(rows)), len(rows) // _ROWS_AT_ONCE + 1):
            squares = cdist(spread[block], spread, "sqeuclidean")
            if levels.size:
                squares += cdist(levels[block], levels, "hamming") * levels.shape[1]
            squares[np.arange(len(block)), block] = np.inf
            # Rounded, so that equal distances tie on every machine.
            order = np.argsort(squares.round(9), axis=1, kind="stable")
            nearest.append(order[:, : np.clip(len(rows) - 1, 1, NEIGHBOURS)].copy())
        return np.vstack(nearest)

    def _resample(self, path: str, sizes: dict[int, int]) -> Resample:
        # Imported only to train. It costs 0.3 s, and can fail under a newer scikit-learn, which scoring must not.
        sampler = resolve_name(path)(sampling_strategy=sizes, random_state=int(self.random.integers(2**31)))
        sampler.fit_resample(self.y[:, None], self.y)
        return Resample(self._count(sampler.sample_indices_))

    def _pick(self, rows: np.ndarray, count: int) -> np.ndarray:
        return rows[self.random.integers(len(rows), size=count)]

    def _count(self, *drawn: np.ndarray) -> np.ndarray:
        return np.bincount(np.concatenate(drawn), minlength=len(self.y)).astype(float)
