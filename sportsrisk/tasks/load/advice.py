"""The rules' findings and a model's opinion, joined into a status, a needle and one sentence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sportsrisk.tasks.load.findings import STATUSES, Finding, Level, gravest, sentences
from sportsrisk.tasks.load.variables import SEX

if TYPE_CHECKING:
    from sportsrisk.tables import Readings
    from sportsrisk.tasks.load.rules import Ruling

# Safe for a coach to read at any time, so no sentence names a marker.
ADVICE = {
    Level.REFER_TODAY: "Stop training and see the doctor today.",
    Level.REFER: "Stop, and see the doctor before the next hard training.",
    Level.REDUCE_AND_TELL: "Reduce the load, and tell the doctor about this result.",
    Level.REDUCE: "Reduce the load and allow more recovery.",
    Level.NO_STATUS: "There is too little to judge: enter CK or urea.",
    Level.HOLD: "Keep the load as it is until the next check.",
    Level.RAISE: "There is room for an increase, if one is planned.",
}
BANDS = {"reduce": (-1.0, -0.5), "hold": (-0.5, 0.5), "raise": (0.5, 1.0)}
BY_SAFETY, BY_RULES, BY_MODEL = "safety rule", "rules", "model"
RESTRICTED = "restricted"  # shown in place of a status while the club's records bar training
_MARGIN = 0.05  # keeps the needle visibly inside its band


@dataclass(frozen=True)
class Opinion:
    """A supported model's class for each row (missing where it abstains), and its output from -1 to 1."""

    classes: pd.Series
    outputs: np.ndarray
    simulated: bool = False


def advise(
    readings: Readings, ruling: Ruling, opinions: Sequence[Opinion] = (), withheld: np.ndarray | None = None
) -> pd.DataFrame:
    """The columns status, advice, decided_by, gauge and note. A model can only add caution.

    In `withheld` rows, the note holds nothing about earlier results beyond what the status itself tells.
    """
    rows, findings = len(ruling.levels), list(ruling.findings)
    for opinion in opinions:
        findings += _model_findings(opinion, gravest(findings, rows))
    levels = gravest(findings, rows)
    if withheld is not None:
        findings = [replace(one, rows=one.rows & ~withheld) if one.private else one for one in findings]
        hidden = levels < gravest(findings, rows)
        findings.append(
            Finding(Level.REDUCE, hidden, "Earlier results decided this; the doctor can see why.")
        )
    deciders = np.select(
        [levels <= Level.REFER, levels == Level.NO_STATUS, levels < ruling.levels], [0, 1, 2], 3
    )
    return pd.DataFrame(
        {
            "status": _texts(STATUSES, levels),
            "advice": _texts([ADVICE[level] for level in Level], levels),
            "decided_by": _texts([BY_SAFETY, "", BY_MODEL, BY_RULES], deciders),
            "gauge": _needles(levels, opinions),
            "note": _notes(findings, readings),
        }
    )


def worst_first(answers: pd.DataFrame) -> pd.Index:
    """The index of `advise`'s answers, from the gravest row to the mildest."""
    levels = answers["advice"].map({text: int(level) for level, text in ADVICE.items()})
    # Any other advice is a restriction from the club's records.
    return answers.assign(level=levels.fillna(Level.REFER)).sort_values(["level", "status", "gauge"]).index


def tally(answers: pd.DataFrame) -> str:
    """How many rows have each status, gravest first."""
    counts = answers["status"].value_counts()
    said = (
        f"{counts[status]:,} {status or 'no status'}"
        for status in dict.fromkeys(("refer", RESTRICTED, *STATUSES))
        if status in counts
    )
    return f"{', '.join(said)}."


def _texts(choices: object, codes: np.ndarray) -> pd.Series:
    return pd.Series(pd.array(choices, dtype="str").take(codes))


def _model_findings(opinion: Opinion, ruled: np.ndarray) -> list[Finding]:
    who = "The model, trained on simulated data," if opinion.simulated else "The model"
    return [
        Finding(
            level,
            (opinion.classes == STATUSES[level]).to_numpy() & (ruled > level) & (ruled != Level.NO_STATUS),
            f"{who} is more cautious than the rules.",
        )
        for level in (Level.REDUCE, Level.HOLD)
    ]


def _needles(levels: np.ndarray, opinions: Sequence[Opinion]) -> np.ndarray:
    """The models' lowest output kept within the status's band, else the band's middle; NaN without a band."""
    low, high = np.array([BANDS.get(status, (np.nan, np.nan)) for status in STATUSES])[levels].T
    middle = (low + high) / 2
    if not opinions:
        return middle
    lowest = np.fmin.reduce([opinion.outputs for opinion in opinions])
    kept = lowest.clip(low + _MARGIN, high - _MARGIN).round(2) + 0.0  # never -0.0
    return np.where(np.isnan(kept), middle, kept)


def _notes(findings: list[Finding], readings: Readings) -> pd.Series:
    """Each row's findings, then what was wrong with its cells. Sex codes are the whole sheet's matter."""
    notes = sentences(findings, len(readings.values))
    problems = readings.problems[readings.problems["variable"] != SEX.name]
    for row, header, address, message in zip(
        *(problems[column].tolist() for column in ("row", "header", "address", "message")), strict=True
    ):
        notes[row] = f"{notes[row]} {header}{message[len(address) :]}".lstrip()
    return pd.Series(notes, dtype="str")
