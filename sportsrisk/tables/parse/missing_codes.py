"""Numbers that stand for no answer, such as -99 and 999."""

import numpy as np

_SHORT = (-1, -7, -8, -9, 9, 77, 88, 97, 98)
LONG_CODES = (
    *(99, 99.9, 777, 888, 997, 998, 999, 999.9, 7777, 8888, 9998, 9999, 99999, 999999),
    *(-77, -88, -98, -99, -99.9, -888, -999, -999.9, -9999, -99999),
)
_LEAST_OTHERS = 10
_NEIGHBOURS, _LEAST_HEAP = 10, 5


def find_codes(values: np.ndarray) -> tuple[float, ...]:
    """The usual codes that stand apart from the other values. A short one must also recur, among values that vary."""
    values = values[~np.isnan(values)]
    is_code = np.isin(values, (*_SHORT, *LONG_CODES))
    others = values[~is_code]
    if len(others) < _LEAST_OTHERS:
        return ()
    if np.mean((others >= 1900) & (others <= 2100) & (others % 1 == 0)) > 0.5:  # There was no year 0.
        is_code, others = is_code | (values == 0), others[others != 0]
    if not is_code.any():
        return ()
    low, high = np.quantile(others, [0.01, 0.99], method="nearest")
    distinct, counts = np.unique(others, return_counts=True)
    found = []
    for code, count in zip(*np.unique(values[is_code], return_counts=True), strict=True):
        distances = np.abs(distinct - code)
        is_alone = distances.min() >= min(abs(code) / 3, high - low)
        is_likely = code not in _SHORT or (count > 1 and len(distinct) > 1)
        is_apart = is_likely and is_alone and stands_apart(code, low, high)
        is_large = code >= 999 or code <= -99
        if is_apart or (
            is_large and count >= max(_LEAST_HEAP, 4 * counts[np.argsort(distances)[:_NEIGHBOURS]].max())
        ):
            found.append(float(code))
    return tuple(found)


def stands_apart(code: float | np.ndarray, low: float, high: float) -> np.ndarray:
    """Whether it is as far from a column's usual values as they are wide, or is well below a floor of zero."""
    return np.asarray((code <= 2 * low - high) | (code >= 2 * high - low) | ((code <= -7) & (low >= 0)))
