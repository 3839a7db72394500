"""A report with one test a row, turned into one sample a row."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from sportsrisk.errors import InputError
from sportsrisk.messages import Option
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tables import Choices, Sheet, read_variables
from sportsrisk.tables.codes import combined, first_rows
from sportsrisk.tables.match.columns import mapped_names
from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.typed import text_values
from sportsrisk.tables.parse.units import split_unit
from sportsrisk.tables.parse.words import header_key
from sportsrisk.tables.read.limits import check_shape
from sportsrisk.tables.sheet import Heading
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.lab.names import marker_named
from sportsrisk.tasks.blood.lab.table import DETAILS, RANGE, STATUS, UNIT, LabTable
from sportsrisk.tasks.blood.lab.times import clock_header, collected_at
from sportsrisk.tasks.blood.statuses import OUTPUTS
from sportsrisk.tasks.unread_columns import PERSON, SAMPLE, unclaimed_headers

_NOT_BLOOD = re.compile(r"urin|saliva|sweat|stool|fa?ec|csf", re.IGNORECASE)


def by_sample(sheet: Sheet, columns: Mapping[str, str], choices: Choices) -> LabTable:
    """A column for each test, headed by its name. `columns` come from `report_columns`."""
    tests = _Tests(sheet, columns, choices)
    rest = sheet.without(columns.values())
    choices = _among(choices, [*rest.headers, *tests.names])
    samples = _Samples(rest, tests.codes, choices)
    repeats = pd.Series(tests.codes).groupby([samples.codes, tests.codes]).cumcount().to_numpy()
    lines = combined(samples.codes, repeats)
    first = first_rows(lines)
    sample_of_line = samples.codes[first]
    check_shape(sheet.name, len(first), len(tests.names))

    cells = {header: column.take(sample_of_line) for header, column in samples.columns().items()}
    sources = {kind: sheet.columns[columns[kind]] for kind in (*DETAILS, STATUS) if kind in columns}
    if tests.units.null_count < len(sheet):
        units = sources.get(UNIT, Cells(tests.units))
        sources[UNIT] = units.rewritten(tests.units.take(pa.array(np.arange(len(sheet)), mask=units.filled)))
    results = _with_awaited(sheet.columns[columns["result"]], sources)
    opening, details, mapping = lines[first_rows(samples.codes)][sample_of_line], {}, dict(choices.mapping)
    for test, rows in pd.Series(tests.codes).groupby(tests.codes).indices.items():
        picks = np.full(len(first), -1)
        picks[lines[rows]] = rows
        picks = np.where(picks < 0, picks[opening], picks)  # a repeat stands beside its sample's other tests
        header = tests.names[test]
        while header in cells:
            header += " (test)"
        cells[header] = _picked(results, picks)
        details[header] = {kind: _picked(source, picks) for kind, source in sources.items()}
        mapping |= {tests.markers[test]: header} if tests.markers[test] else {}

    headings = {header: Heading(header, position, header) for position, header in enumerate(cells)}
    pivoted = Sheet(sheet.name, cells, headings, sheet.lines[first], in_file=False, footnotes=sheet.footnotes)
    return LabTable(
        pivoted, details, replace(choices, mapping=mapping, units={}), (sample_of_line, samples.codes)
    )


class _Tests:
    """The distinct tests' `names` and `markers`, each row's index into them, and the `units` that names give.

    A marker is one test under all its names.
    """

    def __init__(self, sheet: Sheet, columns: Mapping[str, str], choices: Choices) -> None:
        named = mapped_names(list(v.NUMBERS), choices)
        self._said = {header_key(choices.mapping[given]): name for given, name in named.items() if name}
        self._absent = {name for given, name in named.items() if not choices.mapping[given]}
        if header_key(columns["result"]) in self._said:
            raise InputError(
                "result_column_mapped",
                '{file} has one test a row, so "{header}" holds every test.',
                "Map a marker to its test's name instead, as in {option}.",
                file=sheet.name,
                header=columns["result"],
                option=Option("mapping", {"haemoglobin": "HGB"}),
            )
        parts = [
            sheet.columns[columns[k]] if k in columns else None for k in ("test", "test_code", "specimen")
        ]
        spellings = combined(*(part.distinct[1] for part in parts if part is not None))
        stated = {header_key(name): unit for name, unit in choices.units.items()}
        found: dict[str, tuple[int, str, str]] = {}
        codes, units = [], []
        for row in first_rows(spellings):
            name, marker = self._identify(
                *("" if part is None else part.text_at(row).strip() for part in parts)
            )
            stem, unit = split_unit(name)
            test = found.setdefault(
                marker or f" {header_key(name)}", (len(found), stem if marker else name, marker)
            )
            codes.append(test[0])
            units.append(stated.get(header_key(name)) or stated.get(header_key(stem)) or unit or None)
        self.codes, self.units = np.array(codes)[spellings], pa.array(units, pa.string()).take(spellings)
        self.names = [name for _, name, _ in found.values()]
        self.markers = [marker for _, _, marker in found.values()]

    def _identify(self, name: str, code: str, specimen: str) -> tuple[str, str]:
        """The name to show, and the marker's, if it is one. The user's word comes first, and then the code."""
        shown = name or code or "Unnamed test"
        if _NOT_BLOOD.search(specimen):
            shown, code = f"{specimen} {shown}", ""
        keys = [header_key(text) for text in (shown, split_unit(shown)[0], code) if text]
        if said := next((self._said[key] for key in keys if key in self._said), ""):
            return shown, said
        marker = marker_named(code) or marker_named(shown)
        return shown, marker.name if marker and marker.name not in self._absent else ""


class _Samples:
    """Each row's sample: an athlete's day, split by time and tube only where a test is repeated across them.

    A report names the athlete and the day once for several rows, so an empty cell is the one above.
    """

    def __init__(self, sheet: Sheet, tests: np.ndarray, choices: Choices) -> None:
        self.sheet = sheet
        self.readings = read_variables(sheet, (ATHLETE, DATE), _among(choices, sheet.headers))
        people, tubes = self._repeating(PERSON), self._repeating(SAMPLE)
        athlete = self.readings.headers.get(ATHLETE.name)
        named = [athlete] if athlete and (self._repeats(athlete) or not people) else []
        self.naming = [*named, *people] or tubes
        who = combined(np.zeros(len(sheet), np.intp), *map(self._carried_down, self.naming))
        self.moments = collected_at(sheet, self.readings)
        moments = self.moments.groupby(who).ffill().groupby(who).bfill()
        days = combined(who, pd.factorize(moments.dt.normalize(), use_na_sentinel=False)[0])
        draws = combined(
            days, pd.factorize(moments, use_na_sentinel=False)[0], *map(self._carried_down, tubes)
        )
        drawn_twice = pd.Series(draws).groupby([days, tests]).transform("nunique") > 1
        self.codes = combined(days, (draws + 1) * drawn_twice.groupby(days).transform("any").to_numpy())

    def columns(self) -> dict[str, Cells]:
        """The other columns with a row for each sample. Remarks that differ within one are all kept."""
        sheet, dated = self.sheet, self.readings.headers.get(DATE.name)
        # A date that cannot be read must not be hidden by one that can.
        unreadable = np.isin(np.arange(len(sheet)), self.readings.problems["row"])
        latest = self._best(self.moments.rank().fillna(0).to_numpy() + len(sheet) * unreadable)
        joined = unclaimed_headers(sheet, [*self.naming, *self.readings.headers.values()], OUTPUTS)
        timing, columns = (dated, clock_header(sheet)), {}
        for header, cells in sheet.columns.items():
            if header in timing:
                columns[header] = cells.take(latest)
            elif header in joined:
                columns[header] = self._joined(cells)
            else:
                columns[header] = cells.take(self._best(cells.filled))
        return columns

    def _repeating(self, pattern: re.Pattern[str]) -> list[str]:
        """The columns so headed, but for those that only number the rows."""
        return [h for h in self.sheet.headers if pattern.fullmatch(self.sheet.words(h)) and self._repeats(h)]

    def _repeats(self, header: str) -> bool:
        return bool(self._carried_down(header).max() + 1 < len(self.sheet))

    def _carried_down(self, header: str) -> np.ndarray:
        names = pd.Series(text_values(self.sheet.columns[header])).str.casefold().ffill()
        return pd.factorize(names, use_na_sentinel=False)[0]

    def _best(self, merit: np.ndarray) -> np.ndarray:
        """Each sample's first row of the highest merit."""
        return pd.Series(merit).groupby(self.codes).idxmax().to_numpy()

    def _joined(self, cells: Cells) -> Cells:
        said = pd.DataFrame({"sample": self.codes, "text": pd.array(cells.text, "str")})[cells.filled]
        said = said.drop_duplicates()
        several = said[said["sample"].duplicated(keep=False)].groupby("sample")["text"].agg("; ".join)
        picked = cells.take(self._best(cells.filled))
        if several.empty:
            return picked
        return picked.rewritten(
            pa.array(several.reindex(range(len(picked))).astype(object), pa.string(), from_pandas=True)
        )


def _with_awaited(results: Cells, details: Mapping[str, Cells]) -> Cells:
    """Mark the tests that have a unit or a range and no result as still to come. A panel's heading has neither."""
    awaited = np.zeros(len(results), bool)
    for kind in {UNIT, RANGE}.intersection(details):
        awaited |= details[kind].filled & results.blank(np.arange(len(results)))
    return (
        results.rewritten(pa.array(np.full(len(awaited), "pending"), mask=~awaited))
        if awaited.any()
        else results
    )


def _among(choices: Choices, headers: Iterable[str]) -> Choices:
    """Keep only what the choices say of these columns, since a report need not have every test."""
    keys = {"", *map(header_key, headers)}
    mapping = {name: header for name, header in choices.mapping.items() if header_key(header) in keys}
    return replace(choices, mapping=mapping, units={})


def _picked(cells: Cells, rows: np.ndarray) -> Cells:
    """These rows as a column of their own, empty where the row is -1."""
    typed = None if cells.typed is None else cells.typed.take(pa.array(rows, mask=rows < 0))
    stored = None if cells.stored is None else np.where(rows < 0, np.nan, cells.stored[rows])
    return Cells(typed, stored, cells.conventions)
