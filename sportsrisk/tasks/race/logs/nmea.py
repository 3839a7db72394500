"""NMEA 0183 sentences as a table: a row for each fix, with what the instruments said since the last."""

import re
from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import time

import numpy as np
import pandas as pd
import pynmea2

from sportsrisk.errors import InputError
from sportsrisk.messages import Message
from sportsrisk.progress import report
from sportsrisk.tasks.race.logs.sentences import CLOCKS, IMPLIED, KINDS, values_in
from sportsrisk.tasks.race.logs.talkers import one_clock, one_column, ranked

# The standard allows 82 characters. Without a bound, pynmea2's pattern takes time in the square of the length.
SENTENCE = re.compile(
    r"(?:\\(?P<tags>[^\\\r\n$]{1,160})\\)?"
    r"(?P<line>\$(?P<talker>[A-Z][A-Z0-9])(?P<kind>[A-Z]{3}),[^\r\n$*\\]{0,160}(?P<checksum>\*\w\w)?)"
)
_TAG_SOURCE = re.compile(r"\bs:([^,*]*)")
_TAG_TIME = re.compile(r"\bc:(\d{10})")
_TIME, _LOGGED = "Time", "Logged"
_DAY = 86_400

_Source = tuple[int, str]


@dataclass
class _Heard:
    """By header and then by source, a flat run of: line, the sentence's own time or NaN, and value."""

    said: defaultdict[str, defaultdict[_Source, array]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(lambda: array("d")))
    )
    damaged: int = 0

    def sources(self, header: str) -> list[np.ndarray]:
        by_source = self.said[header]
        return ranked([np.reshape(by_source[source], (-1, 3)) for source in sorted(by_source)])


def read_nmea(name: str, text: str) -> tuple[pd.DataFrame, list[Message]]:
    """The table, and notes on what was left out."""
    heard = _listen(text)
    ticks = _ticks(name, heard)
    columns = {
        header: one_column([_by_row(source, ticks) for source in heard.sources(header)])
        for header in heard.said
        if header not in (_TIME, _LOGGED, IMPLIED)
    }
    table = pd.DataFrame({_TIME: list(map(_time_of_day, ticks[:, 1].tolist())), **columns})
    if "Variation" not in table and IMPLIED in heard.said:
        # One figure for the log, since the rounding of two bearings would shake the heading.
        table["Variation"] = np.median(heard.sources(IMPLIED)[0][:, 2])
    return table, [
        Message("damaged_sentences", "Damaged sentences, left out: {count:,}.", count=heard.damaged)
    ] if heard.damaged else []


def _listen(text: str) -> _Heard:
    heard, previous = _Heard(), ""
    checksums: Counter[_Source] = Counter()
    for number, found in enumerate(SENTENCE.finditer(text)):
        if number % 10_000 == 0:
            report("Reading sentences", found.start() / len(text))
        # A multiplexer with two ways to one instrument sends each sentence twice.
        is_echo, previous = found[0] == previous, found[0]
        if is_echo or found["kind"] not in KINDS or found["talker"].startswith("P"):
            continue
        tags = found["tags"] or ""
        source = KINDS.index(found["kind"]), found["talker"] + "".join(_TAG_SOURCE.findall(tags))
        # Where a talker usually sends a checksum, a sentence without one was cut short.
        checksums[source] += 1 if found["checksum"] else -1
        try:
            sentence = pynmea2.parse(found["line"].rstrip(), check=checksums[source] >= 0)
            values = values_in(sentence)
            if found["kind"] in CLOCKS and (stamp := sentence.timestamp):
                values[_TIME] = stamp.hour * 3600 + stamp.minute * 60 + stamp.second + stamp.microsecond / 1e6
        except (ValueError, AttributeError, KeyError):
            heard.damaged += 1
            continue
        for header, value in values.items():
            heard.said[header][source].extend((number, values.get(_TIME, np.nan), value))
        if logged := _TAG_TIME.search(tags):
            heard.said[_LOGGED][0, ""].extend((number, int(logged[1]) % _DAY, 0))
    return heard


def _ticks(name: str, heard: _Heard) -> np.ndarray:
    """The line that ends each row, and its time: from the GPS, or else from the logger's tag blocks."""
    if _TIME in heard.said:
        return one_clock([source[:, :2] for source in heard.sources(_TIME)])
    if _LOGGED in heard.said:
        stamps = heard.sources(_LOGGED)[0][:, :2]
        return stamps[np.diff(stamps[:, 1], append=np.inf) != 0]
    damaged = f" Damaged sentences: {heard.damaged:,}." if heard.damaged else ""
    raise InputError(
        "no_times",
        "{file} has no times.{damaged} Record one of {clocks} too, and check that the GPS has a fix.",
        file=name,
        damaged=damaged,
        clocks=", ".join(CLOCKS),
    )


def _by_row(source: np.ndarray, ticks: np.ndarray) -> np.ndarray:
    lines, times, values = source.T
    rows = np.searchsorted(ticks[:, 0], lines)
    # A sentence that bears the time of the fix before it is part of that fix.
    tick_times = np.r_[ticks[:, 1], np.nan]
    rows -= (times == tick_times[rows - 1]) & (times != tick_times[rows])
    column = np.full(len(ticks) + 1, np.nan)
    column[rows] = values
    return column[:-1]


def _time_of_day(seconds: float) -> str:
    whole, microseconds = divmod(round(seconds * 1e6), 10**6)
    return time(whole // 3600, whole // 60 % 60, whole % 60, microseconds).isoformat("microseconds")
