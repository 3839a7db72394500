"""Solve one SVM for a rising run of costs, each from the solution before it.

LIBSVM cannot start from a known solution, which is most of what a search could share. This is
sequential minimal optimisation with the second-order choice of pair (Fan, Chen and Lin, 2005), on the
dual written in signed coefficients, so that one routine serves classification and regression:

    maximise  target'b - epsilon |b|_1 - b'Kb / 2    subject to  sum(b) = 0,  C low <= b <= C high

A classifier has targets of -1 and 1, no epsilon, and each coefficient on the side of its target.
"""

from functools import partial

import numpy as np

from sportsrisk.learners.shared.compiled import compiled

_LEAST_CURVATURE = 1e-12
_MOST_STEPS = 10_000_000
# Without Python's check for division by zero, the loops compile to vector instructions.
_vectorised = partial(compiled, error_model="numpy")


@_vectorised
def held_out_path(
    kernel: np.ndarray,
    rows: np.ndarray,
    target: np.ndarray,
    one_sided: bool,
    epsilon: float,
    costs: np.ndarray,
    tol: float,
) -> np.ndarray:
    """Decision values, shaped (costs, held-out rows), of machines trained on `rows`.

    `kernel` is an RBF kernel, so its diagonal is 1. It has a row for each training row, and a column
    for each training row followed by one for each held-out row. `costs` must rise.
    """
    count, trained = len(rows), kernel.shape[0]
    low, high, coefficients, residual = np.empty(count), np.empty(count), np.zeros(count), target.copy()
    decisions = np.zeros((len(costs), kernel.shape[1] - trained))
    block = np.empty((count, count), np.float32)
    for i in range(count):
        block[i, i] = 0.0
    for step in range(len(costs)):
        if step:
            _stretch(coefficients, residual, target, costs[step - 1], costs[step])
        for i in range(count):
            low[i] = 0.0 if one_sided and target[i] > 0 else -costs[step]
            high[i] = 0.0 if one_sided and target[i] < 0 else costs[step]
        intercept = _solve(kernel, rows, block, coefficients, residual, low, high, epsilon, tol)
        decision = decisions[step]
        for i in range(count):
            if coefficients[i] != 0:
                coefficient, similarity = coefficients[i], kernel[rows[i], trained:]
                for held_out in range(len(decision)):
                    decision[held_out] += coefficient * similarity[held_out]
        for held_out in range(len(decision)):
            decision[held_out] += intercept
    return decisions


@_vectorised
def _stretch(
    coefficients: np.ndarray, residual: np.ndarray, target: np.ndarray, old: float, new: float
) -> None:
    """Scale a solution up to a new cost, if a fair share of its support vectors press on the old one."""
    bounded, support = 0, 0
    for coefficient in coefficients:
        bounded += abs(coefficient) == old
        support += coefficient != 0
    if 4 * bounded > support:
        for i in range(len(coefficients)):
            coefficients[i] = coefficients[i] / old * new
            residual[i] = target[i] - (target[i] - residual[i]) / old * new


@_vectorised
def _solve(
    kernel: np.ndarray,
    rows: np.ndarray,
    block: np.ndarray,
    coefficients: np.ndarray,
    residual: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    epsilon: float,
    tol: float,
) -> float:
    """Improve `coefficients` and `residual` (target - Kb) in place, and return the intercept."""
    count = len(rows)
    # Added to a residual, these give the slope of raising and of lowering that coefficient.
    rise, fall, merit = np.empty(count), np.empty(count), np.empty(count)
    for k in range(count):
        rise[k], fall[k] = _slopes(coefficients[k], low[k], high[k], epsilon)

    for _ in range(_MOST_STEPS):
        for k in range(count):
            merit[k] = residual[k] + rise[k]
        i = _argmax(merit)
        top, to_i = merit[i], _row(kernel, rows, block, i)
        violations = 0
        for k in range(count):
            gap = top - residual[k] - fall[k]
            violations += gap >= tol
            merit[k] = gap * abs(gap) / _curvature(to_i[k])
        if not violations:
            break
        j = _argmax(merit)

        # The slope changes where a coefficient crosses zero, so a move stops there.
        ceiling = 0.0 if coefficients[i] < 0 else high[i]
        floor = 0.0 if coefficients[j] > 0 else low[j]
        room_i, room_j = ceiling - coefficients[i], coefficients[j] - floor
        move = min((top - residual[j] - fall[j]) / _curvature(to_i[j]), room_i, room_j)
        coefficients[i] = ceiling if move == room_i else coefficients[i] + move
        coefficients[j] = floor if move == room_j else coefficients[j] - move
        rise[i], fall[i] = _slopes(coefficients[i], low[i], high[i], epsilon)
        rise[j], fall[j] = _slopes(coefficients[j], low[j], high[j], epsilon)
        to_j = _row(kernel, rows, block, j)
        for k in range(count):
            residual[k] -= move * (np.float64(to_i[k]) - to_j[k])
    return _intercept(residual, rise, fall)


@_vectorised
def _intercept(residual: np.ndarray, rise: np.ndarray, fall: np.ndarray) -> float:
    """The mean over free support vectors; without any, the middle of the interval that the rest allow."""
    total, free, top, bottom = 0.0, 0, -np.inf, np.inf
    for k in range(len(residual)):
        top, bottom = max(top, residual[k] + rise[k]), min(bottom, residual[k] + fall[k])
        if rise[k] == fall[k]:
            total, free = total + residual[k] + rise[k], free + 1
    if free:
        return total / free
    # With one class alone, only one of the two bounds on the intercept exists.
    return top if bottom == np.inf else bottom if top == -np.inf else (top + bottom) / 2


@_vectorised
def _slopes(coefficient: float, low: float, high: float, epsilon: float) -> tuple[float, float]:
    rise = -np.inf if coefficient >= high else epsilon if coefficient < 0 else -epsilon
    fall = np.inf if coefficient <= low else -epsilon if coefficient > 0 else epsilon
    return rise, fall


@_vectorised
def _curvature(similarity: float) -> float:
    return max(2.0 - 2.0 * similarity, _LEAST_CURVATURE)


@_vectorised
def _row(kernel: np.ndarray, rows: np.ndarray, block: np.ndarray, i: int) -> np.ndarray:
    """Row `i` of the kernel among `rows`, copied into `block` on first use. A copied row's diagonal is 1."""
    row, source = block[i], kernel[rows[i]]
    if row[i] == 0:
        for k in range(len(rows)):
            row[k] = source[rows[k]]
    return row


@_vectorised
def _argmax(values: np.ndarray) -> int:
    """Quicker than NumPy's, which also looks for NaN."""
    place, top = 0, -np.inf
    for k in range(len(values)):
        if values[k] > top:
            place, top = k, values[k]
    return place
