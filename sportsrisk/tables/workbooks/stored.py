"""A sheet as its file stores it, whatever the file's type: only the filled cells, so distance costs nothing."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import WINDOWS_EPOCH

# Excel's own number formats go by number alone. Those that depend on the language are East Asian dates.
NUMBERED_FORMATS = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd") | BUILTIN_FORMATS
NUMBERED_FORMATS |= {32: "h:mm", 33: "h:mm:ss"}


class Block(NamedTuple):
    """A range of cells, counted from 0, with its last row and column."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True)
class Stored:
    """Each cell has a row, a column, and either a number or an index into `texts`; the other is NaN or -1.

    `styles` index `formats`, which are Excel's format codes. Times are in days from `epoch`.
    `repeated` gives the first and last of each run of equal rows, of which only those two are listed.
    """

    rows: np.ndarray
    columns: np.ndarray
    numbers: np.ndarray
    words: np.ndarray
    styles: np.ndarray
    texts: pa.Array
    formats: Sequence[str]
    merged: Sequence[Block] = ()
    repeated: Sequence[tuple[int, int]] = ()
    epoch: datetime = WINDOWS_EPOCH

    def __post_init__(self) -> None:
        if len(self.rows) and min(self.rows.min(), self.columns.min()) < 0:
            raise ValueError("a cell above or before A1")

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns from the first filled cell to the last."""
        return (int(np.ptp(self.rows)) + 1, int(np.ptp(self.columns)) + 1) if len(self.rows) else (0, 0)


class Tab(NamedTuple):
    """A sheet that is read only if it is needed."""

    title: str
    visible: bool
    load: Callable[[], Stored]


class Collector:
    """Gathers cells one at a time, in arrays, which take a fifth of the memory of lists."""

    def __init__(self) -> None:
        self.places, self.numbers = array("q"), array("d")
        self.texts: dict[str, int] = {}
        self.formats: dict[str, int] = {}

    def add(self, row: int, column: int, value: float | str, code: str) -> None:
        if isinstance(value, str):
            self.places.extend((row, column, self.texts.setdefault(value, len(self.texts)), 0))
            self.numbers.append(np.nan)
        else:
            self.places.extend((row, column, -1, self.formats.setdefault(code, len(self.formats))))
            self.numbers.append(value)

    def stored(self) -> Stored:
        rows, columns, words, styles = np.asarray(self.places).reshape(-1, 4).T
        texts = pa.array(list(self.texts), pa.string())
        return Stored(rows, columns, np.asarray(self.numbers), words, styles, texts, list(self.formats))
