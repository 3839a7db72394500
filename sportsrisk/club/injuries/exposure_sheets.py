"""Hours of training and matches, from a sheet that gives them in hours, in minutes, or in a column for each."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from sportsrisk.club.complete_rows import absent_column, complete_rows, refuse_empty_cells
from sportsrisk.club.injuries.log import UNKNOWN_SETTING, Exposure
from sportsrisk.club.injuries.sheets import SETTING
from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tables import Choices, Sheet, Variable, match_columns, read_variables
from sportsrisk.tables.match.columns import chosen_units
from sportsrisk.tables.match.readings import stated_unit
from sportsrisk.tables.parse.units import known_unit
from sportsrisk.tables.parse.words import header_words
from sportsrisk.tables.questions import which_unit

# In hours. No session is as short in minutes, so a bare number up to this needs no question.
_LONGEST_SESSION = 6
_hours = partial(Variable, unit="h", units={"min": 1 / 60}, possible=(0, 2000))


def _time_in(*activities: str) -> tuple[str, ...]:
    amounts = ("hours", "hrs", "minutes", "mins", "min", "time", "duration", "exposure")
    forms = (
        "{activity} {amount}",
        "{amount} {activity}",
        "{amount} of {activity}",
        "{activity} exposure {amount}",
    )
    return tuple(
        form.format(activity=one, amount=amount) for one in activities for amount in amounts for form in forms
    )


HOURS = _hours(
    "hours",
    "Exposure",
    aliases=("exposure hours", "duration", "session duration"),
    help="For one day, or the total of a period that ends on the date.",
)
MINUTES = _hours("minutes", "Minutes", unit="min", units={}, possible=(0, 120_000), aliases=("mins",))
_BY_SETTING = {
    "training": _hours("training_time", "Training time", aliases=_time_in("training", "trained", "practice")),
    "match": _hours(
        "match_time", "Match time", aliases=_time_in("match", "game", "played", "playing", "competition")
    ),
}
_LENGTHS = (HOURS, MINUTES, *_BY_SETTING.values())
EXPOSURE_TEMPLATE = (ATHLETE, DATE, SETTING, HOURS, MINUTES)
EXPOSURE_COLUMNS = (ATHLETE, DATE, SETTING, *_LENGTHS)


def read_exposure(sheet: Sheet, choices: Choices) -> list[Exposure]:
    """Return one session or period a row, or two where training and matches each have a column."""
    choices = with_time_units(sheet, choices)
    headers = match_columns(sheet, _LENGTHS, choices)
    if not headers:
        raise absent_column(sheet, HOURS)
    rows = complete_rows(sheet, EXPOSURE_COLUMNS, (ATHLETE, DATE), choices)
    values = read_variables(sheet, [_with_notation(one, sheet, headers) for one in _LENGTHS], choices).values
    parts = {setting: values[one.name] for setting, one in _BY_SETTING.items() if one.name in headers}
    if len(parts) == 1 and not {HOURS.name, MINUTES.name}.isdisjoint(headers):
        raise InputError(
            "overlapping_times",
            "{file} has a time for {setting} beside one that may include it. Head the other “Training time” "
            "or “Match time”, or remove one.",
            file=sheet.name,
            setting="".join(parts),
        )
    lengths = pd.DataFrame(parts or {UNKNOWN_SETTING: _hours_and_minutes(sheet, headers, values)})
    refuse_empty_cells(sheet, next(iter(headers.values())), HOURS, lengths.isna().all(axis="columns"))
    is_split = len(parts) > 1
    return [
        Exposure(row.athlete, row.date.date(), hours, setting if is_split else row.setting or setting)
        for row, each in zip(rows, lengths.to_dict("records"), strict=True)
        for setting, hours in each.items()
        if hours > 0 or not is_split
    ]


def with_time_units(sheet: Sheet, choices: Choices) -> Choices:
    """Return the choices with each time's unit from its header. A bare 90 could be either unit, so it asks."""
    units, headers = chosen_units(sheet, choices), match_columns(sheet, _LENGTHS, choices)
    for variable in _LENGTHS:
        header = headers.get(variable.name)
        if not header or header in units or stated_unit(variable, sheet.headings[header]):
            continue
        numbers = sheet.columns[header].numbers
        bare = np.delete(numbers.values, np.concatenate([[], *numbers.suffixes.values()]).astype(np.intp))
        clocks = sheet.columns[header].map(_first_field, float)
        if worded := [unit for unit in map(known_unit, header_words(header)) if unit in ("h", "min")]:
            units[header] = worded[0]
        elif variable is not MINUTES and (np.concatenate([bare, clocks]) > _LONGEST_SESSION).any():
            raise which_unit(sheet.name, header, {"min": "minutes", "h": "hours"})
    return replace(choices, units=units)


def _with_notation(variable: Variable, sheet: Sheet, headers: dict[str, str]) -> Variable:
    """Read `1:30` as an hour and a half even under a header in minutes, unless the column has the likes of `90:00`."""
    if variable.name not in headers:
        return variable
    fields = sheet.columns[headers[variable.name]].map(_first_field, float)
    return variable if (fields > _LONGEST_SESSION).any() else replace(variable, notation="h:mm")


def _first_field(text: str) -> float:
    """Return the 90 of `90:00`, which may be hours or minutes as well."""
    first, *others = text.split(":")
    return float(first) if len(others) == 1 and first.isdecimal() else np.nan


def _hours_and_minutes(sheet: Sheet, headers: dict[str, str], values: pd.DataFrame) -> pd.Series:
    """Return the time in hours. Beside hours, minutes are either the same time again or what is left over."""
    hours, minutes = values[HOURS.name], values[MINUTES.name] / 60
    both = hours.notna() & minutes.notna()
    if np.isclose(hours[both], minutes[both], atol=0.051).all():
        return minutes.fillna(hours) if minutes.notna().all() else hours.fillna(minutes)
    contradicts = both & (hours > 0) & ((minutes >= 1) | (hours % 1 > 0))
    if contradicts.any():
        raise InputError(
            "minutes_contradict_hours",
            "{file}, {address}: the minutes are neither the same time as the hours nor what is left over. "
            "Correct the row, or remove one of the columns.",
            file=sheet.name,
            address=sheet.address(int(np.argmax(contradicts)), headers[MINUTES.name]),
        )
    return hours.add(minutes, fill_value=0)
