"""The ADTree, the injury paper's model and its 68-method comparison, against Weka with its JVM warm."""

import sys
from collections.abc import Collection, Iterator
from functools import partial
from itertools import count, product

import pandas as pd
from imblearn.ensemble import BalancedBaggingClassifier
from sklearn.ensemble import BaggingClassifier
from sklearn.model_selection import StratifiedKFold

import sportsrisk
from benchmarks.screening import FACTORS, simulated_screening
from benchmarks.timing import Ratio, best_of
from benchmarks.weka import AVAILABLE, WHY_UNAVAILABLE, Weka, running_weka
from sportsrisk.learners import ADTreeClassifier, Column, TreeCommittee
from sportsrisk.modelling.spec import Method, Problem
from sportsrisk.tasks.injury.schemes import PAPER, SCHEME_TITLES, SCHEMES

SQUAD, FOLDS = 122, 5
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
    yield from _library_ensembles()
    if not AVAILABLE:
        print(f"Skipped Weka. {WHY_UNAVAILABLE}.", file=sys.stderr)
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


def _library_ensembles() -> Iterator[Ratio]:
    """Why the schemes are our own loops: the libraries' versions check and recode the rows for every tree."""
    factors, injured = _screening(SQUAD)
    X, y = _binned(factors).apply(lambda column: column.cat.codes).to_numpy(float), injured.to_numpy()
    columns = tuple(Column(name, "category", 4) for name in factors)
    peers = {
        "under_bagging": BalancedBaggingClassifier(
            ADTreeClassifier(columns=columns), sampling_strategy=40 / 60, random_state=0
        ),
        "bagging": BaggingClassifier(ADTreeClassifier(columns=columns), random_state=0),
    }
    for scheme, peer in peers.items():
        ours, theirs = (
            best_of(partial(model.fit, X, y), 10) for model in (TreeCommittee(columns, scheme), peer)
        )
        yield Ratio(
            f"{SCHEME_TITLES[scheme]} of ten ADTrees", f"{type(peer).__name__} of our ADTree", ours, theirs, 2
        )


def _cross_validate(
    methods: Collection[Method], factors: pd.DataFrame, injured: pd.Series, runs: int
) -> float:
    """The time to fit and score every fold once, on one thread, as Weka does."""
    problem, y = Problem(tuple(map(Column, factors)), ("no", "yes"), len(factors), 0), injured.to_numpy()
    splits, nudges = list(StratifiedKFold(FOLDS).split(factors, y)), count()

    def work() -> None:
        X = factors.to_numpy() + next(nudges)  # so that no run can reuse the bins of the last
        for method, (training, held_out) in product(methods, splits):
            method.build(problem).fit(X[training], y[training]).predict_proba(X[held_out])

    return best_of(work, runs)


def _paper_model(weka: Weka) -> Ratio:
    factors, injured = _screening(SQUAD)
    ours = _cross_validate([PAPER], factors, injured, runs=5)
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
    some, every = "Weka, the 36 that it has ready-made", "Weka, all 68 assembled from its parts"
    ours = _cross_validate(SCHEMES.values(), factors, injured, runs=1)
    yield Ratio(f"68 methods, 5-fold, {SQUAD} × {FACTORS}", some, ours, ready_made, 5)
    ours = best_of(lambda: sportsrisk.compare("injury", table, "injured", methods=list(SCHEMES)), runs=1)
    job = "`compare`: the same, each calibrated on three inner folds"
    yield Ratio(job, f"{every}, uncalibrated", ours, ready_made + assembled, 5)
    yield Ratio(job, f"{some}, uncalibrated", ours, ready_made, 5)


def _screening(rows: int) -> tuple[pd.DataFrame, pd.Series]:
    table = simulated_screening(rows)
    return table.drop(columns="injured"), table["injured"]


def _binned(factors: pd.DataFrame) -> pd.DataFrame:
    """Weka is given its bins for nothing, while our times include finding them in every fold."""
    return factors.apply(pd.qcut, q=4)


def _nest(outermost: str, *inner: str) -> str:
    """Weka's notation for wrapping: the next class after -W, and that class's own options after --."""
    if not inner:
        return outermost
    name, _, options = _nest(*inner).partition(" ")
    return f"{outermost} -W {name} -- {options}"
