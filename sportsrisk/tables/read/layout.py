"""Where the header is: below any title, and perhaps over two rows, or with a row of units."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from sportsrisk.errors import InputError
from sportsrisk.messages import Message
from sportsrisk.tables.match.exports import qualtrics_headings
from sportsrisk.tables.parse.dates import parse_date
from sportsrisk.tables.parse.numbers import parse_number
from sportsrisk.tables.parse.units import known_unit
from sportsrisk.tables.parse.words import MISSING, SIDES, tidy
from sportsrisk.tables.sheet import Heading

HEAD_ROWS = 60
_ROWS_JUDGED = 8
_SUBHEADS = frozenset(SIDES) | {"dominant", "non-dominant", "non dominant", "dom", "non-dom", "pre", "post"}

Row = list[str]


@dataclass(frozen=True)
class Layout:
    """The headings, the index of the row that names them, and that of the first row of data."""

    headings: list[Heading]
    header_row: int
    first_row: int
    notes: list[Message]


class NoRowsError(InputError):
    """The file is empty, or holds only headers."""


def find_layout(name: str, head: list[Row]) -> Layout:
    """Find the header among a table's first rows, which are all of one length."""
    typed, head = head, [[cell.strip() for cell in row] for row in head]
    if not any(map(any, head)):
        raise no_table_in(name)
    if survey := qualtrics_headings(head):
        headings, first, last = survey
        text = "Rows {first} to {last} were read as the header of a Qualtrics export."
        return Layout(
            headings, first, last + 1, [Message("qualtrics_header", text, first=first + 1, last=last + 1)]
        )
    at = _header_row(head)
    if _is_data(head[at]):
        raise InputError(
            "no_headers",
            "{file}: row {row} holds numbers where the headers should be. Add a row above the data that "
            "names each column.",
            file=name,
            row=at + 1,
        )
    names, notes = [tidy(cell) for cell in head[at]], []
    groups = _groups(head[at - 1], names) if at else [""] * len(names)
    combined = _combined(groups, names)
    top = at - 1 if combined != names else at
    if top < at:
        notes.append(
            Message(
                "two_row_header",
                "Rows {first} and {last} were read together as the header.",
                first=at,
                last=at + 1,
            )
        )
    if any(map(any, head[:top])):
        notes.append(
            Message(
                "title_skipped", "The header is in row {row}; what stands above it was skipped.", row=top + 1
            )
        )
    has_units = _is_units_row(head, at + 1)
    if has_units:
        measured = _over_numbers(head, at + 1)
        combined = [
            _with_unit(combined[column], cell, column in measured) for column, cell in enumerate(head[at + 1])
        ]
        notes.append(Message("units_row", "Row {row} was read as the columns' units.", row=at + 2))
    headings = [
        Heading(text, position, typed[at][position] if text == names[position] else text, groups[position])
        for position, text in enumerate(combined)
    ]
    return Layout(headings, at, at + 1 + has_units, notes)


def no_table_in(name: str) -> InputError:
    return NoRowsError(
        "empty_file", "{file} is empty. It needs a row of headers, then a row for each record.", file=name
    )


def is_value(cell: str) -> bool:
    """Whether a cell holds a number or a date, rather than words."""
    number = parse_number(cell)
    if number and (not number[2] or known_unit(number[2])):
        return True
    return any(character.isdigit() for character in cell) and any(parse_date(cell))


def _width(row: Row) -> int:
    return len(row) - row.count("")


def _header_row(head: list[Row]) -> int:
    filled = [index for index, row in enumerate(head) if any(row)]
    widest = max(map(_width, head))
    wide = [index for index in filled if _width(head[index]) > widest / 2]
    for index, following in pairwise(wide):
        if not _is_preamble(head, index, following):
            break
    else:
        index = wide[-1]
    if _is_data(head[index]) and index != filled[0]:  # A header with few names, above fuller rows.
        above = filled[filled.index(index) - 1]
        return above if _width(head[above]) > 1 else index
    return index + 1 if _continues_header(head, index + 1) else index


def _is_preamble(head: list[Row], index: int, following: int) -> bool:
    """Whether a row is a detail above the header. `Club, Rovers` can be nearly as wide as a narrow table."""
    row, below = head[index], head[following]
    if any(map(is_value, below)):  # Either the first record, or more details above a wider header.
        wider = (later for later in range(following + 1, len(head)) if _width(head[later]) > _width(below))
        header = next(wider, None)
        return header is not None and _width(row) <= 2 and _names_numbers(head, header)
    first, is_apart = next(filter(None, row)), following > index + 1
    if _width(row) < _width(below):
        return is_apart or first.endswith(":") or any(map(is_value, row))
    is_marked = first.endswith(":") or first.startswith(("# ", "//")) or any(map(is_value, row))
    return (is_marked or (is_apart and _width(row) <= 2)) and _names_numbers(head, following)


def _over_numbers(head: list[Row], index: int) -> list[int]:
    """The columns in which this row has words, and the rows below mostly have numbers."""
    below = head[index + 1 : index + 1 + _ROWS_JUDGED]
    found = []
    for column, cell in enumerate(head[index]):
        if cell.casefold() not in MISSING and not is_value(cell):
            cells = [row[column] for row in below if row[column].casefold() not in MISSING]
            if sum(map(is_value, cells)) > len(cells) / 2:
                found.append(column)
    return found


def _names_numbers(head: list[Row], index: int) -> bool:
    return not any(map(is_value, head[index])) and bool(_over_numbers(head, index))


def _continues_header(head: list[Row], index: int) -> bool:
    """Whether a row names columns that the row above only spans."""
    if index >= len(head) - 1 or any(map(is_value, head[index])) or _is_units_row(head, index):
        return False
    upper, lower = head[index - 1], head[index]
    spanned = [
        c for c, cell in enumerate(lower) if cell and (not upper[c] or (c and upper[c] == upper[c - 1]))
    ]
    if not spanned:
        return False
    if all(cell.casefold() in _SUBHEADS for cell in lower if cell):
        return True
    named = _over_numbers(head, index)
    is_distinct = len(set(filter(None, lower))) == _width(lower)
    return bool(set(named) & set(spanned)) or (len(named) > 1 and spanned != [0] and is_distinct)


def _is_units_row(head: list[Row], index: int) -> bool:
    if index >= len(head) - 1 or any(map(is_value, head[index])):
        return False
    row = head[index]
    if any(row) and all(cell in ("", "-") or cell[0] + cell[-1] in ("()", "[]") for cell in row):
        return row[0] == "" or "-" not in row
    cells = [row[column].strip("()[]") for column in _over_numbers(head, index)]
    return bool(cells) and sum(bool(known_unit(cell)) for cell in cells) >= len(cells) / 2


def _is_data(row: Row) -> bool:
    """Whether a row holds mostly numbers, other than item numbers or years counted upwards."""
    numbers = [number[0] for cell in row if (number := parse_number(cell)) and not number[2]]
    counts_up = len(numbers) > 1 and all(0 < later - earlier <= 1 for earlier, later in pairwise(numbers))
    return len(numbers) >= _width(row) / 2 and not counts_up


def _groups(upper: Row, names: Row) -> Row:
    """The header above each name. A merged cell holds its text in its first column only."""
    if not any(upper[1:]) and (not upper[0] or names[0].casefold() not in _SUBHEADS):
        return [""] * len(names)  # A title, or nothing.
    groups, current = [], ""
    for cell, name in zip(upper, names, strict=True):
        current = tidy(cell) or (current if name else "")
        groups.append(current)
        current = current if name else ""
    return groups


def _combined(groups: Row, names: Row) -> Row:
    """Join each name to its group's, where it could not stand alone."""
    counts = Counter(names)
    subheads = [name for name in names if name.casefold() in _SUBHEADS]
    if len(subheads) == 1 and len(subheads[0]) <= 2:  # A lone RT is a reaction time, not the right side.
        subheads = []
    return [
        f"{group} {name}".strip() if not name or counts[name] > 1 or name in subheads else name
        for group, name in zip(groups, names, strict=True)
    ]


def _with_unit(header: str, cell: str, is_measured: bool) -> str:
    """Add a unit to a header. Above numbers even an unknown one is kept, so that they are not read in another."""
    unit = cell.strip("()[]")
    is_unit = known_unit(unit) or ((is_measured or "/" in unit) and unit.casefold() not in MISSING)
    return f"{header} ({unit})" if header and is_unit and not header.endswith(f"({unit})") else header
