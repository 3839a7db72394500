"""A sheet's cells in rows and columns, as they are shown."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from xlsxwriter.utility import xl_rowcol_to_cell

from sportsrisk.tables.parse.cells import Cells, cell_text
from sportsrisk.tables.parse.numbers import as_mask
from sportsrisk.tables.read.layout import HEAD_ROWS
from sportsrisk.tables.read.workbooks.formats import Meaning, clock, hours_and_minutes, sections


class Grid:
    """A cell is an entry of `numbers`, or through `words` one of `texts`. The other is NaN or -1."""

    def __init__(self, cells: tuple, formats: dict, merged: Sequence, from_1904: bool = False) -> None:
        shape, numbers, places, self.texts = cells
        self.numbers, self.words = np.asarray(numbers).reshape(shape), np.full(shape, -1, np.int32)
        self.words.flat[np.asarray(places)] = np.arange(len(places))
        self.merged, self.epoch = merged, MAC_EPOCH if from_1904 else WINDOWS_EPOCH
        filled = ~np.isnan(self.numbers) | (self.words >= 0)
        rows, columns = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
        self.height, self.width = (int(np.ptp(each)) + 1 if len(each) else 0 for each in (rows, columns))
        self.top = rows[0] if len(rows) else 0
        self.number_formats: dict[str, tuple[float, str | int]] = {}
        for code, pairs in formats.items():
            self._format(code, np.asarray(pairs).reshape(-1, 2))
        self.texts = pa.array(self.texts, pa.string())

    def _format(self, code: str | int, pairs: np.ndarray) -> None:
        """Put text such as `18%`, `007` or `1:30` in place of each number that its format gives a meaning."""
        height, width = self.numbers.shape
        cells = pairs[(pairs >= 0).all(axis=1) & (pairs < (height, width)).all(axis=1)] @ (width, 1)
        cells = cells[np.isfinite(self.numbers.flat[cells])]
        for meaning, test, limit in sections(code):
            passes = test(self.numbers.flat[cells], limit)
            chosen, cells = cells[passes], cells[~passes]
            if meaning is hours_and_minutes:
                # Seconds that h:mm only rounds away are kept, and then their whole column is written alike.
                has_seconds = np.round(self.numbers.flat[chosen] % 1 * 86_400) % 60 != 0
                finer = np.isin(chosen % width, chosen[has_seconds] % width)
                self._show(code, clock, chosen[finer])
                chosen = chosen[~finer]
            self._show(code, meaning, chosen)

    def _show(self, code: str | int, meaning: Meaning, cells: np.ndarray) -> None:
        values, inverse = np.unique(self.numbers.flat[cells], return_inverse=True)
        shown = [meaning(value, self.epoch) for value in values.tolist()]
        changed = np.array([text is not None for text in shown], bool)[inverse]
        self.numbers.flat[cells[changed]] = np.nan
        self.words.flat[cells[changed]] = len(self.texts) + inverse[changed]
        self.texts += shown
        self.number_formats |= {
            text: (value, code) for text, value in zip(shown, values.tolist(), strict=True) if text
        }

    def head(self) -> list[list[str]]:
        """The first rows as text, from any empty ones above the table."""
        rows = slice(self.top + HEAD_ROWS)
        return [
            [
                self.texts[word].as_py() if word >= 0 else "" if number != number else cell_text(number)
                for number, word in zip(numbers, words, strict=True)
            ]
            for numbers, words in zip(self.numbers[rows].tolist(), self.words[rows].tolist(), strict=True)
        ]

    def fill_merged(self, first_row: int) -> str | None:
        """Give each record the value that is merged down over it, and return the first such cell's address.

        Headers and titles are above `first_row`. A row that holds nothing else is no record.
        """
        height, width = self.words.shape
        blocks = []
        for (top, left), (bottom, right) in sorted(self.merged):
            if first_row <= top < min(bottom, height) and left < width:
                blocks.append((top, left, bottom))
                for cells, empty in ((self.numbers, np.nan), (self.words, -1)):
                    cells[top : bottom + 1, left : right + 1].flat[1:] = empty  # A merge hides these.
        if not blocks:
            return None
        has_text = np.append(as_mask(pc.not_equal(pc.utf8_trim_whitespace(self.texts), "")), False)
        filled = has_text[self.words] | ~np.isnan(self.numbers)
        is_record, first = filled.any(axis=1), None
        for top, left, bottom in blocks:
            below = top + 1 + np.flatnonzero(is_record[top + 1 : bottom + 1])
            if len(below) and filled[top, left]:
                for cells in (self.numbers, self.words):
                    cells[below, left] = cells[top, left]
                first = first or xl_rowcol_to_cell(top, left)
        return first

    def text_length(self) -> int:
        return pc.sum(pc.binary_length(self.texts).take(self.words[self.words >= 0])).as_py() or 0

    def columns(self, first_row: int) -> list[Cells]:
        return list(map(self._column, self.numbers[first_row:].T.copy(), self.words[first_row:].T.copy()))

    def _column(self, numbers: np.ndarray, words: np.ndarray) -> Cells:
        if (words < 0).all():
            return Cells(stored=numbers)
        texts = self.texts.take(pa.array(words, mask=words < 0))
        return Cells(texts, None if np.isnan(numbers).all() else numbers)
