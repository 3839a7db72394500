"""The SVM search and the race forecast, beside GridSearchCV on every core."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

import sportsrisk
from benchmarks.timing import Ratio, best_of
from sportsrisk.learners import SVMSearchClassifier
from sportsrisk.tasks.motivation.simulator import draw_answers, draw_types
from sportsrisk.tasks.motivation.variables import STATEMENTS
from sportsrisk.tasks.race import paper
from sportsrisk.tasks.race.forecasting import first_tested
from sportsrisk.tasks.race.simulator import simulate

PAPER_GRID = list(product(np.linspace(-5, 5, 101), np.linspace(-10, 5, 151)))
SAMPLED = 16
# The least that the paper's race search can be: step 2 over its box, then 5 × 5 round the best, per target.
RACE_POINTS = 2 * (9 * 9 + 5 * 5)


def paper_sized(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """1,350 simulated respondents and 86 items, of which those past our template's say nothing of type."""
    random = np.random.default_rng(seed)
    items = [item.name for item in STATEMENTS] + ["smokes_often", "knows_own_body", "knows_nutrition"] * 16
    types = draw_types(1350, random)
    return draw_answers(types, items[:86], random).astype(float), types


def run() -> Iterator[Ratio]:
    yield from _motivation()
    yield from _race()


def _motivation() -> Iterator[Ratio]:
    X, y = paper_sized(0)
    pipeline = make_pipeline(StandardScaler(), PCA(0.95), SVC())
    # Starts the peer's worker processes and compiles our solver, outside the timings.
    _peer(pipeline, [(0, -6)], cv=10).fit(X[:300], y[:300])
    SVMSearchClassifier("none").fit(X[:300], y[:300])

    ours = SVMSearchClassifier("grid", step=5)
    theirs = _peer(pipeline, list(product((-5, 0, 5), (-10, -5, 0, 5))), cv=10)
    seconds, peer_seconds = (
        best_of(lambda: ours.fit(X, y), 2, False),
        best_of(lambda: theirs.fit(X, y), 1, False),
    )
    np.testing.assert_allclose(
        ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"], atol=2e-3
    )
    yield Ratio("SVM grid of 12 points, 1,350 × 86, 10-fold", "GridSearchCV", seconds, peer_seconds, 2.5)

    sample = np.random.default_rng(0).choice(PAPER_GRID, SAMPLED, replace=False)
    a_point = best_of(lambda: _peer(pipeline, sample, cv=10).fit(X, y), 1, False) / SAMPLED
    yield Ratio(
        "Default SVM search, 1,350 × 86, 10-fold",
        f"GridSearchCV on the paper's {len(PAPER_GRID):,} points, extrapolated from {SAMPLED}",
        best_of(lambda: SVMSearchClassifier().fit(X, y), 2, False),
        a_point * len(PAPER_GRID),
        200,
    )


def _race() -> Iterator[Ratio]:
    table = simulate(3 * 3600, 0)
    log = sportsrisk.forecast(table).log
    train = np.flatnonzero(~np.isnan(log.change("speed")[: first_tested(log)]))
    X, y = paper.levels(log)[train], paper.unit_scaled(log.readings["speed"].to_numpy(), train)[0][train + 1]
    # A large C takes minutes a point, so the sample keeps to the cheap half of the box and flatters the peer.
    sample = list(product((-6, -2), (-4, 4)))
    search = _peer(make_pipeline(paper.scaler(), SVR(epsilon=paper.EPSILON)), sample, cv=paper.FOLDS)
    peer_seconds = best_of(lambda: search.fit(X, y), 1, False) / len(sample) * RACE_POINTS
    peer = f"GridSearchCV on every pair, {RACE_POINTS} points extrapolated from {len(sample)} cheap ones"
    for method, remark in (("recommended", ""), ("paper", f", searching {paper.SEARCHED_PAIRS} pairs")):
        seconds = best_of(lambda method=method: sportsrisk.forecast(table, method=method), 2, False)
        yield Ratio(f"Forecast of a simulated 3-hour log, {method}{remark}", peer, seconds, peer_seconds, 10)


def _peer(pipeline, points, cv: int) -> GridSearchCV:
    name = pipeline.steps[-1][0]
    grid = [{f"{name}__C": [2.0**c], f"{name}__gamma": [2.0**gamma]} for c, gamma in points]
    return GridSearchCV(pipeline, grid, cv=cv, n_jobs=-1, refit=False)
