"""A model as one versioned file, with no code in it: a zip of two JSON documents and the arrays' bytes."""

import json
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.modelling.files.archive import Archive, TooLargeError
from sportsrisk.modelling.files.description import FIXED_SIZES, MODEL
from sportsrisk.modelling.files.fields import require
from sportsrisk.modelling.files.version1.migration import migrate
from sportsrisk.modelling.spec import Spec
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables.files import from_home

FORMAT, VERSION = "sportsrisk model", 2
DESCRIPTION, ESTIMATOR, ARRAYS = "model.json", "estimator.json", "arrays.bin"
_DTYPES = {"float64": "<f8", "float32": "<f4", "int64": "<i8", "bool": "?"}
# What a cut, altered or foreign file raises on its way through zip, JSON, NumPy and the checks.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    LookupError,
    ValueError,
    TypeError,
    RuntimeError,
    AttributeError,
    OverflowError,
)


def model_bytes(model: TrainedModel) -> bytes:
    """Return the model's file, having made sure that it opens."""
    stored = {"task": model.task, **MODEL.write(model)}
    members = estimator_members(stored["predictor"].pop("estimator"))
    description = {"format": FORMAT, "version": VERSION, "model": stored}
    members[DESCRIPTION] = json.dumps(description, default=lambda array: array.tolist()).encode()
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    _read(buffer.getvalue(), "The new file", lambda task: model.spec)
    return buffer.getvalue()


def read_model(source: str | Path | bytes, spec_of: Callable[[str], Spec]) -> TrainedModel:
    """Open a model from its path or its bytes. `spec_of` finds its task by name."""
    name = "The model file" if isinstance(source, bytes) else str(source)
    file = source if isinstance(source, bytes) else from_home(source)
    if isinstance(file, Path) and not file.is_file():
        raise InputError(
            "no_model_file",
            "There is no model file at {file}. Check the path, or train a model first.",
            file=name,
        )
    try:
        return _read(file, name, spec_of)
    except InputError:
        raise
    except TooLargeError as error:
        raise InputError(
            "model_too_large",
            "{file} unpacks to more than any sportsrisk model does. Check where it came from.",
            file=name,
        ) from error
    except _DAMAGE as error:
        raise InputError(
            "damaged_model",
            "{file} is damaged, or is not a sportsrisk model. Use a copy of it, or train the model again.",
            file=name,
        ) from error


def estimator_members(state: dict[str, Any]) -> dict[str, bytes]:
    """Return an estimator's JSON, with each array's type and shape, and the arrays' bytes in the same order."""
    arrays = BytesIO()

    def set_aside(array: np.ndarray) -> dict[str, Any]:
        arrays.write(array.astype(_DTYPES[array.dtype.name], copy=False).tobytes())
        return {"dtype": array.dtype.name, "shape": array.shape}

    return {ESTIMATOR: json.dumps(state, default=set_aside).encode(), ARRAYS: arrays.getvalue()}


def estimator_state(archive: Archive) -> dict[str, Any]:
    """Undo `estimator_members`."""
    arrays = BytesIO(archive.unpack(ARRAYS))

    def with_array(node: dict[str, Any]) -> Any:
        if "dtype" not in node:
            return node
        dtype, shape = np.dtype(_DTYPES[node["dtype"]]), node["shape"]
        require(len(shape) <= 3 and all(type(size) is int and size >= 0 for size in shape), "a shape")
        return np.frombuffer(arrays.read(prod(shape) * dtype.itemsize), dtype).reshape(shape)

    state = archive.parse_json(ESTIMATOR, with_array)
    require(not arrays.read(1), "no bytes left over")
    return state


def _read(source: Path | bytes, name: str, spec_of: Callable[[str], Spec]) -> TrainedModel:
    with Archive(source) as archive:
        description = archive.parse_json(DESCRIPTION)
        require(description["format"] == FORMAT, FORMAT)
        if description["version"] > VERSION:
            raise InputError(
                "newer_model",
                "{file} was saved by a newer release of sportsrisk. Upgrade to open it.",
                file=name,
            )
        stored = description["model"]
        if description["version"] == 1:
            stored = migrate(stored, archive)
        else:
            stored["predictor"]["estimator"] = estimator_state(archive)
    model = MODEL.read(stored, dict(FIXED_SIZES))
    require(model.verdict, "the figures that a verdict needs")
    return replace(model, spec=spec_of(stored["task"]))
