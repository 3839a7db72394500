"""Declared variables' values, in their own units and levels, with every cell that was left out."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.tables.inference import usual_unit
from sportsrisk.tables.levels import MISSING_CODE, UNKNOWN_CODE, LevelFinder, answer_counts, complete_levels
from sportsrisk.tables.matching import NO_CHOICES, chosen_units, match_columns
from sportsrisk.tables.numbers import Numbers, parse_number
from sportsrisk.tables.questions import quoted, which_date_order, which_decimal
from sportsrisk.tables.sheet import Sheet
from sportsrisk.tables.typed import Values, text_values
from sportsrisk.tables.units import accepted_units, factor, known_unit, split_bracket, split_unit, unit_key
from sportsrisk.tables.variables import Choices, Variable
from sportsrisk.tables.words import TRUTH, answer_key

ProblemKind = Literal["impossible", "unreadable", "unknown_level", "unknown_unit"]
_PROBLEM_TEXTS = ("variable", "header", "address", "text", "kind", "message")
_LONGEST_QUOTE = 60
_NOT_A_NUMBER = "is not a number, and was left out. Correct the cell."


@dataclass(frozen=True)
class Readings:
    """What a sheet says about some variables.

    Attributes
    ----------
    values : a column for each variable, all missing if the sheet lacks it. Numbers are floats in the
        variable's unit, levels are categorical, and several answers are a bit mask over the levels.
    bounds : -1 for `<5` and 1 for `>2000`, for the variables that have any.
    headers : the column of each variable that was found.
    units : the unit that the user, the header or most of the cells state, where any does.
    unstated : the rows whose number was taken in the variable's own unit with nothing to say so, for the
        variables that have any.
    problems : a row for each cell that was left out, in the order of the sheet. Its `message` starts
        with the cell's address. A cell that lists several answers keeps the known ones.
    """

    values: pd.DataFrame
    bounds: dict[str, np.ndarray]
    headers: dict[str, str]
    units: dict[str, str]
    problems: pd.DataFrame
    unstated: dict[str, np.ndarray] = field(default_factory=dict)


def read_variables(sheet: Sheet, variables: Iterable[Variable], choices: Choices = NO_CHOICES) -> Readings:
    """Find each variable's column and read it. Nothing is converted unless its unit is stated."""
    variables = list(variables)
    headers = match_columns(sheet, variables, choices)
    chosen = chosen_units(sheet, choices)
    values, bounds, units, unstated, problems = {}, {}, {}, {}, []
    for variable in variables:
        if variable.name not in headers:
            values[variable.name] = _absent(variable, len(sheet))
            continue
        reader = _ColumnReader(sheet, variable, headers[variable.name])
        values[variable.name] = reader.read(chosen.get(reader.header, ""))
        problems += reader.problems
        if reader.unit:
            units[variable.name] = reader.unit
        if reader.bounds is not None and reader.bounds.any():
            bounds[variable.name] = reader.bounds
        if reader.unstated is not None and reader.unstated.any():
            unstated[variable.name] = reader.unstated
    frame = pd.DataFrame(values, index=pd.RangeIndex(len(sheet)))
    return Readings(frame, bounds, headers, units, _problem_frame(problems), unstated)


def _absent(variable: Variable, count: int) -> Values:
    if variable.kind in ("category", "ordinal"):
        return pd.Categorical.from_codes(np.full(count, MISSING_CODE), pd.Index(variable.levels, "str"))
    if variable.kind in ("id", "text"):
        return pd.array([None], "str").take(np.zeros(count, np.intp))
    return np.full(count, np.datetime64("NaT", "us") if variable.kind == "date" else np.nan)


def _problem_frame(problems: list[tuple[int, str, str, str, str, str, str]]) -> pd.DataFrame:
    problems.sort(key=lambda problem: problem[0])
    rows, *texts = zip(*problems, strict=True) if problems else [()] * 7
    columns = {name: pd.array(list(text), "str") for name, text in zip(_PROBLEM_TEXTS, texts, strict=True)}
    return pd.DataFrame({"row": np.array(rows, np.int64), **columns})


@dataclass
class _ColumnReader:
    """Reads one column as one variable, and gathers what it finds on the way."""

    sheet: Sheet
    variable: Variable
    header: str
    unit: str = ""
    bounds: np.ndarray | None = None
    unstated: np.ndarray | None = None
    problems: list[tuple[int, str, str, str, str, str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.cells = self.sheet.columns[self.header]

    def read(self, chosen_unit: str) -> Values:
        match self.variable.kind:
            case "number":
                return self._numbers(chosen_unit)
            case "category" | "ordinal":
                return self._levels()
            case "multi":
                return self._masks()
            case "date":
                return self._dates()
            case _:
                return text_values(self.cells)

    def _report(self, rows: np.ndarray, kind: ProblemKind, why: str | Callable[[str], str]) -> None:
        """Record a problem for each of these rows. `why` follows the quoted cell, and may depend on it."""
        if not len(rows):
            return
        texts = self.cells.text.take(rows).to_pylist()
        reasons = {
            text: f'"{text.strip()[:_LONGEST_QUOTE]}" {why if isinstance(why, str) else why(text)}'
            for text in set(texts)
        }
        name, addresses = self.variable.name, self.sheet.addresses(rows, self.header)
        self.problems += [
            (row, name, self.header, address, text, kind, f"R{address[1:]}: {reasons[text]}")
            for row, address, text in zip(rows.tolist(), addresses, texts, strict=True)
        ]

    def _first(self, rows: np.ndarray) -> tuple[str, str]:
        """The place and text of the first of these cells."""
        return f"{self.sheet.name}, {self.sheet.address(rows[0], self.header)}", self.cells.text_at(rows[0])

    def _dates(self) -> np.ndarray:
        dates = self.cells.dates
        if len(dates.unsettled):
            raise which_date_order(*self._first(dates.unsettled))
        self._report(
            dates.unreadable, "unreadable", "is not a date, and was left out. Write it as 2024-01-31."
        )
        return dates.values

    def _levels(self) -> pd.Categorical:
        variable = complete_levels(self.variable, self.cells)
        finder, (texts, indices) = LevelFinder(variable), self.cells.distinct
        codes = np.array([finder.code(text) for text in texts], np.intp)[indices]
        why = f"is not a known answer, and was left out. Use one of {quoted(variable.levels)}."
        self._report(np.flatnonzero(codes == UNKNOWN_CODE), "unknown_level", why)
        return pd.Categorical.from_codes(np.maximum(codes, MISSING_CODE), pd.Index(variable.levels, "str"))

    def _masks(self) -> np.ndarray:
        """Further answers get no bits here, even if levels are open: only `describe` could name them."""
        variable = self.variable
        finder, (texts, indices) = LevelFinder(variable), self.cells.distinct
        found = [finder.mask(text) for text in texts]

        def why(text: str) -> str:
            unknown = quoted(finder.mask(text)[1])
            return f"has an unknown answer, which was left out: {unknown}. Use {quoted(variable.levels)}."

        has_unknown = np.array([bool(unknown) for _, unknown in found], bool)[indices]
        self._report(np.flatnonzero(has_unknown), "unknown_level", why)
        return np.array([mask for mask, _ in found], float)[indices]

    def _numbers(self, chosen_unit: str) -> np.ndarray:
        numbers = self.cells.numbers
        if len(numbers.unsettled):
            raise which_decimal(*self._first(numbers.unsettled))
        if len(numbers.unreadable) and self._is_yes_or_no():
            texts, indices = self.cells.distinct
            return np.array([TRUTH.get(answer_key(text), np.nan) for text in texts], float)[indices]
        values, unreadable = self._in_own_unit(numbers, chosen_unit), numbers.unreadable
        if self.variable.level_aliases and len(unreadable):
            worded = self._worded_numbers()
            values, unreadable = (
                np.where(np.isnan(worded), values, worded),
                unreadable[np.isnan(worded[unreadable])],
            )
        self._report(unreadable, "unreadable", _NOT_A_NUMBER)
        if self.variable.possible:
            low, high = self.variable.possible
            impossible = (values < low) | (values > high)
            self._report(np.flatnonzero(impossible), "impossible", self._why_impossible)
            values = np.where(impossible, np.nan, values)
        if numbers.bounds is not None:
            self.bounds = np.where(np.isnan(values), 0, numbers.bounds).astype(np.int8)
        return values

    def _worded_numbers(self) -> np.ndarray:
        aliases = self.variable.level_aliases.items()
        meanings = {answer_key(text).replace(" ", ""): float(number) for text, number in aliases}
        texts, indices = self.cells.distinct
        return np.array([meanings.get(answer_key(text).replace(" ", ""), np.nan) for text in texts])[indices]

    def _is_yes_or_no(self) -> bool:
        """Yes and no stand for 1 and 0, but not in a measurement."""
        could_be = not self.variable.unit and self.variable.possible in (None, (0, 1))
        return could_be and all(answer_key(text) in TRUTH for text in answer_counts(self.cells))

    def _header_unit(self) -> str:
        heading, variable = self.sheet.headings[self.header], self.variable
        for text in (heading.text, heading.group):
            bracket = split_bracket(text)[1]
            if bracket and variable.unit and factor(variable, bracket):
                return bracket
            # A name that only ends like a unit, as `training_hours` may, states none.
            is_name = not bracket and text in (variable.name, variable.label, *variable.aliases)
            if (unit := split_unit(text)[1]) and (not is_name or factor(variable, unit)):
                return unit
            if variable.units and re.fullmatch(r"[^/]*[^\W\d]/\w+", bracket):
                return bracket  # Plainly a unit, but not one that we know.
        return ""

    def _in_own_unit(self, numbers: Numbers, chosen_unit: str) -> np.ndarray:
        """Convert by a cell's own unit, else by the user's, else by the header's."""
        variable = self.variable
        if chosen_unit and self._factor(chosen_unit) is None:
            raise InputError(
                f'{self.sheet.name}, column "{self.header}": {chosen_unit} is not a unit of {variable.label}. '
                f"Use {self._units_accepted()}."
            )
        self.unit = self._spelling(chosen_unit or self._header_unit())
        bare = ~np.isnan(numbers.values)
        self.unstated = bare if variable.unit and not self.unit else None
        if not numbers.suffixes and self._factor(self.unit) == 1:
            return numbers.values

        factors, filled = np.full(len(bare), np.nan), bare.sum()
        for suffix, rows in numbers.suffixes.items():
            bare[rows] = False
            factors[rows] = self._checked_factor(suffix, rows, in_cell=True)
        if not self.unit and bare.sum() < filled / 2:
            self.unit = self._spelling(usual_unit(numbers))
            if self._factor(self.unit) != 1:
                why = f"has no unit in a column that is mostly in {self.unit}, and was left out."
                self._report(np.flatnonzero(bare), "unknown_unit", why)
                bare[:] = False
        factors[bare] = self._checked_factor(self.unit, np.flatnonzero(bare))
        # Rounded, so that 8.2 g/dL is not a hair under a limit of 82 g/L.
        return np.where(factors == 1, numbers.values, np.round(numbers.values * factors, 10))

    def _factor(self, unit: str) -> float | None:
        return factor(self.variable, unit) if unit and (self.variable.unit or self.variable.units) else 1.0

    def _checked_factor(self, unit: str, rows: np.ndarray, in_cell: bool = False) -> float:
        size = self._factor(unit)
        if in_cell and not known_unit(unit) and not factor(self.variable, unit):
            self._report(rows, "unreadable", _NOT_A_NUMBER)
            return np.nan
        if size is None:
            why = f"is in {unit}, which is not a unit of {self.variable.label}, and was left out."
            self._report(rows, "unknown_unit", f"{why} Use {self._units_accepted()}.")
        return size or np.nan

    def _spelling(self, unit: str) -> str:
        """A unit as the variable spells it."""
        declared = (self.variable.unit, *self.variable.units)
        return next((own for own in declared if unit_key(own) == unit_key(unit)), unit) if unit else ""

    def _units_accepted(self) -> str:
        return " or ".join(accepted_units(self.variable) or self.variable.units)

    def _why_impossible(self, text: str) -> str:
        variable = self.variable
        low, high = variable.possible or (-np.inf, np.inf)
        number, _, suffix = parse_number(text) or (np.nan, 0, "")
        unit = suffix or self.unit or variable.unit
        size = self._factor(unit) or 1.0
        span = f"{low / size:,.7g} to {high / size:,.7g} {unit}".strip()
        why = f"is impossible for {variable.label} ({span}), and was left out."
        likely: dict[float, str] = {}
        for other, other_size in accepted_units(variable).items():
            if low <= number * other_size <= high:
                likely.setdefault(other_size, other)
        if not likely:
            return f"{why} Correct the cell."
        return f"{why} It may be in {' or '.join(likely.values())}: if so, state the unit."
