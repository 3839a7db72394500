"""The true order of worded answers, which the alphabet would scramble."""

import re
from collections.abc import Collection, Iterable

from sportsrisk.tables.parse.numbers import parse_number
from sportsrisk.tables.parse.units import factor, known_unit
from sportsrisk.tables.parse.words import TRUTH, answer_key
from sportsrisk.tables.variables import Variable

# Points rise from left to right; a bar separates words for one point.
_AGREEMENT = (
    "strongly disagree|completely disagree|totally disagree, disagree, somewhat disagree, slightly disagree, "
    "neutral|neither agree nor disagree|neither|undecided|not sure|unsure|uncertain, "
    "slightly agree, somewhat agree, agree, strongly agree|completely agree|totally agree"
)
_OTHER_SCALES = (
    "never, almost never|very rarely, rarely|seldom, occasionally, sometimes, often|frequently, "
    "usually|very often|very frequently, almost always, always",
    "never, rarely, yearly, monthly, weekly, daily|every day|everyday",
    "none, very low, low, medium|moderate|middle|average|normal, high, very high",
    "none|no, minimal|slight, mild|minor|light, moderate, severe|major|heavy|vigorous, very severe|extreme",
    "very poor|very bad, poor|bad|unfit, below average, fair, average|ok|okay, above average, good, "
    "very good, excellent, perfect",
    "not at all, a little|slightly, somewhat, moderately, quite a bit|quite, very|very much|a lot, extremely",
    "very dissatisfied, dissatisfied, neutral, satisfied, very satisfied",
    "very unlikely, unlikely, neutral, likely, very likely",
    "not at all important|not important|unimportant, slightly important, somewhat important|neutral, "
    "moderately important, important, very important, extremely important",
    "no, not always|sometimes|partly|maybe, yes",
    "very easy, easy|light, moderate|medium, somewhat hard, hard|difficult|heavy, very hard, maximal",
    "sedentary|inactive, lightly active, moderately active, active, very active|highly active",
    "much worse, worse, same|about the same|no change|unchanged, better, much better",
    "very small, small|short, medium, large|long|tall, very large",
    "underweight, normal|healthy|normal weight, overweight, obese",
    "green, amber|yellow, orange, red",
    "beginner|novice, intermediate, advanced, expert|elite",
    "negative|neg, trace, +|1+, ++|2+, +++|3+, ++++|4+",
)
_USUAL_AGREEMENT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
_BAND = re.compile(
    r"(?P<below><=?|≤|under |below |less than |up to )?(?P<above>>=?|≥|over |above |more than )?\s*"
    r"(?P<low>\d+(?:[.,]\d+)?)\s*(?P<high>(?:-|to)\s*\d+(?:[.,]\d+)?)?\s*(?P<plus>\+)?\s*(?P<rest>.*?)"
    r"\s*(?P<more>(?:and|or) (?:above|over|more|older))?"
)
_ENDS = dict.fromkeys(("never", "none", "negative"), -1.0) | {"trace": 0.5}
_ENDS |= dict.fromkeys(("daily", "everyday", "every day", "always"), float("inf"))
_SECONDS = Variable("duration", "Duration", unit="s")


def _ranks(scale: str) -> dict[str, int]:
    return {word: rank for rank, point in enumerate(scale.split(", ")) for word in point.split("|")}


_AGREEMENT_RANKS = _ranks(_AGREEMENT)
_SCALES = (_AGREEMENT_RANKS, *map(_ranks, _OTHER_SCALES))


def in_order(answers: Collection[str]) -> tuple[str, ...]:
    """Sort answers: no before yes, scales and numbers rising, and anything else by the alphabet."""
    if all(answer_key(answer) in TRUTH for answer in answers):
        return tuple(sorted(answers, key=lambda answer: TRUTH[answer_key(answer)]))
    numbers = {answer: number for answer in answers if (number := parse_number(answer)) and not number[2]}
    if len(numbers) == len(answers):
        return tuple(sorted(answers, key=numbers.__getitem__))
    return scale_order(answers) or band_order(answers) or tuple(sorted(answers, key=str.casefold))


def scale_order(answers: Iterable[str]) -> tuple[str, ...] | None:
    """Answers from a worded scale in rising order. Agreement has its five points, chosen or not."""
    by_key = {answer_key(answer): answer for answer in answers}
    ranks = next((ranks for ranks in _SCALES if by_key.keys() <= ranks.keys()), None)
    if ranks is None:
        return _without_shared_words(by_key)
    if ranks is _AGREEMENT_RANKS:
        seen = {ranks[key] for key in by_key}
        by_key |= {point.lower(): point for point in _USUAL_AGREEMENT if ranks[point.lower()] not in seen}
    return tuple(by_key[key] for key in sorted(by_key, key=lambda key: (ranks[key], key)))


def _without_shared_words(by_key: dict[str, str]) -> tuple[str, ...] | None:
    """Drop the words that all answers share, so that `low risk` is ordered as `low`."""
    shared = set.intersection(*(set(key.split()) for key in by_key))
    rests = {" ".join(word for word in key.split() if word not in shared): one for key, one in by_key.items()}
    order = scale_order(rests) if shared and len(rests) == len(by_key) > 1 else None
    return tuple(rests[rest] for rest in order if rest in rests) if order else None


def band_order(answers: Iterable[str]) -> tuple[str, ...] | None:
    """Answers such as `19 to 25`, `40 and above` and `1 - Never` in rising order."""
    places = {answer: place for answer in answers if (place := _band_place(answer_key(answer)))}
    if len(places) < len(list(answers)) or len(set(places.values())) < len(places):
        return None
    periods = {period for _, _, period in places.values() if period}
    return tuple(sorted(places, key=places.__getitem__)) if len(periods) < 2 else None


def _band_place(key: str) -> tuple[float, int, str] | None:
    """Where a band starts, which way it opens, and the period that it counts in."""
    if key in _ENDS:
        return _ENDS[key], 0, ""
    if re.match(r"i (do not|don't|never) ", key):
        return _ENDS["never"], 0, ""
    band = _BAND.fullmatch(key)
    low = parse_number(band["low"]) if band else None
    if not band or not low or re.search(r"\d", band["rest"]):
        return None
    size = factor(_SECONDS, band["rest"]) if known_unit(band["rest"]) else None
    opening = (
        -1 if band["below"] else 2 if band["above"] or band["plus"] or band["more"] else bool(band["high"])
    )
    period = re.search(r"day|week|month|year", band["rest"])
    return low[0] * (size or 1.0), int(opening), period[0] if period else ""
