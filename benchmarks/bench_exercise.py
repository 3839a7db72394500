"""The recommended exercise method beside the same network under Keras's defaults, and one person's wait."""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.small_sets import DATA
from benchmarks.timing import Ratio, best_of
from sportsrisk.learners.networks.backend import load_keras
from sportsrisk.learners.networks.layout import Layout
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.registry import get_task
from sportsrisk.tasks.scoring import score_sheet
from sportsrisk.tasks.training import train_model
from sportsrisk.validation.folds import grouped_holdout

BODY_PERFORMANCE = DATA / "body_performance/bodyPerformance.csv"
DEFAULT_EPOCHS = 50
EXTRAPOLATED = "batch 32, 50 epochs, from the best of 2 steady epochs"


def run() -> Iterator[Ratio]:
    if not BODY_PERFORMANCE.exists():
        print("Skipping exercise: the public data sets are not beside this checkout.", file=sys.stderr)
        return
    dataset = prepare(get_task("exercise"), BODY_PERFORMANCE, "class")
    model = train_model(dataset)
    person = as_sheet(BODY_PERFORMANCE).take([0])
    yield Ratio(
        "One person's exercise answer",
        "limit",
        best_of(lambda: score_sheet(model, as_sheet(person))),
        1 / 3,
        1,
    )
    yield Ratio("Its reasons", "limit", best_of(lambda: model.explain(person, 1)), 2, 1)

    everyone = dataset.sample
    rows = everyone.take(grouped_holdout(everyone.y, everyone.groups, 0.2, seed=0)[0].train)
    selection = dataset.task.method("recommended").build(dataset.problem(0))
    whole = best_of(lambda: selection.fit(rows.X, rows.y), runs=2, warm_up=False)

    network = selection.network_.estimator_
    coded = network.coder_.transform(selection.network_.selector_.transform(rows.X)).astype(np.float32)
    layout = network.classifier_.network_.layout
    mirrored = Layout(layout.inputs, (*layout.dense, *layout.dense[-2::-1], layout.inputs), linear_end=True)
    loss = load_keras().losses.SparseCategoricalCrossentropy(from_logits=True)
    classifier, autoencoder = _defaults(layout, loss, coded, rows.y), _defaults(mirrored, "mse", coded, coded)
    yield Ratio(
        f"Exercise `recommended` on {len(rows.y):,} rows, with its rivals, selection and calibration",
        f"Its autoencoder and classifier under Keras's defaults ({EXTRAPOLATED})",
        whole,
        autoencoder + classifier,
        5,
    )

    stop_on = np.arange(len(rows.y)) % 8 == 0
    training, validation = (rows.X[~stop_on], rows.y[~stop_on]), (rows.X[stop_on], rows.y[stop_on])
    yield Ratio(
        "Its autoencoder and classifier alone",
        f"The classifier alone under Keras's defaults ({EXTRAPOLATED})",
        best_of(lambda: selection.network_.fit(*training, validation), runs=2, warm_up=False),
        classifier,
        5,
    )


def _defaults(layout: Layout, loss: Any, X: np.ndarray, target: np.ndarray) -> float:
    """Seconds for 50 epochs of a plain `fit`, leaving out its start-up, which ours includes."""
    model = layout.build()
    model.compile("adam", loss)
    return DEFAULT_EPOCHS * best_of(lambda: model.fit(X, target, verbose=0), runs=2)
