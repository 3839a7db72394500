"""A report with a row for each sample and a column for each test, and what it says beside each result."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sportsrisk.tables import Choices, Sheet
from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.units import known_unit, split_unit
from sportsrisk.tables.parse.words import NOT_GIVEN, header_key
from sportsrisk.tasks.blood.lab.names import marker_named
from sportsrisk.tasks.blood.statuses import OUTPUTS
from sportsrisk.tasks.unread_columns import unclaimed_headers

UNIT, RANGE, LOW, HIGH, FLAG, STATUS = "unit", "range", "range_low", "range_high", "flag", "result_status"
_REFERENCE = r"(?:ref|reference|normal)(?: range| interval)?"
DETAILS = {
    UNIT: r"units?|uom|units? of measure(?:ment)?|einheit|unite|unidad(?:es)?",
    LOW: rf"(?:{_REFERENCE} |range )?(?:low|lower|min)(?: limit| bound| normal| ref| range| reference)*|lln",
    HIGH: rf"(?:{_REFERENCE} |range )?(?:high|upper|max)(?: limit| bound| normal| ref| range| reference)*|uln",
    RANGE: r"(?:ref|reference|normal) (?:ranges?|intervals?|values?)|range|ref|reference|referenzbereich",
    FLAG: r"(?:abnormal |abn |lab )?flags?|abnormal|interpretation|h l|high low",
}
_DETAIL_OF = [
    (kind, re.compile(rf"(?:(.+?) )??(?:{words})|(?:{words}) (?:of |for )?(.+)"))
    for kind, words in DETAILS.items()
]
_A_FLAG = re.compile(r"\S{1,3}|((very|critical|panic) ?)?(high|low)?|normal", re.IGNORECASE)

Details = Mapping[str, Cells]


@dataclass(frozen=True)
class LabTable:
    """The `sheet` of results, with the `details` of each column that has any, and the `choices` that fit it.

    A report with one test a row has `samples`: the sample of each row of `sheet`, and then of each of its own
    rows. A sample takes several rows of `sheet` where a test is repeated in it.
    """

    sheet: Sheet
    details: Mapping[str, Details]
    choices: Choices
    samples: tuple[np.ndarray, np.ndarray] | None = None

    def rows_of_samples(self, rank: np.ndarray | None = None) -> np.ndarray:
        """For each of the report's own rows, its sample's row of `sheet`: of several, the lowest in `rank`."""
        if self.samples is None:
            return np.arange(len(self.sheet))
        of_sheet, of_report = self.samples
        return pd.Series(of_sheet if rank is None else rank).groupby(of_sheet).idxmin().to_numpy()[of_report]


def with_details(sheet: Sheet, choices: Choices) -> LabTable:
    """Take the columns of units, ranges and flags out of a table that has a column for each test."""
    mapped = {header_key(header) for header in choices.mapping.values()}
    spare = unclaimed_headers(sheet, (), OUTPUTS)
    by_name = {name: header for header in reversed(spare) for name in _names(split_unit(header)[0])}
    details: dict[str, dict[str, Cells]] = {}
    taken, last = set(), None
    for header in sheet.headers:
        kind, subject = _detail(sheet.words(header))
        owner = (
            next((by_name[name] for name in _names(subject) if name in by_name), None) if subject else last
        )
        if (
            kind
            and owner not in (None, header)
            and header_key(header) not in mapped
            and kind not in details.get(owner, ())
            and (subject or _fits(kind, sheet.words(header), sheet.columns[header]))
        ):
            details.setdefault(owner, {})[kind] = sheet.columns[header]
            taken.add(header)
        else:
            last = header if header in spare else None
    return LabTable(sheet.without(taken), details, choices)


def _fits(kind: str, words: str, cells: Cells) -> bool:
    """Whether a bare header's cells suit that kind of detail. `Unit` may be a team, and `Max` a lift."""
    entries = [text for text in cells.distinct[0] if text.casefold() not in NOT_GIVEN]
    if kind == UNIT:
        return not entries or any(known_unit(text) or "/" in text for text in entries)
    if kind == FLAG:
        return all(_A_FLAG.fullmatch(text) for text in entries)
    return words not in ("min", "max") and (
        not entries or any(re.search(r"\d|neg", text, re.I) for text in entries)
    )


def _names(name: str) -> list[str]:
    marker = marker_named(name)
    return [header_key(name), *([f"marker {marker.name}"] if marker else [])]


def _detail(words: str) -> tuple[str, str]:
    """The kind of detail that a header gives, and the test that it names. One that names none follows its test."""
    for kind, pattern in _DETAIL_OF:
        if found := pattern.fullmatch(words):
            return kind, found[1] or found[2] or ""
    return "", ""
