"""What one NMEA 0183 sentence says, under the headers of the table that it goes into."""

from operator import sub
from typing import Any

from sportsrisk.tasks.race.geometry import METRES_A_SECOND_PER_KNOT

# In order of preference, where two kinds say the same.
CLOCKS = ("RMC", "GGA", "GNS", "GLL", "ZDA")
KINDS = (*CLOCKS, "HDT", "HDG", "HDM", "VHW", "VTG", "MWV", "MWD", "VWT", "VWR")
# The variation that a sentence implies by giving one bearing from both norths.
IMPLIED = "Implied variation"

_KNOTS_PER = {"N": 1.0, "K": 1 / 1.852, "M": 1 / METRES_A_SECOND_PER_KNOT, "S": 0.868976}
_SIGNS = {"E": 1, "W": -1, "R": 1, "L": -1}
# Fields count from 0 after the address. A true bearing stands before its magnetic twin.
_BEARINGS = {
    "RMC": {"COG": 7},
    "HDT": {"Heading (true)": 0},
    "HDG": {"Heading (magnetic)": 0},
    "HDM": {"Heading (magnetic)": 0},
    "VHW": {"Heading (true)": 0, "Heading (magnetic)": 2},
    "VTG": {"COG": 0, "COG (magnetic)": 2},
    "MWD": {"TWD": 0, "TWD (magnetic)": 2},
}
# A talker may fill in any of a speed's units.
_SPEEDS = {
    "RMC": ("SOG (kn)", {"N": 6}),
    "VHW": ("Boat speed (kn)", {"N": 4, "K": 6}),
    "VTG": ("SOG (kn)", {"N": 4, "K": 6}),
    "MWD": ("TWS (kn)", {"N": 4, "M": 6}),
    "VWT": ("TWS (kn)", {"N": 2, "M": 4, "K": 6}),
    "VWR": ("AWS (kn)", {"N": 2, "M": 4, "K": 6}),
}
_MOST_FIELDS = 13
_LARGEST = 10_000


def values_in(sentence: Any) -> dict[str, float]:
    """Return a sentence's values, or none if it calls itself void. A damaged field raises ValueError or KeyError."""
    kind, fields = sentence.sentence_type, sentence.data + [""] * _MOST_FIELDS
    if _is_void(kind, fields):
        return {}
    values = {header: float(fields[at]) for header, at in _BEARINGS.get(kind, {}).items() if fields[at]}
    # A talker that knows no variation may send one bearing in both fields.
    if len(values) == 2 and (difference := sub(*values.values())):
        values[IMPLIED] = round((difference + 180) % 360 - 180, 6)
    if kind in _SPEEDS:
        header, places = _SPEEDS[kind]
        if unit := next((unit for unit, at in places.items() if fields[at]), None):
            values[header] = float(fields[places[unit]]) * _KNOTS_PER[unit]
    if kind in CLOCKS and kind != "ZDA" and sentence.lat_dir and sentence.lon_dir:
        values |= {"Latitude": sentence.latitude, "Longitude": sentence.longitude}

    if kind == "RMC":
        values |= _sided("Variation", *fields[9:11])
    elif kind == "HDG" and values:
        # The compass's own error comes off first, which leaves a magnetic heading.
        deviation = sum(_sided("Deviation", *fields[1:3]).values())
        values["Heading (magnetic)"] = (values["Heading (magnetic)"] + deviation) % 360
        values |= _sided("Variation", *fields[3:5])
    elif kind in ("VWR", "VWT") and fields[0]:
        values["AWA" if kind == "VWR" else "TWA"] = float(fields[0]) * _SIGNS.get(fields[1], 1) % 360
    elif kind == "MWV":
        wind = {"T": "TW", "R": "AW"}[fields[1]]
        if fields[0]:
            values[f"{wind}A"] = float(fields[0])
        if fields[2]:
            values[f"{wind}S (kn)"] = float(fields[2]) * _KNOTS_PER[fields[3]]
    if not all(abs(value) < _LARGEST for value in values.values()):
        raise ValueError(sentence.data)
    return values


def _sided(header: str, size: str, side: str) -> dict[str, float]:
    """Sign a variation, east positive. One without its side says nothing, and many devices send 0 for unknown."""
    return {header: abs(float(size)) * _SIGNS[side]} if size and side and float(size) else {}


def _is_void(kind: str, fields: list[str]) -> bool:
    """Whether a sentence calls itself void.

    pynmea2's own test fails an RMC that ends in V, which in NMEA 4.1 only means "no integrity check".
    """
    match kind:
        case "RMC":
            return fields[1] != "A" or fields[11] == "N"
        case "GGA":
            return fields[5] not in ("1", "2", "3", "4", "5")
        case "GNS":
            return not fields[5].strip("N")
        case "GLL":
            return fields[5] == "V" or fields[6] == "N"
        case "VTG":
            return fields[8] == "N"
        case _:
            return kind == "MWV" and fields[4] == "V"
