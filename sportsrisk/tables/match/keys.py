"""Variables that identify a row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sportsrisk.tables.sheet import Sheet
from sportsrisk.tables.variables import Variable


@dataclass(frozen=True, kw_only=True)
class Key(Variable):
    """A variable that says which row is which, and whose column is found by its cells as well as its header.

    `find` takes the sheet, its unclaimed headers and the one that an alias matched. `prefix` gives the column
    whose text goes before that of the one found, if there is any.
    """

    find: Callable[[Sheet, Sequence[str], str | None], str | None]
    prefix: Callable[[Sheet, str], str | None] = lambda sheet, header: None
