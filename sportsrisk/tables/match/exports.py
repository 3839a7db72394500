"""What survey and data-capture programs add to their exports: rows of questions, and their own bookkeeping."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from sportsrisk.messages import Message
from sportsrisk.tables.parse.words import header_key, tidy
from sportsrisk.tables.sheet import Heading, Sheet

_IMPORT_ID = re.compile(r"\{\s*['\"]ImportId['\"]")
_NUMBERED = re.compile(r"Q(ID)?\d+([._#]\w+)*")
_QUALTRICS = re.compile(
    r"(start|end|recorded)date|status|responsetype|ipaddress|progress|durationinseconds|finished|responseid"
    r"|recipient(lastname|firstname|email)|external(data)?reference|location(latitude|longitude)"
    r"|distributionchannel|userlanguage|q(recaptchascore|relevantid\w+|ballotboxstuffing|datapolicyviolations)"
)
_REDCAP = re.compile(
    r"redcap\w+|eventname|repeat(instrument|instance)|survey(identifier|timestamp)|dataaccessgroup|\w*complete"
)
_OF_REDCAP = re.compile(r"record.id|redcap_.*|.*___\w+|.*\(choice=.*|complete\?|event name", re.IGNORECASE)
_MICROSOFT_FORMS = ("id", "starttime", "completiontime")
_SPSS = re.compile(r"filter_\$|\$casenum|.*\(FILTER\)", re.IGNORECASE)


def qualtrics_headings(head: list[list[str]]) -> tuple[list[Heading], int, int] | None:
    """Return the headings and the index of their first and last row, if Qualtrics wrote them.

    A column has a name and a question. It goes by the question where the name is only a number, such as Q3.
    """
    widest = max(sum(map(bool, row)) for row in head)
    full = [at for at, row in enumerate(head) if sum(map(bool, row)) > widest / 2]
    marked = next((place for place, at in enumerate(full) if any(map(_IMPORT_ID.match, head[at]))), None)
    if marked:
        rows, last = full[max(marked - 2, 0) : marked], full[marked]
    elif pair := next((pair for pair in pairwise(full) if _echoes(*(head[at] for at in pair))), None):
        rows, last = list(pair), pair[1]
    else:
        return None
    names, questions = head[rows[0]], head[rows[1]] if rows[1:] else [""] * len(head[0])
    counts, headings = Counter(questions), []
    for position, (name, question) in enumerate(zip(map(tidy, names), questions, strict=True)):
        text, alias = name, tidy(question)
        if _NUMBERED.fullmatch(name) and alias:
            text, alias = alias if counts[question] == 1 else f"{name} {alias}", name
        headings.append(Heading(text, position, text, alias=alias))
    return headings, rows[0], last


def _echoes(names: list[str], questions: list[str]) -> bool:
    """Whether one of Qualtrics's own names stands above its spaced twin, as `StartDate` does above `Start Date`."""
    return any(
        name != question
        and _QUALTRICS.fullmatch(header_key(name))
        and header_key(name) == header_key(question)
        for name, question in zip(names, questions, strict=True)
    )


def bookkeeping(sheet: Sheet) -> set[str]:
    """The columns that the program filled in, and not the athlete or the tester."""
    texts = {header: heading.text for header, heading in sheet.headings.items()}
    keys = {header: header_key(text) for header, text in texts.items()}
    # A user's own question may have such a name too, but its text shows it.
    found = {
        h
        for h, key in keys.items()
        if _QUALTRICS.fullmatch(key) and _QUALTRICS.fullmatch(header_key(sheet.headings[h].alias or key))
    }
    if len(found) < 3 or not {"responseid", "durationinseconds", "ipaddress"} & set(keys.values()):
        found = set()
    if any(map(_OF_REDCAP.fullmatch, texts.values())):
        found |= {h for h, key in keys.items() if _REDCAP.fullmatch(key) and _is_redcaps(sheet, h, key)}
    if tuple(keys.values())[:3] == _MICROSOFT_FORMS:
        found |= set(sheet.headers[:3])
    return found | {header for header, text in texts.items() if _SPSS.fullmatch(text)}


def with_repeats_completed(sheet: Sheet) -> Sheet:
    """Join each REDCap record's own row to the rows of its repeating forms."""
    headers = {header_key(header).removeprefix("redcap"): header for header in sheet.headers}
    if "repeatinstrument" not in headers:
        return sheet
    repeats = sheet.columns[headers["repeatinstrument"]].filled
    whose = [sheet.headers[0], *filter(None, [headers.get("eventname")])]
    records = pd.DataFrame({header: sheet.columns[header].distinct[1] for header in whose})
    own_rows = pd.Series(np.arange(len(sheet))).mask(repeats).groupby([records[h] for h in whose])
    source = own_rows.transform("first").mask(~repeats | (own_rows.transform("count") > 1))
    if source.isna().all():
        return sheet
    picks = source.fillna(pd.Series(np.arange(len(sheet)))).to_numpy(np.intp)
    columns = {
        header: cells if cells.filled[repeats].any() else replace(cells.take(picks), whole=None)
        for header, cells in sheet.columns.items()
    }
    joined = np.isin(np.arange(len(sheet)), source.dropna())
    if any(
        cells.filled[repeats].any() and cells.filled[joined].any()
        for h, cells in sheet.columns.items()
        if h not in {*whose, *bookkeeping(sheet)}
    ):
        return sheet  # A field is in both kinds of row, so this is no such export.
    note = Message(
        "repeats_joined",
        "Each record's own row was joined to its repeated forms. Rows so joined: {count:,}.",
        count=joined.sum(),
    )
    return replace(sheet, columns=columns, notes=[*sheet.notes, note]).take(~joined)


def _is_redcaps(sheet: Sheet, header: str, key: str) -> bool:
    """Whether REDCap wrote this column.

    A form's status has three answers, whereas `rehab_complete` may be a question.
    """
    states = {"", "0", "1", "2", "Incomplete", "Unverified", "Complete"}
    if not key.endswith("complete"):
        return True
    answers = set(sheet.columns[header].distinct[0])
    return answers <= states and answers - {""} != {"0", "1"}
