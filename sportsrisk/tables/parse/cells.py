"""One column's cells as they were typed, and what they mean as numbers, dates or answers."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sportsrisk.tables.parse.dates import Dates, column_order, machine_dates, parse_dates
from sportsrisk.tables.parse.numbers import (
    NO_ROWS,
    Numbers,
    as_mask,
    comma_numbers,
    decimal_marks,
    doubtful_rows,
    machine_numbers,
    matching,
    number_text,
    parse_numbers,
)
from sportsrisk.tables.parse.words import NOT_GIVEN, tidy

_EXACT_INTEGERS = 2**53
_UNTIDY = r"[^ -~]|^[ ']|  | $"
_NOTHING = rf"^[\s\x{{a0}}]*({'|'.join(map(re.escape, sorted(NOT_GIVEN)))})[\s\x{{a0}}]*$"


class Bound(float):
    """A number in a data frame that is only a limit. It carries its sign through every join and copy."""

    sign: str

    @classmethod
    def of(cls, value: float, side: int) -> Bound:
        bound = cls(value)
        bound.sign = ">" if side > 0 else "<"
        return bound

    def __repr__(self) -> str:
        return f"{self.sign}{self:.15g}"


@dataclass(frozen=True)
class Conventions:
    """How a table writes numbers and dates: what the user said, and what the table shows.

    `marks` are the decimal marks seen anywhere in it. With `points_usual`, `1.234` needs no proof of
    being a decimal: that is so everywhere but in text with semicolons or tabs between the cells.
    """

    decimal: str | None = None
    day_first: bool | None = None
    year_first: bool | None = None
    marks: frozenset[str] = frozenset()
    points_usual: bool = True


@dataclass(frozen=True, eq=False)
class Cells:
    """A column. `typed` is its text, null where empty; `stored` holds what the source kept as numbers.

    Either may be absent. Rows taken from a column remember the `whole`, which may settle their spelling.
    """

    typed: pa.Array | None = None
    stored: np.ndarray | None = None
    conventions: Conventions = Conventions()
    whole: Cells | None = None

    @classmethod
    def of(cls, values: Sequence[Any]) -> Cells:
        """The column of a workbook or a data frame, whose values may be of any type. None is empty."""
        types = set(map(type, values)) - {type(None)}
        if types <= {float}:
            return cls(stored=np.array(values, float))
        if types == {str}:
            return cls(pa.array([value or None for value in values], pa.string()))
        stored = np.array([value if _is_number(value) else np.nan for value in values], float)
        texts = [None if _is_number(value) else cell_text(value) or None for value in values]
        return cls(pa.array(texts, pa.string()) if any(texts) else None, stored)

    def __len__(self) -> int:
        return len(self.text if self.stored is None else self.stored)

    def take(self, rows: np.ndarray) -> Cells:
        typed = None if self.typed is None else self.typed.take(rows)
        stored = None if self.stored is None else self.stored[rows]
        return Cells(typed, stored, self.conventions, self if self.whole is None else self.whole)

    def same_as(self, other: Cells) -> bool:
        return self.text.equals(other.text)

    def text_at(self, row: int | np.integer) -> str:
        """One cell's text, without writing out a whole column of stored numbers for it."""
        typed = None if self.typed is None else self.typed[int(row)].as_py()
        if typed is None and self.stored is not None and not np.isnan(self.stored[row]):
            return cell_text(float(self.stored[row]))
        return typed or ""

    @cached_property
    def text(self) -> pa.Array:
        """Every cell as text, null where empty."""
        if self.stored is None:
            return self.typed
        shown = number_text(self.stored)
        return shown if self.typed is None else pc.coalesce(self.typed, shown)

    def blank(self, rows: np.ndarray) -> np.ndarray:
        """Which of these rows hold nothing, or only spaces."""
        blank = np.ones(len(rows), bool) if self.stored is None else np.isnan(self.stored[rows])
        if self.typed is not None:
            blank &= ~as_mask(pc.not_equal(pc.utf8_trim_whitespace(self.typed.take(rows)), ""))
        return blank

    @cached_property
    def filled(self) -> np.ndarray:
        """Which rows hold more than a mark for nothing, such as `n/a`. A `?` or an error is something."""
        if self.floats is not None:
            return ~np.isnan(self.floats)
        return as_mask(self.text.is_valid()) & ~matching(self.text, _NOTHING, ignore_case=True)

    def rewritten(self, texts: pa.Array) -> Cells:
        """Return the column with these texts in place of its own, wherever they are not null."""
        changed = as_mask(texts.is_valid())
        stored = None if self.stored is None else np.where(changed, np.nan, self.stored)
        typed = texts if self.typed is None else pc.coalesce(texts, self.typed)
        return replace(self, typed=typed, stored=stored)

    @cached_property
    def distinct(self) -> tuple[list[str], np.ndarray]:
        """The distinct texts, tidied, and each row's index into them."""
        coded = self.text.dictionary_encode(null_encoding="encode")
        texts = [text or "" for text in coded.dictionary.to_pylist()]
        # Most of a long column of ids needs no tidying, which is slow.
        untidy = (
            np.flatnonzero(matching(coded.dictionary, _UNTIDY)) if len(texts) > 100 else range(len(texts))
        )
        for position in untidy:
            texts[position] = tidy(texts[position])
        return texts, coded.indices.to_numpy()

    def map(self, meaning: Callable[[str], Any], dtype: type | str) -> np.ndarray:
        """Each row's meaning, worked out once for each distinct text."""
        texts, codes = self.distinct
        return np.array([meaning(text) for text in texts], dtype)[codes]

    @cached_property
    def floats(self) -> np.ndarray | None:
        """The values, if the column holds nothing but numbers as a program writes them."""
        if self.typed is None:
            return self.stored
        return machine_numbers(self.typed) if self.stored is None else None

    @cached_property
    def numbers(self) -> Numbers:
        """The column read as numbers."""
        if self.stored is None:
            numbers = self._typed_numbers()
        elif self.typed is None:
            numbers = Numbers(self.stored)
        else:
            numbers = self._typed_numbers()
            numbers = replace(numbers, values=np.where(np.isnan(self.stored), numbers.values, self.stored))
        endless = np.isinf(numbers.values)
        if not endless.any():
            return numbers
        unreadable = np.union1d(numbers.unreadable, np.flatnonzero(endless))
        return replace(numbers, values=np.where(endless, np.nan, numbers.values), unreadable=unreadable)

    @cached_property
    def dates(self) -> Dates:
        """The column read as dates."""
        if (values := machine_dates(self.text)) is not None:
            return Dates(values, NO_ROWS, NO_ROWS)
        day_first, year_first = self.conventions.day_first, self.conventions.year_first
        if day_first is not None:
            return parse_dates(*self.distinct, day_first, bool(year_first))
        day_first, shown = column_order((self if self.whole is None else self.whole).distinct[0])
        return parse_dates(*self.distinct, day_first, shown if year_first is None else year_first)

    def _typed_numbers(self) -> Numbers:
        """Parse the text as numbers: at once if it all follows one convention, and else cell by cell."""
        if self.floats is not None:
            numbers = Numbers(self.floats)
            return numbers if self._marks_elsewhere(".") == {"."} else self._settle_marks(numbers)
        if self._marks_elsewhere(",") == {","} and (values := comma_numbers(self.typed)) is not None:
            return Numbers(values)
        return self._settle_marks(parse_numbers(self.typed))

    def _settle_marks(self, numbers: Numbers) -> Numbers:
        """Decide the likes of `1,234`, which have so far been read as decimals."""
        doubtful = doubtful_rows(self.typed)
        doubtful = doubtful[~np.isnan(numbers.values[doubtful])]
        if not len(doubtful):
            return numbers
        has_comma = as_mask(pc.match_substring(self.text.take(doubtful), ","))
        values, unsettled = numbers.values.copy(), NO_ROWS
        for mark, rows in ((",", doubtful[has_comma]), (".", doubtful[~has_comma])):
            decimal = self._decimal_mark(mark) if len(rows) else mark
            if decimal is None:
                values[rows], unsettled = np.nan, np.union1d(unsettled, rows)
            elif decimal != mark:
                values[rows] = np.round(values[rows] * 1000)
        return replace(numbers, values=values, unsettled=unsettled)

    def _decimal_mark(self, doubtful: str) -> str | None:
        """Return the decimal mark, or None if nothing settles it.

        The column alone can show that a mark is decimal; to call it thousands, the table must agree.
        """
        if self.conventions.decimal:
            return self.conventions.decimal
        source = (self if self.whole is None else self.whole).typed
        own = frozenset() if source is None else decimal_marks(source)
        marks = own if own == {doubtful} else own | self._marks_elsewhere(doubtful)
        return next(iter(marks)) if len(marks) == 1 else None

    def _marks_elsewhere(self, doubtful: str) -> frozenset[str]:
        if self.conventions.decimal:
            return frozenset(self.conventions.decimal)
        usual = self.conventions.points_usual and doubtful == "."
        return self.conventions.marks | {"."} if usual else self.conventions.marks


def cell_text(value: Any) -> str:
    """One stored value as a spreadsheet shows it, with dates in ISO order."""
    if value is None:
        return ""
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float) and value.is_integer() and not isinstance(value, Bound):
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)


def _is_number(value: Any) -> bool:
    if isinstance(value, float | np.floating):
        return not isinstance(value, Bound)
    return (
        isinstance(value, int | np.integer)
        and not isinstance(value, bool)
        and abs(int(value)) < _EXACT_INTEGERS
    )
