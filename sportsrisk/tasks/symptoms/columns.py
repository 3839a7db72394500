"""Every row's symptoms, from whichever columns report them: lists, remarks, questions and tick boxes."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from sportsrisk.tables import Sheet
from sportsrisk.tables.codes import combined, first_rows
from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.units import split_unit
from sportsrisk.tables.parse.words import header_words
from sportsrisk.tasks.symptoms import answers
from sportsrisk.tasks.symptoms.answers import NOTHING, Report
from sportsrisk.tasks.symptoms.catalogue import Symptom
from sportsrisk.tasks.symptoms.text import read_text

Reader = Callable[[str], Report]

# One box of a list, as REDCap, Google Forms and Qualtrics head it.
_BOX = re.compile(r"(.+?)(?: ?\(choice ?= ?(.+)\)|___(.+)| ?\[(.+)\]| - (.+))")
_HOW_TO_ANSWER = re.compile(r"[(\[][^()\[\]]*(?:\byes\b|y/n|\d)[^()\[\]]*[)\]]|[?:]", re.IGNORECASE)
_SYMPTOMS = re.compile(r"\b(symptoms?|sx|complaints?|red flags?|any of (these|the following))\b")
_REMARKS = re.compile(
    r"\b(notes?|comments?|remarks?|observations?|feedback|details|free text|anything (else|to)|issues?|problems?"
    r"|concerns?|how (do|are|is|did) (you|he|she|they)|feel|feeling|injur(y|ies)|illness|medical|health"
    r"|kommentare?|bemerkung(en)?|commentaires?|remarques?|comentarios?|observaciones|opmerking(en)?)\b"
)
_SITE = r"body|core|oral|ear|tympanic|axillary|forehead|rectal|morning"
_TEMPERATURE = re.compile(
    rf"(({_SITE}) )*temp(erature)?( ({_SITE}))?( (deg |degrees )?([cf]|cel|celsius|fahrenheit))?"
)
# A yes to these is about the past, or is good news.
_NO_QUESTION = re.compile(
    r"^(?!.*\bsince\b).*\b(history|hx|previous|prior|family|baseline|passed(?! out)|cleared)\b"
)


@dataclass(frozen=True)
class Reports:
    """Each row's report, as its place among the `distinct` ones, and the `headers` that are about symptoms.

    `elsewhere` marks the rows that report something outside the declared columns.
    """

    distinct: list[Report]
    codes: np.ndarray
    headers: frozenset[str]
    elsewhere: np.ndarray

    def map(self, meaning: Callable[[Report], object], dtype: type = object) -> np.ndarray:
        """Each row's meaning, worked out once for each distinct report."""
        return np.array([meaning(report) for report in self.distinct], dtype)[self.codes]

    @cached_property
    def unread(self) -> list[str]:
        """The headers under which something was not understood."""
        return list(dict.fromkeys(header for report in self.distinct for header in report.unread))

    def unread_rows(self) -> dict[str, np.ndarray]:
        """The rows of each of those headers, unless the doctor is given the words themselves."""
        unquoted = [() if report.others else report.unread for report in self.distinct]
        return {h: np.array([h in headers for headers in unquoted])[self.codes] for h in self.unread}


def read_reports(
    sheet: Sheet,
    spare: Collection[str],
    ignored: Collection[str],
    declared: Mapping[str, Symptom | None],
    searched: Collection[str] = (),
) -> Reports:
    """Read the `declared` columns, each about one symptom or else a list, and the `spare` ones.

    Those that are not about symptoms are still searched for them, like the `searched`. In an `ignored`
    column, what is not understood passes, but a symptom never does.
    """
    readers: dict[str, Reader] = {
        header: partial(answers.to_question, header, (symptom,), False)
        if symptom
        else partial(answers.in_symptoms, header)
        for header, symptom in declared.items()
    }
    readers |= {h: reader for h in spare if (reader := _reader(sheet, h, h in ignored))}
    others = {
        header: partial(answers.in_unknown, header)
        for header in (*spare, *searched)
        if header not in readers and sheet.columns[header].floats is None
    }
    distinct, codes, elsewhere = [NOTHING], np.zeros(len(sheet), np.intp), np.zeros(len(sheet), bool)
    for header, reader in (readers | others).items():
        added, theirs = _read_column(sheet.columns[header], reader)
        if header not in declared:
            elsewhere |= np.array([report.urgency is not None for report in added])[theirs]
        before, codes = codes, combined(codes, theirs)
        distinct = [distinct[before[row]] + added[theirs[row]] for row in first_rows(codes)]
    return Reports(distinct, codes, frozenset(readers), elsewhere)


def is_temperature(sheet: Sheet, header: str) -> bool:
    return bool(_TEMPERATURE.fullmatch(sheet.words(header)))


def _read_column(cells: Cells, reader: Reader) -> tuple[list[Report], np.ndarray]:
    """Return a column's distinct reports and each row's index. Line breaks are kept, since one ends a denial."""
    coded = cells.text.fill_null("").dictionary_encode()
    places: dict[Report, int] = {}
    reports = [places.setdefault(reader(text), len(places)) for text in coded.dictionary.to_pylist()]
    return list(places), np.array(reports, np.intp)[coded.indices.to_numpy()]


def _reader(sheet: Sheet, header: str, ignored: bool) -> Reader | None:
    """How to read a column, if its header or the question under it shows it to be about symptoms."""
    if is_temperature(sheet, header):
        return partial(answers.as_temperature, header, ignored)
    heading, cells = sheet.headings[header], sheet.columns[header]
    readers = (_by_title(text, header, cells, ignored) for text in (heading.alias, heading.text) if text)
    return next(filter(None, readers), None)


def _by_title(text: str, header: str, cells: Cells, ignored: bool) -> Reader | None:
    words = " ".join(header_words(split_unit(text)[0]))
    if _NO_QUESTION.search(words) or _is_a_measurement(text):
        return None
    box = _BOX.fullmatch(text)
    option = next(filter(None, box.groups()[1:])) if box and _SYMPTOMS.search(words) else ""
    question = read_text(_HOW_TO_ANSWER.sub(" ", _spaced(option or text)))
    if question.symptoms:
        return partial(answers.to_question, header, question.symptoms, ignored)
    if question.clear and not option.isdigit() and _SYMPTOMS.search(words):
        return partial(answers.to_none_box, header)
    if _is_rating(cells):
        return None
    if _SYMPTOMS.search(words) and not (option and _holds_ticks(cells)):
        return partial(answers.in_symptoms, header)
    if _holds_ticks(cells) and (option or question.clear or question.complaint):
        return None if ignored else partial(answers.to_other_question, header, question.clear and not option)
    return partial(answers.in_remarks, header, ignored) if _REMARKS.search(words) else None


def _is_a_measurement(header: str) -> bool:
    """Whether a header's unit is a share or a concentration, unlike that of a question about the last few days."""
    unit = split_unit(header)[1]
    return unit == "%" or "/" in unit


def _spaced(header: str) -> str:
    """`ChestPain` and `chest.pain` as two words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z])\.(?=[a-z])", " ", header)


def _is_rating(cells: Cells) -> bool:
    return cells.floats is not None and not np.isin(cells.floats[cells.filled], (0, 1)).all()


def _holds_ticks(cells: Cells) -> bool:
    """Whether at least half of the filled cells say yes or no."""
    return bool(
        2 * cells.map(lambda text: answers.ticked(text) is not None, bool).sum() >= cells.filled.sum()
    )
