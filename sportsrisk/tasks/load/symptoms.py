"""Red-flag symptoms, from their own columns or from free text. Only a clear no or a blank is no."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from sportsrisk.tasks.load.findings import Finding, Level
from sportsrisk.tasks.load.variables import RED_FLAGS, SYMPTOMS

if TYPE_CHECKING:
    from sportsrisk.tables import Readings

_DENIED = re.compile(r"\b(?:no|not|denies|without) +(?:severe +)?(?:muscle +)?\w+")
_NOTHING = re.compile(r"\W*(?:n|no|none|nil|nothing|0|false|fine|ok|well|no (?:symptoms|complaints))?\W*")
_URINE = re.compile(r"urin|\bpee\b|\bwee\b")
_DARK = re.compile(r"dark|brown|cola|coke|\btea\b|black|\bred\b|blood")
_SEVERE = re.compile(r"sever|extreme|intense|unbearable|excruciating")
_PAIN = re.compile(r"pain|sore|myalgia|ache")
_WEAK_OR_SWOLLEN = re.compile(r"weak|swell|swollen")
_NAMED = re.compile(r"rhabdo|myoglobinuria|^\W*(?:y|yes|1|true|x)\W*$")


def symptom_findings(readings: Readings) -> Iterator[Finding]:
    """The findings that come from what the athlete reports."""
    values, problems = readings.values, readings.problems
    for flag in RED_FLAGS:
        yield Finding(
            Level.REFER_TODAY, (values[flag.name] == "yes").to_numpy(), f"{flag.label} is reported."
        )
        unclear = values.index.isin(problems.loc[problems["variable"] == flag.name, "row"])
        yield Finding(
            Level.REFER_TODAY, unclear, f"{flag.label}: the answer is not a clear no, so it counts."
        )

    codes, texts = values[SYMPTOMS.name].factorize()
    levels = np.array([*map(_level_of, texts), Level.RAISE])[codes]
    yield Finding(Level.REFER_TODAY, levels == Level.REFER_TODAY, "The symptoms may be a red flag.")
    yield Finding(Level.HOLD, levels == Level.HOLD, "The rules cannot judge the symptoms: ask the doctor.")


def _level_of(text: str) -> Level:
    text = text.casefold()
    if _NOTHING.fullmatch(text):
        return Level.RAISE
    stated = _DENIED.sub("", text)
    pain = _PAIN.search(stated) and (_SEVERE.search(stated) or _WEAK_OR_SWOLLEN.search(stated))
    if pain or (_URINE.search(stated) and _DARK.search(stated)) or _NAMED.search(stated):
        return Level.REFER_TODAY
    return Level.HOLD
