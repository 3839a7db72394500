"""A table with each cell as it was typed, and its address in the file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
from xlsxwriter.utility import xl_col_to_name

from sportsrisk.messages import Message
from sportsrisk.tables.parse.cells import Cells, Conventions
from sportsrisk.tables.parse.inference import infer_variable
from sportsrisk.tables.parse.numbers import decimal_marks
from sportsrisk.tables.parse.typed import typed_values
from sportsrisk.tables.parse.units import split_unit
from sportsrisk.tables.parse.words import header_words
from sportsrisk.tables.variables import Variable

_ROWS_SEARCHED_FOR_MARKS = 500


@dataclass(frozen=True)
class Heading:
    """A column's header, tidied and as typed, its place in the file, and any header that spans it.

    `order` holds the levels of a data frame's ordered `Categorical`. `alias` is a further name to match it by.
    """

    text: str
    position: int
    typed: str
    group: str = ""
    order: tuple[str, ...] = ()
    alias: str = ""

    @property
    def letter(self) -> str:
        """The column's name in a spreadsheet."""
        return xl_col_to_name(self.position)


@dataclass(frozen=True, eq=False, repr=False)
class Sheet:
    """One table from a file or a data frame. Its rows count from 0.

    Attributes
    ----------
    name : the file, for messages.
    columns, headings : by header. Headers are unique: a repeated one has its column letter added.
    lines : each row's number in the file, or from 1 in a data frame, where `in_file` is false.
    notes : what was skipped or assumed in reading it.
    from_index : the headers that were a data frame's index.
    footnotes : the text of each skipped row under the table, by its number in the file.
    number_formats : for each text that a workbook's format showed, the stored number and that format.
    """

    name: str
    columns: Mapping[str, Cells]
    headings: Mapping[str, Heading]
    lines: np.ndarray
    in_file: bool = True
    notes: list[Message] = field(default_factory=list)
    from_index: tuple[str, ...] = ()
    footnotes: Mapping[int, str] = field(default_factory=dict)
    number_formats: Mapping[str, tuple[float, str | int]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    def __repr__(self) -> str:
        return f"<Sheet {self.name!r}: {len(self):,} rows, {len(self.columns):,} columns>"

    @property
    def headers(self) -> list[str]:
        return list(self.columns)

    @cached_property
    def cells(self) -> pd.DataFrame:
        """Every cell as it was typed; an empty one is an empty string."""
        texts = {header: pd.array(cells.text.fill_null(""), "str") for header, cells in self.columns.items()}
        return pd.DataFrame(texts, copy=False)

    @cached_property
    def inferred(self) -> dict[str, Variable]:
        """What each column seems to hold, going by the table alone."""
        return {header: infer_variable(header, cells) for header, cells in self.columns.items()}

    @cached_property
    def frame(self) -> pd.DataFrame:
        """Every column as numbers, dates or text."""
        return pd.DataFrame({h: typed_values(self.inferred[h], cells) for h, cells in self.columns.items()})

    def words(self, header: str) -> str:
        """A header's words in lower case, without its unit."""
        return " ".join(header_words(split_unit(self.headings[header].text)[0]))

    def address(self, row: int, header: str) -> str:
        """Where the user finds a cell: `row 7, column "CK" (cell D7)`."""
        return self.addresses(np.array([row]), header)[0]

    def addresses(self, rows: np.ndarray, header: str) -> list[str]:
        lines, letter = self.lines[rows].tolist(), self.headings[header].letter
        if self.in_file:
            return [f'row {line}, column "{header}" (cell {letter}{line})' for line in lines]
        return [f'row {line}, column "{header}"' for line in lines]

    def take(self, rows: Sequence[int] | np.ndarray | pd.Series | pd.Index) -> Sheet:
        """These rows, by position or by mask, with their addresses."""
        wanted = np.asarray(rows)
        picks = np.arange(len(self))[wanted if wanted.dtype == bool else wanted.astype(np.intp)]
        columns = {header: cells.take(picks) for header, cells in self.columns.items()}
        return replace(self, columns=columns, lines=self.lines[picks])

    def emptied(self, rows: Mapping[str, Sequence[int]]) -> Sheet:
        """Return the sheet with nothing in these rows of these columns."""
        emptied = {
            header: self.columns[header].rewritten(
                pa.array([""] * len(self), mask=~np.isin(np.arange(len(self)), theirs))
            )
            for header, theirs in rows.items()
        }
        return replace(self, columns={**self.columns, **emptied})

    def without(self, headers: Collection[str]) -> Sheet:
        columns = {header: cells for header, cells in self.columns.items() if header not in headers}
        return replace(self, columns=columns, headings={header: self.headings[header] for header in columns})


def unique_headers(headings: Sequence[Heading], columns: Sequence[Cells]) -> list[str]:
    """A header for each column. A repeated name goes to its first column only if the others are copies."""
    counts = Counter(heading.text for heading in headings)
    first: dict[str, Cells] = {}
    contested = {
        heading.text
        for heading, cells in zip(headings, columns, strict=True)
        if counts[heading.text] > 1 and not first.setdefault(heading.text, cells).same_as(cells)
    }
    headers: dict[str, None] = {}
    for heading in headings:
        header = heading.text
        while not header or header in headers or header in contested:
            header = f"{header} [column {heading.letter}]".strip()
        headers[header] = None
    return list(headers)


def with_conventions(columns: Sequence[Cells], conventions: Conventions) -> list[Cells]:
    """Tell each column what the user said of the table, and which decimal marks its first rows show."""
    heads = [cells.typed[:_ROWS_SEARCHED_FOR_MARKS] for cells in columns if cells.typed is not None]
    if heads:
        conventions = replace(conventions, marks=decimal_marks(pa.concat_arrays(heads)))
    return [Cells(cells.typed, cells.stored, conventions) for cells in columns]
