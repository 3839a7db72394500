"""Rows of an xlsx sheet in the plain form that spreadsheets write, read many at a time.

This is only the quick way: a parser calls Python for every tag, and takes five times as long.
Whatever is spelled otherwise is left to the parser.
"""

import html
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sportsrisk.tables.numbers import as_mask

NUMBER, SHARED, TEXT, BOOLEAN, DATE = range(5)
KINDS = {"n": NUMBER, "s": SHARED, "str": TEXT, "inlineStr": TEXT, "e": TEXT, "b": BOOLEAN, "d": DATE}

_TEXT = r"(?:[^<&\r]|&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9A-Fa-f]{1,6});)*"
_FORMULA = r"<f(?: [^<>]*)?/>|<f(?: [^<>]*)?>[^<]*</f>"
_VALUE = rf'<v ?/>|<v>{_TEXT}</v>|<is><t(?: xml:space="preserve")?>{_TEXT}</t></is>'
_CELL = (
    rf'<c r="[A-Z]{{1,3}}[1-9]\d{{0,6}}"(?: s="\d{{1,6}}")?(?: t="(?:{"|".join(KINDS)})")?(?: [cv]m="\d+")* ?'
    rf"(?:/>|>(?:{_FORMULA})?(?:{_VALUE})?</c>)"
)
_ROWS = rf'^(?:\s*<row r="\d+"(?: [\w:]+="[^"<>]*")* ?(?:/>|>(?:{_CELL})*</row>))+$'


class Batch(NamedTuple):
    """Cells that hold something. A style is -1 where none is given; `kinds` say what the `values` are."""

    rows: np.ndarray
    columns: np.ndarray
    styles: np.ndarray
    kinds: np.ndarray
    values: pa.Array


def plain_rows(xml: bytes) -> Batch | None:
    """The cells of these whole rows, or None if anything about them is unusual."""
    try:
        if not pc.match_substring_regex(pa.scalar(xml).cast(pa.string()), _ROWS).as_py():
            return None
    except pa.ArrowInvalid:  # Not UTF-8.
        return None
    data = np.frombuffer(xml, np.uint8)
    tags = np.flatnonzero(data == ord("<"))
    first, second = data[tags + 1], data[tags + 2]
    closing = np.flatnonzero((first == ord("/")) & ((second == ord("v")) | (second == ord("t"))))
    opening = tags[closing - 1]
    starts = opening + np.where(data[opening + 2] == ord(">"), len("<v>"), len('<t xml:space="preserve">'))
    cells = np.maximum.accumulate(np.where(first == ord("c"), tags, 0))[closing]

    columns, at = _integers(data, cells + len('<c r="'), "A", 26, least=1)
    rows, at = _integers(data, at, "0", 10)
    has_style = _follows(data, at, b'" s')
    styles, after = _integers(data, at + len('" s="'), "0", 10)
    at = np.where(has_style, after, at)
    kinds = np.full(len(cells), NUMBER, np.int8)
    typed = np.flatnonzero(_follows(data, at, b'" t'))
    for name, kind in KINDS.items():
        kinds[typed[_follows(data, at[typed] + len('" t="'), f'{name}"'.encode()[:2])]] = kind
    values = _slices(xml, starts, tags[closing])
    return Batch(rows - 1, columns - 1, np.where(has_style, styles, -1), kinds, values)


def _follows(data: np.ndarray, at: np.ndarray, text: bytes) -> np.ndarray:
    return np.logical_and.reduce([data[at + offset] == byte for offset, byte in enumerate(text)])


def _integers(
    data: np.ndarray, at: np.ndarray, lowest: str, base: int, least: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """The number that starts at each position, and where it ends. The digit `lowest` is worth `least`."""
    values = np.zeros(len(at), np.int32)
    while (is_digit := (digits := data[at] - np.uint8(ord(lowest))) < base).any():
        values = np.where(is_digit, values * base + digits + least, values)
        at = at + is_digit
    return values, at


def _slices(xml: bytes, starts: np.ndarray, ends: np.ndarray) -> pa.Array:
    offsets = np.append(np.column_stack([starts, ends]), len(xml)).astype(np.int32)
    with_gaps = pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(xml))
    texts = with_gaps.take(np.arange(0, len(with_gaps), 2))
    if b"&" not in xml:
        return texts
    escaped = as_mask(pc.match_substring(texts, "&"))
    plain = [html.unescape(text) for text in texts.filter(escaped).to_pylist()]
    return pc.replace_with_mask(texts, escaped, pa.array(plain, pa.string()))
