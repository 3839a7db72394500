"""What the header of a log's column says: the quantity, its unit, and which north a bearing is from."""

import re
from dataclasses import dataclass
from functools import lru_cache

from sportsrisk.tables import Variable
from sportsrisk.tables.parse.units import convertible, known_unit, split_bracket
from sportsrisk.tables.parse.words import header_words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MAGNETIC = _words("m mag magn magnetic degm hdm hdgm compass mwd")
_TRUE = _words("t true degt hdt hdgt cog course")
# A header may add these to a name and mean the same: they tell of the sensor, the north or the format.
_QUALIFIERS = _words(
    "ext gps gnss nmea imu sensor sgp mhu bow mast masthead raw cal calibrated corrected filtered damped "
    "boat navigation environment position ground water iso local utc unix time dd decimal in unk "
    "t true degt m mag magn magnetic degm compass 1 2 3"
)
# With any of these it is another quantity.
_OTHER_MEANINGS = _words(
    "target targ tgt trg polar pol perf opt best goal tide tidal current cur curr set drift mark mk wp wpt "
    "waypoint dest next prev last line pin gun lay layline axis leg ap auto steer ref max min top peak gust "
    "lull avg ave mean std sd var err error acc accuracy diff delta rate off offset corr dev loss gain vmg "
    "vmc wave app apparent rel relative x y z g %"
)
# Too common to be sure of beside a word that is not known.
_LOOSE_NAMES = _words("direction course bearing long velocity bs var")
_LONGEST_TAG = 4
_MOST_WORDS = 16
_LONGEST_UNIT = 3
_UNITS = {
    "kn": {unit: unit for unit in ("kn", *convertible("kn"))} | {"ms": "m/s"},
    "°": {"°": "°", "rad": "rad", "radian": "rad", "radians": "rad"},
    "": {"°": "°", "s": "s", "ms": "ms"},
}
_RUN_ON_UNIT = re.compile(r"(?<=[a-z]{3})(?=(?:kmh|kph|mph|mps|kts|knots)(?![a-z]))", re.IGNORECASE)
_PARTS_OF_UNITS = _words("per km cm mm ft feet fps nm miles bft beaufort unk")
_SIDES = re.compile(r" - |[()\[\]]")


@dataclass(frozen=True)
class Naming:
    """How a header names a variable: by which of its aliases, and beside what word that is not known."""

    rank: int
    tag: str = ""


def naming(header: str, variable: Variable) -> Naming | None:
    """Say how a header names a variable, as a whole or on one side of a bracket or dash. None if it does not."""
    words = _split(header, variable)[0]
    if len(words) > _MOST_WORDS:
        return None
    sides = [_split(side, variable)[0] for side in _SIDES.split(header)]
    found = []
    for rank, alias in enumerate(variable.aliases):
        if (rest := _beside(words, alias)) is None or _OTHER_MEANINGS.intersection(rest):
            continue
        # `Heading (T)` is no time.
        named = [side for side in sides[1:] if len(alias) > 2] + sides[:1]
        if any(_QUALIFIERS.issuperset(_beside(side, alias, ("?",)) or ()) for side in [words, *named]):
            found.append(Naming(rank))
        elif variable.name != "time" and alias not in _LOOSE_NAMES and (tag := _tag(words, rest)):
            found.append(Naming(len(variable.aliases) + rank, tag))
    return min(found, key=lambda found: found.rank, default=None)


def stated_unit(header: str, variable: Variable) -> str:
    """The variable's unit that stands anywhere in the header, in any spelling."""
    return _split(header, variable)[1]


def doubtful_unit(header: str, variable: Variable) -> str:
    """What may be a speed's unit, and is not understood: `fps` in `speed_fps`, or `0.1 kn`."""
    words, unit = _split(header, variable)
    stem, bracket = split_bracket(header)
    for alias in sorted(variable.aliases, key=len, reverse=True):
        if (rest := _beside(words, alias)) is not None:
            break
    else:  # Of a name that is not ours, only a bracket, a fraction or part of a unit can be told from it.
        rest = header_words(bracket or "".join(re.findall(r"\b\w{1,20}/\w+", stem)))
        rest = tuple(word for word in words if word in rest or word in _PARTS_OF_UNITS)
    names = {word for alias in variable.aliases for word in alias.split()}
    odd = [word for word in rest if word in ("unk", "m") or word not in _QUALIFIERS | names]
    if unit:
        return bracket or header if any(word.isdigit() for word in odd) else ""
    return bracket or " ".join(odd) if odd else ""


def north(header: str) -> str:
    """Either "magnetic" or "true", or nothing where the header does not say."""
    words = set(header_words(header))
    return "magnetic" if words & _MAGNETIC else "true" if words & _TRUE else ""


def _split(header: str, variable: Variable) -> tuple[tuple[str, ...], str]:
    return _words_and_unit(header, variable.unit)


@lru_cache(maxsize=4096)
def _words_and_unit(header: str, own_unit: str) -> tuple[tuple[str, ...], str]:
    """Split a header into its words and its unit. The longest unit goes first, or `m_s_1` would leave a 1."""
    header = _RUN_ON_UNIT.sub(" ", header) if own_unit == "kn" else header
    words, units = header_words(header)[: _MOST_WORDS + _LONGEST_UNIT + 1], _UNITS[own_unit]
    for length in range(_LONGEST_UNIT, 0, -1):
        # A time may be named by its unit alone, as `seconds`.
        for start in range(len(words) - length + 1 if own_unit or len(words) > length else 0):
            run = words[start : start + length]
            for spelling in ("_".join(run), "".join(run)):
                if unit := units.get(known_unit(spelling) or spelling):
                    return words[:start] + words[start + length :], unit
    return words, ""


def _beside(
    words: tuple[str, ...], alias: str, absent: tuple[str, ...] | None = None
) -> tuple[str, ...] | None:
    """The words round an alias, which may be spelled with or without its spaces."""
    wanted = alias.replace(" ", "")
    for start in range(len(words)):
        spelled = ""
        for end, word in enumerate(words[start:], start + 1):
            spelled += word
            if spelled == wanted:
                return words[:start] + words[end:]
            if not wanted.startswith(spelled):
                break
    return absent


def _tag(words: tuple[str, ...], rest: tuple[str, ...]) -> str:
    """One short word after the name, as loggers mark a sensor. Before the name it would be whose: `tide`."""
    unknown = [word for word in rest if word not in _QUALIFIERS]
    name = next(at for at, word in enumerate(words) if at == len(rest) or word != rest[at])
    is_tag = len(unknown) == 1 and len(unknown[0]) <= _LONGEST_TAG and unknown[0] not in words[:name]
    return unknown[0] if is_tag else ""
