"""What the ant colony adds, and which load learner does best on unseen athletes.

    python -m benchmarks.study_load [colony] [candidates]

No public table has these markers with a load label, so two of the three data sets are simulated.
"""

import sys
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from scipy.stats import wilcoxon
from sklearn.metrics import log_loss, roc_auc_score

from benchmarks.small_sets import DATA
from sportsrisk.learners import AntColonyClassifier, BackpropClassifier
from sportsrisk.learners.ant import colony
from sportsrisk.learners.ant.kernels import errors_of
from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.learners.shared.columns import Column
from sportsrisk.modelling.prepare.factors import Schema, to_matrix, with_derived
from sportsrisk.modelling.spec import Problem
from sportsrisk.modelling.train.training import fit_config
from sportsrisk.progress import parallel_map
from sportsrisk.tables import as_sheet, read_variables
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.definition import TASK
from sportsrisk.validation.fitting import fit_predictor
from sportsrisk.validation.held_out import Sample

FITNESS = DATA / "body_performance" / "bodyPerformance.csv"
FACTORS = (v.SEX, v.TRAINING_YEARS, v.CK, v.UREA, v.HAEMOGLOBIN, v.LDH, v.TC_RATIO, v.URINE_PROTEIN)
UNSEEN = 2000
HIDDEN = 8

Rows = tuple[np.ndarray, np.ndarray, tuple[Column, ...]]


class BestOfRandom(AntColonyClassifier):
    """The colony without its pheromone: the best of as many blind draws from the same grid."""

    def _start(
        self, inputs: np.ndarray, targets: np.ndarray, size: int, rng: np.random.Generator, effort: float
    ) -> np.ndarray:
        draws = rng.choice(colony.GRID, (colony.ANTS * self.rounds, size))
        return draws[errors_of(inputs, targets, draws).argmin()]


def hidden_strain(rows: int, seed: int) -> Rows:
    """The product's simulator: the advice follows a strain that every marker reflects."""
    values = read_variables(as_sheet(TASK.simulate(rows, seed)), (*v.VARIABLES, v.OUTCOME)).values
    X = to_matrix(with_derived(TASK, values), FACTORS)
    return X, values[v.OUTCOME.name].cat.codes.to_numpy(int), Schema((), FACTORS).columns(TASK)


def worst_marker(rows: int, seed: int) -> Rows:
    """The same blood, advised by a doctor who goes by the worst marker nine times in ten."""
    X, _, columns = hidden_strain(rows, seed)
    male, _, ck, urea, haemoglobin, ldh, _, _ = X.T
    grades = [
        np.digitize(ck / np.where(male, 2, 1), [230, 380]),
        np.digitize(urea, [6.1, 7.1]),
        np.digitize(14 * male - haemoglobin, [-131, -126]),
        np.digitize(ldh, [195, 225]),
    ]
    rng = np.random.default_rng(seed)
    return X, np.where(rng.random(rows) < 0.1, rng.integers(0, 3, rows), 2 - np.max(grades, axis=0)), columns


def fitness_grade(rows: int, seed: int) -> Rows:
    """Real people with a real ordered label, though it is a fitness grade and not load advice."""
    table = pd.read_csv(FITNESS).sample(rows, random_state=seed)
    y = table.pop("class").map("DCBA".index).to_numpy()
    table["gender"] = table["gender"] == "M"
    return table.to_numpy(float), y, tuple(map(Column, table.columns))


def colony_against_chance(seeds: int = 30) -> None:
    starts = {
        "ant colony": AntColonyClassifier,
        "best of 4,000 random draws": BestOfRandom,
        "plain, ±0.1": BackpropClassifier,
        "momentum, ±0.1": partial(BackpropClassifier, momentum=0.9),
    }

    def trial(seed: int) -> pd.DataFrame:
        X, y, columns = hidden_strain(170 + UNSEEN, seed)
        X = OneHotCoder(columns).fit(X[:170]).transform(X)
        found = {}
        for name, build in starts.items():
            network = build(hidden=HIDDEN, random_state=seed).fit(X[:170], y[:170])
            curve = network.loss_curve_
            found[name] = curve[0], curve[:12_000][-1], curve[-1], network.score(X[170:], y[170:])
        return pd.DataFrame(found, ["First error", "Error at 12,000 epochs", "Last error", "Unseen accuracy"])

    results = pd.concat(parallel_map(trial, range(seeds)), keys=range(seeds)).swaplevel()
    _print(results.groupby(level=0, sort=False).median().T, "Start")
    for measure, pair in results.iloc[:, :2].groupby(level=0, sort=False):
        gap = pair.iloc[:, 0] - pair.iloc[:, 1]
        print(f"- {measure}: colony lower in {(gap < 0).sum()} of {seeds}, p = {wilcoxon(gap).pvalue:.2g}")
    print()


def candidates(seeds: int = 5) -> None:
    worlds = {"Hidden strain": hidden_strain, "Worst marker": worst_marker}
    if FITNESS.exists():
        worlds["Fitness grade"] = fitness_grade
    else:
        print(f"Skipping the fitness grades: there is no {FITNESS.name} beside this checkout.\n")
    results = pd.concat(
        {
            (name, rows): pd.concat(parallel_map(partial(_contest, world, rows), range(seeds)))
            for name, world in worlds.items()
            for rows in (170, 500)
        },
        names=["world", "rows", "method"],
    )
    table = results.groupby(["method", "world"], sort=False)["Accuracy"].mean().unstack(sort=False)
    _print(table.join(results.groupby("method").mean().add_prefix("Mean ")), "Method")


def _contest(world: Callable[[int, int], Rows], rows: int, seed: int) -> pd.DataFrame:
    """Every method, fitted and calibrated as the product does it, on athletes that it has not seen."""
    X, y, columns = world(rows + UNSEEN, seed)
    sample = Sample(X[:rows], y[:rows], np.arange(rows) // 10, y.max() + 1)
    problem, scores = Problem(columns, v.OUTCOME.levels, rows, seed), {}
    for name, method in TASK.methods().items():
        recipe = fit_config(TASK, method, problem)
        predictor = fit_predictor(recipe, sample)[0]
        chances = predictor.probabilities(X[rows:])
        scores[name] = {
            "Accuracy": np.mean(predictor.decisions(X[rows:], chances) == y[rows:]),
            "AUC": roc_auc_score(y[rows:], chances, multi_class="ovr"),
            "log loss": log_loss(y[rows:], chances),
        }
    return pd.DataFrame(scores).T


def _print(table: pd.DataFrame, corner: str) -> None:
    print(f"| {corner} | {' | '.join(table.columns)} |\n|---|{'--:|' * table.shape[1]}")
    for name, row in table.iterrows():
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in row)} |")
    print(flush=True)


if __name__ == "__main__":
    studies = {"colony": colony_against_chance, "candidates": candidates}
    for study in sys.argv[1:] or studies:
        studies[study]()
