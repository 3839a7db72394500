"""A log's speeds and angles in knots and degrees, with where each came from."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.messages import Message, Option
from sportsrisk.tables import Choices, Readings, Sheet, Variable, accepted_units, find_header, read_variables
from sportsrisk.tables.match.readings import cell_notes
from sportsrisk.tasks.race.logs.columns import MEASURES, VARIABLES, unit_in_doubt
from sportsrisk.tasks.race.logs.headers import naming, north, stated_unit
from sportsrisk.tasks.race.logs.north import variation_signs


def read_measures(
    sheet: Sheet, headers: Mapping[str, str], choices: Choices, notes: list[Message]
) -> tuple[pd.DataFrame, dict[str, str]]:
    """A column for each measure, and by label each variable's column and unit in words."""
    units = {find_header(sheet, header): unit for header, unit in choices.units.items() if unit}
    used, assumed = dict(headers), set()
    for variable in MEASURES:
        header = headers[variable.name]
        if not header or header in units:
            continue
        text, group = sheet.headings[header].text, sheet.headings[header].group
        if doubt := unit_in_doubt(sheet, header, variable):
            problem = _unknown_unit(header, doubt, variable)
            if variable.name == "speed":
                raise InputError.of(problem.within(sheet.name))
            used[variable.name] = ""
            notes.append(problem.within(f"{variable.label} was left out"))
        elif unit := stated_unit(text, variable) or stated_unit(group, variable):
            units[header] = unit
        elif variable.unit == "°" and north(text) == "magnetic" and variable.name != "variation":
            units[header] = "°"  # Or the M of `Heading (M)` would be metres.
            assumed.add(variable.name)

    mapping = {variable.name: used[variable.name] for variable in MEASURES}
    measured = read_variables(sheet, MEASURES, replace(choices, mapping=mapping, units=units))
    stated = {name: unit for name, unit in measured.units.items() if name not in assumed}
    notes += [*_tag_notes(sheet, used, choices), *_reading_notes(measured, stated)]
    values = measured.values
    if used["variation"] and stated.get("variation", "°") in ("°", "rad"):
        values = values.assign(variation=values["variation"] * variation_signs(sheet, used["variation"]))
    return values, _sources(used, stated)


def _unknown_unit(header: str, doubt: str, variable: Variable) -> Message:
    return Message(
        "unknown_speed_unit",
        '"{unit}" in column "{header}" is not a known unit of speed. State its unit, one of {known}.',
        "For example: {option}.",
        unit=doubt,
        header=header,
        known=", ".join(accepted_units(variable)),
        option=Option("units", {header: "kn"}),
    )


def _tag_notes(sheet: Sheet, headers: Mapping[str, str], choices: Choices) -> list[Message]:
    return [
        Message(
            "sensor_tag",
            'In column "{header}", "{tag}" was taken to name a sensor. If it does not, choose another column.',
            header=header,
            tag=named.tag,
        )
        for variable in VARIABLES
        if variable.name not in choices.mapping
        and (header := headers[variable.name])
        and header not in choices.units
        and (named := naming(sheet.headings[header].text, variable))
        and named.tag
    ]


def _reading_notes(measured: Readings, stated: Mapping[str, str]) -> list[Message]:
    notes = []
    for _, problems in measured.problems.groupby("variable"):
        notes += cell_notes(problems.head(1))
        if more := len(problems) - 1:
            notes.append(
                Message("more_cells_left_out", "So were {count:,} more cells of that column.", count=more)
            )
    heading = measured.values["heading"]
    if "heading" not in stated and heading.abs().max() < 6.3 and (heading % 1 > 0).any():
        notes.append(
            Message(
                "maybe_radians",
                'Column "{header}" may be in radians. If so, state its unit as rad.',
                header=measured.headers["heading"],
            )
        )
    return notes


def _sources(headers: Mapping[str, str], stated: Mapping[str, str]) -> dict[str, str]:
    sources = {}
    for variable in VARIABLES:
        if header := headers[variable.name]:
            unit = stated.get(variable.name, "")
            unit = f", in {unit}" if unit else f", taken to be in {variable.unit}" if variable.unit else ""
            sources[variable.label] = f'"{header}"' + unit.replace("°E", "°").replace("°", "degrees")
    return sources
