"""The training loop: seeded, reported, open to cancelling at every batch, and the same on every back end."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from sportsrisk.learners.networks.backend import device_name, load_keras
from sportsrisk.progress import report

SMALLEST_BATCH, LARGEST_BATCH = 32, 1024
_STEPS_AT_A_RATE = 4
Curves = dict[str, list[float]]


@dataclass(frozen=True)
class Schedule:
    """How long and how fast Adam runs.

    The batch grows with the table so that an epoch takes about `steps` steps, since a small network's time
    goes on steps and not on rows. With `anneal`, the rate warms up for an epoch and then falls on a cosine.
    With validation rows, training stops after `patience` epochs without a new best.
    """

    epochs: int
    rate: float
    steps: int = 64
    anneal: bool = False
    beta_2: float = 0.999
    weight_decay: float | None = None
    patience: int = 7

    def batch(self, rows: int) -> int:
        return min(rows, int(np.clip(rows // self.steps, SMALLEST_BATCH, LARGEST_BATCH)))

    def rate_at(self, epochs_done: float, batch: int) -> float:
        """The annealed rate. Keras would evaluate a schedule of its own anew for every weight."""
        # `rate` suits batches of 256; smaller ones are noisier.
        peak = self.rate * min(1.0, batch / 256) ** 0.5
        return peak * min(1.0, epochs_done) * math.cos(epochs_done / self.epochs * math.pi / 2) ** 2


def train(
    model: Any,
    X: np.ndarray,
    target: np.ndarray,
    *,
    name: str,
    loss: Any,
    schedule: Schedule,
    seed: int,
    validation_loss: Callable[[], float] | None = None,
) -> tuple[list[np.ndarray], Curves]:
    """The weights of the best epoch (the last, without validation), and the loss of every epoch."""
    optimizer = load_keras().optimizers.Adam(
        schedule.rate, beta_2=schedule.beta_2, weight_decay=schedule.weight_decay
    )
    # Were its variables made during the first step, that step would be traced twice.
    optimizer.build(model.trainable_variables)
    model.compile(optimizer, loss)
    rng, batch = np.random.default_rng(seed), schedule.batch(len(X))
    curves: Curves = {"training": []} | ({"validation": []} if validation_loss else {})
    best_epoch, weights = 0, []
    for epoch in range(schedule.epochs):
        # Whole batches only: one shape is traced once.
        batches = rng.permutation(len(X))[: len(X) // batch * batch].reshape(-1, batch)
        losses = []
        for step, rows in enumerate(batches):
            report()
            if schedule.anneal and step % _STEPS_AT_A_RATE == 0:
                optimizer.learning_rate = schedule.rate_at(epoch + (step + 1) / len(batches), batch)
            losses.append(float(model.train_on_batch(X[rows], target[rows], return_dict=True)["loss"]))
        curves["training"].append(float(np.mean(losses)))
        if validation_loss:
            curves["validation"].append(validation_loss())
        best_epoch = int(np.argmin(curves["validation"])) if validation_loss else epoch
        if best_epoch == epoch:
            weights = model.get_weights()
        report(
            f"Training the {name} on {device_name()}: epoch {epoch + 1} of {schedule.epochs}",
            # The autoencoder is only the short first stage.
            None if target is X else (epoch + 1) / schedule.epochs,
            {f"{name}, {rows} loss": list(values) for rows, values in curves.items()},
        )
        if epoch - best_epoch >= schedule.patience:
            break
    return weights, curves
