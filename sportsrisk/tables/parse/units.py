"""Units: how they are spelled, where a header states one, and what converts to what."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from sportsrisk.tables.variables import Variable

_VOLUMES = {"L": 1.0, "dL": 0.1, "mL": 0.001}
_PREFIXES = {"": 1.0, "m": 1e-3, "µ": 1e-6, "n": 1e-9, "p": 1e-12}


def _concentrations(amount: str) -> dict[str, float]:
    return {
        f"{prefix}{amount}/{volume}": size / litres
        for prefix, size in _PREFIXES.items()
        for volume, litres in _VOLUMES.items()
    }


# Within a family units convert by definition. Between families only a variable can say how.
_EVERYDAY = (
    {"m": 1.0, "cm": 0.01, "mm": 0.001, "km": 1000.0, "in": 0.0254, "ft": 0.3048},
    {"kg": 1.0, "g": 0.001, "lb": 0.45359237, "st": 6.35029318},
    {"s": 1.0, "ms": 0.001, "min": 60.0, "h": 3600.0},
    {"years": 12.0, "months": 1.0},
    {"weeks": 7.0, "days": 1.0},
    {"m/s": 1.0, "km/h": 1 / 3.6, "kn": 1852 / 3600, "mph": 0.44704, "ft/s": 0.3048, "cm/s": 0.01},
    {"N": 1.0, "kgf": 9.80665, "lbf": 4.4482216152605},
    {"U/L": 1.0, "µkat/L": 60.0},
)
_FAMILIES = (*_EVERYDAY, _concentrations("g"), _concentrations("mol"))
_OTHERS = ("%", "°", "°/s", "°C", "N·m", "N·m/kg", "N/kg", "W", "W/kg", "kg/m²", "mmHg", "bpm", "mL/kg/min")
_CHARGES = ("mEq/L",)
_COUNTS = ("kcal", "AU", "points", "reps", "h/week", "min/week", "days/week")
_SYNONYMS = {
    "m": "metre metres meter meters",
    "cm": "cms centimetre centimetres centimeter centimeters",
    "in": 'inch inches "',
    "ft": "foot feet",
    "kg": "kgs kilo kilos kilogram kilograms",
    "lb": "lbs pound pounds",
    "s": "sec secs second seconds",
    "ms": "msec milliseconds",
    "min": "mins minute minutes",
    "h": "hr hrs hour hours",
    "days": "d day",
    "weeks": "wk wks week",
    "months": "mo month",
    "years": "y yr yrs year",
    "m/s": "mps m/sec ms-1 ms⁻¹ m_s_1 meters/second metres/second",
    "km/h": "kph kmh kmph km/hr kmh-1 km_h_1 km/t kilometres/hour kilometers/hour",
    "mph": "miles/hour mi/h",
    "kn": "kt kts knot knots",
    "N": "newton newtons",
    "U/L": "iu/l ui/l ie/l e/l [iu]/l units/l",
    "g/dL": "g% gm% gms% gm/dl gms/dl gr/dl g/100ml",
    "g/L": "gm/l",
    "mg/dL": "mg% mgs% mgs/dl mg/100ml",
    "µg/dL": "ug% ug/100ml",
    "mmol/L": "mmole/l mmoles/l",
    "mEq/L": "mval/l",
    "%": "percent pct",
    "°": "deg degree degrees º ˚",
    "°/s": "deg/s",
    "bpm": "beats/min /min 1/min",
    "points": "pts point",
}
# At the end of a header these are more often words than units, unless they stand in brackets.
_ALSO_WORDS = frozenset({"in", "min", "st", "hr", "day", "week", "month", "year", "point", "second", "foot"})
_BRACKETED = re.compile(r"(.*\S)\s*[(\[（]\s*(?:in )?([^()\[\]（）]+?)\s*[)\]）]\s*$", re.DOTALL)
_LONGEST_UNIT = 40
_BREAK = re.compile(r"[\s_,]+(?:in\s+)?|(?=[%°])")


def _squeeze(unit: str) -> str:
    text = (
        unicodedata.normalize("NFKC", unit.replace("º", "°").replace("˚", "°")).casefold().replace("−", "-")
    )
    text = re.sub(r"_per_| per |_", "/", text).replace("μ", "u").replace("mcg", "ug")
    return re.sub(r"[\s·⋅*.^-]", "", text)


_KNOWN = {_squeeze(unit): unit for units in (*_FAMILIES, _OTHERS, _CHARGES, _COUNTS) for unit in units}
_KNOWN |= {_squeeze(word): unit for unit, words in _SYNONYMS.items() for word in words.split()}


@lru_cache(maxsize=4096)
def known_unit(text: str) -> str | None:
    """The usual spelling of a unit, or None if `text` is not one."""
    return _KNOWN.get(_squeeze(text))


def unit_key(text: str) -> str:
    """What two spellings of one unit share, known or not."""
    return known_unit(text) or _squeeze(text)


def split_bracket(header: str) -> tuple[str, str]:
    """A header without its closing bracket, and what the bracket held."""
    match = _BRACKETED.match(header)
    return (match[1], match[2]) if match else (header, "")


@lru_cache(maxsize=16384)
def split_unit(header: str) -> tuple[str, str]:
    """`Hb (g/dL)` as `Hb` and `g/dL`, and likewise `height_cm`. The unit is empty unless it is known."""
    stem, bracket = split_bracket(header)
    if unit := known_unit(bracket):
        return stem, unit
    for gap in _BREAK.finditer(header, max(len(header) - _LONGEST_UNIT, 1)):
        tail = header[gap.end() :]
        is_word = tail.casefold() in _ALSO_WORDS or (len(tail) == 1 and tail not in "ms%°")
        is_setting = header[gap.start() - 1].isdigit() and "_" not in gap[0]  # As in Sprint 30 m.
        if not is_word and not is_setting and (unit := known_unit(tail)):
            return header[: gap.start()], unit
    return header, ""


def _ratio(unit: str, target: str, families: Iterable[dict[str, float]] = _FAMILIES) -> float | None:
    unit, target = unit_key(unit), unit_key(target)
    if unit == target:
        return 1.0
    return next(
        (sizes[unit] / sizes[target] for sizes in families if unit in sizes and target in sizes), None
    )


def factor(variable: Variable, unit: str) -> float | None:
    """What turns a value in `unit` into the variable's own unit, or None if nothing does."""
    declared = {variable.unit: 1.0, **variable.units}
    for families in ((), _FAMILIES):
        for target, size in declared.items():
            if (ratio := _ratio(unit, target, families)) is not None:
                return ratio * size
    return None


def convertible(unit: str) -> dict[str, float]:
    """The other everyday units of the same dimension, each with the factor that turns `unit` into it."""
    own = unit_key(unit)
    family = next((sizes for sizes in _EVERYDAY if own in sizes), {})
    return {other: family[own] / size for other, size in family.items() if other != own}


def accepted_units(variable: Variable) -> dict[str, float]:
    """The units worth offering for a variable, its own first, each with the factor into its own."""
    others = variable.units or {unit: 1 / size for unit, size in convertible(variable.unit).items()}
    return {variable.unit: 1.0, **others} if variable.unit else {}
