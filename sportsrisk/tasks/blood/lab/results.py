"""A report's cells made plain for the rules, and the laboratory's own word on each test."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from sportsrisk.tables import Sheet
from sportsrisk.tables.codes import combined, first_rows
from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.numbers import decimal_marks, matching
from sportsrisk.tables.parse.units import factor, known_unit, split_unit
from sportsrisk.tables.parse.words import NOT_GIVEN
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.lab.flags import Grade, Judgement, Result, judge, range_of, split_flag
from sportsrisk.tasks.blood.lab.names import URGENT_IF_ABNORMAL
from sportsrisk.tasks.blood.lab.table import Details, LabTable
from sportsrisk.tasks.blood.rules.findings import Finding, Severity

_MAY_BE_FLAGGED = r"\d.*[HLhil*!↑↓)\]cwo]\s*$|^\s*[^\d<>\s].*\d"
_THREE_DECIMALS = r"^([<>≤≥]? ?[1-9]\d{0,2})[.,](\d{3})( ?[iI]?[uU][iI]?/[lL])?$"
_LEAST_USUAL_ENZYME = 50
_LEAST_TOP_IN_UNITS = 20  # CK and LDH have ranges that end over 100 U/L, which is under 10 µkat/L.


@dataclass(frozen=True)
class Verdicts:
    """The laboratory's word on one column: each row's grade, and a sentence where that is a warning."""

    grades: np.ndarray
    sentences: np.ndarray


def plain_results(table: LabTable, markers: Mapping[str, Variable]) -> Sheet:
    """The sheet with the cells of `markers` in the form `95 µkat/L`: with their unit, and without their flag."""
    columns = dict(table.sheet.columns)
    for header, variable in markers.items():
        cells, details = columns[header], table.details.get(header, {})
        stated = table.choices.units.get(header) or split_unit(header)[1]
        if details or _may_be_flagged(cells):
            results, codes = _distinct(cells, details)
            texts = pa.array([_plain(result, variable, bool(stated)) for result in results], pa.string())
            cells = cells.rewritten(texts.take(codes))
        is_enzyme = variable in (v.CK, v.LDH) and factor(variable, stated or variable.unit) == 1
        columns[header] = _in_thousands(cells) if is_enzyme else cells
    return replace(table.sheet, columns=columns)


def verdicts_on(table: LabTable, header: str) -> Verdicts | None:
    """Judge a column by the laboratory's range and flag. Return None if it has neither."""
    cells, details = table.sheet.columns[header], table.details.get(header, {})
    if not details and not _may_be_flagged(cells):
        return None
    results, codes = _distinct(cells, details)
    judged = [judge(result) if details or split_flag(result.text)[1] else None for result in results]
    grades = [Grade.UNJUDGED if one is None else one.grade for one in judged]
    sentences = [_sentence(header, result, one) for result, one in zip(results, judged, strict=True)]
    return Verdicts(np.array(grades)[codes], np.array(sentences, object)[codes])


def lab_findings(verdicts: Verdicts, header: str, marker: Variable | None) -> Iterator[Finding]:
    """Yield the laboratory's findings: critical refers, and abnormal reaches the doctor.

    Its range for CK is not an athlete's.
    """
    grades, sentences = verdicts.grades, verdicts.sentences
    yield Finding(Severity.REFER_TODAY, grades == Grade.CRITICAL, sentences)
    if marker not in (v.CK, v.CRP, *v.TROPONINS):  # of these, too little to detect is good news
        yield Finding(Severity.REFER_TODAY, grades == Grade.BELOW_SCALE, sentences)
    if marker is not v.CK:
        is_urgent = marker in v.TROPONINS or (marker is None and URGENT_IF_ABNORMAL.search(header))
        yield Finding(
            Severity.REFER_TODAY if is_urgent else Severity.HOLD, grades == Grade.ABNORMAL, sentences, True
        )
    yield Finding(Severity.HOLD, grades == Grade.UNKNOWN_FLAG, sentences, tell=True)


def _may_be_flagged(cells: Cells) -> bool:
    return cells.floats is None and bool(matching(cells.typed, _MAY_BE_FLAGGED).any())


def _distinct(cells: Cells, details: Details) -> tuple[list[Result], np.ndarray]:
    """The distinct results with their details, and each row's index into them."""
    columns = {"text": cells, **details}
    codes = combined(*(column.distinct[1] for column in columns.values()))
    first = first_rows(codes)
    fields = [
        [texts[code] for code in theirs[first]] for texts, theirs in (c.distinct for c in columns.values())
    ]
    return [Result(**dict(zip(columns, row, strict=True))) for row in zip(*fields, strict=True)], codes


def _plain(result: Result, variable: Variable, has_unit: bool) -> str | None:
    """Return a result with its unit and without its flag, or None to leave it. The range may state the unit."""
    text, unit = split_flag(result.text)[0], result.unit or ""
    if unit.casefold() in NOT_GIVEN and not has_unit:
        top, unit = range_of(result)
        if not unit and variable in (v.CK, v.LDH) and top < _LEAST_TOP_IN_UNITS:
            unit = "µkat/L"
    if variable.unit and text[-1:].isdigit() and unit.casefold() not in NOT_GIVEN:
        text = f"{text} {known_unit(unit) or unit}"
    return None if text == result.text else text


def _in_thousands(cells: Cells) -> Cells:
    """Read an enzyme's `24,500` as 24500 even beside decimal commas: no laboratory gives thousandths of a U/L."""
    if cells.typed is None or not matching(cells.typed, r"[.,]\d{3}(\D|$)").any():
        return cells
    has_decimals = bool(decimal_marks(cells.typed))

    def whole(text: str) -> str | None:
        found = re.fullmatch(_THREE_DECIMALS, text)
        if not found or (has_decimals and int(re.sub(r"\D", "", found[1])) >= _LEAST_USUAL_ENZYME):
            return None
        return "".join(found.groups(""))

    texts, codes = Cells(cells.typed).distinct
    return cells.rewritten(pa.array(map(whole, texts), pa.string()).take(codes))


def _sentence(header: str, result: Result, judgement: Judgement | None) -> str:
    if judgement is None or judgement.grade >= Grade.UNJUDGED:
        return ""
    name, unit = split_unit(header)
    amount = f"{split_flag(result.text)[0]} {result.unit or unit}".strip()
    return f"{name}{amount and ' of '}{amount} is {judgement.why}."
