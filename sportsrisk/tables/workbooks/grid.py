"""A sheet's cells laid out in rows and columns, once it is known that they fit."""

import math

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter.utility import xl_rowcol_to_cell

from sportsrisk.errors import InputError
from sportsrisk.tables.cells import Cells, cell_text
from sportsrisk.tables.layout import HEAD_ROWS
from sportsrisk.tables.limits import MOST_COLUMNS, MOST_ROWS
from sportsrisk.tables.numbers import as_mask
from sportsrisk.tables.workbooks.allowance import REMEDY, Allowance
from sportsrisk.tables.workbooks.refusals import refusing_damage
from sportsrisk.tables.workbooks.shown import as_shown
from sportsrisk.tables.workbooks.stored import Stored

_LONGEST_TEXT = 32_767  # As in Excel.


class Grid:
    """`index[column, row]` is a cell's place in `numbers` and `words`, whose last entries are an empty cell."""

    def __init__(self, title: str, stored: Stored, allowance: Allowance) -> None:
        place = f'{allowance.name}, sheet "{title}"'
        self.index = np.full(_checked_shape(place, stored, allowance), -1, np.int32)
        with refusing_damage(allowance.name):
            stored = as_shown(stored, allowance)
        self.allowance, self.merged, self.texts = allowance, stored.merged, stored.texts
        self.numbers, self.words = np.append(stored.numbers, np.nan), np.append(stored.words, -1)
        self.index[stored.columns, stored.rows] = np.arange(len(stored.rows))
        for first, last in stored.repeated:
            self.index[:, first:last] = self.index[:, [last]]
        self.lengths = np.append(pc.utf8_length(self.texts).fill_null(0), 0)[self.words]
        if (longest := self.lengths.argmax()) < len(stored.rows) and self.lengths[longest] > _LONGEST_TEXT:
            cell = xl_rowcol_to_cell(stored.rows[longest], stored.columns[longest])
            raise InputError(
                f"{place}: cell {cell} is over the limit of {_LONGEST_TEXT:,} characters. Shorten it."
            )

    def head(self) -> list[list[str]]:
        """The first rows as text, from any empty ones above the table."""
        top = int((self.index >= 0).any(axis=0).argmax()) if self.index.size else 0
        cells = self.index[:, top : top + HEAD_ROWS].T
        self.allowance.steps.spend(top + cells.size + 5 * int((cells >= 0).sum()))
        self.allowance.text.spend(4 * int(self.lengths[cells].sum()))
        texts = zip(self.numbers[cells].ravel().tolist(), self._texts(cells.ravel()).to_pylist(), strict=True)
        shown = [cell_text(text if math.isnan(number) else number) for number, text in texts]
        width = len(self.index)
        return [[""] * width] * top + [shown[at : at + width] for at in range(0, len(shown), width or 1)]

    def fill_merged(self, first_row: int) -> str | None:
        """Give each record the value that is merged down over it, and return the first such cell's address.

        Headers and titles are above `first_row`. A row that holds nothing else is no record.
        """
        width, height = self.index.shape
        blocks = [
            b for b in self.merged if first_row <= b.top < min(b.bottom, height) and 0 <= b.left < width
        ]
        if not blocks:
            return None
        self.allowance.steps.spend(
            sum(self.index[b.left : b.right + 1, b.top : b.bottom + 1].size for b in blocks) // 16
        )
        values = [self.index[block.left, block.top] for block in blocks]
        for block, value in zip(blocks, values, strict=True):  # A merge hides what its other cells held.
            self.index[block.left : block.right + 1, block.top : block.bottom + 1] = -1
            self.index[block.left, block.top] = value
        has_text = np.append(as_mask(pc.not_equal(pc.utf8_trim_whitespace(self.texts), "")), False)
        is_record = (has_text[self.words] | ~np.isnan(self.numbers))[self.index].any(axis=0)
        filled = []
        for block, value in zip(blocks, values, strict=True):
            below = slice(block.top + 1, block.bottom + 1)
            if value >= 0 and is_record[below].any():
                self.index[block.left, below][is_record[below]] = value
                filled.append(block)
        return xl_rowcol_to_cell(*min(filled)[:2]) if filled else None

    def columns(self, first_row: int) -> list[Cells]:
        return [self._column(cells) for cells in self.index[:, first_row:]]

    def _column(self, cells: np.ndarray) -> Cells:
        numbers, length = self.numbers[cells], int(self.lengths[cells].sum())
        if not length:
            return Cells(stored=numbers)
        self.allowance.text.spend(length)  # The file holds a text once, however many cells show it.
        return Cells(self._texts(cells), None if np.isnan(numbers).all() else numbers)

    def _texts(self, cells: np.ndarray) -> pa.Array:
        words = self.words[cells]
        return self.texts.take(pa.array(words, mask=words < 0))


def _checked_shape(place: str, stored: Stored, allowance: Allowance) -> tuple[int, int]:
    """The columns and rows up to the farthest cell, which is named if they are too many."""
    rows, columns = stored.rows, stored.columns
    if not len(rows):
        return 0, 0
    width, height = int(columns.max()) + 1, int(rows.max()) + 1
    if width > MOST_COLUMNS:
        limit, is_wide = f"{MOST_COLUMNS:,} columns", True
    elif height > MOST_ROWS:
        limit, is_wide = f"{MOST_ROWS:,} rows", False
    elif width * height > allowance.cells.left:
        limit = f"{allowance.cells.left:,} cells for a file of its size"
        is_wide = width / (np.median(columns) + 1) > height / (np.median(rows) + 1)
    else:
        allowance.cells.spend(width * height)
        return width, height
    farthest = (columns if is_wide else rows).argmax()
    cell = xl_rowcol_to_cell(int(rows[farthest]), int(columns[farthest]))
    raise InputError(f"{place} reaches cell {cell}, which is over the limit of {limit}. {REMEDY}")
