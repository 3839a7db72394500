"""The n-h-1 network's compiled loops: sigmoid hidden units, one tanh output, squared error.

`inputs` has one row a factor and a last row of ones, so that every inner loop runs along the samples and
is vectorised. `weights` is flat: each hidden unit's weights and bias, then the output's weights and bias.
The loops work in the precision of `inputs`. Training uses single precision, which is twice as fast.
"""

from functools import partial
from typing import Any

import numpy as np

from sportsrisk.learners.shared.compiled import compiled

_vectorised = partial(compiled, error_model="numpy", fastmath={"reassoc", "contract", "nnan"})


def as_inputs(X: np.ndarray, precision: type = np.float64) -> np.ndarray:
    """A samples × factors matrix in the layout that the loops take."""
    return np.ascontiguousarray(np.vstack([X.T, np.ones(len(X))]), dtype=precision)


def weight_count(factors: int, hidden: int) -> int:
    return hidden * (factors + 2) + 1


@_vectorised
def _sigmoid(x: float) -> float:
    """The library's `exp` cannot be vectorised, but a series and eight squarings can."""
    real: Any = type(x)
    t, power = min(max(x, real(-30)), real(30)) * real(-1 / 256), real(1 / 720)
    for coefficient in (1 / 120, 1 / 24, 1 / 6, 1 / 2, 1.0, 1.0):
        power = real(coefficient) + t * power
    for _ in range(8):
        power *= power
    return real(1) / (real(1) + power)


@_vectorised
def _forward(inputs: np.ndarray, weights: np.ndarray, hidden: np.ndarray, outputs: np.ndarray) -> None:
    (width, samples), real = inputs.shape, inputs.dtype.type
    for p in range(samples):
        outputs[p] = weights[-1]
    for j in range(len(hidden)):
        for p in range(samples):
            hidden[j, p] = weights[j * width + width - 1]
        for i in range(width - 1):
            weight = real(weights[j * width + i])
            for p in range(samples):
                hidden[j, p] += weight * inputs[i, p]
        weight = real(weights[len(hidden) * width + j])
        for p in range(samples):
            hidden[j, p] = _sigmoid(hidden[j, p])
            outputs[p] += weight * hidden[j, p]
    for p in range(samples):
        outputs[p] = real(2) * _sigmoid(real(2) * outputs[p]) - real(1)


@_vectorised
def outputs_of(inputs: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The outputs, candidates × samples, of the network with each row of `candidates` as its weights."""
    width, samples = inputs.shape
    hidden = np.empty((candidates.shape[1] // (width + 1), samples), inputs.dtype)
    outputs = np.empty((len(candidates), samples), inputs.dtype)
    for k in range(len(candidates)):
        _forward(inputs, candidates[k], hidden, outputs[k])
    return outputs


def errors_of(inputs: np.ndarray, targets: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """Half the mean squared error of each candidate."""
    return 0.5 * np.square(outputs_of(inputs, candidates) - targets).mean(axis=1)


@_vectorised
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
    (width, samples), real = inputs.shape, inputs.dtype.type
    units = len(weights) // (width + 1)
    hidden, delta, errors = np.empty((units, samples), real), np.empty(samples, real), np.empty(epochs)
    for epoch in range(epochs):
        _forward(inputs, weights, hidden, delta)
        squares, output_bias = 0.0, 0.0
        for p in range(samples):
            miss = targets[p] - delta[p]
            delta[p] = miss * (1 - delta[p] * delta[p])
            squares += miss * miss
            output_bias += delta[p]
        errors[epoch] = squares / (2 * samples)
        if errors[epoch] < tolerance:
            return errors[: epoch + 1]

        for k in range(len(weights)):
            velocity[k] *= momentum
        velocity[-1] += rate * output_bias
        for j in range(units):
            total = real(0)
            for p in range(samples):
                share = delta[p] * hidden[j, p]
                total += share
                hidden[j, p] = share * (real(1) - hidden[j, p])
            velocity[units * width + j] += rate * total
            for i in range(width):
                total = real(0)
                for p in range(samples):
                    total += hidden[j, p] * inputs[i, p]
                velocity[j * width + i] += rate * weights[units * width + j] * total
        for k in range(len(weights)):
            weights[k] += velocity[k]
    return errors
