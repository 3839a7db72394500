"""What the rules say about a row, how grave it is, and how soon the doctor has to know."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pandas as pd

from sportsrisk.tasks.blood.statuses import HOLD, RAISE, REDUCE, REFER


class Severity(IntEnum):
    """The rows of the rules table. The lowest that applies wins. `WITHHELD` is a hold for what was not understood."""

    EMERGENCY = 0
    REFER_TODAY = 1
    REFER = 2
    REDUCE = 3
    NO_STATUS = 4
    WITHHELD = 5
    HOLD = 6
    RAISE = 7


STATUSES = np.array([REFER, REFER, REFER, REDUCE, "", HOLD, HOLD, RAISE], dtype=object)


@dataclass(frozen=True)
class Finding:
    """A sentence that is true of some rows, and the best level that those rows can still get.

    `text` may be an array, with a sentence for every row of the table. The doctor hears of every referral,
    and of a milder finding that says to `tell`. A `private` one rests on earlier results, which only the
    doctor may know about. One that `needs_sex` used the more cautious limit, as the sex is not known.
    """

    level: Severity
    rows: np.ndarray
    text: str | np.ndarray
    tell: bool = False
    private: bool = False
    needs_sex: bool = False

    @property
    def reaches_the_doctor(self) -> bool:
        return self.tell or self.level <= Severity.REFER


def gravest(findings: Sequence[Finding], rows: int) -> np.ndarray:
    """Each row's level."""
    levels = np.full(rows, Severity.RAISE, dtype=np.int8)
    for finding in findings:
        np.minimum(levels, np.int8(finding.level), out=levels, where=finding.rows)
    return levels


def told(findings: Sequence[Finding], rows: int) -> np.ndarray:
    """The rows of which the doctor has to hear."""
    tell = np.zeros(rows, dtype=bool)
    for finding in findings:
        if finding.reaches_the_doctor:
            tell |= finding.rows
    return tell


def sentences(findings: Sequence[Finding], rows: int) -> np.ndarray:
    """Each row's findings as one text, gravest first and the doctor's before doubts.

    Rows that share their findings share the work.
    """
    kinds, texts = np.zeros(rows, dtype=np.intp), [""]
    for finding in sorted(
        findings, key=lambda one: min(one.level, Severity.REDUCE) if one.tell else one.level
    ):
        if not finding.rows.any():
            continue
        which, said = (
            (0, [finding.text]) if isinstance(finding.text, str) else pd.factorize(finding.text[finding.rows])
        )
        extended, pairs = pd.factorize(kinds[finding.rows] * len(said) + which)
        kinds[finding.rows] = len(texts) + extended
        texts += [f"{texts[pair // len(said)]} {said[pair % len(said)]}".strip() for pair in pairs]
    return np.array(texts, dtype=object)[kinds]
