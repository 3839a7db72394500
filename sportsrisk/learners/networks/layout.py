"""The layers of a network, and a trained network as plain data."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import numpy as np

from sportsrisk.learners.networks.backend import load_keras, using_keras

DENSE_UNITS = 64
_ROWS_AT_ONCE = 4096
_FILE = "network.weights.h5"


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
            length = (self.inputs, *self.dense)[-1]
            stack.append(layers.Reshape((length, 1)))
            # Only lengths of 7, 11, 15 and so on pass two convolutions and poolings with no input lost.
            if padding := max(7 - length, (3 - length) % 4):
                stack.append(layers.ZeroPadding1D((0, padding)))
            for _ in range(2):
                stack += [weighted(layers.Conv1D, self.channels, 2), layers.MaxPooling1D(2)]
                stack.append(layers.Dropout(self.dropout, seed=next(seeds)))
            stack += [layers.Flatten(), weighted(layers.Dense, DENSE_UNITS)]
            stack.append(weighted(layers.Dense, self.classes, linear=True))
        # Keras numbers unnamed layers across the process, and writes those names into the weights file.
        for depth, layer in enumerate(stack):
            layer.name = f"layer_{depth}"
        return keras.Sequential([keras.Input((self.inputs,)), *stack], name="network")


@dataclass(frozen=True)
class Network:
    """A layout and its weights in Keras's own format. It holds no code, and is tied to no device."""

    layout: Layout
    weights: bytes

    @classmethod
    def of(cls, layout: Layout, arrays: list[np.ndarray]) -> Self:
        """Store `arrays` through a model that was never compiled, to leave the optimiser's state out."""
        model = layout.build()
        model.set_weights(arrays)
        with TemporaryDirectory() as folder:
            model.save_weights(Path(folder, _FILE))
            return cls(layout, Path(folder, _FILE).read_bytes())

    @using_keras()
    def __call__(self, X: np.ndarray) -> np.ndarray:
        return outputs(_revive(self), X)

    def arrays(self) -> list[np.ndarray]:
        """Each layer's kernel and bias, in order."""
        return _revive(self).get_weights()


def outputs(model: Any, X: np.ndarray) -> np.ndarray:
    """Call the model directly: `predict` would spend longer tracing and batching than computing."""
    to_numpy = load_keras().ops.convert_to_numpy
    X = np.asarray(X, dtype=np.float32)
    parts = [to_numpy(model(X[start : start + _ROWS_AT_ONCE])) for start in range(0, len(X), _ROWS_AT_ONCE)]
    return np.concatenate(parts, dtype=float) if parts else np.empty((0, model.output_shape[1]))


@lru_cache(maxsize=8)
def _revive(network: Network) -> Any:
    model = network.layout.build()
    with TemporaryDirectory() as folder:
        Path(folder, _FILE).write_bytes(network.weights)
        model.load_weights(Path(folder, _FILE))
    return model
