"""Ant colony search over a grid, with one pheromone table for each coordinate."""

from collections.abc import Callable

import numpy as np

from sportsrisk import progress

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
    pheromone = np.full(size * len(GRID), DEPOSIT)
    best, least = np.zeros(size), np.inf
    for _ in range(rounds):
        progress.report()
        chosen = _spin(pheromone.reshape(size, -1), rng)
        points = GRID[chosen % len(GRID)]
        errors = errors_of(points)
        if errors.min() < least:
            best, least = points[errors.argmin()], errors.min()
        deposits = np.repeat(DEPOSIT / np.maximum(errors, 1e-12), size)
        pheromone = persistence * pheromone + np.bincount(chosen.ravel(), deposits, len(pheromone))
    return best


def _spin(tables: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each ant's flat index into every table, from one search of all the roulette wheels laid end to end."""
    wheels = tables.cumsum(axis=1)
    starts = np.arange(len(tables))
    wheels = wheels / wheels[:, -1:] + starts[:, None]
    return np.searchsorted(wheels.ravel(), starts + rng.random((ANTS, len(tables))))
