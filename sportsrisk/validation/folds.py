"""Splits that keep each athlete's rows on one side."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from sportsrisk.learners.shared.folds import assign_folds, stratified_order

# A season's screenings, late signings included, fall within nine months.
SEASON = np.timedelta64(270, "D")
LEAST_PER_CLASS = 3


class Split(NamedTuple):
    """Row numbers to fit on, and row numbers to judge on."""

    train: np.ndarray
    test: np.ndarray


def link_rows(X: np.ndarray, y: np.ndarray, athletes: np.ndarray) -> np.ndarray:
    """A group for each row: its athlete, or where that is -1, the rows that it is a copy of.

    A few coarse factors make strangers look alike, so copies are linked only when chance cannot explain them.
    """
    contents = pd.util.hash_pandas_object(pd.DataFrame(np.column_stack([X, y])), index=False)
    anonymous = pd.factorize(contents)[0]
    copies = len(y) - anonymous.max() - 1
    if copies and copies < 10 * _pairs_alike_by_chance(X):
        anonymous = np.arange(len(y))
    return pd.factorize(np.where(athletes >= 0, athletes, -1 - anonymous))[0]


def grouped_folds(y: np.ndarray, groups: np.ndarray, splits: int, seed: int, repeats: int = 1) -> list[Split]:
    """Stratified folds, `repeats` times over."""
    random = np.random.default_rng(seed)
    folds = []
    for _ in range(repeats):
        fold_of_row = assign_folds(y, groups, splits, random)
        folds += [_split(fold_of_row == fold) for fold in np.unique(fold_of_row)]
    return folds


def grouped_holdout(y: np.ndarray, groups: np.ndarray, share: float, seed: int) -> list[Split]:
    """One stratified split that holds out `share` of the athletes."""
    places = stratified_order(y, groups, np.random.default_rng(seed))
    return [_split(np.floor((places + 1) * share) > np.floor(places * share))]


def later_season(y: np.ndarray, groups: np.ndarray, dates: np.ndarray, splits: int, seed: int) -> list[Split]:
    """Fit on earlier seasons and judge on the last; empty when the dates do not allow it.

    Athletes who return are split into folds, so that none is judged by a model that saw their past.
    """
    dated = ~np.isnat(dates)
    if not dated.any():
        return []
    later = dates > dates[dated].max() - SEASON
    earlier = dated & ~later
    if any(np.sum(np.bincount(y[side]) >= LEAST_PER_CLASS) < 2 for side in (earlier, later)):
        return []
    returning = np.isin(groups[later], groups[earlier]).any()
    folds = []
    for fold in grouped_folds(y[later], groups[later], splits if returning else 1, seed):
        test = np.flatnonzero(later)[fold.test]
        folds.append(Split(np.flatnonzero(earlier & ~np.isin(groups, groups[test])), test))
    return folds if all(len(np.unique(y[fold.train])) > 1 for fold in folds) else []


def _pairs_alike_by_chance(X: np.ndarray) -> float:
    shares = (np.unique(column, return_counts=True)[1] / len(X) for column in X.T)
    return float(len(X) ** 2 / 2 * np.prod([share @ share for share in shares]))


def _split(held_out: np.ndarray) -> Split:
    return Split(np.flatnonzero(~held_out), np.flatnonzero(held_out))
