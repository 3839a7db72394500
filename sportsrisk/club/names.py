"""Which names may belong to one person. Likeness is only ever offered; a user settles it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher

LIKENESS = 0.85
MOST_OFFERS = 3

Words = tuple[str, ...]


def tidy(name: str) -> str:
    """The name without differences that nobody can see: stray spaces and the way accents are encoded."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def resemblances(names: Iterable[str], known: Iterable[str]) -> dict[str, list[str]]:
    """For each new name, the known or earlier names that it resembles, if there are any."""
    seen: dict[str, Words] = {}
    shelves: dict[tuple[Words, str], list[str]] = defaultdict(list)

    def shelve(name: str) -> list[str]:
        """File the name, and return those near enough to compare: with a word that starts or ends alike.

        Their numbers must be the same. P012 is a near miss for P021, yet plainly someone else.
        """
        numbers, seen[name] = _parts(name)
        ends = dict.fromkeys(end for word in seen[name] or [""] for end in (word[:3], word[-3:]))
        near = dict.fromkeys(other for end in ends for other in shelves[numbers, end])
        for end in ends:
            shelves[numbers, end].append(name)
        return list(near)

    for name in known:
        shelve(name)
    offers = {}
    for name in [name for name in dict.fromkeys(names) if name not in seen]:
        likeness = {other: _likeness(seen[name], seen[other]) for other in shelve(name)}
        if alike := [other for other in likeness if likeness[other] >= LIKENESS]:
            offers[name] = sorted(alike, key=likeness.__getitem__, reverse=True)[:MOST_OFFERS]
    return offers


def _parts(name: str) -> tuple[Words, Words]:
    """A name's numbers and its words, whatever their case, accents, punctuation and order."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    numbers = tuple(digits.lstrip("0") for digits in re.findall(r"\d+", plain))
    return numbers, tuple(sorted(re.findall(r"[^\W\d_]+", plain)))


def _likeness(ours: Words, theirs: Words) -> float:
    matcher = SequenceMatcher(None, " ".join(ours), " ".join(theirs))
    spelling = matcher.ratio() if matcher.quick_ratio() >= LIKENESS else 0.0
    return max(spelling, LIKENESS * (_shortens(ours, theirs) or _shortens(theirs, ours)))


def _shortens(short: Words, full: Words) -> bool:
    """Whether `short` shares a whole word with `full`, and its other words each begin one: J. Smith."""
    shared = {word for word in short if len(word) > 1} & set(full)
    rest = set(full) - shared
    return bool(shared) and all(any(word.startswith(part) for word in rest) for part in set(short) - shared)
