"""Which rows and columns below the header are records, and which are gaps, totals or footnotes."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sportsrisk.messages import Message
from sportsrisk.tables.parse.cells import Cells, Conventions
from sportsrisk.tables.parse.numbers import as_mask, matching, parse_number
from sportsrisk.tables.parse.words import MISSING, tidy
from sportsrisk.tables.read.layout import Layout, NoRowsError, is_value
from sportsrisk.tables.sheet import Heading, Sheet, unique_headers, with_conventions

_FOOT_ROWS = 12
_TOTAL = r"(grand |sub-?|squad |team |group )?(totals?|totale?n?|totalt|totaal|gesamt|summe|合计|итого)"
_AVERAGE = r"(squad |team |group |overall )?(sum|mean|average|avg|median|mittelwert|moyenne|media|promedio)"
_SUMMARY = re.compile(rf"({_TOTAL}|{_AVERAGE})\s*(\(.*\)|/.*|±.*)?[.:]?", re.IGNORECASE)
# Max and Min are also names, so these count only in the company of a total or an average.
_STATISTIC = re.compile(r"(min|max|minimum|maximum|sd|std|st\.? ?dev|std\.? dev|n|count)[.:]?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[*#`†].*|\w+: .*|(\S+ ){6}.*|(\S+ ){2}.*[a-z]{3}\.|.*\d+ (rows|records).*")
_LEGEND = re.compile(
    r"((ref(erence|\.)?|normal) (ranges?|intervals?|values?)|reference|units?):?", re.IGNORECASE
)
_SIGN_OFF = re.compile(r"\w+ed (by|on|at)|signed|signature|page \d+( of \d+)?|[^\W\d][\w ]*:", re.IGNORECASE)


def build_sheet(name: str, layout: Layout, columns: list[Cells], conventions: Conventions) -> Sheet:
    """The table that the columns below a header hold."""
    everything = np.arange(len(columns[0]))
    pairs = zip(layout.headings, columns, strict=True)
    kept = [(heading, cells) for heading, cells in pairs if heading.text or not cells.blank(everything).all()]
    headings, columns = [heading for heading, _ in kept], [cells for _, cells in kept]

    rows = np.delete(everything, _empty_rows(columns, everything))
    legend = [row for row in rows[:1] if len(rows) > 1 and _is_legend(_row(columns, row))]
    skipped = np.union1d(_interruptions(headings, columns), [*legend, *_foot(columns, rows)]).astype(np.intp)
    rows = rows[~np.isin(rows, skipped)]
    if not len(rows):
        raise NoRowsError(
            "no_rows", "{file} has headers but no rows below them. Add a row for each record.", file=name
        )

    notes = list(layout.notes)
    for row in skipped[:_FOOT_ROWS]:
        label = next(filter(None, _row(columns, row)))
        notes.append(
            Message(
                "row_skipped",
                'Row {row} ("{label}") is not a record, and was skipped.',
                row=row + layout.first_row + 1,
                label=label[:40],
            )
        )
    if len(skipped) > _FOOT_ROWS:
        notes.append(
            Message(
                "more_rows_skipped",
                "So were {count:,} more rows of totals or repeated headers.",
                count=len(skipped) - _FOOT_ROWS,
            )
        )
    footnotes = {
        int(row) + layout.first_row + 1: " ".join(filter(None, _row(columns, row)))
        for row in skipped
        if row > rows[-1]
    }
    if len(rows) < len(everything):
        columns = [cells.take(rows) for cells in columns]
    headers = unique_headers(headings, columns)
    return Sheet(
        name,
        dict(zip(headers, with_conventions(columns, conventions), strict=True)),
        dict(zip(headers, headings, strict=True)),
        rows + layout.first_row + 1,
        notes=notes,
        footnotes=footnotes,
    )


def _row(columns: list[Cells], row: int) -> list[str]:
    return [tidy(cells.text_at(row)) for cells in columns]


def _empty_rows(columns: list[Cells], rows: np.ndarray) -> np.ndarray:
    for cells in columns:
        if len(rows):
            rows = rows[cells.blank(rows)]
    return rows


def _interruptions(headings: list[Heading], columns: list[Cells]) -> np.ndarray:
    """Return the rows of subtotals, and of the header repeated where two files were joined."""
    first = columns[0].typed
    if first is None or len(columns) < 2:
        return np.empty(0, np.intp)
    repeats = np.flatnonzero(as_mask(pc.equal(first, pa.scalar(headings[0].text))))
    totals = np.flatnonzero(matching(first, rf"^\s*{_TOTAL}:?\s*$", ignore_case=True))
    found = [row for row in repeats if tidy(columns[1].text_at(row)) == headings[1].text]
    return np.array([*found, *(row for row in totals if len(totals) < len(first) / 4)], np.intp)


def _foot(columns: list[Cells], rows: np.ndarray) -> np.ndarray:
    """The totals, averages and footnotes after the last record."""
    foot: list[int] = []
    doubtful: list[int] = []
    for position in range(len(rows) - 1, max(len(rows) - _FOOT_ROWS, 0), -1):
        row, above = rows[position], rows[:position]
        cells = _row(columns, row)
        label = _summary_label(cells)
        if label and _STATISTIC.fullmatch(label):
            doubtful.append(row)
        elif label and _SUMMARY.fullmatch(label) and not _is_answer(columns, cells, label, above):
            foot, doubtful = [*foot, *doubtful, row], []
        elif _is_footnote(cells) or _adds_up(columns, cells, row, above):
            foot.append(row)
        else:
            break
    return np.array(foot if len(columns) > 1 else [], np.intp)


def _summary_label(cells: list[str]) -> str:
    """The one cell with words in a row of numbers, or a Total that leads its row."""
    words = (cell for cell in cells if cell.casefold() not in MISSING and not is_value(cell))
    label = next(words, "")
    leads = label == cells[0] and re.fullmatch(rf"{_TOTAL}:?", label, re.IGNORECASE)
    return label if leads or not next(words, None) else ""


def _is_answer(columns: list[Cells], cells: list[str], label: str, above: np.ndarray) -> bool:
    """Whether a label such as `Average` is an answer: after an id, or among the likes of `Good` in its column."""
    if re.fullmatch(rf"{_TOTAL}:?", label, re.IGNORECASE):
        return False
    position = cells.index(label)
    answers = {text.casefold() for text in columns[position].take(above[-1000:]).distinct[0]}
    return any(cells[:position]) or bool(answers & {label.casefold(), "good", "poor", "high", "low"})


def _is_footnote(cells: list[str]) -> bool:
    if not any(cells[1:]) and _FOOTNOTE.fullmatch(cells[0]):
        return True
    label, *rest = filter(None, cells) if any(cells) else [""]
    is_sign_off = _SIGN_OFF.fullmatch(label) and len(rest) <= 3 and not any(map(parse_number, rest))
    return _is_legend(cells) or bool(is_sign_off)


def _is_legend(cells: list[str]) -> bool:
    return bool(_LEGEND.fullmatch(next(filter(None, cells), "")))


def _adds_up(columns: list[Cells], cells: list[str], row: int, above: np.ndarray) -> bool:
    """Whether a row holds totals without a label: its first cell is empty, and each other is its column's sum."""
    if cells[0] or len(above) < 3:
        return False
    filled = [column.numbers.values for column, cell in zip(columns, cells, strict=True) if cell]
    is_sum = all(np.isclose(values[row], np.nansum(values[above]), rtol=1e-6) for values in filled)
    return is_sum and any(np.count_nonzero(np.nan_to_num(values[above])) > 2 for values in filled)
