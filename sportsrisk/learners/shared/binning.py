"""Where to cut numbers into bins."""

import numpy as np


def equal_frequency_edges(values: np.ndarray, bins: int) -> np.ndarray:
    """Edges as (columns, bins - 1), padded with infinity where ties leave fewer bins.

    Each edge lies halfway between two neighbouring values, so none is anybody's own. It is put where it
    best shares the rows that are left among the bins that are left.
    """
    ascending = np.sort(np.vstack([values, np.full(values.shape[1], np.nan)]).T, axis=1)
    is_gap, rows_below = ascending[:, 1:] > ascending[:, :-1], np.arange(1, len(values) + 1)
    known, taken, each = np.isfinite(values).sum(axis=0), 0, np.arange(values.shape[1])
    edges = np.empty((values.shape[1], bins - 1))
    for edge in range(bins - 1):
        aim = taken + (known - taken) / (bins - edge)
        gap = np.where(is_gap, abs(rows_below - aim[:, None]), np.inf).argmin(axis=1)
        middle = midpoints(ascending[each, gap], ascending[each, gap + 1])
        edges[:, edge] = np.where(is_gap[each, gap], middle, np.inf)
        taken = gap + 1
        is_gap &= rows_below > taken[:, None]
    return edges


def midpoints(below: np.ndarray, above: np.ndarray) -> np.ndarray:
    """Thresholds with `below < threshold <= above`, even for neighbouring floats."""
    middle = below / 2 + above / 2
    return np.where(middle > below, middle, above)
