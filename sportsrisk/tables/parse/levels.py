"""Answers from a list: which spellings are one answer, and several answers in one cell."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.lists import answers_in, split_answers
from sportsrisk.tables.parse.words import MISSING, TRUTH, answer_key
from sportsrisk.tables.variables import Variable

MISSING_CODE, UNKNOWN_CODE = -1, -2
MOST_MULTI_LEVELS = 52  # A float holds a mask of this many bits exactly.
RARE = "rare answers"  # The level for all that are left over.
_NONE_OF_THEM = frozenset({"none", "nil", "nothing", "none of these", "none of the above"})
_NO_ANSWER = MISSING | {"-99", "-999", "-9999", "999", "9999"}
_WEAK_SEPARATOR = re.compile(r"(\s*[,/]\s*|\s+(?:and|&|\+)\s+)")


class LevelFinder:
    """Finds a variable's levels in cells, whatever their case, spacing, or word for yes and no."""

    def __init__(self, variable: Variable) -> None:
        codes = {level: code for code, level in enumerate(variable.levels)}
        keys = {answer_key(level): code for level, code in codes.items()}
        aliases = variable.level_aliases.items()
        keys = {answer_key(alias): codes[level] for alias, level in aliases if level in codes} | keys
        truths = {TRUTH[key]: code for key, code in keys.items() if key in TRUTH}
        is_binary = len(codes) == len(set(truths.values())) == 2
        # Among more answers, 1 may be a point on a scale, so only a word can stand for a word.
        worded = {TRUTH[key]: code for key, code in keys.items() if key in TRUTH and not key.isdigit()}
        synonyms = {
            word: truths[truth] if is_binary else worded[truth]
            for word, truth in TRUTH.items()
            if is_binary or (truth in worded and not word.isdigit())
        }
        self._codes = dict.fromkeys(_NO_ANSWER, MISSING_CODE) | synonyms | keys

    def code(self, text: str) -> int:
        """The index of the level that a cell names, `MISSING_CODE` or `UNKNOWN_CODE`."""
        return self._codes.get(answer_key(text), UNKNOWN_CODE)

    def mask(self, text: str) -> tuple[float, list[str]]:
        """The levels that a cell lists, as bits, and the answers in it that are not levels."""
        if self.code(text) == MISSING_CODE:
            return np.nan, []
        answers = [answer for answer in self._answers(text) if not _says_none(answer)]
        codes = [self.code(answer) for answer in answers]
        unknown = [answer for answer, code in zip(answers, codes, strict=True) if code == UNKNOWN_CODE]
        if unknown:
            codes.append(self.code(RARE))
        bits = sum(1 << code for code in set(codes) if code >= 0)
        return float(bits) if bits or not unknown else np.nan, unknown

    def _answers(self, text: str) -> Iterator[str]:
        """Split a cell into answers. These may hold commas themselves, so the longest known one goes first."""
        for part in [text] if self.code(text) >= 0 else split_answers(text):
            pieces = _WEAK_SEPARATOR.split(part)
            found, start = [], 0
            while start < len(pieces):
                ends = range(min(len(pieces), start + 15), start, -2)
                end = next((end for end in ends if self.code("".join(pieces[start:end])) >= 0), start + 1)
                found.append("".join(pieces[start:end]))
                start = end + 1
            yield from found if any(self.code(answer) >= 0 for answer in found) else [part]


def answer_counts(cells: Cells) -> Counter[str]:
    """How often each answer is given, under its commonest spelling, without the missing ones."""
    texts, codes = cells.distinct
    return _merge_spellings(zip(texts, np.bincount(codes, minlength=len(texts)).tolist(), strict=True))


def listed_levels(counts: Counter[str], most: int = MOST_MULTI_LEVELS) -> list[str]:
    """The answers in cells that list several. Beyond the `most`, the rarer ones are pooled."""
    lists = answers_in(counts)
    listed = _merge_spellings((answer, count) for text, count in counts.items() for answer in lists[text])
    answers = [(text, count) for text, count in listed.most_common() if not _says_none(text)]
    if len(answers) <= most:
        return sorted((text for text, _ in answers), key=str.casefold)
    return [*sorted((text for text, count in answers[: most - 1] if count > 1), key=str.casefold), RARE]


def complete_levels(variable: Variable, cells: Cells) -> Variable:
    """An open variable with the column's further answers as levels, and closed from then on."""
    if not variable.open_levels:
        return variable
    finder, counts = LevelFinder(variable), answer_counts(cells)
    if variable.kind == "multi":
        unknown = Counter({";".join(finder.mask(text)[1]): count for text, count in counts.items()})
        further = listed_levels(unknown, MOST_MULTI_LEVELS - len(variable.levels))
    else:
        further = sorted((text for text in counts if finder.code(text) == UNKNOWN_CODE), key=str.casefold)
    return replace(variable, levels=(*variable.levels, *further), open_levels=False)


def _says_none(answer: str) -> bool:
    key = answer_key(answer)
    return key in _NONE_OF_THEM or TRUTH.get(key) is False


def _merge_spellings(counts: Iterable[tuple[str, int]]) -> Counter[str]:
    keyed = [(answer_key(text), text, count) for text, count in counts]
    keyed = sorted((entry for entry in keyed if entry[0] not in _NO_ANSWER), key=lambda e: (-e[2], e[1]))
    yes_or_no = all(key in TRUTH for key, _, _ in keyed)
    spellings: dict[str | bool, str] = {}
    merged: Counter[str] = Counter()
    for key, text, count in keyed:
        is_truth = key in TRUTH and (yes_or_no or not key.isdigit())
        spelling = key if key.lstrip("-").isdigit() else text
        merged[spellings.setdefault(TRUTH[key] if is_truth else key, spelling)] += count
    return merged
