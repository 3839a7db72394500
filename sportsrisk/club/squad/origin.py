"""Simulated and real data never mix: the Demo takes only the first, and Club only the second."""

from collections.abc import Collection

from sportsrisk.club.store.access import Workspace
from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare import identity
from sportsrisk.modelling.prepare.identity import ATHLETE, ORIGIN, SIMULATED_ID
from sportsrisk.tables import Choices, Sheet, read_variables


def check_origin(workspace: Workspace, simulated: bool) -> None:
    """Refuse rows, or a model made from them, that belong in the other workspace."""
    if simulated and workspace == "club":
        raise InputError(
            "simulated_in_club",
            "This is simulated data (it has a {column} column or names like SIM-0001), and Club holds real "
            "data only. Choose Demo at the top of the page to try it there.",
            column=ORIGIN.name,
        )
    if not simulated and workspace == "demo":
        raise InputError(
            "real_in_demo",
            "The Demo holds simulated data only, so it keeps no real athlete and no model trained on one. "
            "Choose Club at the top of the page, then do this again.",
        )


def check_athletes(workspace: Workspace, names: Collection[str], marked: bool) -> None:
    """Refuse athletes of the other workspace. A mark left from an example file makes nobody simulated."""
    if marked and workspace == "club":
        check_origin(workspace, simulated=True)
    for simulated in {bool(SIMULATED_ID.fullmatch(name)) for name in names}:
        check_origin(workspace, simulated)


def is_simulated(sheet: Sheet, choices: Choices = Choices()) -> bool:
    """Return whether any row carries the simulator's mark or one of its ids."""
    return identity.is_simulated(read_variables(sheet, (ORIGIN, ATHLETE), choices).values)
