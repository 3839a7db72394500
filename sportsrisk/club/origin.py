"""Simulated and real data never mix: the Demo takes only the first, and Club only the second."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from sportsrisk.club.access import Workspace
from sportsrisk.errors import InputError
from sportsrisk.tables.variables import Choices
from sportsrisk.tasks import identity
from sportsrisk.tasks.identity import ATHLETE, ORIGIN, SIMULATED_ID

if TYPE_CHECKING:
    from sportsrisk.tables import Sheet


def check_origin(workspace: Workspace, simulated: bool) -> None:
    """Refuse rows, or a model made from them, that belong in the other workspace."""
    if simulated and workspace == "club":
        raise InputError(
            f"This is simulated data (it has a {ORIGIN.name} column or names like SIM-0001), and Club holds "
            "real data only. Choose Demo at the top of the page to try it there."
        )
    if not simulated and workspace == "demo":
        raise InputError(
            "The Demo holds simulated data only, so it keeps no real athlete and no model trained on one. "
            "Choose Club at the top of the page, then do this again."
        )


def check_athletes(workspace: Workspace, names: Collection[str], marked: bool) -> None:
    """Refuse athletes of the other workspace. A mark left from an example file makes nobody simulated."""
    if marked and workspace == "club":
        check_origin(workspace, simulated=True)
    for simulated in {bool(SIMULATED_ID.fullmatch(name)) for name in names}:
        check_origin(workspace, simulated)


def is_simulated(sheet: Sheet, choices: Choices = Choices()) -> bool:
    """Whether any row carries the simulator's mark or one of its ids."""
    from sportsrisk.tables import read_variables

    return identity.is_simulated(read_variables(sheet, (ORIGIN, ATHLETE), choices).values)
