"""Finding names that may belong to one person. A user always decides whether they do."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process

LIKENESS = 85.0
MOST_OFFERS = 3

Words = tuple[str, ...]


def tidy(name: str) -> str:
    """Return the name without invisible differences: stray spaces and the way accents are encoded."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def resemblances(names: Iterable[str], known: Iterable[str]) -> dict[str, list[str]]:
    """Return, for each new name, the known or earlier names that it resembles, if there are any.

    Their numbers must be the same. P012 is a near miss for P021, yet plainly someone else.
    """
    seen: dict[str, Words] = {}
    spellings: dict[Words, dict[str, str]] = defaultdict(dict)
    bearers: dict[tuple[Words, str], list[str]] = defaultdict(list)

    def likenesses(numbers: Words, words: Words) -> dict[str, float]:
        namesakes = dict.fromkeys(other for word in words for other in bearers[numbers, word])
        short = [one for one in namesakes if _shortens(words, seen[one]) or _shortens(seen[one], words)]
        near = process.extract(
            " ".join(words), spellings[numbers], scorer=fuzz.ratio, score_cutoff=LIKENESS, limit=MOST_OFFERS
        )
        return dict.fromkeys(short, LIKENESS) | {other: likeness for _, likeness, other in near}

    known, offers = dict.fromkeys(known), {}
    for name in known | dict.fromkeys(names):
        numbers, words = _parts(name)
        if name not in known and (alike := likenesses(numbers, words)):
            offers[name] = sorted(alike, key=alike.__getitem__, reverse=True)[:MOST_OFFERS]
        seen[name], spellings[numbers][name] = words, " ".join(words)
        for word in words:
            bearers[numbers, word].append(name)
    return offers


def _parts(name: str) -> tuple[Words, Words]:
    """Return a name's numbers and its words, whatever their case, accents, punctuation and order."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    numbers = tuple(digits.lstrip("0") for digits in re.findall(r"\d+", plain))
    return numbers, tuple(sorted(re.findall(r"[^\W\d_]+", plain)))


def _shortens(short: Words, full: Words) -> bool:
    """Return whether `short` shares a whole word with `full`, and its other words each begin one: J. Smith."""
    shared = {word for word in short if len(word) > 1} & set(full)
    rest = set(full) - shared
    return bool(shared) and all(any(word.startswith(part) for word in rest) for part in set(short) - shared)
