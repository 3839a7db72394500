"""The injury methods on small real tables: `python -m benchmarks.study_injury`.

Every method is fitted as the product fits it, calibration included, on the same folds. A table with more
rows than a club would have is cut at random, afresh for each repeat.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from imblearn.ensemble import BalancedBaggingClassifier
from imblearn.over_sampling import SMOTE
from sklearn.metrics import brier_score_loss, roc_auc_score
from sklearn.pipeline import make_pipeline

from benchmarks import weka
from benchmarks.small_sets import DATA, SmallSet, development_sets, untouched_sets
from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.modelling.spec import Method, Problem
from sportsrisk.modelling.train.training import fit_config
from sportsrisk.progress import parallel_map
from sportsrisk.tasks.injury.definition import TASK
from sportsrisk.validation.fitting import fit_predictor
from sportsrisk.validation.folds import grouped_folds
from sportsrisk.validation.held_out import Sample

REPEATS = 2
LARGE_ROWS = 4000


def _smote_bagging(problem: Problem) -> Any:
    bagging = BalancedBaggingClassifier(sampler=SMOTE(k_neighbors=2), random_state=problem.seed)
    return make_pipeline(OneHotCoder(problem.columns), bagging)


METHODS = (
    *map(TASK.method, ("recommended", "paper", "ridge", "random_forest", "gradient_boosting")),
    Method("smote_bagging", "imbalanced-learn's SMOTE bagging", _smote_bagging),
)


def fold_results(table: SmallSet) -> list[tuple[str, str, float, float]]:
    """Table, method, AUC and Brier score for each fold."""
    results = []
    for seed in range(REPEATS):
        rows = np.random.default_rng(seed).permutation(len(table.y))[: table.rows]
        sample = Sample(table.X[rows], table.y[rows], np.arange(table.rows), 2)
        problem = Problem(table.columns, ("no", "yes"), table.rows, seed)
        for split in grouped_folds(sample.y, sample.groups, TASK.validation.splits, seed):
            X, y = sample.X[split.test], sample.y[split.test]
            for method in METHODS:
                predictor, _ = fit_predictor(fit_config(TASK, method, problem), sample.take(split.train))
                chance = predictor.probabilities(X)[:, 1]
                results.append(
                    (table.name, method.name, roc_auc_score(y, chance), brier_score_loss(y, chance))
                )
    return results


def markdown(title: str, tables: list[SmallSet]) -> Iterator[str]:
    results = [row for rows in parallel_map(fold_results, tables) for row in rows]
    folds = pd.DataFrame(results, columns=["table", "method", "auc", "brier"])
    means = folds.groupby(["table", "method"], sort=False).mean()
    auc, brier = (means[metric].unstack(sort=False) for metric in ("auc", "brier"))

    def line(*cells: object) -> str:
        return (
            "| "
            + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells)
            + " |"
        )

    yield line(title, "Rows", *auc.columns)
    yield "|---|" + "--:|" * (1 + len(METHODS))
    for table in tables:
        yield line(table.name, table.rows, *auc.loc[table.name])
    yield line("**Mean AUC**", "", *auc.mean())
    yield line("**Mean Brier score**", "", *brier.mean())
    rival = auc.mean().drop("recommended").idxmax()
    lead = auc["recommended"] - auc[rival]
    yield (
        f"\n`recommended` minus `{rival}`, the best of the rest: {lead.mean():+.3f} in AUC "
        f"(standard error {lead.sem():.3f} across tables), ahead on {(lead > 0).sum()} of {len(lead)}.\n"
    )


if __name__ == "__main__":
    if not (DATA.is_dir() and weka.EXAMPLES.is_dir()):
        sys.exit("Skipped: this study needs the public data sets beside the checkout, and Weka's examples.")
    print(*markdown("Untouched table", list(untouched_sets())), sep="\n", flush=True)
    print(*markdown("Development table", list(development_sets())), sep="\n", flush=True)
    large = [replace(table, rows=LARGE_ROWS) for table in untouched_sets() if len(table.y) >= LARGE_ROWS]
    print(*markdown("Untouched table, larger", large), sep="\n")
