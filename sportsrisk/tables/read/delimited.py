"""CSV and its relatives, in any encoding, with any separator and any line ends."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from sportsrisk.errors import InputError
from sportsrisk.messages import Message
from sportsrisk.tables.parse.cells import Cells, Conventions
from sportsrisk.tables.parse.numbers import matching
from sportsrisk.tables.questions import quoted
from sportsrisk.tables.read.body import build_sheet
from sportsrisk.tables.read.layout import HEAD_ROWS, Layout, find_layout, no_table_in
from sportsrisk.tables.read.limits import check_shape
from sportsrisk.tables.sheet import Sheet

# Unicode, or else Windows-1252. Names cannot tell code pages apart: left to guess, chardet reads Søren as Sřren.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SEPARATORS = ("\t", ";", "|", ",")
_NO_SEPARATOR = "\x1f"
_HEAD_BYTES = 1 << 20
_SEPARATOR_LINE = re.compile(rb'"?sep=(.)"?[;,\t]*(?=[\r\n])')
_MARKUP = re.compile(rb'\s*(<\?xml|<!doctype|<html|<table|\{\s*"|\[\s*[{\[]|\{\\rtf|%PDF)', re.IGNORECASE)


def read_delimited(name: str, data: bytes, conventions: Conventions) -> Sheet:
    """The table in a text file."""
    data, notes = _as_utf8(name, data)
    if not re.search(rb"[^\s,;]", data):
        raise no_table_in(name)
    if b"\r\r\n" in data[:_HEAD_BYTES]:
        data = re.sub(rb"\r+\n", b"\n", data)
    if declared := _SEPARATOR_LINE.match(data):
        data = data[declared.end() :]
    try:
        separator = declared[1].decode() if declared else _separator(data)
        if f'{separator} "'.encode() in data[:_HEAD_BYTES] and f'{separator}"'.encode() not in data:
            data = data.replace(f'{separator} "'.encode(), f'{separator}"'.encode())
        head = _head(data, separator)
        width = max(map(len, head), default=0)
        check_shape(name, len(head), width)
        layout = find_layout(name, [row + [""] * (width - len(row)) for row in head])
        columns, lengths = _columns(name, data, separator, head, width)
    except (csv.Error, pa.ArrowInvalid) as error:  # Either reader gives up only on a vast cell.
        raise (_open_quote(name) if data.count(b'"') % 2 else _long_cell(name)) from error

    body = [Cells(column[layout.first_row :]) for column in columns]
    conventions = replace(conventions, points_usual=separator in (",", _NO_SEPARATOR))
    sheet = build_sheet(name, layout, body, conventions)
    sheet.notes.extend([*notes, *_check_lengths(sheet, layout, lengths, data)])
    return sheet


def not_a_table(name: str) -> InputError:
    return InputError(
        "not_a_table",
        "{file} is not a table. Save it from your spreadsheet program as .xlsx or CSV.",
        file=name,
    )


def _open_quote(name: str, row: int | None = None) -> InputError:
    place = f"{name}, row {row}" if row else name
    return InputError(
        "open_quote",
        '{place}: a quotation mark (") opens a cell and is never closed. Remove or close it.',
        place=place,
    )


def _long_cell(name: str) -> InputError:
    return InputError(
        "cell_too_long",
        "{file} has a cell of over {most:,} characters. Shorten it.",
        file=name,
        most=csv.field_size_limit(),
    )


def _as_utf8(name: str, data: bytes) -> tuple[bytes, list[Message]]:
    """Return the text as UTF-8, with a note if it was not Unicode, since its accents may then be wrong."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if not encoding or _MARKUP.match(data):
        raise not_a_table(name)
    if encoding == "ascii":
        return data, []
    text = data.decode(encoding, "replace").removeprefix("\ufeff")
    return text.encode(), [] if encoding.lower().startswith("utf") else [_accents_note(text)]


def _accents_note(text: str) -> Message:
    words = dict.fromkeys(word for word in re.split(r"[\s,;|\"]", text[:_HEAD_BYTES]) if not word.isascii())
    example = f", as in {quoted([word[:40] for word in words][:5])}" if words else ""
    return Message(
        "not_unicode",
        'The text was read as Western European{example}. If that looks wrong, save it as "CSV UTF-8".',
        example=example,
    )


def _head(data: bytes, separator: str, size: int = _HEAD_BYTES) -> list[list[str]]:
    text = io.StringIO(data[:size].decode(errors="ignore"), newline="")
    rows, head = csv.reader(text, delimiter=separator), []
    for row in rows:  # Empty rows at the top do not count.
        head.append(row)
        if any(row):
            break
    return [*head, *islice(rows, HEAD_ROWS)]


def _separator(data: bytes) -> str:
    """The separator that splits the most lines alike. Commas lose a tie, since they also mark decimals."""

    def merit(separator: str) -> tuple[int, int]:
        rows = [row for row in _head(data, separator, csv.field_size_limit()) if any(row)]
        counts = Counter(len(row) for row in rows if len(row) > 1)
        if not counts:
            return 0, 0
        width, alike = counts.most_common(1)[0]
        # A header must be among the lines that it splits, which rules out one column of decimal commas.
        named = any(len(row) > 1 and any(c.isalpha() for c in "".join(row[1:])) for row in rows)
        is_split = len(rows[0]) > 1 or (named and counts.total() > len(rows) / 2)
        return (counts.total() + alike, width if separator != "," else width // 2) if is_split else (0, 0)

    merits = {
        separator: merit(separator) for separator in _SEPARATORS if separator.encode() in data[:_HEAD_BYTES]
    }
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and merits[best] > (0, 0) else _NO_SEPARATOR


def _columns(
    name: str, data: bytes, separator: str, head: list[list[str]], width: int
) -> tuple[list[pa.Array], np.ndarray]:
    """Every row of the file, padded to `width`, and how many cells each had."""
    usual = Counter(len(row) for row in head if row).most_common(1)[0][0]
    ragged: dict[int, list[str]] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = next(csv.reader(io.StringIO(row.text, newline=""), delimiter=separator), [])
        return "skip"

    names = [str(position) for position in range(usual)]
    has_quotes = b'"' in data
    table = pyarrow.csv.read_csv(
        pa.BufferReader(data),
        # Only on one thread are the rows that are set aside given their numbers.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 23),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=has_quotes,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()), null_values=[""], strings_can_be_null=True
        ),
    )
    count = table.num_rows + len(ragged)
    columns = [column.combine_chunks() for column in table.columns]
    columns += [pa.nulls(table.num_rows, pa.string())] * (width - usual)
    lengths = np.full(count, usual)
    if ragged:
        lengths[list(ragged)] = [len(row) for row in ragged.values()]
        order = np.argsort(np.concatenate([np.flatnonzero(lengths == usual), list(ragged)]), kind="stable")
        for position, column in enumerate(columns):
            cells = [row[position] or None if position < len(row) else None for row in ragged.values()]
            columns[position] = pa.concat_arrays([column, pa.array(cells, pa.string())]).take(order)
    if has_quotes and data.count(b'"') % 2:
        _check_quotes(name, columns)
    return columns, lengths


def _check_quotes(name: str, columns: list[pa.Array]) -> None:
    """Refuse a quotation mark that has swallowed the rows below it. A lone one may stand for inches."""
    rows = [row for column in columns for row in np.flatnonzero(matching(column, r"[\r\n]"))[:1]]
    if rows:
        raise _open_quote(name, int(min(rows)) + 1)


def _check_lengths(sheet: Sheet, layout: Layout, lengths: np.ndarray, data: bytes) -> list[Message]:
    """Refuse a row that is longer than the header, as it has slipped sideways, and note those that are shorter."""
    expected, found = lengths[layout.header_row], lengths[sheet.lines - 1]
    beyond = [sheet.columns[h] for h, heading in sheet.headings.items() if heading.position >= expected]
    slipped = found > max(expected, np.bincount(found).argmax())
    for cells in beyond:
        slipped |= ~cells.blank(np.arange(len(sheet)))
    if slipped.any():
        row = slipped.argmax()
        raise InputError(
            "row_too_long",
            "{file}, row {row}: it has {cells} cells, and the header has {expected}. Put quotation marks "
            "round any value that holds the separator, such as 72,5.",
            file=sheet.name,
            row=sheet.lines[row],
            cells=found[row],
            expected=expected,
        )
    named = max(heading.position for heading in sheet.headings.values()) + 1
    short = sheet.lines[found < named]
    if short.tolist() == [len(lengths)] and len(sheet) > 1 and not data.endswith((b"\n", b"\r")):
        raise InputError(
            "file_cut_off",
            "{file}, row {row}: the file ends in the middle of this row, so it may be cut off. Export it "
            "again, or complete the row.",
            file=sheet.name,
            row=short[0],
        )
    if not len(short):
        return []
    others = f", as do {len(short) - 1:,} more" if len(short) > 1 else ""
    return [
        Message(
            "short_rows",
            "Row {row} has fewer cells than the header{others}. The rest were taken as empty.",
            row=short[0],
            others=others,
        )
    ]
