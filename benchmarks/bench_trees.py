"""The ADTree, the injury paper's model and its 68-method comparison, against Weka with its JVM warm."""

import sys
from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_predict

import sportsrisk
from benchmarks.timing import Ratio, best_of
from benchmarks.weka import AVAILABLE, WHY_UNAVAILABLE, Weka, running_weka
from sportsrisk.learners import ADTreeClassifier, Column, TreeCommittee
from sportsrisk.tasks.injury.schemes import SCHEMES

FACTORS, SQUAD, FOLDS = 151, 122, 5
TREES = [f"weka.classifiers.trees.{name}" for name in ("J48", "SimpleCart", "ADTree", "RandomTree")]

# Each of Weka's wrappers, to be followed by the classifier that it wraps. About a quarter are injured.
_META = "weka.classifiers.meta."
_FILTER = _META + 'FilteredClassifier -F "weka.filters.supervised.instance.{}"'
SMOTE = _FILTER.format("SMOTE -P 100")
OVER = _FILTER.format("Resample -B 0.6 -Z 125")
UNDER = _FILTER.format("SpreadSubsample -M 1.5")
BAGGING, BOOSTING = _META + "Bagging -I 10", _META + "AdaBoostM1 -I 10"
COSTS = _META + 'CostSensitiveClassifier -cost-matrix "[0 2; 14 0]"'
METACOST = _META + 'MetaCost -I 10 -cost-matrix "[0 2; 14 0]"'

READY_MADE = [
    (),
    (SMOTE,),
    (OVER,),
    (UNDER,),
    (BOOSTING,),
    (BOOSTING + " -Q",),
    (BAGGING,),
    (METACOST,),
    (COSTS,),
]
ASSEMBLED = [
    *((BOOSTING, sampler) for sampler in (SMOTE, UNDER)),
    *((BAGGING, sampler, *costs) for sampler in (OVER, UNDER, SMOTE) for costs in ((), (COSTS,))),
]


def run() -> Iterator[Ratio]:
    if not AVAILABLE:
        print(f"Skipped the trees. {WHY_UNAVAILABLE}.", file=sys.stderr)
        return
    with running_weka() as weka:
        yield _one_adtree(weka, SQUAD, weka_runs=30)
        yield _one_adtree(weka, 10_000, weka_runs=1)
        yield _paper_model(weka)
        yield from _comparison(weka)


def _one_adtree(weka: Weka, rows: int, weka_runs: int) -> Ratio:
    factors, injured = _screening(rows)
    ours = best_of(lambda: ADTreeClassifier().fit(factors, injured), runs=max(weka_runs, 3))
    theirs = weka.seconds(TREES[2], factors, injured, runs=weka_runs)
    return Ratio(f"One ADTree, {rows:,} × {FACTORS}", "Weka ADTree", ours, theirs, 10)


def _paper_model(weka: Weka) -> Ratio:
    factors, injured = _screening(SQUAD)
    model = TreeCommittee([Column(name) for name in factors])
    X, y = factors.to_numpy(), injured.to_numpy()
    ours = best_of(lambda: cross_val_predict(model, X, y, cv=FOLDS, method="predict_proba"), runs=5)
    theirs = weka.seconds(_nest(BAGGING, SMOTE, COSTS, TREES[2]), _binned(factors), injured, FOLDS, runs=5)
    return Ratio(
        "The paper's model, 5-fold", "Weka Bagging of SMOTE and cost-sensitive ADTree", ours, theirs, 5
    )


def _comparison(weka: Weka) -> Iterator[Ratio]:
    """Weka cross-validates once. `compare` also calibrates on inner folds, so it fits four times as often."""
    factors, injured = _screening(SQUAD)
    binned, table = _binned(factors), factors.assign(injured=injured)
    for tree in TREES:
        weka.seconds(tree, binned, injured, FOLDS)  # to warm it
    ready_made, assembled = (
        sum(
            weka.seconds(_nest(*scheme, tree), binned, injured, FOLDS, runs=1)
            for scheme in some
            for tree in TREES
        )
        for some in (READY_MADE, ASSEMBLED)
    )
    ours = best_of(lambda: sportsrisk.compare("injury", table, "injured", methods=list(SCHEMES)), runs=1)
    job = f"`compare`, 68 methods with nested calibration, {SQUAD} × {FACTORS}"
    yield Ratio(job, "Weka, all 68 assembled from its parts, 5-fold", ours, ready_made + assembled, 5)
    yield Ratio(job, "Weka, only the 36 that it has ready-made, 5-fold", ours, ready_made, 5)


def _screening(rows: int) -> tuple[pd.DataFrame, pd.Series]:
    """Simulated numbers, of which five bear modestly on who is injured."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, FACTORS))
    risk = X[:, :5].sum(axis=1) + 3 * random.normal(size=rows)
    injured = pd.Series(risk > np.quantile(risk, 93 / 122), dtype=int)
    return pd.DataFrame(X).add_prefix("measure_"), injured


def _binned(factors: pd.DataFrame) -> pd.DataFrame:
    """Weka is given its bins for nothing, while our times include finding them in every fold."""
    return factors.apply(pd.qcut, q=4)


def _nest(outermost: str, *inner: str) -> str:
    """Weka's notation for wrapping: the next class after -W, and that class's own options after --."""
    if not inner:
        return outermost
    name, _, options = _nest(*inner).partition(" ")
    return f"{outermost} -W {name} -- {options}"
