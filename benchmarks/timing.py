"""Side-by-side timing, shared by every benchmark."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter


@dataclass(frozen=True)
class Ratio:
    """One job, done by us and by a peer. The target is the least `peer_seconds / seconds` that passes."""

    job: str
    peer: str
    seconds: float
    peer_seconds: float
    target: float

    @property
    def speedup(self) -> float:
        return self.peer_seconds / self.seconds


def best_of(work: Callable[[], object], runs: int = 3, warm_up: bool = True) -> float:
    """The shortest wall time of `runs` calls."""
    if warm_up:
        work()
    times = []
    for _ in range(runs):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)
