"""Information gain: how many bits one factor carries about the class."""

from collections.abc import Sequence

import numpy as np
from scipy.special import xlogy

from sportsrisk.learners.shared.binning import equal_frequency_edges
from sportsrisk.learners.shared.columns import Column

# Rarer sets of answers share a bin, since each would give away its few rows by luck.
RARE_SHARE = 0.01


def information_gain(X: np.ndarray, y: np.ndarray, columns: Sequence[Column]) -> np.ndarray:
    """Bits for each factor, on its cut-offs or else on four bins of equal frequency."""
    return binned_gain(bin_factors(X, columns), y)


def gain_by_chance(bins: np.ndarray, y: np.ndarray, seed: int) -> float:
    """Return the 95th percentile of the best factor's gain when the labels are shuffled."""
    random = np.random.default_rng(seed)
    shuffles = int(np.clip(2e7 // bins.size, 5, 60))
    return float(np.quantile([binned_gain(bins, random.permutation(y)).max() for _ in range(shuffles)], 0.95))


def bin_factors(X: np.ndarray, columns: Sequence[Column]) -> np.ndarray:
    """Bin numbers from 0, a row for each factor; -1 is missing. Each common set of answers is a bin of its own."""
    bins = np.full(X.shape[::-1], -1, dtype=np.int32)
    for index, column in enumerate(columns):
        known = ~np.isnan(X[:, index])
        values = X[known, index]
        distinct, codes = np.unique(values, return_inverse=True)
        if column.cutoffs:
            codes = np.searchsorted(column.cutoffs, values, side="right")
        elif column.kind == "number" and len(distinct) > 4:
            codes = np.searchsorted(equal_frequency_edges(values[:, None], 4)[0], values, side="right")
        elif column.kind == "multi":
            codes = np.where(np.bincount(codes)[codes] >= RARE_SHARE * len(codes), codes + 1, 0)
        bins[index, known] = codes
    return bins


def binned_gain(bins: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Gain among the rows that have the factor, scaled by their share, as in Quinlan's C4.5."""
    factors, classes, width = len(bins), int(y.max()) + 1, int(bins.max()) + 2
    cells = (np.arange(factors)[:, None] * width + bins + 1) * classes + y
    counts = np.bincount(cells.ravel(), minlength=factors * width * classes)
    counts = counts.reshape(factors, width, classes)[:, 1:]
    gain = _total_entropy(counts.sum(axis=1)) - _total_entropy(counts).sum(axis=1)
    return np.maximum(gain, 0.0) / (len(y) * np.log(2))


def _total_entropy(counts: np.ndarray) -> np.ndarray:
    """Entropy in nats of the last axis, times its number of rows."""
    total = counts.sum(axis=-1)
    return xlogy(total, total) - xlogy(counts, counts).sum(axis=-1)
