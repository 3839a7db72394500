"""Many ADTrees, each on some of the factors cut at random places. Their mean is smooth."""

from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from sportsrisk.learners.blend.fine_bins import FineBins
from sportsrisk.learners.shared.folds import assign_folds, training_rows
from sportsrisk.learners.trees.alternating.adtree import ADTree
from sportsrisk.learners.trees.alternating.search import fit_adtree
from sportsrisk.learners.trees.codes import MISSING, from_bins
from sportsrisk.progress import report

# More rows get fewer, larger trees, so that scoring always costs about the same.
_TESTS_IN_ALL = 2000
_DEPTH = 3
_MOST_ROWS_A_TREE = 4000


class Growth(NamedTuple):
    """A tree's settings: its rounds, its share of the factors, the cuts in each, and its shrinkage."""

    rounds: int
    factor_share: float
    cuts: int
    shrinkage: float

    @classmethod
    def suited_to(cls, y: np.ndarray) -> Self:
        """Return settings that are strongly regularised for a few dozen events, and less so for more."""
        events = min(y.sum(), len(y) - y.sum())
        return cls(
            rounds=int(np.clip(np.sqrt(len(y)), 13, 50)),
            factor_share=float(np.interp(events, (64, 256), (0.6, 0.9))),
            cuts=int(np.clip(np.sqrt(events) / 4, 2, 8)),
            shrinkage=float(np.interp(events, (64, 256), (0.5, 1.0))),
        )


def grow_random_adtrees(
    bins: FineBins,
    binned: np.ndarray,
    y: np.ndarray,
    groups: np.ndarray,
    folds: int,
    rng: np.random.Generator,
) -> tuple[list[ADTree], np.ndarray]:
    """Return a tree for each fold of repeated cross-validation, and each row's mean held-out score."""
    growth = Growth.suited_to(y)
    repeats = _TESTS_IN_ALL // (growth.rounds * folds)
    trees, scores = [], np.zeros(len(y))
    for _ in range(repeats):
        report()
        fold = assign_folds(y, groups, folds, rng)
        for number in range(folds):
            held = fold == number
            rows = training_rows(held, _MOST_ROWS_A_TREE, rng)
            trees.append(_grow_tree(bins, binned[rows], y[rows], growth, rng))
            asked = binned[held]
            scores[held] += trees[-1].score(np.where(asked == MISSING, np.nan, asked))
    return trees, scores / repeats


def _grow_tree(
    bins: FineBins, binned: np.ndarray, y: np.ndarray, growth: Growth, rng: np.random.Generator
) -> ADTree:
    """Grow a tree on coarse bins at a random offset, and return it with thresholds on the fine bins."""
    count = len(bins.bins)
    chosen = rng.permutation(count)[: max(2, round(growth.factor_share * count))]
    is_category, fine = bins.is_category[chosen], binned[:, chosen]
    width = np.where(is_category, 1, np.maximum(bins.bins[chosen] // growth.cuts, 1))
    shift = rng.integers(0, width)
    coarse = np.where(fine == MISSING, MISSING, (fine + shift) // width)
    data = from_bins(coarse, (bins.bins[chosen] - 1 + shift) // width + 1, is_category)
    tree = fit_adtree(
        data, y == 1, np.ones(len(y)), rounds=growth.rounds, shrinkage=growth.shrinkage, max_depth=_DEPTH
    )
    threshold = np.ceil(tree.threshold) * width[tree.factor] - shift[tree.factor]
    return replace(tree, factor=chosen[tree.factor], threshold=threshold)
