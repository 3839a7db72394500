"""Ant colony search over a grid, with one pheromone table for each coordinate."""

from collections.abc import Callable

import numpy as np

from sportsrisk import progress
from sportsrisk.learners.shared.compiled import compiled

GRID = np.linspace(-2, 2, 61)
ANTS = 20
DEPOSIT = 0.005


def search(
    errors_of: Callable[[np.ndarray], np.ndarray],
    size: int,
    rounds: int,
    rng: np.random.Generator,
    persistence: float = 1.0,
) -> np.ndarray:
    """The best of the `ANTS × rounds` points visited. `errors_of` takes one point a row.

    Each ant picks every coordinate in proportion to its pheromone. After a round, pheromone becomes
    `persistence × pheromone + Σ DEPOSIT / error` over the ants that chose it.
    """
    # Were the tables to start far above one deposit, the search would stay a blind draw.
    pheromone = np.full((size, len(GRID)), DEPOSIT)
    best, least = np.zeros(size), np.inf
    for _ in range(rounds):
        progress.report()
        chosen = _spin(pheromone.cumsum(axis=1), rng.random((ANTS, size)))
        points = GRID[chosen]
        errors = errors_of(points)
        if errors.min() < least:
            best, least = points[errors.argmin()], errors.min()
        pheromone *= persistence
        slots, deposits = chosen + len(GRID) * np.arange(size), DEPOSIT / np.maximum(errors, 1e-12)
        pheromone += np.bincount(slots.ravel(), deposits.repeat(size), pheromone.size).reshape(size, -1)
    return best


@compiled
def _spin(wheels: np.ndarray, draws: np.ndarray) -> np.ndarray:
    """The slot in which each ant's draw stops on each roulette wheel, given as a running sum."""
    slots = np.empty(draws.shape, dtype=np.intp)
    for wheel in range(len(wheels)):
        for ant in range(len(draws)):
            stop, slot = draws[ant, wheel] * wheels[wheel, -1], 0
            for edge in range(wheels.shape[1] - 1):
                slot += wheels[wheel, edge] <= stop
            slots[ant, wheel] = slot
    return slots
