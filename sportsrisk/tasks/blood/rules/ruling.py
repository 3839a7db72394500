"""The rules table, applied to every row at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tables import Readings
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.rules.baselines import baselines
from sportsrisk.tasks.blood.rules.findings import Finding, Severity, gravest
from sportsrisk.tasks.blood.rules.limits import limit_findings
from sportsrisk.tasks.blood.rules.samples import Marker, read_samples
from sportsrisk.tasks.blood.rules.thresholds import Limits


@dataclass(frozen=True)
class Tracked:
    """A marker with a personal baseline. `worse` is +1 where a rise is bad, and -1 where a fall is."""

    label: str
    unit: str
    worse: int
    threshold: str


# A laboratory's own T/C may be on any scale, so it never shares a baseline with one computed here.
TRACKED = {
    "ck": Tracked("CK", v.CK.unit, 1, "ck_change"),
    "urea": Tracked("Urea", v.UREA.unit, 1, "urea_change"),
    "haemoglobin": Tracked("Haemoglobin", v.HAEMOGLOBIN.unit, -1, "haemoglobin_change"),
    "ldh": Tracked("LDH", v.LDH.unit, 1, "ldh_change"),
    "tc_ratio": Tracked("T/C", "as reported", -1, "tc_change"),
    "tc_hormones": Tracked("T/C", "from the hormones", -1, "tc_change"),
}


@dataclass(frozen=True)
class Ruling:
    """What the rules found in each row, with the values that they used and their baselines."""

    findings: tuple[Finding, ...]
    levels: np.ndarray
    markers: Mapping[str, Marker]
    baselines: pd.DataFrame


def apply_rules(
    readings: Readings, limits: Limits, found: Iterable[Finding], earlier: pd.DataFrame | None = None
) -> Ruling:
    """Judge each row, together with what was `found` outside its markers.

    Baselines come from the table's own earlier rows and from `earlier`, which
    holds athlete, date and the `TRACKED` markers, as `baseline_results` gives them.
    """
    samples, rows = read_samples(readings), len(readings.values)
    markers = samples.markers
    findings = [
        *limit_findings(markers, readings, limits),
        *found,
        _urine(readings.values, limits),
        *_gaps(markers),
        *samples.doubts,
    ]
    results = baseline_results(readings.values, markers, gravest(findings, rows) <= Severity.REFER)
    usual = baselines(pd.concat([results, earlier], ignore_index=True), limits["baseline_results"]).head(rows)
    findings += _changes(markers, usual, limits)
    return Ruling(tuple(findings), gravest(findings, rows), markers, usual)


def baseline_results(
    values: pd.DataFrame, markers: Mapping[str, Marker], referred: np.ndarray
) -> pd.DataFrame:
    """Athlete, date, and the values that may enter a baseline: no bound, no doubt, no referred result."""
    exact = {name: np.where(referred, np.nan, markers[name].exact) for name in TRACKED}
    return values[[ATHLETE.name, DATE.name]].assign(**exact)


def _urine(values: pd.DataFrame, limits: Limits) -> Finding:
    plus_signs = values[v.URINE_PROTEIN.name].cat.codes.to_numpy() - v.URINE_PROTEIN.levels.index("trace")
    least = limits["urine_protein_hold"]
    return Finding(
        Severity.HOLD, plus_signs >= least, f"Urine protein is {least:g}+ or more: retest after rest."
    )


def _gaps(markers: Mapping[str, Marker]) -> Iterator[Finding]:
    """Yield a finding for each thing that is missing, which is never taken for normal."""
    missing = {name: np.isnan(markers[name].value) for name in ("ck", "urea", "haemoglobin")}
    neither = missing["ck"] & missing["urea"]
    yield Finding(Severity.NO_STATUS, neither, "Neither CK nor urea is known.")
    for name, rows in missing.items():
        yield Finding(Severity.HOLD, rows & ~neither, f"{TRACKED[name].label} is not known.")


def _changes(markers: Mapping[str, Marker], usual: pd.DataFrame, limits: Limits) -> Iterator[Finding]:
    worse: dict[str, np.ndarray] = {}
    retest = np.zeros(len(usual), dtype=bool)
    for name, tracked in TRACKED.items():
        percent = (100 * tracked.worse * (markers[name].value / usual[name].to_numpy() - 1)).round(6)
        worse[tracked.label] = worse.get(tracked.label, False) | (percent > limits[tracked.threshold])
        if tracked.label == "T/C":
            retest |= percent >= limits["tc_retest"]

    several = np.sum(list(worse.values()), axis=0) >= 2
    yield Finding(Severity.REDUCE, several, "Two or more markers have worsened.", private=True)
    for label, rows in worse.items():
        yield Finding(Severity.HOLD, rows, f"{label} is worse than the athlete's baseline.", private=True)
    text = f"T/C is {limits['tc_retest']:g}% or more under the athlete's baseline: retest."
    yield Finding(Severity.HOLD, retest & ~worse["T/C"], text, private=True)
