"""What training settles about a column, so that scoring reads it alike: its unit, limits and missing codes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from sportsrisk.messages import Message
from sportsrisk.tables import Choices, Readings, Sheet, Variable
from sportsrisk.tables.match.columns import chosen_codes, chosen_units
from sportsrisk.tables.match.readings import stated_unit
from sportsrisk.tables.parse.inference import in_unit
from sportsrisk.tables.parse.missing_codes import doubtful_nine, find_codes
from sportsrisk.tables.parse.quantities import read_quantities, usual_unit
from sportsrisk.tables.parse.units import convertible
from sportsrisk.tables.parse.words import header_words
from sportsrisk.tables.questions import which_nine, which_unit

_UNIT_WORDS = {"kg": "kilograms", "lb": "pounds", "cm": "centimetres", "m": "metres", "in": "inches"}


@dataclass(frozen=True)
class _BodyMeasure:
    """`medians` has the span of a squad's median in each unit, and `possible` is in the first of them.

    Values whose middle 90% are further apart than by `spread` are something else, such as the height of a jump.
    """

    label: str
    medians: Mapping[str, tuple[float, float]]
    possible: tuple[float, float]
    spread: float


_BODY_MEASURES = (
    _BodyMeasure(r"(body ?)?(mass|weight)|wt|bw", {"kg": (40, 130), "lb": (100, 300)}, (10, 400), 3.0),
    _BodyMeasure(
        r"(body |standing )?height|stature|ht",
        {"cm": (120, 220), "m": (1.2, 2.2), "in": (52, 84)},
        (80, 260),
        1.5,
    ),
)


def with_body_unit(variable: Variable, header: str, sheet: Sheet, choices: Choices) -> Variable:
    """Give a body mass or height the unit that its values show, and the limits of what is possible."""
    words = " ".join(header_words(variable.label)).removeprefix("what is ").removeprefix("your ")
    measure = next((one for one in _BODY_MEASURES if re.fullmatch(one.label, words)), None)
    if not measure or variable.kind != "number":
        return variable
    numbers = sheet.columns[header].numbers
    values = numbers.values[numbers.values > 0]
    if not len(values):
        return variable
    low, median, high = np.quantile(values, [0.05, 0.5, 0.95], method="nearest")
    spans = measure.medians if high < measure.spread * low else {}
    fitting = [unit for unit, (least, most) in spans.items() if least <= median <= most]
    written = stated_unit(variable, sheet.headings[header]) or usual_unit(numbers)
    unit = chosen_units(sheet, choices).get(header) or written
    if not unit and len(fitting) > 1:
        raise which_unit(sheet.name, header, {one: _UNIT_WORDS[one] for one in fitting})
    if not (unit := unit or "".join(fitting)):
        return variable
    if variable.possible:
        return variable if written or unit == variable.unit else replace(variable, bare_unit=unit)
    if unit not in fitting:
        return variable
    size = convertible(next(iter(measure.medians))).get(unit, 1.0)
    least, most = (float(f"{limit * size:.3g}") for limit in measure.possible)
    return replace(in_unit(variable, unit), possible=(least, most), bare_unit="" if written else unit)


def with_missing_codes(variable: Variable, header: str, sheet: Sheet, choices: Choices) -> Variable:
    """Give a variable the codes for missing that the user stated, or else those that its values show."""
    if variable.kind != "number" or variable.notation:
        return variable
    if (codes := chosen_codes(sheet, choices).get(header)) is None:
        cells = sheet.columns[header]
        if codes := find_codes(cells.numbers.values):  # What is impossible is reported as that.
            unit = chosen_units(sheet, choices).get(header) or stated_unit(variable, sheet.headings[header])
            kept = ~np.isnan(read_quantities(variable, cells, unit or variable.bare_unit).values)
            codes = tuple(code for code in codes if kept[cells.numbers.values == code].any())
        if not (variable.possible or variable.unit) and doubtful_nine(header, cells.numbers.values):
            raise which_nine(sheet.name, header, codes)
    return replace(variable, missing_codes=codes)


def what_was_settled(
    inputs: tuple[Variable, ...], readings: Readings, sheet: Sheet, choices: Choices
) -> Iterator[Message]:
    """Yield a note on each unit and code that was settled without the user's word."""
    said = {*chosen_units(sheet, choices)}, {*chosen_codes(sheet, choices)}
    for variable in inputs:
        header = readings.headers[variable.name]
        if variable.bare_unit and header not in said[0]:
            yield Message(
                "unit_settled",
                '"{header}" states no unit. By its values it is in {unit}.',
                header=header,
                unit=_UNIT_WORDS[variable.bare_unit],
            )
        if variable.missing_codes and header not in said[1]:
            count = np.isin(sheet.columns[header].numbers.values, variable.missing_codes).sum()
            codes = " and ".join(f"{code:g}" for code in variable.missing_codes)
            yield Message(
                "missing_codes",
                'In "{header}", {codes} is taken for a code for missing ({count:,} cells).',
                header=header,
                codes=codes,
                count=count,
            )
    pooled = readings.problems.loc[readings.problems["kind"] == "rare", "header"].value_counts()
    for header, count in pooled.items():
        yield Message(
            "rare_answers",
            '"{header}" has too many different answers, so the rare ones count as one ({count:,} cells).',
            header=header,
            count=count,
        )
