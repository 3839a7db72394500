"""The cells of one xlsx sheet."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import from_ISO8601
from openpyxl.utils.escape import unescape

from sportsrisk.tables.cells import cell_text
from sportsrisk.tables.numbers import as_mask, machine_numbers, matching
from sportsrisk.tables.workbooks.allowance import Allowance
from sportsrisk.tables.workbooks.markup import Attributes, Walker
from sportsrisk.tables.workbooks.stored import Block, Stored
from sportsrisk.tables.workbooks.xlsx_rows import (
    BOOLEAN,
    DATE,
    KINDS,
    NUMBER,
    SHARED,
    TEXT,
    Batch,
    plain_rows,
)

TRUE = ("1", "true")
_LAST_COLUMN = 18_278  # ZZZ
_FLOAT = r"^-?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"
_STYLED_ROW = re.compile(rb'customFormat="[1t]')
_ROW_NUMBER = re.compile(rb'<row r="(\d+)')


class SheetReader(Walker):
    """Hands plain rows to `plain_rows`, and reads the rest of the sheet tag by tag."""

    def __init__(self, allowance: Allowance, inherits: bool) -> None:
        super().__init__(allowance)
        self.inherits = inherits
        self.batches: list[Batch] = []
        self.merged: list[Block] = []
        self.column_styles = np.zeros(_LAST_COLUMN + 1, np.int32)
        self.row = self.column = self.row_style = self.style = -1
        self.kind = NUMBER
        self.pieces: list[str] = []
        self.places: list[tuple[int, int, int, int]] = []
        self.values: list[str] = []

    def stored(
        self, chunks: Iterable[bytes], strings: pa.Array, formats: list[str], epoch: datetime
    ) -> Stored:
        self.read(_at_row_ends(chunks))
        self._flush()
        rows, columns, styles, kinds = (
            np.concatenate([b[field] for b in self.batches]) for field in range(4)
        )
        values = pa.chunked_array([batch.values for batch in self.batches])
        self.batches = []
        numbers, words, texts = _decoded(kinds, values, strings)
        styles = np.where(styles < 0, self.column_styles.take(columns, mode="clip"), styles)
        # A formula that gives "" shows nothing, however far down it was copied.
        has_text = np.append(as_mask(pc.not_equal(texts, "")), False)
        filled = has_text[words] | ~np.isnan(numbers)
        rows, columns, numbers, words, styles = (f[filled] for f in (rows, columns, numbers, words, styles))
        return Stored(rows, columns, numbers, words, styles, texts, formats, self.merged, epoch=epoch)

    def feed(self, chunk: bytes) -> None:
        may_be_plain = self.path[-1] == "sheetData" and not (self.inherits and _STYLED_ROW.search(chunk))
        if may_be_plain and (batch := plain_rows(chunk)):
            self.batches.append(batch)
            self.row = int(_ROW_NUMBER.findall(chunk, chunk.rindex(b"<row"))[0]) - 1
        else:
            super().feed(chunk)
            self._flush()

    def open(self, name: str, attributes: Attributes) -> None:
        if name == "c":
            address = attributes.get("r")
            if address:
                letters = address.rstrip("0123456789")
                self.row, self.column = (
                    int(address[len(letters) :]) - 1,
                    column_index_from_string(letters) - 1,
                )
            else:
                self.column += 1
            self.style = int(attributes.get("s") or self.row_style)
            self.kind, self.pieces = KINDS[attributes.get("t") or "n"], []
        elif name == "row" and self.path[-1] == "sheetData":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            is_styled = self.inherits and attributes.get("customFormat") in TRUE
            self.row_style = int(attributes.get("s", 0)) if is_styled else -1
        elif name == "col" and self.inherits and "style" in attributes:
            self.allowance.steps.spend(2)
            self.column_styles[int(attributes["min"]) - 1 : int(attributes["max"])] = int(attributes["style"])
        elif name == "mergeCell":
            self.allowance.steps.spend(4)
            left, top, right, bottom = range_boundaries(attributes["ref"])
            if top and left:  # Whole rows or columns start in the header, or span no record.
                self.merged.append(Block(top - 1, left - 1, bottom - 1, right - 1))

    def text(self, text: str) -> None:
        # rPh is a guide to pronunciation.
        if self.path[-1] == "v" or (self.path[-1] == "t" and self.path[-2] != "rPh"):
            self.pieces.append(text)

    def close(self, name: str) -> None:
        if name == "c" and self.pieces:
            self.places.append((self.row, self.column, self.style, self.kind))
            self.values.append("".join(self.pieces))
            self.pieces = []

    def _flush(self) -> None:
        rows, columns, styles, kinds = np.array(self.places, np.int32).reshape(-1, 4).T
        self.batches.append(Batch(rows, columns, styles, kinds, pa.array(self.values, pa.string())))
        self.places, self.values = [], []


def unescaped(texts: pa.Array) -> pa.Array:
    """Excel writes a line end as `_x000D_`, and some programs write an emoji as two such halves."""
    # A longer text fits in no cell, and is refused if one shows it.
    escaped = as_mask(pc.match_substring(texts, "_x")) & as_mask(pc.less(pc.binary_length(texts), 300_000))
    halves = (unescape(text).encode("utf-16", "surrogatepass") for text in texts.filter(escaped).to_pylist())
    plain = [text.decode("utf-16", "replace") for text in halves]
    return pc.replace_with_mask(texts, escaped, pa.array(plain, pa.string())) if plain else texts


def _at_row_ends(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut where the rows begin and after a row's end, wherever there is one."""
    rest = b""
    for chunk in chunks:
        head, start, body = (rest + chunk).rpartition(b"<sheetData>")
        rows, end, rest = body.rpartition(b"</row>")
        yield from filter(None, (head + start, rows + end))
        if not end:
            yield rest
            rest = b""
    yield rest


def _decoded(
    kinds: np.ndarray, values: pa.ChunkedArray, strings: pa.Array
) -> tuple[np.ndarray, np.ndarray, pa.Array]:
    """Each cell's number, or its index into the texts that are returned with them."""
    numbers, words = np.full(len(kinds), np.nan), np.full(len(kinds), -1, np.int32)
    given = as_mask(pc.not_equal(values, ""))
    is_number = given & (kinds == NUMBER)
    floats = machine_numbers(values.filter(is_number).combine_chunks())
    if floats is None:  # Some programs call any cell a number.
        trimmed = pc.utf8_trim_whitespace(values)
        is_number &= matching(trimmed, _FLOAT)
        floats = machine_numbers(trimmed.filter(is_number).combine_chunks())
    numbers[is_number] = floats

    is_shared = given & (kinds == SHARED)
    words[is_shared] = indices = (
        pc.utf8_trim_whitespace(values.filter(is_shared)).cast(pa.uint32()).to_numpy()
    )
    if len(indices) and indices.max() >= len(strings):
        raise ValueError("a shared string is missing")

    texts = [strings]
    for kind in (NUMBER, TEXT, BOOLEAN, DATE):
        chosen = given & (kinds == kind) & ~is_number
        coded = values.filter(chosen).combine_chunks().dictionary_encode()
        words[chosen] = coded.indices.to_numpy() + sum(map(len, texts))
        texts.append(_spelled(kind, coded.dictionary))
    return numbers, words, pa.concat_arrays(texts)


def _spelled(kind: int, values: pa.Array) -> pa.Array:
    if kind == BOOLEAN:
        return pa.array([cell_text(value.strip() in TRUE) for value in values.to_pylist()], pa.string())
    if kind == DATE:
        return pa.array([cell_text(from_ISO8601(value)) for value in values.to_pylist()], pa.string())
    return unescaped(values)
