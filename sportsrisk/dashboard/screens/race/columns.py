"""Which of a log's columns are read, and in which units."""

import streamlit as st

from sportsrisk.dashboard.components import uploads, widgets
from sportsrisk.dashboard.components.columns import Corrections, offer_corrections, remembered_choices
from sportsrisk.dashboard.server import session
from sportsrisk.tables import Choices, Sheet, accepted_units
from sportsrisk.tasks.race.logs.columns import SPEED, VARIABLES, find_columns, lacking, unit_in_doubt

_PURPOSE = "race"
_HINT = "Where the file states no unit, it is knots or degrees. One source of wind is enough."


def choose_columns(sheet: Sheet) -> Choices | None:
    """Return the user's corrections, or None while a column or a unit is still needed."""
    choices = remembered_choices(sheet, VARIABLES, _PURPOSE)
    with uploads.asking(sheet), st.spinner("Finding the columns"):
        inputs = uploads.identity(sheet), choices.mapping
        headers = session.cached("race.columns", inputs, lambda: find_columns(sheet, choices.mapping))
    # A unit lapses when its column is given to a variable of another kind.
    units = {
        header: unit
        for variable in VARIABLES
        if (unit := choices.units.get(header := headers[variable.name])) and unit in accepted_units(variable)
    }
    if absent := lacking(headers):
        st.warning(f"No column was found for {', '.join(absent)}. Choose below.", icon=":material/help:")
    speed = headers[SPEED.name]
    needs_unit = bool(unit_in_doubt(sheet, speed, SPEED)) and speed not in units
    if needs_unit:
        question = f'The unit of "{speed}" is not understood. Choose it below.'
        st.warning(widgets.plain(question), icon=":material/help:")
    found, needs_answer = (
        {name: header for name, header in headers.items() if header},
        bool(absent) or needs_unit,
    )
    offer_corrections(sheet, VARIABLES, found, Corrections.of(sheet, _PURPOSE), needs_answer, _HINT)
    return None if needs_answer else Choices(choices.mapping, units)
