"""Many methods on the same folds, and what picking the best of them is really worth."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from sportsrisk.progress import parallel_map
from sportsrisk.validation.fitting import Recipe, judge_split
from sportsrisk.validation.folds import Split
from sportsrisk.validation.held_out import Fold, Sample
from sportsrisk.validation.performance import fold_metrics, mean_confusion


@dataclass(frozen=True)
class Winner:
    """The best of `candidates` methods looks better than it is, because the same rows chose and judged it.

    `nested` is what choosing on inner folds alone achieves on the held-out rows.
    """

    candidates: int
    name: str
    apparent_auc: float
    nested: dict[str, float]

    def __str__(self) -> str:
        return (
            f"The best of {self.candidates} methods, {self.name}, shows an AUC of {self.apparent_auc:.2f}. "
            f"Picking a winner without seeing the held-out rows gives {self.nested['auc']:.2f} (95% interval "
            f"{self.nested['auc_low']:.2f} to {self.nested['auc_high']:.2f}): expect that figure instead."
        )


@dataclass(frozen=True)
class Comparison:
    """`table` has a row a method, best AUC first; `confusions` has each method's confusion matrix."""

    table: pd.DataFrame
    confusions: dict[str, list[list[int]]]
    winner: Winner | None


def compare_recipes(
    recipes: Mapping[str, Recipe],
    sample: Sample,
    splits: Sequence[Split],
    candidates: Collection[str] = (),
    workers: int = -1,
) -> Comparison:
    """Judge every recipe on `splits`, and the choice of a winner among `candidates`."""
    judged = iter(
        parallel_map(
            lambda job: judge_split(job[0], sample, job[1]),
            product(recipes.values(), splits),
            f"Comparing {len(recipes)} methods",
            workers,
        )
    )
    folds = {name: [next(judged) for _ in splits] for name in recipes}
    metrics = {name: fold_metrics(folds[name], sample, len(splits) > 1) for name in recipes}
    table = pd.DataFrame([{"name": name, **figures} for name, figures in metrics.items()])
    winner = None
    if len(candidates) > 1:
        best = max(candidates, key=lambda name: metrics[name]["auc"])
        nested = fold_metrics(_inner_winners([folds[name] for name in candidates]), sample, len(splits) > 1)
        winner = Winner(len(candidates), best, metrics[best]["auc"], nested)
    return Comparison(
        table.sort_values("auc", ascending=False, kind="stable", ignore_index=True),
        {name: mean_confusion(folds[name], sample).tolist() for name in recipes},
        winner,
    )


def _inner_winners(folds_by_method: Sequence[Sequence[Fold]]) -> list[Fold]:
    return [
        max(rivals, key=lambda fold: np.nan_to_num(fold.inner_auc))
        for rivals in zip(*folds_by_method, strict=True)
    ]
