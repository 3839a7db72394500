"""Cells that list several answers, where an answer may itself hold commas."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import pairwise

from sportsrisk.tables.parse.words import answer_key

_SEPARATOR = re.compile(r"\s*[;|]\s*")
_BRACKET_OR_COMMA = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=\d),(?=\d{3}\b)|(\s*,\s*)")
_MOST_COMMAS = 6


def split_answers(text: str) -> list[str]:
    """The parts between semicolons or bars."""
    return [part for part in _SEPARATOR.split(text) if part]


def uses_semicolons(texts: Collection[str]) -> bool:
    """Whether a column's lists are separated by semicolons or bars, rather than mostly by commas."""
    return 2 * sum(";" in text or "|" in text for text in texts) > sum("," in text for text in texts)


def answers_in(texts: Collection[str]) -> dict[str, list[str]]:
    """The answers that each of a column's distinct texts lists.

    Google Forms joins ticked options with commas. `Foot, ankle or shin` is one option, since `Foot` never
    ends a list and what follows it never begins one.
    """
    if uses_semicolons(texts):
        return {text: split_answers(text) for text in texts}
    parts = {text: [_between_commas(part) for part in split_answers(text)] for text in texts}
    lists = [pieces for some in parts.values() for pieces in some if pieces]
    for _ in range(_MOST_COMMAS):
        if not (openers := _openers(lists)):
            break
        for pieces in lists:
            for at in reversed(range(len(pieces) - 1)):
                if answer_key(pieces[at]) in openers:
                    pieces[at : at + 2] = [f"{pieces[at]}, {pieces[at + 1]}"]
    return {text: [answer for pieces in some for answer in pieces] for text, some in parts.items()}


def _between_commas(text: str) -> list[str]:
    return split_answers(_BRACKET_OR_COMMA.sub(lambda found: ";" if found[1] else found[0], text))


def _openers(lists: list[list[str]]) -> set[str]:
    """The pieces that are only ever the start of an answer."""
    firsts, closed = ({answer_key(pieces[end]) for pieces in lists} for end in (0, -1))
    pairs = Counter(pair for pieces in lists for pair in pairwise(pieces))
    preceding = defaultdict(set)
    for before, after in pairs:
        preceding[answer_key(after)].add(answer_key(before))
    for before, after in pairs:
        continues = len(preceding[answer_key(after)]) == 1 or (after[0].islower() and not before.islower())
        if answer_key(after) in firsts or not continues:
            closed.add(answer_key(before))
    return {answer_key(before) for before, _ in pairs} - closed
