"""Deal rows into folds. A group's rows stay together, and rare classes spread evenly."""

import numpy as np


def deal_folds(y: np.ndarray, groups: np.ndarray | None, count: int, rng: np.random.Generator) -> np.ndarray:
    """Each row's fold, from 0 to `count - 1`."""
    return queue_places(y, groups, rng) % count


def queue_places(y: np.ndarray, groups: np.ndarray | None, rng: np.random.Generator) -> np.ndarray:
    """Each row's group's place in a queue: shuffled, then sorted by the rarest class that the group has."""
    names, group = np.unique(np.arange(len(y)) if groups is None else groups, return_inverse=True)
    rarity = np.argsort(np.argsort(np.bincount(y), kind="stable"))
    stratum = np.full(len(names), len(rarity))
    np.minimum.at(stratum, group, rarity[y])
    return np.argsort(np.lexsort((rng.random(len(names)), stratum)))[group]


def training_rows(held: np.ndarray, most: int, rng: np.random.Generator) -> np.ndarray:
    """Up to `most` of the rows that are not held out; all rows if there is but one group."""
    rows = np.flatnonzero(held if held.all() else ~held)
    return rows if len(rows) <= most else np.sort(rng.choice(rows, most, replace=False))
