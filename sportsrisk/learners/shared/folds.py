"""Assign rows to folds. A group's rows stay together, and rare classes spread evenly."""

import numpy as np


def assign_folds(
    y: np.ndarray, groups: np.ndarray | None, count: int, rng: np.random.Generator
) -> np.ndarray:
    """Return each row's fold, from 0 to `count - 1`."""
    return stratified_order(y, groups, rng) % count


def stratified_order(y: np.ndarray, groups: np.ndarray | None, rng: np.random.Generator) -> np.ndarray:
    """Return the rank of each row's group, with groups shuffled and then sorted by their rarest class."""
    names, group = np.unique(np.arange(len(y)) if groups is None else groups, return_inverse=True)
    rarity = np.argsort(np.argsort(np.bincount(y), kind="stable"))
    stratum = np.full(len(names), len(rarity))
    np.minimum.at(stratum, group, rarity[y])
    return np.argsort(np.lexsort((rng.random(len(names)), stratum)))[group]


def training_rows(held: np.ndarray, most: int, rng: np.random.Generator) -> np.ndarray:
    """Return up to `most` of the rows that are not held out, or of all rows if every one is."""
    rows = np.flatnonzero(held if held.all() else ~held)
    return rows if len(rows) <= most else np.sort(rng.choice(rows, most, replace=False))
