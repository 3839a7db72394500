"""What a boat's log can hold, and which of its columns holds each."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.tables import Sheet, Variable, find_header
from sportsrisk.tables.parse.words import header_key
from sportsrisk.tasks.race.logs.clock import holds_clock_times, read_seconds, steadiness
from sportsrisk.tasks.race.logs.headers import doubtful_unit, naming, north, stated_unit
from sportsrisk.tasks.race.logs.north import at_odds, norths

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
SPEED = Variable(
    "speed",
    "Boat speed",
    unit="kn",
    possible=(0, FASTEST_BOAT),
    aliases=_names(
        "boat speed, bsp, stw, speed through water, water speed, speed, spd, bs, "
        "sog, speed over ground, velocity"
    ),
)
MEASURES = (
    SPEED,
    _angle(
        "heading",
        "Heading",
        aliases=_names(
            "heading, hdg, hdt, hdgt, hdm, hdgm, compass, cog, course over ground, course, bearing, direction"
        ),
    ),
    _wind_speed(
        "wind_speed", "True wind speed", aliases=_names("true wind speed, tws, tw speed, wind speed")
    ),
    _angle(
        "wind_direction",
        "True wind direction",
        aliases=_names("true wind direction, twd, tw dir, wind direction, wind dir, mwd"),
    ),
    _angle("wind_angle", "True wind angle", aliases=_names("true wind angle, twa, tw angle, wind angle")),
    _wind_speed(
        "apparent_speed",
        "Apparent wind speed",
        aliases=_names("apparent wind speed, aws, aw speed, wind speed apparent"),
    ),
    _angle(
        "apparent_angle",
        "Apparent wind angle",
        aliases=_names("apparent wind angle, awa, aw angle, wind angle apparent"),
    ),
    Variable(
        "variation",
        "Magnetic variation",
        unit="°",
        units={"rad": 180 / np.pi, "E": 1, "W": -1, "°E": 1, "°W": -1},
        possible=(-90, 90),
        aliases=_names("variation, mag var, var, declination"),
    ),
)
POSITION = (
    Variable("latitude", "Latitude", "text", aliases=_names("latitude, lat, latitudine")),
    Variable("longitude", "Longitude", "text", aliases=_names("longitude, lon, lng, long, longitudine")),
)
VARIABLES = (TIME, *MEASURES, *POSITION)

_NEARLY_AS_GOOD = 0.95


def find_columns(sheet: Sheet, given: Mapping[str, str]) -> dict[str, str]:
    """The header of each variable, or "" where the log lacks it. What the user has `given` comes first.

    Of several that could serve, the most preferred is taken unless another is clearly more complete.
    """
    names = [variable.name for variable in VARIABLES]
    if unknown := [name for name in given if name not in names]:
        raise InputError(
            "unknown_log_variable",
            'A log has no variable "{variable}". The variables are {known}.',
            variable=unknown[0],
            known=", ".join(names),
        )
    found = {name: header and find_header(sheet, header) for name, header in given.items()}
    # The wind direction comes last, since the heading's north bears on the choice.
    for variable in sorted(VARIABLES, key=lambda variable: variable.name == "wind_direction"):
        if variable.name not in found:
            candidates = _candidates(sheet, variable, found)
            worth = {header: _worth(sheet, header, variable) for header in candidates}
            least = _NEARLY_AS_GOOD * max(worth.values(), default=0)
            found[variable.name] = next((h for h, value in worth.items() if value and value >= least), "")
    return found | dict.fromkeys(_spare_wind(found, given), "")


def lacking(found: Mapping[str, str]) -> list[str]:
    """What a forecast needs and has no column for. Positions can stand in for speed and heading."""
    needed = ["time"] if found["latitude"] and found["longitude"] else ["time", "speed", "heading"]
    return [name for name in needed if not found[name]]


def unit_in_doubt(sheet: Sheet, header: str, variable: Variable) -> str:
    """What a speed's header, or the one that spans it, may give as a unit that is not understood."""
    if not header or variable.unit != "kn":
        return ""
    heading = sheet.headings[header]
    spanning = "" if stated_unit(heading.text, variable) else doubtful_unit(heading.group, variable)
    return doubtful_unit(heading.text, variable) or spanning


def _spare_wind(found: Mapping[str, str], given: Mapping[str, str]) -> list[str]:
    """Drop all but one source of the wind's bearing: the user's, else the first that suits the heading."""
    sources = [name for name in ("wind_direction", "wind_angle", "apparent_angle") if found[name]]
    sources.sort(key=lambda name: (name not in given, name == "wind_direction" and at_odds(found)))
    return sources[1:] + ([] if sources[:1] == ["apparent_angle"] else ["apparent_speed"])


def _candidates(sheet: Sheet, variable: Variable, found: Mapping[str, str]) -> list[str]:
    """The free columns that name the variable, the most preferred first."""
    free = [header for header in sheet.headers if header not in found.values()]
    ranks = {}
    for header in free:
        text = sheet.headings[header].text
        if named := naming(text, variable):
            is_doubtful = bool(unit_in_doubt(sheet, header, variable))
            wanted = norths({**found, "wind_direction": ""})[0] if variable.name == "wind_direction" else ""
            is_other_north = variable.unit == "°" and (north(text) == "magnetic") != (wanted == "magnetic")
            ranks[header] = (is_doubtful, bool(wanted) and is_other_north, named.rank, is_other_north)
    candidates = sorted(ranks, key=ranks.__getitem__)
    if variable is TIME and set(map(header_key, candidates)) <= {"date"}:
        candidates += [header for header in free if holds_clock_times(sheet, header)]
    return candidates


def _worth(sheet: Sheet, header: str, variable: Variable) -> float:
    """The share of rows that a column serves. An instrument that never changes is next to useless."""
    if variable is TIME:
        seconds = read_seconds(sheet, header)
        return max(steadiness(seconds), 1e-3) if len(np.unique(seconds[~np.isnan(seconds)])) > 1 else 0.0
    values = sheet.columns[header].numbers.values
    known = values[~np.isnan(values)]
    return len(known) / len(values) * (1.0 if np.ptp(known) else 1e-3) if len(known) else 0.0
