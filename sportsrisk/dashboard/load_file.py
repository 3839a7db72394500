"""A squad's file of markers, as a list with the worst first."""

from datetime import date

import pandas as pd
import streamlit as st

from sportsrisk.club import load
from sportsrisk.club.athletes import MOST_IN_ONE_IMPORT
from sportsrisk.club.origin import is_simulated
from sportsrisk.dashboard import session, widgets
from sportsrisk.dashboard.columns import confirm_columns
from sportsrisk.dashboard.saving import confirm_names, keep_receipt, show_receipt
from sportsrisk.dashboard.uploads import identity, upload_sheet
from sportsrisk.tables import Choices, Sheet, answers_bytes, table_bytes, template_bytes
from sportsrisk.tasks.identity import ATHLETE, DATE
from sportsrisk.tasks.load import variables as v
from sportsrisk.tasks.load.advice import RESTRICTED, tally, worst_first
from sportsrisk.tasks.load.check import has_markers, read_blood, sex_codes_in
from sportsrisk.tasks.load.simulator import simulate_season

_COLUMNS = (ATHLETE, DATE, *v.VARIABLES)
_ONE_SQUAD, _MOST_LISTED = 40, 500
_MOST_SEX_CODES = 4
_SIGNS = {
    "refer": "■ Refer",
    RESTRICTED: "■ Restricted",
    "reduce": "▼ Reduce",
    "hold": "● Hold",
    "raise": "▲ Raise",
    "": "– No status",
}


def show_file_check() -> None:
    sheet = upload_sheet("A row for each result, with CK, urea or BUN, and haemoglobin", "load.file")
    if sheet is None:
        _offer_files()
        return
    key = f"load.{identity(sheet)}"
    choices = confirm_columns(sheet, _COLUMNS, "load.columns")
    readings = read_blood(sheet, load.Reading(choices))
    if not has_markers(readings):
        st.info("No marker was recognised. Under Columns and units, say which column holds CK, urea or Hb.")
        return
    sex_codes = _ask_sex_codes(sex_codes_in(readings), key)
    names = readings.values[ATHLETE.name].dropna().unique().tolist()

    # The list comes first on the page, but depends on the answers that are asked for under it.
    listing, day = st.container(), None
    if names and DATE.name not in readings.headers:
        day = st.date_input("Day of these samples", max_value="today", format="YYYY-MM-DD", width=200)
    matches = confirm_names(names, key) if 0 < len(names) <= MOST_IN_ONE_IMPORT else None
    reading = load.Reading(choices, sex_codes, matches=matches or {}, day=day)
    checked = load.preview(session.actor(), sheet, reading)
    with listing:
        _show_list(checked)
    _offer_keeping(sheet, choices, checked, None if matches is None else reading, key)


def _offer_files() -> None:
    with st.container(horizontal=True):
        widgets.download("Template", lambda: template_bytes(_COLUMNS), "load-template.xlsx", marked=False)
        widgets.download("Simulated example", _example, "simulated-blood.xlsx")


def _example() -> bytes:
    return table_bytes(simulate_season(24, 1, date.today(), seed=1).drop(columns=v.OUTCOME.name), ".xlsx")


def _ask_sex_codes(codes: list[str], key: str) -> dict[str, str]:
    answers = {
        code: st.segmented_control(
            f"Which sex is “{widgets.plain(code)}”?", v.SEX.levels, key=f"{key}.sex.{code}"
        )
        for code in codes[:_MOST_SEX_CODES]
    }
    return {code: sex for code, sex in answers.items() if sex}


def _show_list(checked: load.ClubChecked) -> None:
    """Each athlete's latest results, and any earlier referral."""
    answers = checked.given.values[[ATHLETE.name, DATE.name]].join(checked.answers)
    superseded = answers[DATE.name] < answers.groupby(ATHLETE.name)[DATE.name].transform("max")
    current = answers[~superseded | (answers["status"] == "refer")]
    st.subheader(tally(current).removesuffix("."), anchor=False)
    rows = current.loc[worst_first(current)[:_MOST_LISTED]]
    listed = {
        "Athlete": rows[ATHLETE.name].fillna("Result " + (rows.index.to_series() + 1).astype(str)),
        "Status": rows["status"].map(_SIGNS),
        "Advice": rows["advice"],
        "Day": rows[DATE.name].dt.date,
        "Decided by": rows["decided_by"],
        "Why": rows["note"],
    }
    st.dataframe(
        pd.DataFrame(listed),
        height="content" if len(rows) <= _ONE_SQUAD else 600,
        hide_index=True,
        column_config={"Athlete": {"pinned": True}},
    )
    remarks = [checked.basis, checked.without_model, *checked.assumptions]
    if len(rows) < len(answers):
        remarks.insert(
            0,
            f"Listed: the {len(rows):,} latest and worst of {len(answers):,}. The download has all.",
        )
    st.caption(widgets.plain(" ".join(remarks)))


def _offer_keeping(
    sheet: Sheet, choices: Choices, checked: load.ClubChecked, reading: load.Reading | None, key: str
) -> None:
    with st.container(horizontal=True):
        store = st.button(
            "Store these results", type="primary", icon=":material/save:", disabled=reading is None
        )
        widgets.download(
            "Download with statuses",
            lambda: answers_bytes(sheet, checked.answers, ".xlsx", {"Thresholds": checked.basis}),
            "load-check.xlsx",
            marked=is_simulated(sheet, choices),
        )
    if store and reading:
        keep_receipt(lambda: load.check_and_store(session.actor(), sheet, reading).receipt, key)
    show_receipt(key)
