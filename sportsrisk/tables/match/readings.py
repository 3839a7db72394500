"""Declared variables' values, in their own units and levels, with every cell that was left out."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.messages import Message
from sportsrisk.tables.match.columns import chosen_codes, chosen_units, match_columns
from sportsrisk.tables.match.keys import Key
from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.levels import MISSING_CODE, RARE, UNKNOWN_CODE, LevelFinder, complete_levels
from sportsrisk.tables.parse.quantities import (
    Finding,
    Quantities,
    header_unit,
    read_quantities,
    size_of,
    use_instead,
    usual_unit,
)
from sportsrisk.tables.parse.typed import Values, text_values
from sportsrisk.tables.questions import quoted, which_date_order, which_decimal, which_year
from sportsrisk.tables.sheet import Heading, Sheet
from sportsrisk.tables.variables import Choices, Variable

_Problem = tuple[int, str, str, str, str, str, str]
_PROBLEM_TEXTS = ("variable", "header", "address", "text", "kind", "message")
_LONGEST_QUOTE = 60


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
    unstated : the rows whose number was taken to be in the variable's unit with nothing to say so, for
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


def read_variables(sheet: Sheet, variables: Iterable[Variable], choices: Choices = Choices()) -> Readings:
    """Find each variable's column and read it. Nothing is converted unless its unit is stated."""
    variables = list(variables)
    headers = match_columns(sheet, variables, choices)
    chosen, codes = chosen_units(sheet, choices), chosen_codes(sheet, choices)
    values, bounds, units, unstated, problems = {}, {}, {}, {}, []
    for variable in variables:
        name, header = variable.name, headers.get(variable.name)
        if header is None:
            values[name] = _absent(variable, len(sheet))
            continue
        if variable.kind == "number":
            if choices.as_declared:
                variable = replace(variable, bare_unit="", missing_codes=())
            elif header in codes:
                variable = replace(variable, missing_codes=codes[header])
            found = _quantities(sheet, variable, header, chosen.get(header, ""))
            values[name], findings, units[name] = found.values, found.findings, found.unit
            unstated[name] = _where_read(found.unstated, found.values)
            bounds[name] = _where_read(sheet.columns[header].numbers.bounds, found.values)
        else:
            values[name], findings = _other_values(sheet, variable, header)
        problems += [problem for finding in findings for problem in _problems(sheet, name, header, finding)]
    return Readings(
        pd.DataFrame(values, index=pd.RangeIndex(len(sheet)), copy=False),
        {name: marks for name, marks in bounds.items() if marks.any()},
        headers,
        {name: unit for name, unit in units.items() if unit},
        _problem_frame(problems),
        {name: marks for name, marks in unstated.items() if marks.any()},
    )


def cell_notes(problems: pd.DataFrame) -> list[Message]:
    """Return rows of `Readings.problems` as notes, whose codes are their kinds."""
    return [
        Message(cell.kind, "{said}", said=cell.message, row=cell.row, header=cell.header)
        for cell in problems.itertuples()
    ]


def stated_unit(variable: Variable, heading: Heading) -> str:
    """The unit in a column's header, in the one above it, or in its question."""
    return next(
        filter(None, (header_unit(variable, text) for text in (heading.text, heading.group, heading.alias))),
        "",
    )


def _where_read(marks: np.ndarray | None, values: np.ndarray) -> np.ndarray:
    return np.empty(0, bool) if marks is None else marks * ~np.isnan(values)


def _absent(variable: Variable, count: int) -> Values:
    if variable.kind in ("category", "ordinal"):
        return pd.Categorical.from_codes(np.full(count, MISSING_CODE), pd.Index(variable.levels, "str"))
    if variable.kind in ("id", "text"):
        return pd.array([None], "str").take(np.zeros(count, np.intp))
    return np.full(count, np.datetime64("NaT", "us") if variable.kind == "date" else np.nan)


def _quantities(sheet: Sheet, variable: Variable, header: str, chosen_unit: str) -> Quantities:
    """Read a column of numbers. The user's word on its unit outranks its header's."""
    cells = sheet.columns[header]
    if len(cells.numbers.unsettled):
        raise which_decimal(*_place_and_text(sheet, header, cells.numbers.unsettled[0]))
    if size_of(variable, chosen_unit) is None:
        raise InputError(
            "wrong_unit",
            '{file}, column "{header}": {unit} is not a unit of {variable}. {hint}',
            file=sheet.name,
            header=header,
            unit=chosen_unit,
            variable=variable.label,
            hint=use_instead(variable),
        )
    unit = chosen_unit or stated_unit(variable, sheet.headings[header])
    return read_quantities(variable, cells, unit or ("" if usual_unit(cells.numbers) else variable.bare_unit))


def _other_values(sheet: Sheet, variable: Variable, header: str) -> tuple[Values, list[Finding]]:
    cells = sheet.columns[header]
    if variable.kind in ("category", "ordinal"):
        return _levels(complete_levels(variable, cells), cells)
    if variable.kind == "multi":
        return _masks(variable, cells)
    if isinstance(variable, Key) and (prefix := variable.prefix(sheet, header)):
        before, after = (pd.Series(text_values(sheet.columns[one])) for one in (prefix, header))
        return (before + " " + after).fillna(after).fillna(before).array, []
    if isinstance(variable, Key) and variable.kind == "id":
        return _padded_alike(text_values(cells)), []
    if variable.kind != "date":
        return text_values(cells), []
    if len(cells.dates.unsettled):
        question = which_year if cells.dates.open_year else which_date_order
        raise question(*_place_and_text(sheet, header, cells.dates.unsettled[0]))
    why = "is not a date, and was left out. Write it as 2024-01-31."
    return cells.dates.values, [Finding(cells.dates.unreadable, "unreadable", why)]


def _padded_alike(ids: Values) -> Values:
    """Spell 7 as 007 where a column has both, as it does when a new row lacks the others' format."""
    column = pd.Series(ids)
    padded = sorted(column[column.str.fullmatch(r"0\d+", na=False)].unique(), key=len)
    if not padded:
        return ids
    spellings = column.str.lstrip("0").map({text.lstrip("0"): text for text in padded})
    return spellings.astype(column.dtype).fillna(column).array


def _levels(variable: Variable, cells: Cells) -> tuple[Values, list[Finding]]:
    codes = cells.map(LevelFinder(variable).code, np.intp)
    values = pd.Categorical.from_codes(np.maximum(codes, MISSING_CODE), pd.Index(variable.levels, "str"))
    why = f"is not a known answer, and was left out. Use one of {quoted(variable.levels)}."
    return values, [Finding(np.flatnonzero(codes == UNKNOWN_CODE), "unknown_level", why)]


def _masks(variable: Variable, cells: Cells) -> tuple[Values, list[Finding]]:
    """Read lists of answers as bit masks. An answer outside the levels gets no bit, even if they are open."""
    mask = LevelFinder(variable).mask

    def why(text: str) -> str:
        unknown = quoted(mask(text)[1])
        if RARE in variable.levels:
            return f"has an answer that counts among the rare ones: {unknown}."
        return f"has an unknown answer, which was left out: {unknown}. The known ones are {quoted(variable.levels)}."

    has_unknown = cells.map(lambda text: bool(mask(text)[1]), bool)
    values = cells.map(lambda text: mask(text)[0], float)
    return values, [
        Finding(np.flatnonzero(has_unknown), "rare" if RARE in variable.levels else "unknown_level", why)
    ]


def _place_and_text(sheet: Sheet, header: str, row: int) -> tuple[str, str]:
    return f"{sheet.name}, {sheet.address(row, header)}", sheet.columns[header].text_at(row)


def _problems(sheet: Sheet, name: str, header: str, finding: Finding) -> list[_Problem]:
    rows, kind, why = finding
    if not len(rows):
        return []
    texts = sheet.columns[header].text.take(rows).to_pylist()
    reasons = {
        text: f'"{text.strip()[:_LONGEST_QUOTE]}" {why if isinstance(why, str) else why(text)}'
        for text in set(texts)
    }
    return [
        (row, name, header, address, text, kind, f"{address[0].upper()}{address[1:]}: {reasons[text]}")
        for row, address, text in zip(rows.tolist(), sheet.addresses(rows, header), texts, strict=True)
    ]


def _problem_frame(problems: list[_Problem]) -> pd.DataFrame:
    problems.sort(key=lambda problem: problem[0])
    rows, *texts = list(zip(*problems, strict=True)) or [()] * (1 + len(_PROBLEM_TEXTS))
    columns = {name: pd.array(list(text), "str") for name, text in zip(_PROBLEM_TEXTS, texts, strict=True)}
    return pd.DataFrame({"row": np.array(rows, np.int64), **columns})
