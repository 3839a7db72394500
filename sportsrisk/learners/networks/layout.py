"""The layers of a network, and a trained network as plain data."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise
from typing import Any

import numpy as np

from sportsrisk.learners.networks.backend import load_keras, using_keras

DENSE_UNITS = 64
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class Layout:
    """Dense layers, then with `classes` the convolutional head, which outputs logits.

    Dense layers use ReLU, but the last has no activation if `linear_end`.
    """

    inputs: int
    dense: tuple[int, ...] = ()
    linear_end: bool = False
    classes: int = 0
    channels: int = 0
    dropout: float = 0.0

    @property
    def code_size(self) -> int:
        """How many values leave the dense layers."""
        return (self.inputs, *self.dense)[-1]

    @property
    def _padding(self) -> int:
        """Only lengths of 7, 11, 15 and so on pass two convolutions and poolings with no input lost."""
        return max(7 - self.code_size, (3 - self.code_size) % 4)

    def weight_shapes(self) -> list[tuple[int, ...]]:
        """Return the shape of each layer's kernel and bias, in order, without importing Keras."""
        kernels: list[tuple[int, ...]] = list(pairwise((self.inputs, *self.dense)))
        if self.classes:
            pooled = (self.code_size + self._padding - 3) // 4
            kernels += [(2, 1, self.channels), (2, self.channels, self.channels)]
            kernels += [(pooled * self.channels, DENSE_UNITS), (DENSE_UNITS, self.classes)]
        return [shape for kernel in kernels for shape in (kernel, kernel[-1:])]

    def build(self, seed: int = 0) -> Any:
        """A fresh Keras model. Every layer has its own seed, so no global random state is touched."""
        keras = load_keras()
        layers, seeds = keras.layers, count(seed * 100 % 2**30)

        def weighted(kind: Any, *sizes: int, linear: bool = False) -> Any:
            start = keras.initializers.GlorotUniform(next(seeds))
            return kind(*sizes, activation=None if linear else "relu", kernel_initializer=start)

        stack = [
            weighted(layers.Dense, units, linear=self.linear_end and depth == len(self.dense))
            for depth, units in enumerate(self.dense, start=1)
        ]
        if self.classes:
            stack.append(layers.Reshape((self.code_size, 1)))
            if self._padding:
                stack.append(layers.ZeroPadding1D((0, self._padding)))
            for _ in range(2):
                stack += [weighted(layers.Conv1D, self.channels, 2), layers.MaxPooling1D(2)]
                stack.append(layers.Dropout(self.dropout, seed=next(seeds)))
            stack += [layers.Flatten(), weighted(layers.Dense, DENSE_UNITS)]
            stack.append(weighted(layers.Dense, self.classes, linear=True))
        return keras.Sequential([keras.Input((self.inputs,)), *stack], name="network")


@dataclass(frozen=True, eq=False)
class Network:
    """A layout with each layer's kernel and bias. It holds no code, and is tied to no device."""

    layout: Layout
    weights: tuple[np.ndarray, ...]

    @using_keras()
    def __call__(self, X: np.ndarray) -> np.ndarray:
        return outputs(_keras_model(self), X)


def outputs(model: Any, X: np.ndarray) -> np.ndarray:
    """Return the model's outputs. `predict` would spend longer tracing and batching than computing."""
    to_numpy = load_keras().ops.convert_to_numpy
    X = np.asarray(X, dtype=np.float32)
    parts = [to_numpy(model(X[start : start + _ROWS_AT_ONCE])) for start in range(0, len(X), _ROWS_AT_ONCE)]
    return np.concatenate(parts, dtype=float) if parts else np.empty((0, model.output_shape[1]))


@lru_cache(maxsize=8)
def _keras_model(network: Network) -> Any:
    model = network.layout.build()
    model.set_weights(list(network.weights))
    return model
