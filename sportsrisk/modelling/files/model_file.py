"""A model as one versioned file, without pickle: a zip of a JSON description and the estimator."""

import json
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.modelling.evidence import Evidence, Source
from sportsrisk.modelling.files.estimator_file import estimator_members, read_estimator
from sportsrisk.modelling.prepare.factors import Schema
from sportsrisk.modelling.profile import Profile
from sportsrisk.modelling.spec import Spec
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables.files import from_home
from sportsrisk.tables.variables import Variable
from sportsrisk.validation.performance import Performance
from sportsrisk.validation.predictor import Calibration, Predictor

FORMAT, VERSION = "sportsrisk model", 2
DESCRIPTION = "model.json"
MOST_UNPACKED_BYTES = 2**30
# What a cut, altered or foreign file raises on its way through zip, JSON, NumPy and skops.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    LookupError,
    ValueError,
    TypeError,
    RuntimeError,
    ImportError,
    AttributeError,
)


def model_bytes(model: TrainedModel) -> bytes:
    description = {"format": FORMAT, "version": VERSION, "model": {"task": model.task, **_plain(model)}}
    members = {
        DESCRIPTION: json.dumps(description, default=_plain).encode(),
        **estimator_members(model.estimator),
    }
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def read_model(source: str | Path | bytes, spec_of: Callable[[str], Spec]) -> TrainedModel:
    """Open a model from its path or its bytes. `spec_of` finds its task by name."""
    name = "The model file" if isinstance(source, bytes) else str(source)
    if not isinstance(source, bytes) and not (source := from_home(source)).is_file():
        raise InputError(
            "no_model_file",
            "There is no model file at {file}. Check the path, or train a model first.",
            file=name,
        )
    try:
        with zipfile.ZipFile(BytesIO(source) if isinstance(source, bytes) else source) as archive:
            return _model(_description(archive, name), read_estimator(archive), spec_of)
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError(
            "damaged_model",
            "{file} is damaged, or is not a sportsrisk model. Use a copy of it, or train the model again.",
            file=name,
        ) from error


def _description(archive: zipfile.ZipFile, name: str) -> dict[str, Any]:
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise InputError(
            "model_too_large",
            "{file} unpacks to over 1 GB, more than any sportsrisk model. Check where it came from.",
            file=name,
        )
    description = json.loads(archive.read(DESCRIPTION))
    if description["format"] != FORMAT:
        raise ValueError(description["format"])
    if description["version"] > VERSION:
        raise InputError(
            "newer_model", "{file} was saved by a newer release of sportsrisk. Upgrade to open it.", file=name
        )
    return description["model"]


def _plain(value: Any) -> Any:
    if isinstance(value, pd.DataFrame):
        return value.to_dict("list")
    if is_dataclass(value):
        return {
            field.name: getattr(value, field.name)
            for field in fields(value)
            if field.name not in ("estimator", "spec")
        }
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    return dict(value)


def _model(saved: dict[str, Any], estimator: Any, spec_of: Callable[[str], Spec]) -> TrainedModel:
    predictor, calibration = saved["predictor"], saved["predictor"]["calibration"]
    parts: dict[str, Any] = {
        "spec": spec_of(saved.pop("task")),
        "classes": tuple(saved["classes"]),
        "schema": Schema(
            **{part: tuple(map(_variable, variables)) for part, variables in saved["schema"].items()}
        ),
        "predictor": Predictor(
            estimator, **predictor | {"calibration": calibration and Calibration(**_tupled(calibration))}
        ),
        "profile": Profile(**saved["profile"]),
        "source": Source(**saved["source"]),
        "evidence": _evidence(saved["evidence"]),
        "details": {name: pd.DataFrame(table) for name, table in saved["details"].items()},
    }
    return TrainedModel(**saved | parts)


def _variable(saved: dict[str, Any]) -> Variable:
    return Variable(**_tupled(saved))


def _evidence(saved: dict[str, Any]) -> Evidence:
    performances: dict[str, Any] = {
        part: saved[part] and _performance(saved[part]) for part in ("held_out", "later")
    }
    return Evidence(**_framed(_tupled(saved), "information", "subgroups") | performances)


def _performance(saved: dict[str, Any]) -> Performance:
    return Performance(**_framed(saved, "roc", "calibration", "thresholds"))


def _tupled(saved: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in saved.items()}


def _framed(saved: dict[str, Any], *tables: str) -> dict[str, Any]:
    return saved | {table: pd.DataFrame(saved[table]) for table in tables}
