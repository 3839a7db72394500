"""What the rules say about a row, and how grave it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pandas as pd


class Level(IntEnum):
    """The rows of the rules table. The lowest that applies wins."""

    REFER_TODAY = 0
    REFER = 1
    REDUCE_AND_TELL = 2
    REDUCE = 3
    NO_STATUS = 4
    HOLD = 5
    RAISE = 6


STATUSES = np.array(["refer", "refer", "reduce", "reduce", "", "hold", "raise"], dtype=object)


@dataclass(frozen=True)
class Finding:
    """A sentence that is true of some rows, and the best level that those rows can still get.

    A `private` one rests on earlier results, which only the doctor may know about.
    """

    level: Level
    rows: np.ndarray
    text: str
    private: bool = False


def gravest(findings: Sequence[Finding], rows: int) -> np.ndarray:
    """Each row's level."""
    levels = np.full(rows, Level.RAISE, dtype=np.int8)
    for finding in findings:
        np.minimum(levels, np.int8(finding.level), out=levels, where=finding.rows)
    return levels


def sentences(findings: Sequence[Finding], rows: int) -> np.ndarray:
    """Each row's findings as one text, gravest first. Rows that share their findings share the work."""
    kinds, texts = np.zeros(rows, dtype=np.intp), [""]
    for finding in sorted(findings, key=lambda finding: finding.level):
        extended, earlier = pd.factorize(kinds[finding.rows])
        kinds[finding.rows] = len(texts) + extended
        texts += [f"{texts[kind]} {finding.text}".strip() for kind in earlier]
    return np.array(texts, dtype=object)[kinds]
