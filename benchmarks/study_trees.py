"""How the injury paper's 68 methods rank rows: on small real tables, and when the labels are shuffled.

python -m benchmarks.study_trees [real] [shuffled]
"""

import sys
from collections.abc import Iterable

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from benchmarks import weka
from benchmarks.small_sets import DATA, SmallSet, development_sets
from sportsrisk.modelling.spec import Problem
from sportsrisk.progress import parallel_map
from sportsrisk.tasks.injury.schemes import SCHEME_TITLES, SCHEMES, TREE_TITLES
from sportsrisk.validation.discrimination import auc_within_folds

SHUFFLES = 40


def held_out_aucs(table: SmallSet, seed: int, shuffled: bool = False) -> pd.Series:
    """Every method's AUC on one draw of the table's rows, by stratified 5-fold cross-validation."""
    random = np.random.default_rng(seed)
    rows = random.permutation(len(table.y))[: table.rows]
    X, y = table.X[rows], table.y[random.permutation(rows) if shuffled else rows]
    problem = Problem(table.columns, ("no", "yes"), len(y), seed)
    splits = list(StratifiedKFold(5).split(X, y))
    aucs = {}
    for method in SCHEMES.values():
        answers = [
            method.build(problem).fit(X[train], y[train]).predict_proba(X[test]) for train, test in splits
        ]
        aucs[method.family] = auc_within_folds(
            answers, [test for _, test in splits], y, np.arange(len(y))
        ).estimate
    return pd.Series(aucs)


def real() -> None:
    tables = list(development_sets())
    print(f"Mean AUC over {len(tables)} tables: {', '.join(table.name for table in tables)}.\n")
    _print_means(parallel_map(lambda table: held_out_aucs(table, seed=0), tables))


def shuffled() -> None:
    # A quarter of its rows are positive, so the schemes that resample have work to do.
    table = next(table for table in development_sets() if table.name == "high creatine kinase")
    print(f"Mean AUC over {SHUFFLES} draws of {table.rows} rows of {table.name}, with the labels shuffled.\n")
    _print_means(parallel_map(lambda seed: held_out_aucs(table, seed, shuffled=True), range(SHUFFLES)))


def _print_means(runs: Iterable[pd.Series]) -> None:
    means = pd.concat(runs, axis=1).mean(axis=1)
    print(f"| Scheme | {' | '.join(TREE_TITLES.values())} |\n|---|{'--:|' * len(TREE_TITLES)}")
    for scheme in SCHEME_TITLES.values():
        print(f"| {scheme} | {' | '.join(f'{means[scheme, tree]:.3f}' for tree in TREE_TITLES.values())} |")
    print(f"\nFrom {means.min():.3f} to {means.max():.3f}.\n")


if __name__ == "__main__":
    if not (DATA.is_dir() and weka.EXAMPLES.is_dir()):
        sys.exit(
            "Skipped: this study needs the public data sets beside the checkout, and Weka's example files."
        )
    studies = {"real": real, "shuffled": shuffled}
    for name in sys.argv[1:] or studies:
        studies[name]()
