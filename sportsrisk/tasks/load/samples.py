"""From a table's readings to one value a marker, with every doubt about it kept in view.

Nothing is converted on a guess. A value in doubt is judged as it was typed, never supports `raise`,
and is referred if it would be a red flag in any unit that it could be in.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.load import variables as v
from sportsrisk.tasks.load.findings import Finding, Level

if TYPE_CHECKING:
    from sportsrisk.tables import Readings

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
}
_UREAS_AGREE_WITHIN = 0.1
_DECIMALS = 6  # so that a value on a limit stays on it through a change of unit
_NUMBER = re.compile(r"\d+(?:[,. ]\d+)*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,. ]\d{3})+")
_ABOVE = re.compile(r"[>≥]|\d\s*\+|\b(?:over|above|more than)\b", re.IGNORECASE)
_BELOW = re.compile(r"[<≤]|\b(?:under|below|less than)\b", re.IGNORECASE)
_ABOVE_ALONE = re.compile(r"[>≥]|\b(?:hi|high|over|above|off)\b", re.IGNORECASE)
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
    """The markers ck, urea, haemoglobin, ldh, tc_ratio and tc_hormones, and what was unclear about them."""

    markers: Mapping[str, Marker]
    doubts: tuple[Finding, ...]


def read_samples(readings: Readings) -> Samples:
    """Resolve units, bounds, urea against BUN, and T/C against its two hormones."""
    read = {variable.name: _read_marker(readings, variable) for variable in v.NUMBERS}
    bun = _without_repeats(read[v.BUN.name], read[v.UREA.name], _unstated(readings, v.BUN))
    read[v.BUN.name] = bun
    urea, conflict = _one_urea(read[v.UREA.name], bun)
    markers = {name: read[name] for name in (v.CK.name, v.HAEMOGLOBIN.name, v.LDH.name, v.TC_RATIO.name)}
    markers |= {"urea": urea, "tc_hormones": _ratio(read[v.TESTOSTERONE.name], read[v.CORTISOL.name])}
    doubts = [
        Finding(Level.HOLD, conflict, "Urea and BUN disagree, so the higher counts: check their units."),
        *(doubt for variable in v.NUMBERS for doubt in _doubts(readings, variable, read[variable.name])),
    ]
    return Samples(markers, tuple(doubts))


def _unstated(readings: Readings, variable: Variable) -> np.ndarray:
    return readings.unstated.get(variable.name, np.zeros(len(readings.values), dtype=bool))


def _read_marker(readings: Readings, variable: Variable) -> Marker:
    value = readings.values[variable.name].to_numpy(float).round(_DECIMALS)
    unstated = _unstated(readings, variable)
    least, most = np.round(_USUAL[variable.name], _DECIMALS)
    doubted = (value < least) | (value > most)
    # 14 is an everyday BUN in mg/dL and a grave one in mmol/L; and where most CKs look like µkat/L, an
    # ordinary-looking one is the emergency.
    if variable is v.BUN or 2 * (value[unstated] < least).sum() > unstated.sum():
        doubted |= unstated & ~np.isnan(value)

    low, high = value.copy(), value.copy()
    unsure = doubted & unstated
    low[unsure], high[unsure] = _span(value[unsure], variable)
    bounds = readings.bounds.get(variable.name, np.zeros(len(value), dtype=np.int8))
    problems = readings.problems[readings.problems["variable"] == variable.name]
    rows, (codes, texts) = problems["row"].to_numpy(int), problems["text"].factorize()
    unit = readings.units.get(variable.name, "")
    low[rows], high[rows] = np.reshape([_meanings(text, variable, unit) for text in texts], (-1, 2))[codes].T
    low[bounds < 0], high[bounds > 0] = 0.0, np.inf
    return Marker(value, low, high, doubted, bounds != 0)


def _span(typed: np.ndarray, variable: Variable) -> tuple[np.ndarray, np.ndarray]:
    """The least and the most that numbers could mean, over every unit in which they are possible."""
    meanings = np.outer([1.0, *variable.units.values()], typed).round(_DECIMALS)
    least, most = variable.possible or (-np.inf, np.inf)
    meanings[(meanings < least) | (meanings > most)] = np.nan
    return np.fmin.reduce(meanings), np.fmax.reduce(meanings)


def _meanings(text: str, variable: Variable, unit: str) -> tuple[float, float]:
    """The least and the most that a cell which was left out could mean, such as '6200 (haemolysed)'."""
    number, (least, most) = _number_in(text), _USUAL[variable.name]
    value = number * variable.units.get(unit, 1.0)
    names_a_unit = "/" in text.casefold().replace((unit or variable.unit).casefold(), "")
    if least <= value <= most and not names_a_unit and (unit or variable is not v.BUN):
        low = high = value
    else:
        (low,), (high,) = _span(np.array([number]), variable)
    # Beside a number, "high" is the laboratory's comment; alone, it is the analyser giving up.
    above, below = (_ABOVE_ALONE, _BELOW_ALONE) if np.isnan(number) else (_ABOVE, _BELOW)
    return 0.0 if below.search(text) else low, np.inf if above.search(text) else high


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
    """A BUN with no unit that, in either unit, repeats the row's urea adds nothing and leaves no doubt."""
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
    units = " or ".join(v.distinct_units(variable))
    yield Finding(
        Level.HOLD,
        marker.doubted & unstated,
        f"{variable.label} has no stated unit and was read as {variable.unit}: say if it is in {units}.",
    )
    yield Finding(
        Level.HOLD, marker.doubted & ~unstated, f"{variable.label} is unusual for its unit: check the unit."
    )
