"""A sheet's numbers as their formats show them, worked out once for each distinct value."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from sportsrisk.tables.workbooks.allowance import Allowance
from sportsrisk.tables.workbooks.formats import PLAIN, Plain, Time, sections
from sportsrisk.tables.workbooks.stored import Stored


def as_shown(stored: Stored, allowance: Allowance) -> Stored:
    """With text such as `18%`, `007` or `1:30` in place of each number that its format gives a meaning."""
    numbers, words, texts = stored.numbers.copy(), stored.words.copy(), [stored.texts]
    count = len(stored.texts)
    for code, cells in _by_format(stored, allowance):
        for meaning, chosen in _by_meaning(stored, code, cells):
            values, inverse = np.unique(stored.numbers[chosen], return_inverse=True)
            allowance.steps.spend(len(values) * (1 + len(code) // 16))
            shown = [meaning.show(value, stored.epoch) for value in values.tolist()]
            changed = np.array([text is not None for text in shown], bool)[inverse]
            numbers[chosen[changed]], words[chosen[changed]] = np.nan, count + inverse[changed]
            texts.append(pa.array(shown, pa.string()))
            count += len(shown)
    return replace(stored, numbers=numbers, words=words, texts=pa.concat_arrays(texts))


def _by_format(stored: Stored, allowance: Allowance) -> Iterator[tuple[str, np.ndarray]]:
    """Each format that changes a meaning, and the numbers that have it."""
    cells = np.flatnonzero(
        np.isfinite(stored.numbers) & (stored.styles >= 0) & (stored.styles < len(stored.formats))
    )
    styles = stored.styles[cells]
    codes: dict[str, int] = {}
    group_of = np.full(len(stored.formats), -1)
    for style in np.flatnonzero(np.bincount(styles)).tolist():
        code = stored.formats[style]
        if code not in codes:
            allowance.steps.spend(200 + 2 * len(code))
            codes[code] = len(codes)
        if sections(code):
            group_of[style] = codes[code]
    groups = group_of[styles]
    cells, groups = cells[groups >= 0], groups[groups >= 0]
    parts = np.split(cells[np.argsort(groups, kind="stable")], np.cumsum(np.bincount(groups)))
    return ((code, part) for code, part in zip(codes, parts, strict=False) if len(part))


def _by_meaning(stored: Stored, code: str, cells: np.ndarray) -> Iterator[tuple[Plain, np.ndarray]]:
    for section in sections(code):
        passes = section.test(stored.numbers[cells], section.limit)
        meaning, chosen, cells = section.meaning, cells[passes], cells[~passes]
        if isinstance(meaning, Time) and not meaning.seconds:
            # Seconds that h:mm only rounds away are kept, and then their whole column is written alike.
            columns = stored.columns[chosen]
            has_seconds = np.round(stored.numbers[chosen] % 1 * 86_400) % 60 != 0
            finer = np.isin(columns, columns[has_seconds])
            yield replace(meaning, seconds=True), chosen[finer]
            chosen = chosen[~finer]
        if meaning != PLAIN:
            yield meaning, chosen
