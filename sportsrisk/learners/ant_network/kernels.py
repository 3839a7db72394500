"""The n-h-1 network's compiled loops: sigmoid hidden units, one tanh output, squared error.

`inputs` has one row a factor and a last row of ones, so that every inner loop runs along the samples and
is vectorised. `weights` is flat: each hidden unit's weights and bias, then the output's weights and bias.
"""

import numpy as np
from numba import njit

_compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "nnan"})


def as_inputs(X: np.ndarray) -> np.ndarray:
    """A samples × factors matrix in the layout that the loops take."""
    return np.ascontiguousarray(np.vstack([X.T, np.ones(len(X))]), dtype=float)


def weight_count(factors: int, hidden: int) -> int:
    return hidden * (factors + 2) + 1


@_compiled
def _sigmoid(x: float) -> float:
    """Exact to 1e-13. The library's `exp` cannot be vectorised, but a series and eight squarings can."""
    t = min(max(x, -30.0), 30.0) * (-1 / 256)
    power = 1 + t * (1 + t * (1 / 2 + t * (1 / 6 + t * (1 / 24 + t * (1 / 120 + t * (1 / 720))))))
    for _ in range(8):
        power *= power
    return 1 / (1 + power)


@_compiled
def _forward(inputs: np.ndarray, weights: np.ndarray, hidden: np.ndarray, outputs: np.ndarray) -> None:
    width, samples = inputs.shape
    for p in range(samples):
        outputs[p] = weights[-1]
    for j in range(len(hidden)):
        for p in range(samples):
            hidden[j, p] = weights[j * width + width - 1]
        for i in range(width - 1):
            weight = weights[j * width + i]
            for p in range(samples):
                hidden[j, p] += weight * inputs[i, p]
        weight = weights[len(hidden) * width + j]
        for p in range(samples):
            hidden[j, p] = _sigmoid(hidden[j, p])
            outputs[p] += weight * hidden[j, p]
    for p in range(samples):
        outputs[p] = 2 * _sigmoid(2 * outputs[p]) - 1


@_compiled
def outputs_of(inputs: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The outputs, candidates × samples, of the network with each row of `candidates` as its weights."""
    width, samples = inputs.shape
    hidden = np.empty((candidates.shape[1] // (width + 1), samples))
    outputs = np.empty((len(candidates), samples))
    for k in range(len(candidates)):
        _forward(inputs, candidates[k], hidden, outputs[k])
    return outputs


def errors_of(inputs: np.ndarray, targets: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """Half the mean squared error of each candidate."""
    return 0.5 * np.square(outputs_of(inputs, candidates) - targets).mean(axis=1)


@_compiled
def descend(
    inputs: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    velocity: np.ndarray,
    rate: float,
    momentum: float,
    tolerance: float,
    epochs: int,
) -> np.ndarray:
    """Update `weights` and `velocity` once an epoch from the summed gradient; return the error before each.

    It stops, without an update, at the first error under `tolerance`.
    """
    width, samples = inputs.shape
    units = len(weights) // (width + 1)
    hidden, delta, errors = np.empty((units, samples)), np.empty(samples), np.empty(epochs)
    for epoch in range(epochs):
        _forward(inputs, weights, hidden, delta)
        squares, total = 0.0, 0.0
        for p in range(samples):
            miss = targets[p] - delta[p]
            delta[p] = miss * (1 - delta[p] * delta[p])
            squares += miss * miss
            total += delta[p]
        errors[epoch] = squares / (2 * samples)
        if errors[epoch] < tolerance:
            return errors[: epoch + 1]

        for k in range(len(weights)):
            velocity[k] *= momentum
        velocity[-1] += rate * total
        for j in range(units):
            total = 0.0
            for p in range(samples):
                share = delta[p] * hidden[j, p]
                total += share
                hidden[j, p] = share * (1 - hidden[j, p])
            velocity[units * width + j] += rate * total
            for i in range(width):
                total = 0.0
                for p in range(samples):
                    total += hidden[j, p] * inputs[i, p]
                velocity[j * width + i] += rate * weights[units * width + j] * total
        for k in range(len(weights)):
            weights[k] += velocity[k]
    return errors
