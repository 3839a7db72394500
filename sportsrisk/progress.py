"""Progress and cancellation for long work, without handing a callback through every layer."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config
from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Result = TypeVar("Result")
# Each holds its own copy of the libraries, about 250 MB.
_MOST_PROCESSES = 4


class Cancelled(BaseException):
    """Raised by a listener to stop the work. Not an `Exception`, so that no library swallows it."""


@dataclass(frozen=True)
class Update:
    """One piece of news. Empty fields leave the listener's last value standing."""

    message: str = ""
    fraction: float | None = None
    curves: Mapping[str, list[float]] = field(default_factory=dict)


_listener: ContextVar[Callable[[Update], None] | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Callable[[Update], None] | None) -> Iterator[None]:
    """Send every `report` made inside the block to `listener`, which may raise `Cancelled`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(
    message: str = "", fraction: float | None = None, curves: Mapping[str, list[float]] | None = None
) -> None:
    """Tell the listener, if any, how the work stands. Each call is also a chance to cancel."""
    if listener := _listener.get():
        listener(Update(message, fraction, curves or {}))


@contextmanager
def quietly() -> Iterator[None]:
    """Keep the block's messages and curves from the listener, which still hears how far it is."""
    listener = _listener.get()
    with listening(listener and (lambda update: listener(Update(fraction=update.fraction)))):
        yield


def parallel_map(
    function: Callable[[Item], Result], items: Iterable[Item], message: str = "", workers: int = -1
) -> list[Result]:
    """Map over threads, in order. With a `message`, report the mean of how far the items are."""
    jobs, listener = list(items), _listener.get()
    shares = [0.0] * len(jobs)

    def hear(place: int, update: Update) -> None:
        if update.fraction is not None:
            shares[place] = max(shares[place], update.fraction)
            update = replace(update, fraction=sum(shares) / len(shares))
        if listener:
            listener(update)

    def run(place: int) -> Result:
        with listening(partial(hear, place) if message else listener):
            report()
            result = function(jobs[place])
            report(message, 1.0 if message else None)
        return result

    report(message, 0.0 if message else None)
    if workers == 1 or len(jobs) < 2:
        return [run(place) for place in range(len(jobs))]
    # BLAS's own threads would spin against these.
    with threadpool_limits(1, "blas"):
        return Parallel(workers, prefer="threads")(
            delayed(copy_context().run)(run, place) for place in range(len(jobs))
        )


def process_map(function: Callable[[Item], Result], items: Iterable[Item], message: str) -> list[Result]:
    """`parallel_map` over processes, for many short jobs that would queue for the interpreter's lock.

    The processes take seconds to start and stay for five minutes. A cancel waits for the jobs under way.
    """
    jobs, results = list(items), []
    report(message, 0.0)
    with parallel_config("loky", inner_max_num_threads=1):
        # Without `max_nbytes=None`, large arrays of health data would travel through temporary files.
        pool = Parallel(min(cpu_count(), _MOST_PROCESSES), return_as="generator", max_nbytes=None)
        arriving = pool(delayed(function)(item) for item in jobs)
    try:
        for result in arriving:
            results.append(result)
            report(message, len(results) / len(jobs))
    finally:
        # Dropping the generator would kill the processes, which another user's comparison may share.
        jobs.clear()
        list(arriving)
    return results
