"""Which sheet of a workbook holds the table."""

import re
from collections.abc import Callable

from sportsrisk.errors import InputError
from sportsrisk.tables.parse.words import answer_key
from sportsrisk.tables.questions import quoted, which_sheet
from sportsrisk.tables.read.delimited import not_a_table
from sportsrisk.tables.read.layout import is_value
from sportsrisk.tables.read.workbooks.grid import Grid

_COMMENTARY = re.compile(
    r"about( the model)?|guide|notes?|read ?me|instructions?|info|cover|contents"
    r"|legend|key|lists|codebook|help"
)


def named_sheet(name: str, tabs: dict[str, bool], wanted: str) -> str:
    for title in tabs:
        if answer_key(title) == answer_key(wanted):
            return title
    raise InputError(
        "unknown_sheet",
        '{file} has no sheet "{sheet}". Choose one of {known}.',
        file=name,
        sheet=wanted,
        known=quoted(list(tabs)),
    )


def only_table(name: str, tabs: dict[str, bool], grid_of: Callable[[str], Grid]) -> str:
    """Set aside commentary, empty sheets and covers, as long as that leaves a sheet."""
    titles = [title for title, visible in tabs.items() if visible]
    if not titles:
        raise not_a_table(name)
    for is_plausible in (
        lambda title: not _COMMENTARY.fullmatch(answer_key(title)) and grid_of(title).height,
        lambda title: grid_of(title).height,
        lambda title: grid_of(title).height > 1 and grid_of(title).width > 1,
        lambda title: grid_of(title).width > 2 or _lists_values(grid_of(title)),
    ):
        if len(titles) > 1:
            titles = list(filter(is_plausible, titles)) or titles
    if len(titles) > 1 and grid_of(titles[0]).height:
        raise which_sheet(name, titles)
    return titles[0]


def _lists_values(grid: Grid) -> bool:
    """Whether a narrow sheet is a list of results, rather than a few details such as club and season."""
    rows = [row for row in grid.head() if any(row)][1:]
    return len(rows) > 1 and sum(any(map(is_value, row)) for row in rows) >= 0.8 * len(rows)
