"""Which column names the athlete, and which dates the row. Every page and command finds them here."""

import re
from collections.abc import Sequence

import numpy as np

from sportsrisk.tables.match.exports import bookkeeping
from sportsrisk.tables.parse.inference import PEOPLE, infer_variable
from sportsrisk.tables.sheet import Sheet

LEAST_ATHLETES = 10
_LEAST_RETURNS = 3

_ID = r"id|name|full name|no|nr|number|code|#|key|hash|ref|uuid|identifier"
_WHO = re.compile(
    rf"({PEOPLE})s?( ?({_ID}))?|(sub|subj|pt|member|client) ?({_ID})|name of (the )?({PEOPLE})"
    r"|(what is |what s |please enter |enter )?(your )?(full |first and last )?name"
    r"|nom|nombre|nome|navn|naam|namn|spieler(in)?|joueur|jugadora?|giocatore|atleta"
)
_GIVEN_NAME = re.compile(rf"(({PEOPLE}|recipient|your) )?((first|given) ?names?|forenames?|vorname|prenom)")
_BARE_NAME = re.compile(r"(your )?name")
_SURNAME = re.compile(rf"(({PEOPLE}|recipient|your) )?((last|family) ?name|surname|nachname|nom)")
_NOT_A_PERSON = re.compile(
    r"\b(sample|specimen|lab|test|order|tube|accession|response|session|match|game|team|club|school|site|device"
    r"|coach|doctor|tester|injury|event|trial|visit)\b"
)
_CODE_OR_NAME = re.compile(r"\S*\d\S*|\w+ \d+|\S+@\S+|([^\Wa-z\d]\S*,? ?){1,4}")

_WHEN = r"(date|time|date ?(and )?time|day|on|at|of)"
_COLLECTED = re.compile(
    rf"({_WHEN} )*((sample|specimen|blood) )?(collect(ion|ed)|drawn?|sampl(e|ed|ing)|specimen|taken)( {_WHEN})*"
)
_OCCASION = (
    r"(test|testing|tested|screen|screening|assessment|exam|examination|visit|session|measurement|measured|training"
    r"|entry|survey|form|blood|lab|activity|today s|todays)"
)
_DATE = r"(date ?(string|str|stamp)?|day|date ?(and )?time|datum|dato|fecha|data)"
# In order of preference. A form's own stamp and a report's date stand in for the day of the test.
_DATED = (
    re.compile(rf"({_OCCASION} )?{_DATE}( (of )?(the )?{_OCCASION})?|{_OCCASION} (on|at)"),
    re.compile(
        rf"(.* )?time ?stamp|obx 14|zeitstempel|horodateur|marca temporal|({_WHEN} )*(observation|received"
        rf"|report(ed)?|result(ed)?|recorded|submi(tted|ssion)|complet(ed|ion))( {_WHEN})*"
    ),
)
_STARTED = re.compile(r"start ?(date|time)")


def find_athlete(sheet: Sheet, free: Sequence[str], named: str | None) -> str | None:
    """Return the athlete's column. `named` has a usual header for it, and `free` are the unclaimed ones.

    An `ID` may only number the rows. To miss that an athlete returns would lose their baseline and flatter a
    model, so a column that shows many more returns comes first.
    """
    stamped = bookkeeping(sheet)
    people = [named] if named and named not in stamped else []
    people += [header for header in free if _WHO.fullmatch(sheet.words(header))]
    people += [header for header in free if given_names(sheet, header)]
    people = [header for header in people if sheet.columns[header].filled.any()] or people[:1]
    if not people:
        people = [h for h in free if h not in stamped and _may_name_people(sheet, h)]
        return max(people, key=lambda header: _returns(sheet, header), default=None)
    # Beside the athlete's name, a bare one is that of whoever filled in the form.
    if any(re.search(rf"({PEOPLE}).*name|name.*({PEOPLE})", sheet.words(header)) for header in people):
        people = [header for header in people if not _BARE_NAME.fullmatch(sheet.words(header))]
    people = [header for header in people if header not in {given_names(sheet, other) for other in people}]
    if len(people) == 1:
        return people[0]
    fewest = 1 if _numbers_rows(sheet, people[0]) else LEAST_ATHLETES
    returns = {
        header: _returns(sheet, header, fewest if "name" in sheet.words(header) else LEAST_ATHLETES)
        for header in people
    }
    most = max(people, key=returns.__getitem__)
    return most if returns[most] >= 2 * returns[people[0]] + _LEAST_RETURNS else people[0]


def given_names(sheet: Sheet, header: str) -> str | None:
    """Return the column of first names, if `header` holds surnames."""
    if not _SURNAME.fullmatch(sheet.words(header)):
        return None
    others = [other for other in sheet.headers if _GIVEN_NAME.fullmatch(sheet.words(other))]
    return next(iter(others or [other for other in sheet.headers if sheet.words(other) == "name"]), None)


def find_date(sheet: Sheet, free: Sequence[str], named: str | None) -> str | None:
    """Return the date's column. The day of collection outranks a plain date, and that a form's time stamp."""

    def first(pattern: re.Pattern[str]) -> str | None:
        return next((h for h in free if pattern.fullmatch(sheet.words(h)) and _holds_dates(sheet, h)), None)

    ranked = list(filter(None, [first(_COLLECTED), named, *map(first, _DATED)]))
    # One that is filled in only now and then would leave the other rows without a baseline.
    found = max(ranked, key=lambda header: sheet.columns[header].filled.sum(), default=None)
    # Elsewhere than in a survey's export, a start date is a contract's or a programme's.
    started = found or first(_STARTED)
    return found or (
        started if started and (sheet.headings[started].alias or started in bookkeeping(sheet)) else None
    )


def _may_name_people(sheet: Sheet, header: str) -> bool:
    """Whether a column under an unknown header holds ids whose repeats show that they are people's."""
    words, cells = sheet.words(header), sheet.columns[header]
    is_key = header in sheet.from_index
    is_likely = (
        is_key or header == sheet.headers[0] or re.search(rf"\b(id|e ?mail|user ?name|{PEOPLE})\b", words)
    )
    if not is_likely or _NOT_A_PERSON.search(words) or not _returns(sheet, header):
        return False
    kind = infer_variable(header, cells).kind
    if is_key:
        return kind != "date"
    texts = [text for text in cells.distinct[0][:200] if text]
    return kind == "id" and sum(bool(_CODE_OR_NAME.fullmatch(text)) for text in texts) > 0.8 * len(texts)


def _numbers_rows(sheet: Sheet, header: str) -> bool:
    numbers = sheet.columns[header].floats
    return numbers is not None and bool((np.abs(np.diff(numbers)) == 1).all())


def _returns(sheet: Sheet, header: str, fewest: int = LEAST_ATHLETES) -> int:
    """Count the rows that repeat an earlier one's value, if the column has at least the `fewest` values."""
    cells = sheet.columns[header]
    codes = cells.distinct[1]
    if first := given_names(sheet, header):
        codes = codes.astype(np.int64) * len(sheet) + sheet.columns[first].distinct[1]
    codes = codes[cells.filled]
    distinct = len(np.unique(codes))
    return len(codes) - distinct if distinct >= fewest else 0


def _holds_dates(sheet: Sheet, header: str) -> bool:
    cells = sheet.columns[header]
    if cells.floats is not None and "date" not in sheet.words(header):
        return False  # A sample's number can pass for a spreadsheet's count of days.
    dates = cells.dates
    return int(np.count_nonzero(~np.isnat(dates.values))) + len(dates.unsettled) > len(dates.unreadable)
