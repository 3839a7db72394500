"""Loading what the pages will need while nobody is waiting. TensorFlow and shap still wait for first use.

Two threads that import one package from different ends can each be handed it half made. So the warm-up
imports only while no page or job runs, and they wait for its present import before they begin.
"""

import gc
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

FOR_THE_FIRST_PAGE = ("sportsrisk.dashboard.board", "numpy", "pandas")
# In small steps, since a click may have to wait for one.
FOR_LATER = (
    "scipy.special",
    "scipy.linalg",
    "scipy.optimize",
    "scipy.stats",
    "sklearn",
    "sklearn.linear_model",
    "sklearn.ensemble",
    "skops.io",
    "numba",
)
PAUSE_S = 0.2

_turn = threading.Condition()
_running: list[None] = []
_visited = threading.Event()


def start() -> None:
    threading.Thread(target=_warm, name="warm-up", daemon=True).start()


@contextmanager
def held_back() -> Iterator[None]:
    """Keep the warm-up from importing while the block runs."""
    with _turn:
        _running.append(None)
    try:
        yield
    finally:
        with _turn:
            _running.pop()
            _turn.notify()
        _visited.set()


def _warm() -> None:
    for module in FOR_THE_FIRST_PAGE:
        # Modules live for ever. Left in the collector's sight, they are scanned again and again as they load.
        gc.freeze()
        _import_when_idle(module)
    _visited.wait()
    for module in FOR_LATER:
        time.sleep(PAUSE_S)
        _import_when_idle(module)
    _load_tree_kernels()


def _import_when_idle(module: str) -> None:
    with _turn:
        _turn.wait_for(lambda: not _running)
        import_module(module)


def _load_tree_kernels() -> None:
    """numba compiles them once after an install, and reads them from its cache from then on."""
    from sportsrisk.learners import ADTreeClassifier

    ADTreeClassifier().fit([[0.0], [1.0]], [0, 1])
