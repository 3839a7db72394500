"""Filling the injury log: by hand, or from a spreadsheet."""

from datetime import date

import pandas as pd
import streamlit as st

from sportsrisk.charts.injury_log import injury_table
from sportsrisk.club.injuries import log, sheets
from sportsrisk.club.injuries.exposure_sheets import (
    EXPOSURE_COLUMNS,
    EXPOSURE_TEMPLATE,
    HOURS,
    read_exposure,
    with_time_units,
)
from sportsrisk.club.injuries.log import REGIONS, SETTINGS, Exposure, Injury
from sportsrisk.club.squad.athletes import list_athletes
from sportsrisk.club.squad.imports import ImportSource, Receipt
from sportsrisk.dashboard.components import saving, widgets
from sportsrisk.dashboard.components.columns import confirm_columns
from sportsrisk.dashboard.components.uploads import asking, identity, upload_sheet
from sportsrisk.dashboard.server import session
from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare.identity import IDENTITY
from sportsrisk.tables import template_bytes
from sportsrisk.tasks.injury.definition import TASK

_EARLIEST = date(1990, 1, 1)
_INJURIES, _HOURS, _SCREENING = "Injuries", "Exposure hours", "A past screening"


def show_entries(injuries: pd.DataFrame) -> None:
    """List the injuries, those still out first, and offer to amend one."""
    if injuries.empty:
        st.info("No injury is logged yet. Type one under Add, or bring a spreadsheet under Import.")
        return
    injuries = injuries.sort_values("returned_on", key=pd.notna, kind="stable").set_index("id")
    table = injury_table(injuries)
    st.dataframe(table, hide_index=True)
    names = table[["Athlete", "Region", "Injured", "Returned"]].agg(" · ".join, axis="columns").to_dict()
    first = 0 if injuries["returned_on"].hasnans else None
    if chosen := st.selectbox("Record a return, or remove an entry", names, first, names.__getitem__):
        _amend(chosen, injuries["returned_on"][chosen])


def show_forms() -> None:
    squad = [athlete.name for athlete in list_athletes(session.actor()) if athlete.left_on is None]
    injury, hours = st.columns(2, border=True)
    with injury:
        _ask_for_injury(squad)
    with hours:
        _ask_for_hours(squad)


def show_upload() -> None:
    kind = st.segmented_control(
        "The file holds", [_INJURIES, _HOURS, _SCREENING], default=_INJURIES, required=True
    )
    columns = {_INJURIES: sheets.INJURY_COLUMNS, _HOURS: EXPOSURE_COLUMNS}.get(kind)
    if columns:
        blank = EXPOSURE_TEMPLATE if kind == _HOURS else columns
        widgets.download("Template", lambda: template_bytes(blank), f"{kind.lower()}.xlsx", marked=False)
    else:
        st.caption(
            "Keep a screening without scoring it, so that the log can give it outcomes for a first model."
        )
    sheet = upload_sheet(f"{kind}: CSV or Excel", f"log.{kind}")
    if sheet is None:
        return
    choices = confirm_columns(sheet, columns or (*IDENTITY, *TASK.variables), f"log.{kind}")
    if kind == _HOURS:
        with asking(sheet):
            choices = with_time_units(sheet, choices)

    def save(source: ImportSource) -> Receipt:
        if kind == _INJURIES:
            return log.add_injuries(session.actor(), sheets.read_injuries(sheet, choices), source)
        return log.add_exposure(session.actor(), read_exposure(sheet, choices), source)

    if columns:
        with asking(sheet):
            saving.offer_import("Import", sheet, choices, save, f"log.{kind}:{identity(sheet)}")
    else:
        saving.save_to_squad(TASK.name, sheet, choices)


def _ask_for_injury(squad: list[str]) -> None:
    st.markdown("**An injury**")
    athlete = st.selectbox(
        "Athlete", squad, index=None, accept_new_options=True, placeholder="Choose or type"
    )
    matches = saving.confirm_names([athlete] if athlete else [], "log.injury")
    with st.form("log.injury", border=False):
        region = st.selectbox("Body region", REGIONS, index=None)
        setting = st.selectbox("Happened in", SETTINGS)
        began = st.date_input("Date of injury", "today", _EARLIEST, "today")
        back = st.date_input("First day back in full training, if any", None, _EARLIEST, "today")
        diagnosis = st.text_input("Diagnosis (doctors only)")

        def save() -> Receipt:
            if not athlete or not region:
                raise InputError("incomplete_injury", "Choose the athlete and the body region.")
            injury = Injury(athlete, began, region, setting, back, diagnosis.strip())
            return log.add_injuries(session.actor(), [injury], ImportSource(matches=matches or {}))

        if st.form_submit_button("Log the injury", type="primary"):
            saving.keep_receipt(save, "log.injury")
    saving.show_receipt("log.injury")


def _ask_for_hours(squad: list[str]) -> None:
    st.markdown("**Exposure hours**")
    with st.form("log.hours", border=False):
        present = st.multiselect("Who took part", squad)
        setting = st.selectbox("Kind of session", SETTINGS[:2])
        day = st.date_input("Date", "today", _EARLIEST, "today")
        hours = st.number_input("Hours for each athlete", 0.0, 2000.0, 1.5, 0.25, help=HOURS.help)

        def save() -> Receipt:
            if not present:
                raise InputError("no_participants", "Choose who took part.")
            entries = [Exposure(athlete, day, hours, setting) for athlete in present]
            return log.add_exposure(session.actor(), entries, ImportSource())

        if st.form_submit_button("Log the hours", type="primary"):
            saving.keep_receipt(save, "log.hours")
    saving.show_receipt("log.hours")


def _amend(injury_id: int, returned_on: pd.Timestamp) -> None:
    """Offer to change an injury. Buttons are keyed by it, so that a double click cannot reach the next."""
    actor, is_out = session.actor(), pd.isna(returned_on)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        known = date.today() if is_out else returned_on.date()
        label = "First day back in full training"
        back = st.date_input(label, known, _EARLIEST, "today", key=f"back:{injury_id}", width=220)
        if st.button("Save return", f"return:{injury_id}", type="primary"):
            log.set_return(actor, injury_id, back)
        elif not is_out and st.button("Still out", f"out:{injury_id}"):
            log.set_return(actor, injury_id, None)
        elif widgets.confirmed(
            "Remove", "This removes the entry and its diagnosis for good.", f"injury:{injury_id}"
        ):
            log.delete_injury(actor, injury_id)
        else:
            return
    st.toast("The injury log is updated.", icon=":material/check_circle:")
    st.rerun()
