"""Which sheet of a workbook holds the table."""

import re
from functools import cached_property

from sportsrisk.errors import InputError
from sportsrisk.tables.delimited import not_a_table
from sportsrisk.tables.layout import is_value
from sportsrisk.tables.questions import quoted, which_sheet
from sportsrisk.tables.words import answer_key
from sportsrisk.tables.workbooks.allowance import Allowance
from sportsrisk.tables.workbooks.grid import Grid
from sportsrisk.tables.workbooks.refusals import refusing_damage
from sportsrisk.tables.workbooks.stored import Stored, Tab

_COMMENTARY = re.compile(
    r"about( the model)?|guide|notes?|read ?me|instructions?|info|cover|contents"
    r"|legend|key|lists|codebook|help"
)


class Candidate:
    """A sheet that is read, and then laid out, only when a question about it needs that."""

    def __init__(self, tab: Tab, allowance: Allowance) -> None:
        self.title, self.tab, self.allowance = tab.title, tab, allowance

    @cached_property
    def stored(self) -> Stored:
        self.allowance.steps.spend(2000)
        with refusing_damage(self.allowance.name):
            return self.tab.load()

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.title, self.stored, self.allowance)


def named_sheet(tabs: list[Tab], wanted: str, allowance: Allowance) -> Candidate:
    for tab in tabs:
        if answer_key(tab.title) == answer_key(wanted):
            return Candidate(tab, allowance)
    titles = [tab.title for tab in tabs]
    raise InputError(f'{allowance.name} has no sheet "{wanted}". Choose one of {quoted(titles)}.')


def only_table(tabs: list[Tab], allowance: Allowance) -> Candidate:
    """Set aside empty sheets, commentary and covers, as long as that leaves a sheet."""
    sheets = [Candidate(tab, allowance) for tab in tabs if tab.visible]
    if not sheets:
        raise not_a_table(allowance.name)
    for is_plausible in (
        lambda sheet: any(sheet.stored.shape),
        lambda sheet: not _COMMENTARY.fullmatch(answer_key(sheet.title)),
        lambda sheet: min(sheet.stored.shape) > 1,
        lambda sheet: sheet.stored.shape[1] > 2 or _lists_values(sheet.grid),
    ):
        if len(sheets) > 1:
            sheets = list(filter(is_plausible, sheets)) or sheets
    if len(sheets) > 1 and any(sheets[0].stored.shape):
        raise which_sheet(allowance.name, [sheet.title for sheet in sheets])
    return sheets[0]


def _lists_values(grid: Grid) -> bool:
    """Whether a narrow sheet is a list of results, rather than a few details such as club and season."""
    rows = [row for row in grid.head() if any(row)][1:]
    return len(rows) > 1 and sum(any(map(is_value, row)) for row in rows) >= 0.8 * len(rows)
