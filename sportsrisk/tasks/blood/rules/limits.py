"""Each marker against its fixed limits, gravest first."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from sportsrisk.tables import Readings
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.rules.amounts import Scale
from sportsrisk.tasks.blood.rules.findings import Finding, Severity
from sportsrisk.tasks.blood.rules.samples import Marker
from sportsrisk.tasks.blood.rules.thresholds import Limits

_COMPARISONS = {
    ">": (operator.gt, "over {}"),
    ">=": (operator.ge, "{} or more"),
    "<": (operator.lt, "under {}"),
    "<=": (operator.le, "{} or less"),
}


@dataclass(frozen=True)
class Rung:
    """A value that lies `beyond` a `threshold` gets this `level`. With `by_sex`, men and women each have one."""

    beyond: str
    threshold: str
    level: Severity
    tell: bool = False
    by_sex: bool = False


def _salt(name: str) -> tuple[Rung, ...]:
    return (
        Rung("<=", f"{name}_emergency_low", Severity.EMERGENCY),
        Rung(">=", f"{name}_emergency_high", Severity.EMERGENCY),
        Rung("<", f"{name}_refer_low", Severity.REFER_TODAY),
        Rung(">", f"{name}_refer_high", Severity.REFER_TODAY),
        *_usual(name),
    )


def _usual(name: str) -> tuple[Rung, ...]:
    return Rung("<", f"{name}_low", Severity.HOLD, tell=True), Rung(
        ">", f"{name}_high", Severity.HOLD, tell=True
    )


# A row is told only of the first rung that it reaches.
_LADDERS: tuple[tuple[Variable, tuple[Rung, ...]], ...] = (
    (
        v.CK,
        (
            Rung(">=", "ck_emergency", Severity.EMERGENCY),
            Rung(">=", "ck_refer", Severity.REFER_TODAY),
            Rung(">", "ck_reduce", Severity.REDUCE, by_sex=True),
            Rung(">", "ck_hold", Severity.HOLD, by_sex=True),
        ),
    ),
    (
        v.UREA,
        (
            Rung(">=", "urea_refer", Severity.REFER_TODAY),
            Rung(">=", "urea_reduce", Severity.REDUCE),
            Rung(">=", "urea_hold", Severity.HOLD),
        ),
    ),
    (
        v.HAEMOGLOBIN,
        (
            Rung("<", "haemoglobin_today", Severity.REFER_TODAY),
            Rung(">", "haemoglobin_today_high", Severity.REFER_TODAY),
            Rung("<", "haemoglobin_refer", Severity.REFER),
            Rung("<", "haemoglobin_reduce", Severity.REDUCE, tell=True, by_sex=True),
            Rung(">", "haemoglobin_high", Severity.HOLD, tell=True, by_sex=True),
        ),
    ),
    (v.LDH, (Rung(">", "ldh_hold", Severity.HOLD, by_sex=True),)),
    (v.FERRITIN, _usual("ferritin")),
    (v.CRP, (Rung(">=", "crp_refer", Severity.REFER_TODAY), Rung(">", "crp_high", Severity.HOLD, tell=True))),
    (v.VITAMIN_D, _usual("vitamin_d")),
    (v.TROPONIN_T, (Rung(">", "troponin_t", Severity.REFER_TODAY),)),
    (v.TROPONIN_I, (Rung(">", "troponin_i", Severity.REFER_TODAY, by_sex=True),)),
    (v.TROPONIN, (Rung(">", "troponin_t", Severity.REFER_TODAY),)),
    (v.SODIUM, _salt("sodium")),
    (v.POTASSIUM, _salt("potassium")),
    (
        v.CREATININE,
        (
            Rung(">", "creatinine_refer", Severity.REFER_TODAY),
            Rung(">", "creatinine_high", Severity.HOLD, tell=True, by_sex=True),
        ),
    ),
)


def limit_findings(markers: Mapping[str, Marker], readings: Readings, limits: Limits) -> Iterator[Finding]:
    """Yield each limit's finding. A doubtful value counts at the worst that it could mean, except for an emergency."""
    limits = _with_derived(limits)
    men, women = ((readings.values[v.SEX.name] == sex).to_numpy() for sex in ("male", "female"))
    for variable, rungs in _LADDERS:
        if variable.name not in markers:
            continue
        marker, scale = _as_judged(variable, markers[variable.name]), Scale.of(variable, readings)
        unsaid = np.ones(len(men), dtype=bool)
        for rung in rungs:
            for rows, limit, whose, needs_sex in _limits_of(rung, limits, men, women):
                for reached, text in _reached(marker, rung, limit, scale):
                    found = unsaid & rows & reached
                    yield Finding(rung.level, found, f"{text}{whose}.", rung.tell, needs_sex=needs_sex)
                    unsaid &= ~found


def _limits_of(
    rung: Rung, limits: Limits, men: np.ndarray, women: np.ndarray
) -> Iterator[tuple[np.ndarray | bool, float, str, bool]]:
    """Each limit, with the rows that it is for. Where sex is not known, the more cautious applies."""
    if not rung.by_sex:
        yield True, limits[rung.threshold], "", False
        return
    his, hers = limits[f"{rung.threshold}_men"], limits[f"{rung.threshold}_women"]
    yield men, his, ", the limit for men", False
    yield women, hers, ", the limit for women", False
    yield (
        ~men & ~women,
        min(his, hers) if ">" in rung.beyond else max(his, hers),
        ", the limit when sex is not known",
        True,
    )


def _with_derived(limits: Limits) -> Limits:
    share = limits["ck_hold_share"] / 100
    holds = {f"ck_hold_{sex}": limits[f"ck_reduce_{sex}"] * share for sex in ("men", "women")}
    return {**limits, **holds, "ck_emergency": max(limits["ck_emergency"], limits["ck_refer"])}


def _as_judged(variable: Variable, marker: Marker) -> Marker:
    """Return a marker's values without the high readings that nobody can have meant."""
    if variable is v.HAEMOGLOBIN:  # an ordinary 14 g/dL would be very high in mmol/L
        return replace(marker, high=np.where(np.isinf(marker.high), np.inf, marker.low))
    if variable in (*v.TROPONINS, v.CRP):  # "<40" is under what the assay can detect
        undetected = marker.low == 0
        return replace(
            marker, **{side: np.where(undetected, 0, getattr(marker, side)) for side in ("value", "high")}
        )
    return marker


def _reached(marker: Marker, rung: Rung, limit: float, scale: Scale) -> Iterator[tuple[np.ndarray, str]]:
    compare, words = _COMPARISONS[rung.beyond]
    worst, beyond = marker.high if ">" in rung.beyond else marker.low, words.format(scale(limit))
    yield compare(marker.value, limit), f"{scale.name} is {beyond}"
    if rung.level is not Severity.EMERGENCY:
        yield np.isinf(worst), f"{scale.name} is above the analyser's scale"
    if rung.tell or rung.level in (Severity.REFER_TODAY, Severity.REFER):
        yield compare(worst, limit), f"{scale.name} may be {beyond}"
