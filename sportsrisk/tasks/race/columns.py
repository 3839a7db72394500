"""What a boat's log can hold, and which of its columns holds each."""

from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.tables import Sheet, Variable, find_header
from sportsrisk.tables.units import split_bracket, split_unit
from sportsrisk.tables.words import header_key, header_words
from sportsrisk.tasks.race.clock import holds_clock_times, read_seconds, steadiness

FASTEST_BOAT = 70.0

_angle = partial(Variable, unit="°", units={"rad": 180 / np.pi, "radians": 180 / np.pi}, possible=(-180, 360))
_wind_speed = partial(Variable, unit="kn", possible=(0, 120))


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


# Aliases stand in order of preference: the boat's own instruments, then the GPS.
TIME = Variable(
    "time",
    "Time",
    "text",
    aliases=_names(
        "time, timestamp, date time, utc, ts, t, elapsed, seconds, epoch, iso date time utc, date"
    ),
)
MEASURES = (
    Variable(
        "speed",
        "Boat speed",
        unit="kn",
        possible=(0, FASTEST_BOAT),
        aliases=_names(
            "boat speed, bsp, stw, speed through water, water speed, speed, spd, bs, "
            "sog, speed over ground, velocity"
        ),
    ),
    _angle(
        "heading",
        "Heading",
        aliases=_names(
            "heading, hdg, hdt, hdm, compass, cog, course over ground, course, bearing, direction"
        ),
    ),
    _wind_speed(
        "wind_speed", "True wind speed", aliases=_names("true wind speed, tws, tw speed, wind speed")
    ),
    _angle(
        "wind_direction",
        "True wind direction",
        aliases=_names("true wind direction, twd, tw dir, wind direction, wind dir"),
    ),
    _angle("wind_angle", "True wind angle", aliases=_names("true wind angle, twa, tw angle, wind angle")),
    _wind_speed(
        "apparent_speed", "Apparent wind speed", aliases=_names("apparent wind speed, aws, aw speed")
    ),
    _angle("apparent_angle", "Apparent wind angle", aliases=_names("apparent wind angle, awa, aw angle")),
)
POSITION = (
    Variable("latitude", "Latitude", "text", aliases=_names("latitude, lat, latitudine")),
    Variable("longitude", "Longitude", "text", aliases=_names("longitude, lon, lng, long, longitudine")),
)
VARIABLES = (TIME, *MEASURES, *POSITION)

# A header may add these to an alias and mean the same. Others, such as "target" or "tide", change it.
_QUALIFIERS = frozenset(
    {"ext", "gps", "boat", "true", "mag", "magnetic", "navigation", "position", "iso", "local", "utc", "unix"}
    | {"t", "m", "ms", "mps", "rad", "time", "ground"}
)
_NEARLY_AS_GOOD = 0.95


def find_columns(sheet: Sheet, given: Mapping[str, str]) -> dict[str, str]:
    """The header of each variable, or "" where the log lacks it. What the user has `given` comes first.

    Of several that could serve, the most preferred is taken unless another is clearly more complete.
    """
    names = [variable.name for variable in VARIABLES]
    if unknown := [name for name in given if name not in names]:
        raise InputError(f'A log has no variable "{unknown[0]}". The variables are {", ".join(names)}.')
    found = {name: header and find_header(sheet, header) for name, header in given.items()}
    for variable in VARIABLES:
        if variable.name not in found:
            free = [header for header in sheet.headers if header not in found.values()]
            candidates = _candidates(variable, free)
            if variable is TIME and set(map(header_key, candidates)) <= {"date"}:
                candidates += [header for header in free if holds_clock_times(sheet, header)]
            worth = {header: _worth(sheet, header, variable) for header in candidates}
            least = _NEARLY_AS_GOOD * max(worth.values(), default=0)
            found[variable.name] = next((h for h, value in worth.items() if value and value >= least), "")
    return found | dict.fromkeys(_spare_wind(found, given), "")


def lacking(found: Mapping[str, str]) -> list[str]:
    """What a forecast needs and has no column for. Positions can stand in for speed and heading."""
    needed = ["time"] if found["latitude"] and found["longitude"] else ["time", "speed", "heading"]
    return [name for name in needed if not found[name]]


def _spare_wind(found: Mapping[str, str], given: Mapping[str, str]) -> list[str]:
    """One source of the wind's bearing is enough: the user's, else the first of these."""
    sources = [name for name in ("wind_direction", "wind_angle", "apparent_angle") if found[name]]
    sources.sort(key=lambda name: name not in given)
    return sources[1:] + ([] if sources[:1] == ["apparent_angle"] else ["apparent_speed"])


def _candidates(variable: Variable, headers: Iterable[str]) -> list[str]:
    keys = {header: _keys(header) for header in headers}
    return [header for alias in map(header_key, variable.aliases) for header in keys if alias in keys[header]]


def _keys(header: str) -> set[str]:
    """The header's names: without its unit, without qualifiers, and each side of a bracket or dash."""
    stem, bracket = split_bracket(split_unit(header)[0])
    names = [stem, *stem.split(" - "), *([bracket] if len(bracket) > 2 else [])]
    bare = [" ".join(word for word in header_words(name) if word not in _QUALIFIERS) for name in names]
    ends = [" ".join(header_words(name)[1:]) for name in names if _QUALIFIERS & set(header_words(name)[:1])]
    return set(map(header_key, names + bare + ends))


def _worth(sheet: Sheet, header: str, variable: Variable) -> float:
    """The share of rows that a column serves. An instrument that never changes is next to useless."""
    if variable is TIME:
        seconds = read_seconds(sheet, header)
        return max(steadiness(seconds), 1e-3) if len(np.unique(seconds[~np.isnan(seconds)])) > 1 else 0.0
    values = sheet.columns[header].numbers.values
    known = values[~np.isnan(values)]
    return len(known) / len(values) * (1.0 if np.ptp(known) else 1e-3) if len(known) else 0.0
