"""Many methods on the same folds, and an unbiased estimate for picking the best of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from sportsrisk.progress import parallel_map, process_map, quietly
from sportsrisk.validation.fitting import FitConfig, evaluate_split
from sportsrisk.validation.folds import Split
from sportsrisk.validation.held_out import Fold, Sample
from sportsrisk.validation.performance import fold_metrics, mean_confusion

# Many fits on a small table are mostly Python, and pay for starting processes. Threads suit the rest.
_MANY_JOBS, _SMALL_TABLE_CELLS = 200, 500_000


@dataclass(frozen=True)
class Winner:
    """The best of `candidates` methods. Its `apparent_auc` is optimistic, as the same rows chose and tested it.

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
    cautions: tuple[str, ...] = ()

    def __repr__(self) -> str:
        columns = ["name", "auc", "auc_low", "auc_high", "brier", "accuracy", "sensitivity", "specificity"]
        table = self.table[columns].to_string(index=False, float_format="{:.3f}".format)
        return "\n".join([*self.cautions, table, *([str(self.winner)] if self.winner else [])])


def compare_configs(
    configs: Mapping[str, FitConfig],
    sample: Sample,
    splits: Sequence[Split],
    candidates: Collection[str] = (),
    workers: int = -1,
) -> Comparison:
    """Evaluate every method on `splits`, and also the choice of a winner among `candidates`."""
    judged = iter(_evaluate_all(configs.values(), sample, splits, workers))
    folds = {name: [next(judged) for _ in splits] for name in configs}
    metrics = {name: fold_metrics(folds[name], sample, len(splits) > 1) for name in configs}
    table = pd.DataFrame([{"name": name, **figures} for name, figures in metrics.items()])
    winner = None
    if len(candidates) > 1:
        best = max(candidates, key=lambda name: metrics[name]["auc"])
        nested = fold_metrics(_inner_winners([folds[name] for name in candidates]), sample, len(splits) > 1)
        winner = Winner(len(candidates), best, metrics[best]["auc"], nested)
    return Comparison(
        table.sort_values("auc", ascending=False, kind="stable", ignore_index=True),
        {name: mean_confusion(folds[name], sample).tolist() for name in configs},
        winner,
    )


def _evaluate_all(
    configs: Collection[FitConfig], sample: Sample, splits: Sequence[Split], workers: int
) -> list[Fold]:
    def evaluate(job: tuple[FitConfig, Split]) -> Fold:
        with quietly():
            return evaluate_split(job[0], sample, job[1])

    jobs, message = list(product(configs, splits)), f"Comparing {len(configs)} methods"
    if len(jobs) >= _MANY_JOBS and sample.X.size <= _SMALL_TABLE_CELLS:
        return process_map(evaluate, jobs, message)
    return parallel_map(evaluate, jobs, message, workers)


def _inner_winners(folds_by_method: Sequence[Sequence[Fold]]) -> list[Fold]:
    return [
        max(rivals, key=lambda fold: np.nan_to_num(fold.inner_auc))
        for rivals in zip(*folds_by_method, strict=True)
    ]
