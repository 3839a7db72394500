"""A squad's file of markers: read, checked, and saved on request."""

from datetime import date

import streamlit as st

from sportsrisk.club.blood import checks
from sportsrisk.club.squad.athletes import MOST_IN_ONE_IMPORT
from sportsrisk.club.squad.origin import is_simulated
from sportsrisk.dashboard.components import fields, uploads, widgets
from sportsrisk.dashboard.components.columns import Corrections, offer_corrections, remembered_choices
from sportsrisk.dashboard.components.saving import confirm_names, keep_receipt, show_receipt
from sportsrisk.dashboard.components.unread_columns import ask_about_columns, show_ignored
from sportsrisk.dashboard.screens.blood.statuses import show_list
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tables import Sheet, answers_bytes, table_bytes, template_bytes
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.check import sex_codes_in
from sportsrisk.tasks.blood.report import read_blood
from sportsrisk.tasks.blood.simulator import simulate_season
from sportsrisk.tasks.blood.statuses import BOARD

_UPLOAD = "blood.file"
_PURPOSE = "load.columns"  # Stores hold corrections under this name.
_FIRST = (ATHLETE, DATE, v.SEX, v.CK, v.UREA, v.BUN, v.HAEMOGLOBIN)
_COLUMNS = (*_FIRST, *(variable for variable in v.VARIABLES if variable not in _FIRST))
_EXAMPLE_SQUAD = 24
_MOST_SEX_CODES = 4


def show_file_check(moved_key: str) -> None:
    """Ask for a file and check it. `moved_key` is set in the session if that moves the user to Club."""
    sheet = uploads.upload_sheet("Blood results, with a row for each sample or for each test", _UPLOAD)
    if sheet is None:
        _offer_files()
        return
    with uploads.asking(sheet) as answered:
        simulated = is_simulated(sheet, answered)
    if session.in_demo() and not simulated:
        _move_to_club(moved_key)
    key, choices = f"blood.{uploads.identity(sheet)}", remembered_choices(sheet, _COLUMNS, _PURPOSE)
    with uploads.asking(sheet):
        blood = session.cached("blood.read", (key, choices), lambda: read_blood(sheet, choices))
    headers = blood.readings.headers
    if not blood.has_markers:
        st.warning("No marker was recognised. Say which column holds CK, urea or haemoglobin.")
    found = headers if blood.has_markers else {}
    offer_corrections(blood.sheet, _COLUMNS, found, Corrections.of(sheet, _PURPOSE), opened=not found)
    if not blood.has_markers:
        return
    # The list comes first, so that no question hides an emergency, but it depends on their answers.
    listing = st.container()
    sex_codes = _ask_sex_codes(sex_codes_in(blood.readings), key)
    names = blood.readings.values[ATHLETE.name].dropna().unique().tolist()
    savable = 0 < len(names) <= MOST_IN_ONE_IMPORT
    matches = confirm_names(names, key, strangers=True) if savable else None

    day: date | None = date.today()
    if savable and DATE.name not in headers:
        day = fields.day_field("Day of these samples", f"{key}.day")
        if day is None:
            st.caption(fields.NO_DAY)
    request = checks.ClubRequest(choices, sex_codes, matches=matches or {}, day=day)
    with listing:
        with st.spinner("Checking"):
            checked = checks.preview(session.actor(), sheet, request)
        show_list(checked)
        ask_about_columns(checked.blood.unread, key)
    _offer_keeping(sheet, checked, None if matches is None or day is None else request, key)
    if not savable:
        st.caption(f"To be saved, a file must name its athletes, and at most {MOST_IN_ONE_IMPORT:,} of them.")
    show_ignored(blood.sheet.headers)


def _move_to_club(moved_key: str) -> None:
    """Move the upload to Club, since the Demo's thresholds and referrals must never judge real blood."""
    uploads.move_to_club(_UPLOAD)
    st.session_state[moved_key] = True
    st.rerun()


def _offer_files() -> None:
    with st.container(horizontal=True):
        if session.in_demo():
            st.button("Try a simulated squad", icon=":material/science:", on_click=_use_example)
        widgets.download("Template", lambda: template_bytes(_COLUMNS), "load-template.xlsx", marked=False)


def _use_example() -> None:
    blood = simulate_season(_EXAMPLE_SQUAD, 1, date.today(), seed=0).drop(columns=v.OUTCOME.name)
    uploads.provide(_UPLOAD, "simulated-blood.csv", table_bytes(blood, ".csv"))


def _ask_sex_codes(codes: list[str], key: str) -> dict[str, str]:
    answers = {
        code: st.segmented_control(
            f"Which sex is “{widgets.plain(code)}”?", v.SEX.levels, key=f"{key}.sex.{code}"
        )
        for code in codes[:_MOST_SEX_CODES]
    }
    return {code: sex for code, sex in answers.items() if sex}


def _offer_keeping(
    sheet: Sheet, checked: checks.ClubChecked, request: checks.ClubRequest | None, key: str
) -> None:
    with st.container(horizontal=True):
        save = st.button(
            "Save to the squad", type="primary", icon=":material/save:", disabled=request is None
        )
        widgets.download(
            "Download with statuses",
            lambda: answers_bytes(
                sheet, checked.by_row, ".xlsx", {"Thresholds": checked.basis}, BOARD.colours
            ),
            "load-check.xlsx",
        )
    if save and request:
        keep_receipt(lambda: checks.check_and_store(session.actor(), sheet, request).receipt, key)
    show_receipt(key)
