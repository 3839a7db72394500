"""Which of a log's columns are read, and in which units."""

import streamlit as st

from sportsrisk.dashboard.components import widgets
from sportsrisk.tables import Choices, Sheet, accepted_units
from sportsrisk.tasks.race.logs.columns import SPEED, VARIABLES, find_columns, lacking, unit_in_doubt


def choose_columns(sheet: Sheet, key: str) -> Choices | None:
    """What the user has changed; the rest is left to be found. None while a column or a unit is needed."""
    found = _columns_found(key, sheet)
    headers = {
        name: st.session_state.get(f"race.column:{key}:{name}", header) for name, header in found.items()
    }
    units = {header: st.session_state.get(f"race.unit:{key}:{name}") for name, header in headers.items()}
    if absent := lacking(headers):
        st.warning(f"No column was found for {', '.join(absent)}. Choose below.", icon=":material/help:")
    is_unsure = unit_in_doubt(sheet, headers["speed"], SPEED) and not units[headers["speed"]]
    if is_unsure:
        question = f'The unit of "{headers["speed"]}" is not understood. Choose it below.'
        st.warning(widgets.plain(question), icon=":material/help:")
    needs_answer = bool(lacking(found) or unit_in_doubt(sheet, found["speed"], SPEED))
    section = st.expander("Columns and units", needs_answer, key=f"race.open:{key}", on_change="rerun")
    if section.open:
        with section:
            _ask(sheet, found, key)
    changed = {name: header for name, header in headers.items() if header != found[name]}
    return (
        None
        if absent or is_unsure
        else Choices(changed, {h: unit for h, unit in units.items() if h and unit})
    )


@st.cache_data(max_entries=16, show_spinner="Finding the columns")
def _columns_found(key: str, _sheet: Sheet) -> dict[str, str]:
    return find_columns(_sheet, {})


def _ask(sheet: Sheet, found: dict[str, str], key: str) -> None:
    st.caption("Where the file states no unit, it is knots or degrees. One source of wind is enough.")
    for variable in VARIABLES:
        column, unit = st.columns([2, 1])
        header = column.selectbox(
            variable.label,
            ["", *sheet.headers],
            ["", *sheet.headers].index(found[variable.name]),
            lambda header: header or "Not used",
            f"race.column:{key}:{variable.name}",
            persist_state="session",
        )
        if header and variable.unit:
            unit.selectbox(
                f"Unit of {variable.label.lower()}",
                ["", *accepted_units(variable)],
                format_func=lambda name: name or "As the file says",
                key=f"race.unit:{key}:{variable.name}",
                persist_state="session",
            )
