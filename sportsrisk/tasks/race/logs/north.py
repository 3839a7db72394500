"""Heading and wind direction from one north: the true one, wherever the variation is known."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from sportsrisk.messages import Message
from sportsrisk.tables import Sheet
from sportsrisk.tables.parse.words import header_words
from sportsrisk.tasks.race.logs.headers import north

_BEARINGS = {"heading": "heading", "wind_direction": "wind direction"}


def norths(headers: Mapping[str, str]) -> tuple[str, str]:
    """Return the north of the heading and of the wind direction. A course from positions is true, as a TWD is."""
    return north(headers["heading"]) if headers["heading"] else "true", north(
        headers["wind_direction"]
    ) or "true"


def at_odds(headers: Mapping[str, str]) -> bool:
    """Whether heading and wind direction are known to be from different norths, with no variation."""
    is_mixed = set(norths(headers)) == {"true", "magnetic"}
    return bool(headers["wind_direction"]) and is_mixed and not headers["variation"]


def variation_signs(sheet: Sheet, header: str) -> np.ndarray:
    """Return -1 where the variation is west by its header, or by the next column as in a table made from NMEA."""
    words = set(header_words(header))
    if words & {"w", "west"} and not words & {"e", "east"}:
        return np.where(sheet.columns[header].numbers.values > 0, -1, 1)
    for following in sheet.headers[sheet.headers.index(header) + 1 :][:1]:
        sides = sheet.cells[following].str.strip().str.upper()
        if sides.isin(["E", "W", "EAST", "WEST", ""]).all():
            return np.where(sides.str.startswith("W") & (sheet.columns[header].numbers.values > 0), -1, 1)
    return np.ones(len(sheet))


def to_one_north(readings: pd.DataFrame, headers: Mapping[str, str], notes: list[Message]) -> None:
    """Bring heading and wind direction to one north, or else leave the wind direction out."""
    heading, wind = norths(headers)
    magnetic = [name for name, kind in zip(_BEARINGS, (heading, wind), strict=True) if kind == "magnetic"]
    # It changes little across a race course, and loggers send it seldom.
    variation = readings["variation"].ffill().bfill()
    is_known = variation.notna().any()
    if not heading and (is_known or magnetic):
        notes.append(
            Message(
                "north_assumed",
                'Column "{header}" does not say which north it is from, so it was taken to share the wind '
                "direction's. If it does not, add (M) for magnetic or (T) for true to its header.",
                header=headers["heading"],
            )
            if headers["wind_direction"]
            else Message(
                "heading_uncorrected",
                'Column "{header}" was not corrected for variation. If it is magnetic, add (M) to it.',
                header=headers["heading"],
            )
        )
    elif magnetic and is_known:
        for name in magnetic:
            readings[name] = (readings[name] + variation).round(6) % 360
        usual = variation.median()
        notes.append(
            Message(
                "made_true",
                "The magnetic {bearings} became true by a variation of {variation:.3g}° {side}.",
                bearings=" and ".join(_BEARINGS[name] for name in magnetic),
                variation=abs(usual),
                side="W" if usual < 0 else "E",
            )
        )
    elif headers["wind_direction"] and magnetic and heading != wind:
        readings["wind_direction"] = np.nan
        notes.append(
            Message(
                "norths_differ",
                "The heading is {heading} and the wind direction is {wind}. The log gives no variation, so "
                "the wind direction was left out. Add a column Variation, east positive, or choose columns "
                "with one north.",
                heading=heading,
                wind=wind,
            )
        )
    elif heading == "magnetic":
        notes.append(Message("magnetic_headings", "Headings are magnetic: the log gives no variation."))
