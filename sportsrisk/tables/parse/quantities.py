"""Numbers in a variable's own unit. Only a stated unit is converted; a doubtful cell is left out."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.levels import answer_counts
from sportsrisk.tables.parse.notations import read_numbers
from sportsrisk.tables.parse.numbers import Numbers, parse_number
from sportsrisk.tables.parse.units import (
    accepted_units,
    factor,
    known_unit,
    split_bracket,
    split_unit,
    unit_key,
)
from sportsrisk.tables.parse.words import TRUTH, answer_key
from sportsrisk.tables.variables import Variable

_NOT_A_NUMBER = "is not a number, and was left out. Correct the cell."
_NOT_IN_NOTATION = {
    "side": "is not a number with its side, such as 11.4 L, and was left out. Correct the cell.",
    "m:ss": "is not a time such as 11:42, and was left out. Correct the cell.",
}
_UNIT_SHAPE = re.compile(r"[^/]*[^\W\d]/\w+")


class Finding(NamedTuple):
    """Cells that were left out. `why` follows a cell's quoted text, and may depend on it."""

    rows: np.ndarray
    kind: Literal["impossible", "unreadable", "unknown_level", "unknown_unit", "rare"]
    why: str | Callable[[str], str]


@dataclass(frozen=True)
class Quantities:
    """A column's values, the unit that was stated for it, and the rows for which none was."""

    values: np.ndarray
    unit: str = ""
    unstated: np.ndarray | None = None
    findings: list[Finding] = field(default_factory=list)


def read_quantities(variable: Variable, cells: Cells, unit: str = "") -> Quantities:
    """Convert each cell by its own unit, or else by the column's `unit`."""
    numbers = read_numbers(variable, cells, unit)
    if len(numbers.unreadable) and _stands_for_digits(variable, cells):
        return Quantities(cells.map(lambda text: TRUTH.get(answer_key(text), np.nan), float))
    bare = ~np.isnan(numbers.values)
    for rows in numbers.suffixes.values():
        bare[rows] = False
    column_unit = _as_declared(variable, unit or usual_unit(numbers))
    coded = np.flatnonzero(bare & np.isin(numbers.values, variable.missing_codes))
    bare[coded] = False
    findings = _unit_findings(variable, numbers, bare, column_unit, is_stated=bool(unit))
    values = _converted(variable, numbers, column_unit)
    for rows in (coded, *(finding.rows for finding in findings)):
        values[rows] = np.nan

    unreadable = numbers.unreadable
    if variable.level_aliases and len(unreadable):
        values[unreadable] = _worded_numbers(variable, cells)[unreadable]
        unreadable = unreadable[np.isnan(values[unreadable])]
    findings.append(Finding(unreadable, "unreadable", _NOT_IN_NOTATION.get(variable.notation, _NOT_A_NUMBER)))
    if variable.possible:
        impossible = np.flatnonzero((values < variable.possible[0]) | (values > variable.possible[1]))
        findings.append(Finding(impossible, "impossible", partial(_why_impossible, variable, column_unit)))
        values[impossible] = np.nan
    return Quantities(values, column_unit, bare if variable.unit and not unit else None, findings)


def usual_unit(numbers: Numbers) -> str:
    """The commonest unit in a column, if most of its cells state one."""
    counts: Counter[str] = Counter()
    for suffix, rows in numbers.suffixes.items():
        if unit := known_unit(suffix):
            counts[unit] += len(rows)
    is_usual = counts and counts.total() > np.count_nonzero(~np.isnan(numbers.values)) / 2
    return counts.most_common(1)[0][0] if is_usual else ""


def header_unit(variable: Variable, header: str) -> str:
    """The unit that a header states for this variable, whether or not it fits."""
    bracket = split_bracket(header)[1]
    if bracket and variable.unit and factor(variable, bracket):
        return bracket
    # A name that only ends like a unit, as `rest days` may, states none.
    is_name = not bracket and header in (variable.name, variable.label, *variable.aliases)
    if (unit := split_unit(header)[1]) and (not is_name or factor(variable, unit)):
        return unit
    return bracket if variable.units and _UNIT_SHAPE.fullmatch(bracket) else ""


def size_of(variable: Variable, unit: str) -> float | None:
    """The factor into the variable's unit. A variable without one takes numbers as they are."""
    return factor(variable, unit) if unit and variable.unit else 1.0


def use_instead(variable: Variable) -> str:
    return f"Use {' or '.join(accepted_units(variable))}."


def _converted(variable: Variable, numbers: Numbers, unit: str) -> np.ndarray:
    size = size_of(variable, unit)
    if size == 1 and not numbers.suffixes:
        return numbers.values.copy()
    sizes = np.full(len(numbers.values), size or np.nan)
    for suffix, rows in numbers.suffixes.items():
        sizes[rows] = size_of(variable, suffix) or np.nan
    # Rounded, so that 8.2 g/dL is not a hair under a limit of 82 g/L.
    return np.where(sizes == 1, numbers.values, np.round(numbers.values * sizes, 10))


def _unit_findings(
    variable: Variable, numbers: Numbers, bare: np.ndarray, unit: str, is_stated: bool
) -> list[Finding]:
    findings = []
    if size_of(variable, unit) is None and is_stated:
        findings.append(_foreign(variable, unit, np.flatnonzero(bare)))
    elif size_of(variable, unit) != 1 and not is_stated:
        why = f"has no unit in a column that is mostly in {unit}, and was left out. Add its unit."
        findings.append(Finding(np.flatnonzero(bare), "unknown_unit", why))
    for suffix, rows in numbers.suffixes.items():
        if variable.unit and factor(variable, suffix):
            continue
        if not known_unit(suffix):
            findings.append(Finding(rows, "unreadable", _NOT_A_NUMBER))
        elif variable.unit:
            findings.append(_foreign(variable, suffix, rows))
        elif unit_key(suffix) != unit_key(unit):
            odd = rows if unit else rows[_stand_out(numbers.values[rows], numbers.values[bare])]
            why = "seems to be in another unit than its column, and was left out. Put the unit in the header."
            findings.append(Finding(odd, "unknown_unit", why))
    return findings


def _foreign(variable: Variable, unit: str, rows: np.ndarray) -> Finding:
    why = f"is in {unit}, which is not a unit of {variable.label}, and was left out."
    return Finding(rows, "unknown_unit", f"{why} {use_instead(variable)}")


def _stand_out(values: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Mark the values that are far from the `others`, as `160 lb` is among bare weights in kilograms."""
    if not len(others):
        return np.zeros(len(values), bool)
    margin = max(np.ptp(others), abs(np.median(others))) / 4
    return (values < others.min() - margin) | (values > others.max() + margin)


def _as_declared(variable: Variable, unit: str) -> str:
    """A unit as the variable spells it."""
    return next((own for own in (variable.unit, *variable.units) if unit_key(own) == unit_key(unit)), unit)


def _stands_for_digits(variable: Variable, cells: Cells) -> bool:
    """Whether a column of yes and no can be read as 1 and 0, which a measurement cannot."""
    could_be = not variable.unit and variable.possible in (None, (0, 1))
    return could_be and all(answer_key(text) in TRUTH for text in answer_counts(cells))


def _worded_numbers(variable: Variable, cells: Cells) -> np.ndarray:
    def key(text: str) -> str:
        return answer_key(text).replace(" ", "")

    meanings = {key(text): float(number) for text, number in variable.level_aliases.items()}
    return cells.map(lambda text: meanings.get(key(text), np.nan), float)


def _why_impossible(variable: Variable, column_unit: str, text: str) -> str:
    low, high = variable.possible or (-np.inf, np.inf)
    number, _, suffix = parse_number(text) or (np.nan, 0, "")
    unit = suffix or column_unit or variable.unit
    size = size_of(variable, unit) or 1.0
    span = f"{low / size:,.7g} to {high / size:,.7g} {unit}".strip()
    why = f"is impossible for {variable.label} ({span}), and was left out."
    likely: dict[float, str] = {}
    for other, other_size in accepted_units(variable).items():
        if low <= number * other_size <= high:
            likely.setdefault(other_size, other)
    if not likely:
        return f"{why} Correct the cell."
    return f"{why} It may be in {' or '.join(likely.values())}: if so, state the unit."
