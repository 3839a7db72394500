"""Catch values that are on another scale than in training, such as metres for centimetres.

`benchmarks/study_units.py` measures these rules on real columns.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.messages import Message, Option
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, Readings, Sheet
from sportsrisk.tables.match.columns import chosen_units
from sportsrisk.tables.parse.quantities import size_of
from sportsrisk.tables.parse.units import accepted_units, convertible, factor
from sportsrisk.tables.variables import Variable

# How far off the median must be. Pounds for kilograms, 2.2, is the smallest common slip.
SMALLEST_SLIP, PLAIN_SLIP = 1.7, 10.0
ENOUGH_ROWS, MANY_ROWS = 3, 10
# The share of values beyond one end of the training range: of a few rows, and of many.
MOST_BEYOND, MANY_BEYOND = 0.7, 0.4
# A narrow range, as of weight, ends within this factor of its start. Only there can one value be judged.
NARROW = 4.0
# How far beyond such a range a value must lie if another unit would explain it.
BEYOND = 1.3
# A ratio such as limb symmetry can pass 1, but not by this much.
LARGEST_FRACTION = 2.0
AS_TRAINED = "same"


@dataclass(frozen=True)
class UnitDoubt:
    """A column whose `rows` wait for the user to say its unit: all that are filled, or only some `strays`."""

    variable: Variable
    header: str
    rows: np.ndarray
    finding: str
    strays: bool

    @property
    def message(self) -> Message:
        trained_in = self.variable.bare_unit or self.variable.unit or AS_TRAINED
        remedy = "Correct it" if self.strays else "Say which unit it is in, with {unit}"
        return Message(
            "other_scale",
            "{finding}",
            remedy + "; if it is right as it stands, say so with {vouch}.",
            header=self.header,
            finding=self.finding,
            unit=Option("units", {self.header: "UNIT"}),
            vouch=Option("units", {self.header: trained_in}),
        )


def check_units(
    model: TrainedModel, sheet: Sheet, readings: Readings, choices: Choices
) -> tuple[Readings, tuple[UnitDoubt, ...]]:
    """The readings, with any column whose unit the user gave brought to the training scale, and the doubts."""
    stated = chosen_units(sheet, choices)
    impossible = (
        readings.problems[readings.problems["kind"] == "impossible"].groupby("variable")["row"].agg(list)
    )
    converted, doubts = {}, []
    for variable in model.schema.inputs:
        header, usual = readings.headers.get(variable.name), model.profile.ranges.get(variable.name)
        if header is None or usual is None:
            continue
        values, refused = readings.values[variable.name].to_numpy(), impossible.get(variable.name, [])
        if (
            not variable.unit
            and (shares := _as_fractions(sheet, header, readings.units.get(variable.name), values, usual))
            is not None
        ):
            values = converted[variable.name] = shares
        read_as = size_of(variable, readings.units.get(variable.name, "")) or 1.0
        sizes, ends = (
            np.array([*accepted_units(variable).values()]),
            model.profile.extremes.get(variable.name),
        )
        rows, filled = off_scale_rows(values, usual, sizes / read_as, ends), ~np.isnan(values)
        if ends and factor(variable, "s"):
            rows |= _hours_for_minutes(values, ends)
        if len(refused) >= ENOUGH_ROWS and len(refused) > filled.sum():
            rows = filled.copy()
        elif not rows.any():
            continue
        strays = bool(rows.sum() < filled.sum())
        if (
            not variable.unit
            and not strays
            and variable.name not in converted
            and (unit := readings.units.get(variable.name))
        ):
            converted[variable.name] = values * _factor_to_training(sheet, header, unit, values, usual)
        elif not (choices.units_known or _is_vouched_for(variable, stated.get(header))):
            rows[refused] = not strays
            finding = _finding(variable, header, usual, sheet.lines[rows] if strays else None)
            doubts.append(UnitDoubt(variable, header, rows, finding, strays))
    return replace(readings, values=readings.values.assign(**converted)), tuple(doubts)


def off_scale_rows(
    values: np.ndarray,
    usual: list[float],
    unit_sizes: Iterable[float] = (),
    extremes: list[float] | None = None,
) -> np.ndarray:
    """Every value of a column that is off scale as a whole, or else those that are by themselves.

    `usual` is the 1st, 50th and 99th percentile in training. Zero is zero in any unit, so it is no evidence.
    A value within the `extremes` of training is never in doubt, unless many are all at one end of them.
    """
    (low, middle, high), (least, least_positive, greatest) = usual, extremes or (np.inf, np.inf, -np.inf)
    positive = values[values > 0]
    are_few_and_seen = (
        len(positive) < MANY_ROWS and ((least_positive <= positive) & (positive <= greatest)).all()
    )
    if not are_few_and_seen and _is_off_scale(positive, low, middle, high):
        return ~np.isnan(values)
    doubtful = np.zeros(len(values), bool)
    if high < NARROW * low:
        above, below = max(BEYOND * high, SMALLEST_SLIP * middle), min(low / BEYOND, middle / SMALLEST_SLIP)
        rows = np.flatnonzero((values > above) | (values < below) & (values > 0))
        odd, meanings = values[rows], np.outer(list(unit_sizes), values[rows])
        is_explained = ((low / BEYOND <= meanings) & (meanings <= high * BEYOND)).any(axis=0)
        doubtful[rows] = is_explained | (odd > NARROW * high) | (odd < low / NARROW)
        doubtful[rows] &= (odd < least) | (odd > greatest)
    return doubtful


def _as_fractions(
    sheet: Sheet, header: str, unit: str | None, values: np.ndarray, usual: list[float]
) -> np.ndarray | None:
    """Turn 18% into 0.18 for a column that training saw as fractions."""
    marked = np.arange(len(values)) if unit == "%" else sheet.columns[header].numbers.suffixes.get("%")
    if marked is None or max(map(abs, usual)) > LARGEST_FRACTION:
        return None
    if np.nanmax(np.abs(values[marked]), initial=0) <= max(map(abs, usual)):
        return None  # They are as small as in training, which then had percentages too.
    return np.where(np.isin(np.arange(len(values)), marked), values / 100, values)


def _hours_for_minutes(values: np.ndarray, extremes: list[float]) -> np.ndarray:
    """Mark the times that are far from any in training, and would fit if 2:20 were read the other way."""
    _, least, greatest = extremes
    fits = [(least / BEYOND <= other) & (other <= greatest * BEYOND) for other in (values * 60, values / 60)]
    return (fits[0] & (values < least / NARROW)) | (fits[1] & (values > greatest * NARROW))


def _is_off_scale(values: np.ndarray, low: float, middle: float, high: float) -> bool:
    if not len(values) or middle <= 0:
        return False
    # A few values of a skewed measure can lie far from its middle in the right unit.
    if len(values) < ENOUGH_ROWS:
        return values.max() < low / PLAIN_SLIP
    # A range that reaches zero is left by values that are all tiny.
    floor = low if low > 0 else middle / PLAIN_SLIP
    enough = MANY_BEYOND if len(values) >= MANY_ROWS and low > 0 else MOST_BEYOND
    is_larger = np.mean(values > high) >= enough and np.median(values) > SMALLEST_SLIP * middle
    is_smaller = np.mean(values < floor) >= enough and np.median(values) < middle / SMALLEST_SLIP
    return bool(is_larger or is_smaller)


def _is_vouched_for(variable: Variable, unit: str | None) -> bool:
    """Whether the user named the training unit, which says that the values are right as they stand."""
    if unit is None or not variable.unit:
        return unit is not None
    return factor(variable, unit) in (1, factor(variable, variable.bare_unit or variable.unit))


def _factor_to_training(
    sheet: Sheet, header: str, unit: str, values: np.ndarray, usual: list[float]
) -> float:
    """Return the factor that brings values in `unit` into the range of a column trained with no unit."""
    if unit == AS_TRAINED:
        return 1.0
    factors = [
        size for size in convertible(unit).values() if usual[0] <= np.nanmedian(values) * size <= usual[2]
    ]
    if len(factors) != 1:
        raise InputError(
            "unconvertible_unit",
            "{file}, column '{header}': the training data named no unit and ran from {low:g} to {high:g}, "
            "which does not settle how to convert {unit}. Convert the column to that scale.",
            file=sheet.name,
            header=header,
            low=usual[0],
            high=usual[2],
            unit=unit,
        )
    return factors[0]


def _finding(variable: Variable, header: str, usual: list[float], lines: np.ndarray | None) -> str:
    trained = f"{usual[0]:g} to {usual[2]:g} {variable.unit}".rstrip()
    others = "" if lines is None or len(lines) == 1 else f" and {len(lines) - 1:,} more"
    place = "" if lines is None else f" in row {lines[0]}{others}"
    return f"'{header}'{place} seems to be on another scale than in training, where it mostly ran from {trained}."
