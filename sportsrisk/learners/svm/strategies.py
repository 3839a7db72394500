"""Search strategies on the lattice of log2 C and log2 γ. None knows how a point is scored."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product

import numpy as np
import pygad

from sportsrisk.progress import report

Point = tuple[int, int]

COARSE_STEP = 2.0
LEADERS = 3
POPULATION = 20
MOST_GENERATIONS = 100
PATIENCE = 10


class Lattice:
    """The candidates of a box, by their place on its two axes, with the scores of those tried so far."""

    def __init__(
        self,
        log2_c: tuple[float, float],
        log2_gamma: tuple[float, float],
        step: float,
        score: Callable[[np.ndarray], np.ndarray],
    ) -> None:
        self.step = step
        self.axes = [np.arange(low, high + step / 1e6, step).round(9) for low, high in (log2_c, log2_gamma)]
        self.shape = (len(self.axes[0]), len(self.axes[1]))
        self.scores: dict[Point, float] = {}
        self.generations: list[tuple[float, float]] = []
        self._score = score

    def values(self, points: Sequence[Point]) -> np.ndarray:
        """log2 C and log2 γ, a row a point."""
        return np.array([(self.axes[0][c], self.axes[1][gamma]) for c, gamma in points])

    def visit(self, points: Iterable[Point]) -> None:
        """Score, in one batch, the points that lie in the box and are new."""
        inside = {(c, gamma) for c, gamma in points if 0 <= c < self.shape[0] and 0 <= gamma < self.shape[1]}
        if new := sorted(inside - self.scores.keys()):
            self.scores.update(zip(new, self._score(self.values(new)).round(12), strict=True))

    def best(self, count: int = 1) -> list[Point]:
        """The highest scorers. A tie goes to the smaller C, then the smaller γ: the smoother machine."""
        return sorted(self.scores, key=lambda point: (-self.scores[point], point))[:count]


def exhaustive(lattice: Lattice, seed: int) -> None:
    """Try every point."""
    lattice.visit(product(range(lattice.shape[0]), range(lattice.shape[1])))


def coarse_to_fine(lattice: Lattice, seed: int) -> None:
    """Try a coarse grid, then halve the step again and again round the few best points."""
    stride = max(1, round(COARSE_STEP / lattice.step))
    lattice.visit(product(*([*range(0, size, stride), size - 1] for size in lattice.shape)))
    while stride > 1:
        stride //= 2
        moves = list(product((-stride, 0, stride), repeat=2))
        lattice.visit((c + up, gamma + right) for c, gamma in lattice.best(LEADERS) for up, right in moves)


def genetic(lattice: Lattice, seed: int) -> None:
    """Breed points by tournament, crossover and mutation, keeping the best two, until progress stops."""

    def fitness(_search: pygad.GA, genes: np.ndarray, _places: object) -> list[float]:
        points = [(int(c), int(gamma)) for c, gamma in genes]
        lattice.visit(points)
        return [lattice.scores[point] for point in points]

    def record(_search: pygad.GA, scores: np.ndarray) -> None:
        lattice.generations.append((float(np.max(scores)), float(np.mean(scores))))
        best, mean = map(list, zip(*lattice.generations, strict=True))
        report(curves={"Best of the generation": best, "Mean of the generation": mean})

    pygad.GA(
        num_generations=MOST_GENERATIONS,
        sol_per_pop=POPULATION,
        num_parents_mating=POPULATION // 2,
        num_genes=2,
        gene_type=int,
        gene_space=[range(size) for size in lattice.shape],
        fitness_func=fitness,
        fitness_batch_size=POPULATION,
        parent_selection_type="tournament",
        crossover_type="sbx",
        sbx_crossover_eta=2,
        mutation_type="polynomial",
        mutation_probability=0.2,
        keep_elitism=2,
        stop_criteria=f"saturate_{PATIENCE}",
        on_fitness=record,
        random_seed=seed,
        suppress_warnings=True,
    ).run()


STRATEGIES = {"grid": exhaustive, "coarse_to_fine": coarse_to_fine, "genetic": genetic}
