"""One person's medical clearance, and keeping their screening."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from sportsrisk.club.athletes import list_athletes
from sportsrisk.club.board import squad_board
from sportsrisk.club.imports import Receipt, Source
from sportsrisk.club.results import add_results
from sportsrisk.club.sheets import read_screenings
from sportsrisk.club.statuses import Level
from sportsrisk.dashboard import session, widgets
from sportsrisk.dashboard.form import TYPED, Form
from sportsrisk.dashboard.saving import offer_import
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.exercise import TASK
from sportsrisk.tasks.exercise import variables as v
from sportsrisk.tasks.exercise.clearance import Status
from sportsrisk.tasks.exercise.person import clearance_by_intensity, clearance_of
from sportsrisk.tasks.identity import ATHLETE
from sportsrisk.tasks.model import Model

FORM = Form(TASK.name)
_BANNERS = {
    Status.STOP: (st.error, ":material/front_hand:"),
    Status.NEEDED: (st.warning, ":material/stethoscope:"),
    Status.UNCLEAR: (st.warning, ":material/help:"),
    Status.NOT_SCREENED: (st.info, ":material/pending:"),
    Status.UP_TO_MODERATE: (st.success, ":material/directions_walk:"),
    Status.NOT_NEEDED: (st.success, ":material/check_circle:"),
}


def simulated_person(number: int) -> dict[str, object]:
    """Without a BMI, so that it follows a change of weight."""
    return TASK.simulate(1, number + 1).drop(columns=v.BMI.name).to_dict("records")[0]


def ask_screening() -> dict[str, object]:
    with st.container(border=True):
        cells = FORM.fields((v.SYMPTOMS, v.MEDICAL_HISTORY, v.KNOWN_DISEASE), columns=1)
        return cells | FORM.fields((v.EXERCISES_REGULARLY, v.INTENSITY, v.SYSTOLIC, v.DIASTOLIC))


def show_clearance(person: pd.DataFrame) -> Status:
    (status, advice), by_intensity = clearance_by_intensity(person)
    banner, icon = _BANNERS[Status(status)]
    banner(f"**{widgets.plain(status.capitalize())}**\n\n{widgets.plain(advice)}", icon=icon)
    if by_intensity.nunique() > 1:
        for other, part in by_intensity.groupby(by_intensity, sort=False):
            st.caption(f"From {part.index[0]} to {part.index[-1]} intensity: {widgets.plain(other)}.")
    st.caption(
        "By the American College of Sports Medicine's 2015 screening rules, and resting blood pressure. "
        "No model can soften this."
    )
    return Status(status)


@st.fragment
def offer_to_save(person: pd.DataFrame, scored_by: tuple[int, Model] | None) -> None:
    """Clearance can be kept without a model."""
    actor = session.actor()
    whose, when = st.columns(2)
    name = whose.selectbox(
        "Athlete",
        [athlete.name for athlete in list_athletes(actor) if athlete.left_on is None],
        None,
        key=FORM.key("athlete"),
        placeholder="Choose an athlete" if session.in_demo() else "Choose, or type a new name",
        accept_new_options=not session.in_demo(),
    )
    day = when.date_input("Screened on", max_value="today", format="YYYY-MM-DD")
    if not name:
        return
    if any(one.name == name and one.cells[TASK.name].level is Level.STOP for one in squad_board(actor)):
        st.warning("This athlete is stopped. A new screening does not lift that: only your decision does.")
    named = person.assign(**{ATHLETE.name: name})
    sheet = as_sheet(named)

    def save(source: Source) -> Receipt:
        answers = scored_by[1].answers(sheet, TYPED) if scored_by else clearance_of(named)
        results = read_screenings(TASK.name, sheet, answers, scored_by, TYPED, day)
        return add_results(actor, TASK.name, results, replace(source, name="Typed"))

    offer_import("Save to this athlete", sheet, TYPED, save, f"exercise.save:{hash(named.to_csv())}:{day}")
