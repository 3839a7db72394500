"""The validation that a model carries with it."""

from dataclasses import dataclass

import pandas as pd

from sportsrisk.validation.performance import Performance


@dataclass(frozen=True)
class Source:
    """The training data, in counts alone."""

    name: str
    label: str
    rows: int
    athletes: int
    class_rows: list[int]
    missing_share: float
    refused_cells: int
    first_date: str | None
    last_date: str | None
    left_out: dict[str, str]
    leaks: list[str]
    kept: list[str]
    digest: str
    simulated: bool


@dataclass(frozen=True)
class Evidence:
    """
    Attributes
    ----------
    scheme : how rows were held out, in words.
    later : how the model did on a season later than those it was fitted on, if that was tried.
    rarest : the rarest class in words, and its size.
    information : each `factor`'s information gain in `bits`; `chance_bits` is what shuffled labels reach.
    subgroups : the AUC within each sex or sport.
    riley_rows : the sample that Riley's criteria ask for, given `parameters`; for two classes.
    """

    scheme: str
    held_out: Performance
    later: Performance | None
    rarest: tuple[str, int]
    information: pd.DataFrame
    chance_bits: float
    subgroups: pd.DataFrame
    parameters: int
    riley_rows: int | None
