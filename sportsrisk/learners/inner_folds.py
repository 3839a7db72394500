"""Folds that a learner makes of its own training rows, to tune or calibrate itself."""

import numpy as np
import pandas as pd


def inner_folds(y: np.ndarray, groups: np.ndarray | None, count: int, rng: np.random.Generator) -> np.ndarray:
    """Each row's fold. A group stays whole, and the groups of each class are dealt out in turn."""
    group = np.arange(len(y)) if groups is None else pd.factorize(np.asarray(groups))[0]
    mean_class = np.bincount(group, y) / np.bincount(group)
    order = np.lexsort((rng.random(len(mean_class)), mean_class))
    return (np.argsort(order) % count)[group]
