"""One clock, and one value a row, from NMEA talkers that take turns or speak at once.

Two instruments differ a little, so one that runs alongside another does not fill its short pauses:
that would look like a turn or a surge.
"""

from collections.abc import Sequence

import numpy as np

_DAY = 86_400
_NEARLY_AS_OFTEN = 0.95
_LONGEST_PAUSE = 3
_MOST_SOURCES = 64


def ranked(sources: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Rank the sources: the fullest first, but in the given order among those that are nearly as full."""
    enough = _NEARLY_AS_OFTEN * max(map(len, sources))
    return sorted(sources, key=lambda source: -min(len(source), enough))[:_MOST_SOURCES]


def one_clock(clocks: Sequence[np.ndarray]) -> np.ndarray:
    """The first clock's ticks, and the others' for seconds that it missed. A tick is (line, time of day)."""
    ticks = clocks[0]
    for other in clocks[1:]:
        slot = np.searchsorted(ticks[:, 0], other[:, 0])
        seconds, own = np.floor(ticks[:, 1]), np.floor(other[:, 1])
        since = (own - seconds[np.maximum(slot - 1, 0)]) % _DAY
        until = (seconds[np.minimum(slot, len(ticks) - 1)] - own) % _DAY
        # A device that is set to another time never falls between two ticks.
        fits = (since + until < _DAY / 2) | (slot == 0) | (slot == len(ticks))
        is_new = _wanted(fits & (since > 0) & (until > 0), slot, np.ones(len(other), bool))
        ticks = np.insert(ticks, slot[is_new], other[is_new], axis=0)
    return ticks


def one_column(sources: Sequence[np.ndarray]) -> np.ndarray:
    """The first source's values, and the others' where it has fallen silent. NaN is silence."""
    column = sources[0]
    for other in sources[1:]:
        silent = np.isnan(column)
        column = np.where(_wanted(silent, np.cumsum(~silent), ~np.isnan(other)), other, column)
    return column


def _wanted(missed: np.ndarray, pause: np.ndarray, speaks: np.ndarray) -> np.ndarray:
    """Where a spare source is heard: in the long pauses, or in all of them if the two take turns."""
    takes_turns = np.sum(missed & speaks) > np.sum(speaks) / 2
    return missed & (takes_turns | (np.bincount(pause, missed)[pause] > _LONGEST_PAUSE))
