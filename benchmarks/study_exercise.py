"""Accuracy of the exercise methods on a real table: `python -m benchmarks.study_exercise [FILE LABEL]`.

The first table compares every method on 80:20 splits. The second shows from how many rows a network pays.
"""

import sys

import numpy as np
import pandas as pd

from benchmarks.bench_exercise import BODY_PERFORMANCE
from sportsrisk.learners.meta.model_selection import ModelSelectionClassifier
from sportsrisk.learners.networks.backend import device_name
from sportsrisk.modelling.prepare.dataset import Dataset, prepare
from sportsrisk.modelling.train.training import compare_methods
from sportsrisk.tasks.registry import get_task
from sportsrisk.validation.folds import grouped_holdout

SEEDS = range(3)
SIZES = (250, 500, 1000, 2000, 4000, 10_000)


def every_method(dataset: Dataset) -> pd.DataFrame:
    runs = pd.concat(compare_methods(dataset, seed=seed).table for seed in SEEDS).groupby("name")
    table = runs[["accuracy", "sensitivity", "specificity", "precision", "f1", "auc", "brier"]].mean()
    table.insert(1, "lowest", runs["accuracy"].min())
    table.insert(2, "highest", runs["accuracy"].max())
    return table.sort_values("accuracy", ascending=False)


def by_table_size(dataset: Dataset) -> pd.DataFrame:
    """Held-out accuracy of the network alone, of the better simple method, and of the contest's winner."""
    sample, results = dataset.sample, []
    for seed in SEEDS:
        (split,) = grouped_holdout(sample.y, sample.groups, 0.2, seed)
        test, shuffled = sample.take(split.test), np.random.default_rng(seed).permutation(split.train)
        for size in SIZES:
            rows, columns = sample.take(shuffled[:size]), dataset.problem(seed).columns
            always, never = (
                ModelSelectionClassifier(columns, network_from, seed).fit(rows.X, rows.y)
                for network_from in (0, sys.maxsize)
            )
            methods = {"network alone": always.network_, "no network": never, "network entered": always}
            results.append({"rows": len(rows.y)} | {k: m.score(test.X, test.y) for k, m in methods.items()})
    return pd.DataFrame(results).groupby("rows").mean()


def show(table: pd.DataFrame) -> None:
    print(f"| {table.index.name} | {' | '.join(table.columns)} |\n|---|{'--:|' * table.shape[1]}")
    for name, row in table.iterrows():
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in row)} |")
    print(flush=True)


if __name__ == "__main__":
    if not sys.argv[1:] and not BODY_PERFORMANCE.exists():
        sys.exit("The public data sets are not beside this checkout. Name a file and its label column.")
    prepared = prepare(get_task("exercise"), *(sys.argv[1:] or (BODY_PERFORMANCE, "class")))
    print(f"Means of {len(SEEDS)} seeds, on {device_name()}\n")
    show(every_method(prepared))
    show(by_table_size(prepared))
