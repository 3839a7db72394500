"""The rules' findings and a model's opinion, joined into a status, a needle and one sentence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tasks.blood.rules.findings import STATUSES, Finding, Severity, gravest, sentences, told
from sportsrisk.tasks.blood.rules.ruling import Ruling
from sportsrisk.tasks.blood.statuses import HOLD, RAISE, REDUCE, REFER, RESTRICTED
from sportsrisk.tasks.statuses import DOCTOR_DEADLINES
from sportsrisk.tasks.symptoms.catalogue import EMERGENCY

# Safe for a coach to read at any time, so no sentence names a marker.
ADVICE = {
    Severity.EMERGENCY: EMERGENCY,
    Severity.REFER_TODAY: "Stop training and see the doctor today.",
    Severity.REFER: "Stop, and see the doctor before the next hard training.",
    Severity.REDUCE: "Reduce the load and allow more recovery.",
    Severity.NO_STATUS: "There is too little to judge: enter CK or urea.",
    Severity.WITHHELD: "No increase for now, as part of this result is in doubt.",
    Severity.HOLD: "Keep the load as it is until the next check.",
    Severity.RAISE: "There is room for an increase, if one is planned.",
}
ASK_THE_DOCTOR = "No increase, and ask the doctor before the next hard training."
_IF_TOLD = ADVICE | {
    Severity.REDUCE: "Reduce the load, and tell the doctor about this result.",
    **dict.fromkeys((Severity.NO_STATUS, Severity.WITHHELD, Severity.HOLD), ASK_THE_DOCTOR),
}
BANDS = {REDUCE: (-1.0, -0.5), HOLD: (-0.5, 0.5), RAISE: (0.5, 1.0)}
BY_SAFETY, BY_RULES, BY_MODEL = "safety rule", "rules", "model"
_GRAVEST_FIRST = tuple(dict.fromkeys((REFER, RESTRICTED, *STATUSES)))
_MARGIN = 0.05  # keeps the needle visibly inside its band


@dataclass(frozen=True)
class Opinion:
    """A supported model's class for each row (missing where it abstains), and its output from -1 to 1."""

    classes: pd.Series
    outputs: np.ndarray
    simulated: bool = False


def advise(
    ruling: Ruling, opinions: Sequence[Opinion] = (), withheld: np.ndarray | None = None
) -> pd.DataFrame:
    """The columns status, advice, doctor, decided_by, gauge and note. A model can only add caution.

    In `withheld` rows, the note holds nothing about earlier results beyond what the status itself tells.
    """
    rows, findings = len(ruling.levels), list(ruling.findings)
    for opinion in opinions:
        findings += _model_findings(opinion, gravest(findings, rows))
    levels, tell = gravest(findings, rows), told(findings, rows)
    if withheld is not None:
        findings = [replace(one, rows=one.rows & ~withheld) if one.private else one for one in findings]
        hidden = levels < gravest(findings, rows)
        findings.append(
            Finding(Severity.REDUCE, hidden, "Earlier results decided this; the doctor can see why.")
        )
    deciders = np.select(
        [levels <= Severity.REFER, levels == Severity.NO_STATUS, levels < ruling.levels], [0, 1, 2], 3
    )
    return pd.DataFrame(
        {
            "status": _texts(STATUSES, levels),
            "advice": _texts([*ADVICE.values(), *_IF_TOLD.values()], levels + len(Severity) * tell),
            "doctor": _texts([*DOCTOR_DEADLINES, ""], np.where(tell, np.minimum(levels, Severity.REFER), -1)),
            "decided_by": _texts([BY_SAFETY, "", BY_MODEL, BY_RULES], deciders),
            "gauge": _needles(levels, opinions),
            "note": pd.Series(sentences(findings, rows), dtype="str"),
        }
    )


def caution(answers: pd.DataFrame) -> pd.Series:
    """A rank for each of `advise`'s answers, which is lowest for the gravest."""
    status = answers["status"].map({one: rank for rank, one in enumerate(_GRAVEST_FIRST)})
    doctor = answers["doctor"].map({one: rank for rank, one in enumerate((*DOCTOR_DEADLINES, ""))})
    return (status * (len(DOCTOR_DEADLINES) + 1) + doctor).astype(int)


def worst_first(answers: pd.DataFrame) -> pd.Index:
    """The index of `advise`'s answers, from the gravest row to the mildest."""
    return answers.assign(rank=caution(answers)).sort_values(["rank", "advice", "gauge"]).index


def oldest_first(answers: pd.DataFrame) -> pd.DataFrame:
    """Dated answers in the order taken. Of those of one moment, the most cautious counts as the latest."""
    order = answers.assign(rank=-caution(answers)).sort_values(
        [DATE.name, "rank"], na_position="first", kind="stable"
    )
    return answers.loc[order.index]


def standing_rows(answers: pd.DataFrame) -> pd.DataFrame:
    """Each athlete's latest answer, and every nameless one. A later row with no status ends no `reduce`."""
    in_order = oldest_first(answers)
    status = in_order["status"]
    judged = status.mask(status == "").groupby(in_order[ATHLETE.name]).ffill()
    in_order = in_order[(status != "") | (judged != REDUCE)]
    names = in_order[ATHLETE.name]
    return in_order[names.isna() | ~names.duplicated(keep="last")].sort_index()


def tally(answers: pd.DataFrame) -> str:
    """Say how many rows have each status, gravest first, as a heading."""
    counts, waiting = answers["status"].value_counts(), int((answers["doctor"] != "").sum())
    said = (f"{counts[status]:,} {status or 'no status'}" for status in _GRAVEST_FIRST if status in counts)
    return ", ".join(said) + (f". For the doctor: {waiting:,}" if waiting else "")


def _texts(choices: object, codes: np.ndarray) -> pd.Series:
    return pd.Series(pd.array(choices, dtype="str").take(codes))


def _model_findings(opinion: Opinion, ruled: np.ndarray) -> list[Finding]:
    who = "The model, trained on simulated data," if opinion.simulated else "The model"
    return [
        Finding(
            level,
            (opinion.classes == STATUSES[level]).to_numpy() & (ruled > level) & (ruled != Severity.NO_STATUS),
            f"{who} is more cautious than the rules.",
        )
        for level in (Severity.REDUCE, Severity.HOLD)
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
