"""Data frames as sheets. A frame that came from a file remembers its cells, where they are unchanged.

A float cannot say that it was typed as `95 µkat/L`, nor a NaN that it was `24,5oo`. Without the cells, the first
would be judged in U/L and the second as not measured, and either could give Raise.
"""

import re
from dataclasses import replace
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sportsrisk.errors import InputError
from sportsrisk.tables.parse.cells import Cells, Conventions, cell_text
from sportsrisk.tables.parse.numbers import as_mask
from sportsrisk.tables.parse.words import tidy
from sportsrisk.tables.sheet import Heading, Sheet, unique_headers, with_conventions

_ATTRIBUTE = "sportsrisk.source"
_NAME = "the table"


class _Source(str):
    """A file's name that carries its sheet. As text in `attrs`, it does not trouble Parquet or Arrow."""

    sheet: Sheet

    def __deepcopy__(self, memo: object) -> Self:
        return self  # pandas copies `attrs` at every step.


def remembering(sheet: Sheet) -> pd.DataFrame:
    """The sheet's typed values, in a frame that `from_frame` can trace back to it."""
    frame, source = sheet.frame.copy(deep=False), _Source(sheet.name)
    source.sheet = sheet
    frame.attrs[_ATTRIBUTE] = source
    return frame


def from_frame(frame: pd.DataFrame) -> Sheet:
    """The sheet of a frame's columns, whatever their types. The index is not part of it."""
    if not len(frame.columns):
        raise InputError("no_columns", "The table has no columns.")
    headings = [
        Heading(tidy(text), position, text, order=_order(dtype))
        for position, (text, dtype) in enumerate(zip(map(_header, frame.columns), frame.dtypes, strict=True))
    ]
    columns = with_conventions([_cells(series) for _, series in frame.items()], Conventions())
    headers = unique_headers(headings, columns)
    sheet = Sheet(
        _NAME,
        dict(zip(headers, columns, strict=True)),
        dict(zip(headers, headings, strict=True)),
        np.arange(1, len(frame) + 1),
        in_file=False,
    )
    source = frame.attrs.get(_ATTRIBUTE)
    if isinstance(source, _Source) and len(frame):
        return _restored(sheet, frame.index, source.sheet)
    return sheet


def with_named_index(frame: pd.DataFrame) -> Sheet:
    """Return a frame's sheet with the index's named levels in front. They often give the athlete and the date."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    sheet = from_frame(frame.reset_index(named) if named else frame)
    return replace(sheet, from_index=tuple(sheet.headers[: len(named)]))


def _cells(series: pd.Series) -> Cells:
    """One column of a frame."""
    if isinstance(series.dtype, pd.StringDtype):
        text = pa.chunked_array(pa.array(series.array, pa.large_string())).combine_chunks().cast(pa.string())
        return Cells(pc.if_else(pc.equal(text, ""), None, text))
    if series.dtype == np.float32:  # By way of text, or 72.3 would become 72.30000305.
        series = series.astype(str).astype(float)
    if series.dtype.kind in "fiu":
        stored = series.to_numpy(float, na_value=np.nan)
        if series.dtype.kind == "f" or not (np.abs(stored) >= 2**53).any():
            return Cells(stored=stored)
    if series.dtype == object:  # Not by distinct values, since 1 and True would count as one.
        return Cells.of(series.to_numpy(object, na_value=None).tolist())
    codes, distinct = series.factorize()
    return replace(Cells.of([*distinct, None]).take(codes % (len(distinct) + 1)), whole=None)


def _order(dtype: object) -> tuple[str, ...]:
    if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered:
        return tuple(tidy(cell_text(level)) for level in dtype.categories)
    return ()


def _header(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return " ".join(str(part) for part in parts if not re.fullmatch(r"Unnamed: \d+_level_\d+", str(part)))


def _restored(sheet: Sheet, index: pd.Index, source: Sheet) -> Sheet:
    """Put back each cell as it was typed, wherever the frame still holds the value that was read from it."""
    now = {header: _comparable(cells) for header, cells in sheet.columns.items()}
    then = {str(header): _comparable(_cells(series)) for header, series in source.frame.items()}
    rows = _source_rows(now, then, index, source)
    columns, headings, is_traced = dict(sheet.columns), dict(sheet.headings), bool((rows >= 0).all())
    for header, origin in _source_columns(now, then, rows).items():
        unchanged = _agree(now[header], then[origin], rows)
        columns[header] = _blend(source.columns[origin].take(np.maximum(rows, 0)), columns[header], unchanged)
        heading = source.headings[origin]
        headings[header] = (
            heading if header == origin else replace(headings[header], position=heading.position)
        )
    if not is_traced:
        return replace(sheet, columns=columns, headings=headings, footnotes=source.footnotes)
    in_file = all(columns[header] is not sheet.columns[header] for header in columns)
    return replace(source, columns=columns, headings=headings, lines=source.lines[rows], in_file=in_file)


def _comparable(cells: Cells) -> np.ndarray:
    """One integer a cell, equal where the values are."""
    numbers = np.full(len(cells), np.nan) if cells.stored is None else cells.stored
    bits = np.where(np.isnan(numbers), np.nan, numbers + 0.0).view(np.uint64)
    if cells.typed is None:
        return bits
    texts, codes = Cells(cells.typed).distinct
    return np.where(as_mask(cells.typed.is_valid()), pd.util.hash_array(np.array(texts, object))[codes], bits)


def _agree(now: np.ndarray, then: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return (rows >= 0) & (now == then[rows])


def _source_rows(
    now: dict[str, np.ndarray], then: dict[str, np.ndarray], index: pd.Index, source: Sheet
) -> np.ndarray:
    """The row of the source that each row came from, or -1.

    The index says so until it is reset, so rows are also looked up by their ids and by their untouched
    columns. Each takes the candidate that agrees with it in the most columns.
    """
    labels = index.to_numpy() if index.dtype.kind == "i" else np.full(len(index), -1)
    labels = np.where((labels >= 0) & (labels < len(source)), labels, -1)
    shared = [header for header in now if header in then]

    def agreement(rows: np.ndarray) -> np.ndarray:
        return sum((_agree(now[h], then[h], rows) for h in shared), np.zeros(len(rows), int))

    if (agreement(labels) == len(shared)).all():
        return labels
    untouched = [header for header in shared if pd.Index(now[header]).isin(then[header]).all()]
    keys = [untouched, *([header] for header in shared if source.inferred[header].kind == "id")]
    candidates = np.array([labels, *(_look_up(now, then, key) for key in keys if key)])
    scores = np.array([agreement(rows) for rows in candidates])
    best = candidates[scores.argmax(axis=0), np.arange(len(labels))]
    return np.where(scores.max(axis=0) > 0, best, -1)


def _look_up(now: dict[str, np.ndarray], then: dict[str, np.ndarray], key: list[str]) -> np.ndarray:
    def hashes(columns: dict[str, np.ndarray]) -> pd.Series:
        return pd.util.hash_pandas_object(pd.DataFrame({h: columns[h] for h in key}), index=False)

    known = hashes(then).drop_duplicates()
    found = pd.Index(known).get_indexer(pd.Index(hashes(now)))
    return np.where(found >= 0, known.index.to_numpy()[found], -1)


def _source_columns(
    now: dict[str, np.ndarray], then: dict[str, np.ndarray], rows: np.ndarray
) -> dict[str, str]:
    """Each column's header in the source. A renamed or copied column is known by its values."""
    origins = {header: header for header in now if header in then}
    for header in now.keys() - origins.keys():
        shares = {origin: _agree(now[header], values, rows).mean() for origin, values in then.items()}
        best = max(shares, key=lambda origin: (shares[origin], origin not in now))
        if shares[best] == 1 or (shares[best] > 0.5 and best not in now):
            origins[header] = best
    return origins


def _blend(remembered: Cells, current: Cells, unchanged: np.ndarray) -> Cells:
    if unchanged.all():
        return remembered
    nothing = pa.nulls(len(unchanged), pa.string())
    typed = pc.if_else(unchanged, *(nothing if c.typed is None else c.typed for c in (remembered, current)))
    before, after = (np.nan if cells.stored is None else cells.stored for cells in (remembered, current))
    return replace(remembered, typed=typed, stored=np.where(unchanged, before, after))
