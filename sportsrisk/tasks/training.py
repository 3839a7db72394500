"""Training and comparing, by a task's name."""

import warnings
from collections.abc import Iterable
from typing import Any

from sportsrisk.modelling.prepare.dataset import Dataset, prepare
from sportsrisk.modelling.train.training import compare_methods, fit_model
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.registry import get_task
from sportsrisk.validation.comparison import Comparison


def train(
    task: str, table: object, label: str, *, method: str = "recommended", seed: int = 0, **reading: Any
) -> Model:
    """Train a model on a labelled table, and validate it on rows that it has not seen.

    Parameters
    ----------
    task : "injury", "exercise", "load" or "motivation".
    table : a DataFrame, or the path of a spreadsheet.
    label : the column that holds the outcome.
    method : "recommended", "paper", or any name that `compare` lists.
    positive : the label's value that means the event, where that is not plain.
    id, date : the columns that hold the athlete and the date, where their headers do not say.
    ignore : columns to leave out, such as those not known beforehand.
    keep : columns that look like leaks but are known beforehand.
    choices : a `Choices` that maps variables to headers, and headers to units.

    Warns
    -----
    UserWarning : for rows and cells that were left out.
    """
    return train_model(_with_warnings(prepare(get_task(task), table, label, **reading)), method, seed)


def compare(
    task: str,
    table: object,
    label: str,
    *,
    methods: str | Iterable[str] | None = None,
    seed: int = 0,
    **reading: Any,
) -> Comparison:
    """Judge all of a task's methods, or those named, on the same folds. Arguments are as for `train`."""
    names = [methods] if isinstance(methods, str) else methods
    return compare_methods(_with_warnings(prepare(get_task(task), table, label, **reading)), names, seed)


def train_model(dataset: Dataset, method: str = "recommended", seed: int = 0) -> Model:
    """Train and validate on a table that is already prepared."""
    return Model(**fit_model(dataset, method, seed).parts())


def _with_warnings(dataset: Dataset) -> Dataset:
    for note in dataset.remarks():
        warnings.warn(str(note), stacklevel=3)
    return dataset
