"""What no rule has read in a table. Unless it is plainly administrative, it may be something medical."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np

from sportsrisk.messages import Message, Option
from sportsrisk.modelling.outputs import OutputColumns
from sportsrisk.modelling.prepare.identity import ATHLETE
from sportsrisk.tables import Choices, Readings, Sheet, read_variables
from sportsrisk.tables.codes import combined, first_rows
from sportsrisk.tables.match.exports import bookkeeping
from sportsrisk.tables.parse.inference import PEOPLE
from sportsrisk.tables.parse.numbers import matching
from sportsrisk.tables.parse.units import split_unit
from sportsrisk.tables.parse.words import MISSING, NOT_GIVEN, PLACEHOLDER, header_key, header_words
from sportsrisk.tables.questions import quoted
from sportsrisk.tasks.symptoms.text import read_text

_NUMBER = r"id|no|nr|num|number|code|#|ref"
PERSON = re.compile(
    rf"({PEOPLE}|nhs|hospital|record) ?(name|{_NUMBER})?|(first|last|full|family|given|your|sur|fore)? ?name"
    r"|id|seqn|mrn|initials|dob|date of birth|birth ?date|birthday|e ?mail( address)?|user ?name"
)
SAMPLE = re.compile(
    rf"(sample|specimen|lab|laboratory|accession|order|request|tube|report) ?({_NUMBER})|sample"
)
_ADMINISTRATIVE = re.compile(
    rf"{PERSON.pattern}|{SAMPLE.pattern}|(row|shirt|jersey|squad|bib|kit|team|external|response) ?({_NUMBER})"
    rf"|{_NUMBER}|index|row|row ?names|unnamed \d+|accession|barcode|(team|club|squad|sport|group|school)( name)?"
    r"|(playing )?position|pos|role|shirt|jersey|bib|age group|discipline|nationality|country|season|week|phone"
    r"|(lab|laboratory)( name)?|(performing|testing) lab|panel|department"
    r"|age|height|ht|weight|wt|body (mass|weight)|bmi|data origin"
    r"|weather|venue|redcap .*"
)
# These hold remarks too, so they are administrative only while every entry is a usual one.
_USUAL_ENTRIES = {
    r"(sample|specimen)( type)?": r"\S*\d\S*|[a-z]|((serum|plasma|whole|blood|venous|capillary|edta)[ ,/]*)+",
    r"fast(ing|ed)": r"y(es)?|no?|true|false|[01]|(non[- ]?)?fast(ing|ed)|\d+ ?h(rs?|ours)?",
    r"\w+ complete": r"[012]|(in)?complete|unverified",
}
_STAFF = re.compile(
    r"((ordering|requesting|referring) )?(doctor|physician|clinician|provider)|coach|tester"
    r"|(ordered|requested|entered|collected|taken|verified) by"
)
_WHEN = re.compile(
    r"((collection|collected|sample|specimen|draw|test|report|reported|result|received|order|start|end|screening) )?"
    r"(date|time|date (and )?time|timestamp)( (of )?(collection|collected|drawn|received|reported|report|sample))?"
    r"|received|reported"
)
_PLACEHOLDER = rf"^\s*({'|'.join(map(re.escape, sorted(MISSING - NOT_GIVEN)))}|{PLACEHOLDER})\s*$"
_ALARM = re.compile(r"\b(critical|abnormal|urgent|ha?emoly[sz]\w+|clotted|repeat)", re.IGNORECASE)
_MOST_NAMED = 3


def unclaimed_headers(
    sheet: Sheet, read: Collection[str], outputs: OutputColumns, dated: bool = True
) -> list[str]:
    """The columns that are neither `read`, nor administrative, nor the answers of an earlier check.

    Unless the table is `dated`, a column of dates may be the one that says how old it is.
    """
    known = {*read, *outputs.found_in(sheet.headers), *bookkeeping(sheet)}
    return [h for h in sheet.headers if h not in known and not _is_administrative(sheet, h, dated)]


def ignored_headers(sheet: Sheet, choices: Choices) -> set[str]:
    """The columns of which the user has said that they hold nothing medical. Other names are passed over."""
    keys = {header_key(str(name)) for name in choices.ignore}
    return {h for h in sheet.headers if keys & {header_key(h), header_key(split_unit(h)[0])}}


def doubtful_cells(sheet: Sheet, readings: Readings, read: Collection[str]) -> np.ndarray:
    """For each row, what is wrong with its cells in the `read` columns, and any footnote on it."""
    texts, problems = np.full(len(sheet), "", object), readings.problems
    problems = problems[problems["header"].isin(list(read))]
    cells = zip(*(problems[name].tolist() for name in ("row", "header", "address", "message")), strict=True)
    said = [(row, f"{header}{message[len(address) :]}") for row, header, address, message in cells]
    for header in read:
        if (column := sheet.columns[header]).floats is None:
            rows = np.flatnonzero(matching(column.text, _PLACEHOLDER, ignore_case=True))
            said += [(row, f'{header}: "{column.text_at(row).strip()}" is not a value.') for row in rows]
    said += _medical_footnotes(sheet)
    for row, sentence in said:
        texts[row] = f"{texts[row]} {sentence}".lstrip()
    return texts


def not_understood(columns: Mapping[str, np.ndarray], rows: int) -> np.ndarray:
    """For each row, a sentence that names the first few of the columns whose mask holds it. Empty for none."""
    kinds, names, counts = np.zeros(rows, np.intp), [""], np.zeros(rows, np.intp)
    for header, mask in columns.items():
        named = mask & (counts < _MOST_NAMED)
        earlier, extended = np.unique(kinds[named], return_inverse=True)
        kinds[named] = len(names) + extended
        names += [f"{names[kind]}, “{header}”".removeprefix(", ") for kind in earlier]
        counts += mask
    codes = combined(kinds, counts)
    texts = [_in_words(names[kinds[row]], int(counts[row])) for row in first_rows(codes)]
    return np.array(texts, object)[codes]


def how_to_ignore(headers: Sequence[str]) -> Message:
    return Message(
        "columns_not_understood",
        "Not understood, so their rows are neither raised nor cleared: {columns}.",
        "If a column holds nothing medical, say so with {option}.",
        columns=quoted(list(headers)),
        option=Option("ignore", [headers[0]]),
    )


def _medical_footnotes(sheet: Sheet) -> Iterator[tuple[int, str]]:
    """Yield the rows that a remark under the table may be about: those that it names, or else all."""
    for line, text in sheet.footnotes.items():
        said = read_text(text)
        if said.symptoms or said.complaint or _ALARM.search(text):
            names, words = (
                read_variables(sheet, [ATHLETE]).values[ATHLETE.name].fillna(""),
                set(header_words(text)),
            )
            named = names.map(lambda name, words=words: not words.isdisjoint(header_words(name))).to_numpy(
                bool
            )
            for row in np.flatnonzero(named) if named.any() else range(len(sheet)):
                yield int(row), f'Row {line}, under the table, may be medical: "{text[:200]}".'


def _in_words(names: str, count: int) -> str:
    more = f" and {count - _MOST_NAMED:,} more" if count > _MOST_NAMED else ""
    return f"Not understood, and so may be medical: {names}{more}." if count else ""


def _is_administrative(sheet: Sheet, header: str, dated: bool) -> bool:
    # In a survey's export, the question says what a column holds, whatever its name.
    words = " ".join(header_words(sheet.headings[header].alias)) or sheet.words(header)
    if not words and header == sheet.headers[0] and (numbers := sheet.columns[header].floats) is not None:
        return bool((np.diff(numbers) == 1).all())  # the row numbers that R and pandas write
    cells = sheet.columns[header]
    if _STAFF.fullmatch(words):
        return not any(said.symptoms or said.complaint for said in map(read_text, cells.distinct[0]))
    for pattern, entries in _USUAL_ENTRIES.items():
        if re.fullmatch(pattern, words):
            return bool(matching(cells.text, rf"^\s*({entries})\s*$", ignore_case=True)[cells.filled].all())
    return bool(_ADMINISTRATIVE.fullmatch(words) or (dated and _WHEN.fullmatch(words)))
