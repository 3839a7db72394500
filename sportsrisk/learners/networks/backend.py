"""Keras on first use: on TensorFlow unless told otherwise, and on a GPU where there is one."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock
from types import ModuleType

_DEFAULTS = {
    "KERAS_BACKEND": "tensorflow",
    # Take GPU memory as it is needed, not all at once.
    "TF_FORCE_GPU_ALLOW_GROWTH": "true",
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
    # A GPU would otherwise round products to 10 bits, and answer a little differently from a CPU.
    "NVIDIA_TF32_OVERRIDE": "0",
    "JAX_DEFAULT_MATMUL_PRECISION": "highest",
    "TF_CPP_MIN_LOG_LEVEL": "3",
}
_BACKENDS = {"tensorflow": "TensorFlow", "jax": "JAX", "torch": "PyTorch"}


@cache
def load_keras() -> ModuleType:
    """Import Keras. The first call takes seconds and most of a gigabyte."""
    for name, value in _DEFAULTS.items():
        os.environ.setdefault(name, value)
    import keras

    # TensorFlow takes one trace for each of several networks to be one function retracing, and warns.
    logging.getLogger("tensorflow").setLevel(logging.ERROR)
    return keras


@cache
def device_name() -> str:
    """Where networks run in this process, such as "GPU (TensorFlow)"."""
    keras = load_keras()
    kind, backend = keras.distribution.list_devices()[0].split(":")[0], keras.backend.backend()
    return f"{kind.upper()} ({_BACKENDS.get(backend, backend)})"


class _Session:
    """Counts the threads in Keras, since what a training leaves behind can be cleared only while none is."""

    def __init__(self) -> None:
        self.lock, self.users, self.needs_clearing = Lock(), 0, False

    @contextmanager
    def use(self, training: bool = False) -> Iterator[None]:
        """Wrap all work in Keras, as a decorator or a block. The last to leave after a training clears up."""
        keras = load_keras()
        with self.lock:
            self.users += 1
            self.needs_clearing |= training
        try:
            yield
        finally:
            with self.lock:
                self.users -= 1
                if self.needs_clearing and not self.users:
                    keras.backend.clear_session()
                    self.needs_clearing = False


using_keras = _Session().use
