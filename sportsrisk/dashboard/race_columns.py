"""Which of a log's columns are read, and in which units."""

import streamlit as st

from sportsrisk.tables import Choices, Sheet, accepted_units
from sportsrisk.tasks.race.columns import VARIABLES, find_columns, lacking


def choose_columns(sheet: Sheet, key: str) -> Choices | None:
    """What the user has changed; the rest is left to be found. None while a needed column is lacking."""
    found = _columns_found(key, sheet)
    headers = {
        name: st.session_state.get(f"race.column:{key}:{name}", header) for name, header in found.items()
    }
    if absent := lacking(headers):
        st.warning(f"No column was found for {', '.join(absent)}. Choose below.", icon=":material/help:")
    section = st.expander(
        "Columns and units", bool(lacking(found)), key=f"race.open:{key}", on_change="rerun"
    )
    if section.open:
        with section:
            _ask(sheet, found, key)
    units = {header: st.session_state.get(f"race.unit:{key}:{name}") for name, header in headers.items()}
    changed = {name: header for name, header in headers.items() if header != found[name]}
    return None if absent else Choices(changed, {h: unit for h, unit in units.items() if h and unit})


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
