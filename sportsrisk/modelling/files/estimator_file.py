"""An estimator inside a model file: plain arrays where it offers them, else skops. Never pickle.

Plain arrays open in a fraction of the time, and do not depend on a library's private attributes.
"""

from importlib import import_module
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import numpy as np

CLASS_NAME, ARRAYS, SKOPS = "estimator.txt", "estimator.npz", "estimator.skops"
TRUSTED_PACKAGES = ("sportsrisk.learners.", "sklearn.", "imblearn.")


def estimator_members(estimator: Any) -> dict[str, bytes]:
    if hasattr(estimator, "to_arrays"):
        # The class that defines the arrays, which may be lighter to import than the one that learnt them.
        arrays, kind = BytesIO(), next(kind for kind in type(estimator).mro() if "from_arrays" in vars(kind))
        np.savez(arrays, allow_pickle=False, **estimator.to_arrays())
        return {CLASS_NAME: f"{kind.__module__}.{kind.__name__}".encode(), ARRAYS: arrays.getvalue()}
    import skops.io

    return {SKOPS: skops.io.dumps(estimator)}


def read_estimator(archive: ZipFile) -> Any:
    if ARRAYS in archive.namelist():
        arrays = np.load(BytesIO(archive.read(ARRAYS)), allow_pickle=False)
        return _trusted_class(archive.read(CLASS_NAME).decode()).from_arrays(dict(arrays))
    import skops.io

    data = archive.read(SKOPS)
    unknown = skops.io.get_untrusted_types(data=data)
    for name in set(unknown) - {"numpy.dtype"}:
        _trusted_class(name)
    return skops.io.loads(data, trusted=unknown)


def _trusted_class(name: str) -> Any:
    """A class that a learning package defines itself, not a function or anything that it merely imports."""
    module, _, attribute = name.rpartition(".")
    if name.startswith(TRUSTED_PACKAGES):
        found = getattr(import_module(module), attribute)
        if isinstance(found, type) and found.__module__.startswith(TRUSTED_PACKAGES):
            return found
    raise TypeError(f"A model file may not hold {name}.")
