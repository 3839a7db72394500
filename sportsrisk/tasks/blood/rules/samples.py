"""From a table's readings to one value a marker, with every doubt about it kept in view.

Nothing is converted on a guess. A value in doubt is judged as it was typed, never supports `raise`,
and is referred if it would be a red flag in any unit that it could be in.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from sportsrisk.tables import Readings
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.rules.findings import Finding, Severity

# Outside these ranges another unit is a likelier story than the value.
_USUAL = {
    v.CK.name: (20, np.inf),
    v.UREA.name: (1.5, 12),
    v.BUN.name: (1.5 / v.UREA_PER_BUN, 12 / v.UREA_PER_BUN),
    v.HAEMOGLOBIN.name: (70, 200),
    v.LDH.name: (80, np.inf),
    v.TC_RATIO.name: (0, np.inf),
    v.TESTOSTERONE.name: (0, 45),
    v.CORTISOL.name: (80, 1200),
    v.CREATININE.name: (25, np.inf),
    **{troponin.name: (2, np.inf) for troponin in v.TROPONINS},
}
_ANY = (0, np.inf)
# Two units are in common use, and an ordinary value in one is an abnormal one in the other.
_NEEDS_A_UNIT = (v.CRP, v.VITAMIN_D, *v.TROPONINS)
_UREAS_AGREE_WITHIN = 0.1
_DECIMALS = 6  # so that a value on a limit stays on it through a change of unit
_NUMBER = re.compile(r"\d+(?:[,. ]\d+)*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,. ]\d{3})+")
_ABOVE = re.compile(r"[>≥]|\d\s*\+|\b(?:over|above|more than)\b", re.IGNORECASE)
_BELOW = re.compile(r"[<≤]|\b(?:under|below|less than)\b", re.IGNORECASE)
_ABOVE_ALONE = re.compile(
    r"[>≥]|\b(?:hi|high|over|above|off|pos|positive|raised|elevated|detected)\b", re.IGNORECASE
)
_BELOW_ALONE = re.compile(r"[<≤]|\b(?:lo|low|under|below)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Marker:
    """One marker of every row. The truth may lie anywhere from `low` to `high`; NaN is not given."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray
    doubted: np.ndarray
    bounded: np.ndarray

    @property
    def exact(self) -> np.ndarray:
        """The values that are fit for a baseline."""
        return np.where(self.doubted | self.bounded, np.nan, self.value)


@dataclass(frozen=True)
class Samples:
    """Ck, urea, haemoglobin, ldh, tc_ratio, tc_hormones and the table's health markers, with the doubts."""

    markers: Mapping[str, Marker]
    doubts: tuple[Finding, ...]


def read_samples(readings: Readings) -> Samples:
    """Resolve units, bounds, urea against BUN, and T/C against its two hormones."""
    health = [variable for variable in v.HEALTH_MARKERS if variable.name in readings.headers]
    variables = (*v.LOAD_MARKERS, *health)
    read = {variable.name: _read_marker(readings, variable) for variable in variables}
    bun = _without_repeats(read[v.BUN.name], read[v.UREA.name], _unstated(readings, v.BUN))
    read[v.BUN.name] = bun
    urea, conflict = _one_urea(read[v.UREA.name], bun)
    markers = {one.name: read[one.name] for one in (v.CK, v.HAEMOGLOBIN, v.LDH, v.TC_RATIO, *health)}
    markers |= {"urea": urea, "tc_hormones": _ratio(read[v.TESTOSTERONE.name], read[v.CORTISOL.name])}
    doubts = [
        Finding(
            Severity.WITHHELD, conflict, "Urea and BUN disagree, so the higher counts: check their units."
        ),
        *(doubt for variable in variables for doubt in _doubts(readings, variable, read[variable.name])),
    ]
    return Samples(markers, tuple(doubts))


def _unstated(readings: Readings, variable: Variable) -> np.ndarray:
    return readings.unstated.get(variable.name, np.zeros(len(readings.values), dtype=bool))


def _read_marker(readings: Readings, variable: Variable) -> Marker:
    value = readings.values[variable.name].to_numpy(float).round(_DECIMALS)
    unstated = _unstated(readings, variable)
    least, most = np.round(_USUAL.get(variable.name, _ANY), _DECIMALS)
    doubted = (value < least) | (value > most)
    # 14 is an everyday BUN in mg/dL and a grave one in mmol/L; and where most CKs look like µkat/L, an
    # ordinary-looking one is the emergency.
    if variable is v.BUN or 2 * (value[unstated] < least).sum() > unstated.sum():
        doubted |= unstated & ~np.isnan(value)

    low, high = value.copy(), value.copy()
    unsure = doubted & unstated
    low[unsure], high[unsure] = _span(value[unsure], variable)
    if variable in _NEEDS_A_UNIT:
        doubted = unstated & ~np.isnan(value)
    bounds = readings.bounds.get(variable.name, np.zeros(len(value), dtype=np.int8))
    problems = readings.problems[readings.problems["variable"] == variable.name]
    rows, (codes, texts) = problems["row"].to_numpy(int), problems["text"].factorize()
    unit = readings.units.get(variable.name, "")
    meanings = np.reshape([_meanings(text, variable, unit) for text in texts], (-1, 3))
    (value[rows], low[rows], high[rows]), doubted[rows] = meanings[codes].T, True
    low[bounds < 0], high[bounds > 0] = 0.0, np.inf
    return Marker(value, low, high, doubted, bounds != 0)


def _span(typed: np.ndarray, variable: Variable) -> tuple[np.ndarray, np.ndarray]:
    """The least and the most that numbers could mean, over every unit in which they are possible."""
    meanings = np.outer([1.0, *variable.units.values()], typed).round(_DECIMALS)
    least, most = variable.possible or (-np.inf, np.inf)
    meanings[(meanings < least) | (meanings > most)] = np.nan
    return np.fmin.reduce(meanings), np.fmax.reduce(meanings)


def _meanings(text: str, variable: Variable, unit: str) -> tuple[float, float, float]:
    """A cell that was left out, such as '6200 (haemolysed)': as typed, and the least and most that it could mean."""
    number, (least, most) = _number_in(text), _USUAL.get(variable.name, _ANY)
    value = number * variable.units.get(unit, 1.0)
    names_a_unit = "/" in text.casefold().replace((unit or variable.unit).casefold(), "")
    lowest, highest = variable.possible or _ANY
    if not (least <= value <= most and lowest <= value <= highest):
        value = np.nan
    if not np.isnan(value) and not names_a_unit and (unit or variable is not v.BUN):
        low = high = value
    else:
        (low,), (high,) = _span(np.array([number]), variable)
    # Beside a number, "high" is the laboratory's comment; alone, it is the analyser giving up.
    above, below = (_ABOVE_ALONE, _BELOW_ALONE) if np.isnan(number) else (_ABOVE, _BELOW)
    return value, 0.0 if below.search(text) else low, np.inf if above.search(text) else high


def _number_in(text: str) -> float:
    found = _NUMBER.search(text)
    if found is None or text.lstrip().startswith(("-", "−")):
        return np.nan
    if thousands := _THOUSANDS.match(found[0]):
        return float(re.sub(r"\D", "", thousands[0]))
    return float(".".join(re.split(r"[,.]", found[0].split()[0])[:2]))


def _agree(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.abs(first - second) <= _UREAS_AGREE_WITHIN * np.maximum(first, second)


def _without_repeats(bun: Marker, urea: Marker, unstated: np.ndarray) -> Marker:
    """Drop a BUN with no unit that, in either unit, only repeats the row's urea."""
    repeats = _agree(bun.value, urea.value) | _agree(bun.value * v.UREA_PER_BUN, urea.value)
    repeats &= unstated & ~bun.bounded
    value, low, high = (np.where(repeats, np.nan, numbers) for numbers in (bun.value, bun.low, bun.high))
    return Marker(value, low, high, bun.doubted & ~repeats, bun.bounded)


def _one_urea(urea: Marker, bun: Marker) -> tuple[Marker, np.ndarray]:
    """The higher of the two on the urea scale, and the rows where they disagree."""
    value, high = ((numbers * v.UREA_PER_BUN).round(_DECIMALS - 1) for numbers in (bun.value, bun.high))
    conflict = ~np.isnan(value + urea.value) & ~_agree(value, urea.value)
    doubted, bounded = urea.doubted | bun.doubted | conflict, urea.bounded | bun.bounded
    return Marker(np.fmax(urea.value, value), urea.low, np.fmax(urea.high, high), doubted, bounded), conflict


def _ratio(testosterone: Marker, cortisol: Marker) -> Marker:
    value = testosterone.value / cortisol.value
    doubted, bounded = testosterone.doubted | cortisol.doubted, testosterone.bounded | cortisol.bounded
    return Marker(value, value, value, doubted, bounded)


def _doubts(readings: Readings, variable: Variable, marker: Marker) -> Iterator[Finding]:
    unstated = _unstated(readings, variable)
    doubted = marker.doubted & readings.values[variable.name].notna().to_numpy()
    units = " or ".join(v.distinct_units(variable))
    yield Finding(
        Severity.WITHHELD,
        doubted & unstated,
        f"{variable.label} has no stated unit and was read as {variable.unit}: say if it is in {units}.",
    )
    yield Finding(
        Severity.WITHHELD, doubted & ~unstated, f"{variable.label} is unusual for its unit: check the unit."
    )
