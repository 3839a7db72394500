"""How loops are compiled."""

from collections.abc import Callable
from typing import Any

from numba import njit


def compiled(function: Callable, **options: Any) -> Any:
    """Compile with numba on first call, without the interpreter's lock, and cache the result if possible."""
    try:
        return njit(function, cache=True, nogil=True, **options)
    except RuntimeError:
        # Neither the install nor the home folder can be written to, so each process compiles for itself.
        return njit(function, nogil=True, **options)
