"""What an undeclared column holds, judged by its header and its cells."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.dates import parse_date
from sportsrisk.tables.parse.levels import answer_counts, listed_levels
from sportsrisk.tables.parse.lists import answers_in, uses_semicolons
from sportsrisk.tables.parse.notations import notation_of, unit_of
from sportsrisk.tables.parse.numbers import matching
from sportsrisk.tables.parse.ordering import band_order, in_order, scale_order
from sportsrisk.tables.parse.quantities import usual_unit
from sportsrisk.tables.parse.units import convertible, known_unit, split_unit
from sportsrisk.tables.parse.words import TRUTH, answer_key, header_words
from sportsrisk.tables.variables import Kind, Variable

_SAMPLE = 2000
_MOST_LEVELS = 50
_MOST_BANDS = 12
_CLEAN_SHARE = 0.8

PEOPLE = "player|athlete|subject|participant|patient|person|respondent|student|runner"
_ID_HEADER = re.compile(
    rf"(.* )?(id|uuid|identifier|name|names|surname|forename|initials|email|e mail|phone)|(id|name of) .*"
    rf"|({PEOPLE}) ?(s|id|name|no|nr|number|code|#)?|(shirt|jersey|squad|bib|record|row) (no|nr|number|#)"
    r"|(first|last|full|user|nick|vor|nach)name|#|nr|no|code|index|seqn|rownames|unnamed 0|email address"
    r"|nom|prenom|nombre|apellidos?|nome|navn|naam|namn|spieler(in)?|joueur|jugadora?|giocatore|atleta"
)
_TEXT_HEADER = re.compile(r"(.* )?(notes?|comments?|remarks?)")
_DATE_HEADER = re.compile(r"\b(date|datum|dato|fecha|dob|birthday|birthdate|born|timestamp)\b")
_POSITION_HEADER = re.compile(r"latitud|longitud|(lat|lon|lng)$")
_ID_DIGITS = r"^\s*(0\d+|\d{16,})\s*$"
_CODE = re.compile(r"\S*[^\W\d]\S*\d\S*|\w+ \d+")
_PAIR = re.compile(r"\d{2,3} ?/ ?\d{2,3}( ?mm ?hg)?", re.IGNORECASE)
CLOCK_HEADER = re.compile(
    r"((collection|collected|sample|specimen|draw|test|start|end|local|utc) )?time( ?stamp)?"
    r"( (collected|drawn|utc|of (collection|sample)))?|utc"
)
_BY_DAY = re.compile(r"(0?[5-9]|1\d|2[0-3]):\d\d(:\d\d([.,]\d+)?)?|.*[ap]\.?m\.?", re.IGNORECASE)


def infer_variable(header: str, cells: Cells, kind: Kind | None = None) -> Variable:
    """The variable that a column seems to hold, or the one of the `kind` that the user chose."""
    kind = kind or _kind(header, cells)
    if kind == "number":
        stem, unit = split_unit(header)
        is_plain = cells.numbers.suffixes.keys() <= {"%"} and not len(cells.numbers.unreadable)
        if not is_plain and (notation := notation_of(header, counts := answer_counts(_sample(cells)))):
            unit = unit or known_unit(unit_of(notation, counts)) or ""
            return in_unit(Variable(header, stem, notation=notation), unit)
        return in_unit(Variable(header, stem), unit or usual_unit(cells.numbers))
    if kind == "multi":
        return Variable(header, header, kind, levels=tuple(listed_levels(answer_counts(cells))))
    if kind in ("category", "ordinal"):
        return Variable(header, header, kind, levels=in_order(list(answer_counts(cells))))
    return Variable(header, header, kind)


def in_unit(variable: Variable, unit: str) -> Variable:
    """An inferred variable in this unit, accepting the others of its dimension."""
    return replace(variable, unit=unit, units={other: 1 / size for other, size in convertible(unit).items()})


def holds_pairs(counts: Counter[str]) -> bool:
    """Whether the answers are like 120/80. As levels, they would lose their order."""
    return (
        sum(count for text, count in counts.items() if _PAIR.fullmatch(text)) > _CLEAN_SHARE * counts.total()
    )


def _kind(header: str, cells: Cells) -> Kind:
    words = " ".join(header_words(header))
    if _ID_HEADER.fullmatch(words):
        return "id"
    sample = _sample(cells)
    if _is_numeric(sample):
        return _numeric_kind(words, sample)
    counts = answer_counts(sample)
    if not counts or _TEXT_HEADER.fullmatch(words):
        return "text"
    if _mostly_dates(counts):
        return "date"
    if _is_time_of_day(words, counts):
        return "text"
    if notation_of(header, counts):
        return "number"
    return _worded_kind(words, counts)


def _sample(cells: Cells) -> Cells:
    """Filled rows from all along the column."""
    if len(cells) <= _SAMPLE or cells.floats is not None:
        return cells
    filled = np.flatnonzero(~cells.blank(np.arange(len(cells))))
    picks = np.random.default_rng(0).choice(len(filled), min(len(filled), _SAMPLE), replace=False)
    return cells.take(filled[np.sort(picks)])


def _is_numeric(cells: Cells) -> bool:
    """Whether a column holds numbers but for a few typos. Recurring bands such as `5+` are not typos."""
    numbers = cells.numbers
    slips = numbers.slips
    readable = int(np.count_nonzero(~np.isnan(numbers.values))) + len(numbers.unsettled)
    good = readable - (len(slips) - len(numbers.unreadable))
    if len(slips) == 0:
        return good > 0
    if len(slips) > 1 and good < _CLEAN_SHARE * (good + len(slips)):
        # Many different numbers are measurements, however many cells say "injured" instead.
        return len(np.unique(numbers.values[~np.isnan(numbers.values)])) > _MOST_BANDS and good > len(slips)
    counts = answer_counts(cells)
    if _is_yes_or_no(counts):
        return False
    repeated = len({cells.text_at(row) for row in slips}) < len(slips)
    return good >= len(slips) and not (repeated and len(counts) <= _MOST_BANDS and band_order(counts))


def _numeric_kind(words: str, cells: Cells) -> Kind:
    values = cells.numbers.values
    values = values[~np.isnan(values)]
    if not len(values):
        return "number"
    if _POSITION_HEADER.match(words) and cells.numbers.suffixes:
        return "text"  # The N of 4530.2012N is north, not newtons.
    if _DATE_HEADER.search(words) and _mostly_dates(answer_counts(cells)):
        return "date"
    if (values != np.floor(values)).any():
        return "number"
    if values.min() == 0 and values.max() == 1 and not cells.numbers.suffixes:
        return "category"
    counts_rows = len(values) >= 20 and (np.diff(values) == 1).all()
    padded = cells.typed is not None and matching(cells.typed, _ID_DIGITS).any()
    # A stray 05 among ratings is no id: ids are long, or differ from row to row.
    distinctive = padded and (
        len(np.unique(values)) > len(values) / 2 or matching(cells.text, r"^0\d\d").any()
    )
    return "id" if counts_rows or distinctive or values.max() >= 1e15 else "number"


def _worded_kind(words: str, counts: Counter[str]) -> Kind:
    filled, distinct = counts.total(), len(counts)
    if _is_yes_or_no(counts):
        return "category"
    if 1 < distinct <= _MOST_LEVELS and (
        scale_order(counts) or (distinct <= _MOST_BANDS and band_order(counts))
    ):
        return "ordinal"
    if holds_pairs(counts):
        return "text"
    if _lists_answers(words, counts):
        return "multi"
    is_varied = distinct > _MOST_LEVELS or (filled >= 5 and distinct > 0.9 * filled)
    is_varied |= distinct > _MOST_BANDS and distinct > filled / 2
    if is_varied:
        is_prose = sum(text.count(" ") for text in counts) > 2.5 * distinct
        return "text" if is_prose or _POSITION_HEADER.match(words) else "id"
    return "id" if distinct > _MOST_BANDS and all(_CODE.fullmatch(text) for text in counts) else "category"


def _lists_answers(words: str, counts: Counter[str]) -> bool:
    """Whether cells list several answers. Their parts then also stand alone, unlike those of `Smith, John`."""
    listed = answers_in(counts).values()
    lists = [parts for parts in listed if len(parts) > 1]
    if not lists:
        return False
    alone = {answer_key(parts[0]) for parts in listed if len(parts) == 1}
    parts = [answer_key(part) for parts in lists for part in parts]
    recurring = sum(part in alone for part in parts) >= len(parts) / 2
    return (
        "all that appl" in words
        or recurring
        or (uses_semicolons(counts) and len(set(parts)) <= len(parts) / 2)
    )


def _is_time_of_day(words: str, counts: Counter[str]) -> bool:
    """Whether the column says when the row was taken, which is no measurement."""
    by_day = sum(count for text, count in counts.items() if _BY_DAY.fullmatch(text))
    return bool(CLOCK_HEADER.fullmatch(words)) and by_day > counts.total() / 2


def _is_yes_or_no(counts: Counter[str]) -> bool:
    return len(counts) <= 2 and all(answer_key(text) in TRUTH for text in counts)


def _mostly_dates(counts: Counter[str]) -> bool:
    commonest = counts.most_common(100)
    misses = sum(count for text, count in commonest if not any(parse_date(text)))
    total = sum(count for _, count in commonest)
    return misses <= max(total > 2, (1 - _CLEAN_SHARE) * total)
