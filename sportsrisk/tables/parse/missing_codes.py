"""Numbers that stand for no answer, such as -99 and 999."""

import re

import numpy as np

LONG_CODES = (
    *(99, 99.9, 777, 888, 997, 998, 999, 999.9, 7777, 8888, 9998, 9999, 99999, 999999),
    *(-77, -88, -98, -99, -99.9, -888, -999, -999.9, -9999, -99999),
)
# These are often real, so they have to recur, and to lie further out than a long code does.
_SHORT_CODES = (-1, -7, -8, -9, 9, 77, 88, 97, 98)
_LEAST_OTHERS = 10
_NEIGHBOURS, _LEAST_HEAP = 10, 5
_RANGE = re.compile(r"(?<![\w.])(-?\d+) ?(?:-|–|to) ?(\d+)(?![\w.])")


def find_codes(values: np.ndarray) -> tuple[float, ...]:
    """Return the usual codes that stand apart from a column's other values."""
    values = values[~np.isnan(values)]
    is_code = np.isin(values, (*_SHORT_CODES, *LONG_CODES))
    others = values[~is_code]
    if len(others) < _LEAST_OTHERS:
        return ()
    if np.mean((others >= 1900) & (others <= 2100) & (others % 1 == 0)) > 0.5:  # There was no year 0.
        is_code |= values == 0
    while is_code.any():
        codes, counts = np.unique(values[is_code], return_counts=True)
        real = [
            code
            for code, count in zip(codes, counts, strict=True)
            if not _is_code(code, count, values[~is_code])
        ]
        if not real:
            return tuple(codes.tolist())
        is_code &= ~np.isin(values, real)  # Their neighbours may then be real too, as in 97, 98 and 99.
    return ()


def doubtful_nine(header: str, values: np.ndarray) -> bool:
    """Whether a 9 recurs beside a short scale, where it may be a code or the top of a longer one."""
    if any(int(low) <= 9 <= int(high) for low, high in _RANGE.findall(header)):
        return False
    points = np.unique(values[(values < 9) & (values >= 0)])
    is_scale = (
        1 < len(points) <= 6 and points[0] in (0, 1) and (np.diff(points) == 1).all() and points[-1] <= 5
    )
    beyond = values[values > 9]
    return bool(is_scale and (values == 9).sum() > 1 and np.isin(beyond, LONG_CODES).all())


def stands_apart(code: float | np.ndarray, low: float, high: float) -> np.ndarray:
    """Whether it is as far from a column's usual values as they are wide, or is well below a floor of zero."""
    return np.asarray((code <= 2 * low - high) | (code >= 2 * high - low) | ((code <= -77) & (low >= 0)))


def _is_code(code: float, count: int, others: np.ndarray) -> bool:
    low, high = np.quantile(others, [0.01, 0.99], method="nearest")
    distinct, counts = np.unique(others, return_counts=True)
    distances = np.abs(distinct - code)
    if code in _SHORT_CODES:
        is_far = low >= 0 and (code >= max(5 * high, 77) or (code < 0 and -code + 2 * low >= high))
        return bool(is_far and count > 1 and len(distinct) > 1 and distances.min() > 1)
    if distances.min() >= max(min(abs(code) / 3, high - low), 3) and stands_apart(code, low, high):
        return True
    is_heaped = count >= max(_LEAST_HEAP, 4 * counts[np.argsort(distances)[:_NEIGHBOURS]].max())
    return bool((code >= 999 or code <= -99) and is_heaped)
