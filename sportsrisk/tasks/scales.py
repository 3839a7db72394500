"""Catch a column that is on another scale than in training, such as metres for centimetres."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.tables import Choices, Readings, Sheet
from sportsrisk.tables.matching import chosen_units
from sportsrisk.tables.units import convertible, factor
from sportsrisk.tables.variables import Variable

if TYPE_CHECKING:
    from sportsrisk.tasks.model import Model

# Pounds for kilograms, 2.2, is the smallest common slip. One or two rows must be further off to tell.
SMALLEST_SLIP, PLAIN_SLIP = 1.8, 8.0
ENOUGH_ROWS = 3
MANY_ROWS = 10
# The share of values that lie outside the training range: of a few rows, and of many.
MOST_OUTSIDE, HALF_OUTSIDE = 0.7, 0.5
AS_TRAINED = "same"


@dataclass(frozen=True)
class ScaleDoubt:
    """A column whose `rows` wait for the user to say its unit."""

    variable: Variable
    header: str
    rows: np.ndarray
    finding: str

    @property
    def message(self) -> str:
        return (
            f'{self.finding} Say which unit it is in, with --unit "{self.header}=UNIT"; if the values are '
            f'right as they stand, the unit is "{self.variable.unit or AS_TRAINED}".'
        )


def settle_scales(
    model: Model, sheet: Sheet, readings: Readings, choices: Choices
) -> tuple[Readings, tuple[ScaleDoubt, ...]]:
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
        filled = ~np.isnan(values)
        mostly_impossible = len(refused) >= ENOUGH_ROWS and len(refused) > filled.sum()
        if not (mostly_impossible or _is_off_scale(values[filled], usual)):
            continue
        if not variable.unit and (unit := readings.units.get(variable.name)):
            converted[variable.name] = values * _factor_to_training(sheet, header, unit, values, usual)
        # Naming the training unit vouches for the values; another unit has to bring them into range.
        elif header not in stated or factor(variable, stated[header]) != 1:
            filled[refused] = True
            doubts.append(ScaleDoubt(variable, header, filled, _finding(variable, header, usual)))
    return replace(readings, values=readings.values.assign(**converted)), tuple(doubts)


def _is_off_scale(values: np.ndarray, usual: list[float]) -> bool:
    low, middle, high = usual
    # Zero is zero in any unit. A range that reaches it is left by values that are all tiny.
    values, floor = values[values > 0], low if low > 0 else middle / PLAIN_SLIP
    if not len(values) or middle <= 0 or (low <= 0 and len(values) < MANY_ROWS):
        return False
    enough = HALF_OUTSIDE if len(values) >= MANY_ROWS else MOST_OUTSIDE
    if np.mean((values < floor) | (values > high)) < enough:
        return False
    typical = float(np.median(values))
    # A few values of a skewed measure can lie far from its middle in the right unit.
    if len(values) < ENOUGH_ROWS:
        return high < PLAIN_SLIP / 2 * low and not 1 / PLAIN_SLIP < typical / middle < PLAIN_SLIP
    return not 1 / SMALLEST_SLIP < typical / middle < SMALLEST_SLIP


def _factor_to_training(
    sheet: Sheet, header: str, unit: str, values: np.ndarray, usual: list[float]
) -> float:
    """Training named no unit for this column, so it is the one in which these values fit the training data."""
    if unit == AS_TRAINED:
        return 1.0
    factors = [
        size for size in convertible(unit).values() if usual[0] <= np.nanmedian(values) * size <= usual[2]
    ]
    if len(factors) != 1:
        raise InputError(
            f"{sheet.name}, column '{header}': the training data named no unit and ran from {usual[0]:g} to "
            f"{usual[2]:g}, which does not settle how to convert {unit}. Convert the column to that scale."
        )
    return factors[0]


def _finding(variable: Variable, header: str, usual: list[float]) -> str:
    trained = f"{usual[0]:g} to {usual[2]:g} {variable.unit}".rstrip()
    return f"'{header}' seems to be on another scale than in training, where it ran from {trained}."
