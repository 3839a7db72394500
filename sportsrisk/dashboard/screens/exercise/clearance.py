"""One person's medical clearance, and keeping their screening."""

from dataclasses import replace
from datetime import date

import pandas as pd
import streamlit as st

from sportsrisk.club.squad.board import squad_board
from sportsrisk.club.squad.imports import ImportSource, Receipt
from sportsrisk.club.squad.results import add_results
from sportsrisk.club.squad.screenings import scored_results, unscored_results
from sportsrisk.dashboard.components import fields, widgets
from sportsrisk.dashboard.components.form import TYPED, Form
from sportsrisk.dashboard.components.saving import offer_import
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.prepare.identity import ATHLETE
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.exercise import variables as v
from sportsrisk.tasks.exercise.definition import TASK
from sportsrisk.tasks.exercise.person import clearance_by_intensity, clearance_of
from sportsrisk.tasks.exercise.screening import unlisted_conditions
from sportsrisk.tasks.exercise.statuses import ClearanceStatus
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.scoring import score_sheet
from sportsrisk.tasks.statuses import Urgency

FORM = Form(TASK.name)
_BANNERS = {
    ClearanceStatus.STOP: (st.error, ":material/front_hand:"),
    ClearanceStatus.NEEDED: (st.warning, ":material/stethoscope:"),
    ClearanceStatus.UNCLEAR: (st.warning, ":material/help:"),
    ClearanceStatus.NOT_SCREENED: (st.info, ":material/pending:"),
    ClearanceStatus.UP_TO_MODERATE: (st.success, ":material/directions_walk:"),
    ClearanceStatus.NOT_NEEDED: (st.success, ":material/check_circle:"),
}


def simulated_person(number: int) -> dict[str, object]:
    """Return a simulated person's cells, without a BMI, so that it follows a change of weight."""
    return TASK.simulate(1, number + 1).drop(columns=v.BMI.name).to_dict("records")[0]


def ask_screening() -> dict[str, object]:
    with st.container(border=True):
        key = FORM.symptoms_key
        st.markdown("**Signs or symptoms**")
        fields.deny_symptoms(key)
        fields.tick_symptoms(key, columns=2)
        symptoms = fields.symptoms_cell(key)
        fields.warn_of_emergency(symptoms)
    with st.container(border=True):
        cells = {v.SYMPTOMS.name: symptoms} | FORM.fields((v.MEDICAL_HISTORY,), columns=1)
        cells |= _ask_about_unlisted(unlisted_conditions(cells[v.MEDICAL_HISTORY.name] or ""))
        cells |= FORM.fields((v.KNOWN_DISEASE,), columns=1)
        return cells | FORM.fields((v.EXERCISES_REGULARLY, v.INTENSITY, v.SYSTOLIC, v.DIASTOLIC))


def _ask_about_unlisted(unlisted: tuple[str, ...]) -> dict[str, str | None]:
    """Ask whether unlisted conditions count as disease. Other words are asked about afresh."""
    if not unlisted:
        return {}
    words = "; ".join(unlisted)
    answer = st.segmented_control(
        widgets.plain(f"Does “{words}” count as cardiovascular, metabolic or renal disease?"),
        v.UNLISTED_COUNTS.levels,
        format_func=str.capitalize,
        key=FORM.key(f"counts.{words}"),
        persist_state="session",
    )
    return {v.UNLISTED_COUNTS.name: answer}


def show_clearance(person: pd.DataFrame) -> ClearanceStatus:
    (status, advice), by_intensity = clearance_by_intensity(person)
    banner, icon = _BANNERS[ClearanceStatus(status)]
    banner(f"**{widgets.plain(status.capitalize())}**\n\n{widgets.plain(advice)}", icon=icon)
    if by_intensity.nunique() > 1:
        for other, part in by_intensity.groupby(by_intensity, sort=False):
            st.caption(f"From {part.index[0]} to {part.index[-1]} intensity: {widgets.plain(other)}.")
    st.caption(
        "By the American College of Sports Medicine's 2015 screening rules, and resting blood pressure. "
        "No model can soften this."
    )
    return ClearanceStatus(status)


@st.fragment
def offer_to_save(
    name: str | None,
    day: date | None,
    screening: pd.DataFrame,
    scored: tuple[pd.DataFrame, int, Model] | None,
) -> None:
    """Keep the clearance that is shown, with a model's answer on the whole person if there is one."""
    if not (name and day):
        st.caption("To keep it, choose the athlete and the day at the top of the form.")
        return
    actor = session.actor()
    if any(one.name == name and one.cells[TASK.name].urgency is Urgency.STOP for one in squad_board(actor)):
        st.warning("This athlete is stopped. A new screening does not lift that: only your decision does.")
    named = (scored[0] if scored else screening).assign(**{ATHLETE.name: name})
    sheet = as_sheet(named)

    def save(source: ImportSource) -> Receipt:
        cleared = clearance_of(screening)
        if scored:
            answered = score_sheet(scored[2], sheet, TYPED, spell=None)
            results = scored_results(
                scored[1], replace(answered, rows=answered.rows.assign(**cleared)), TYPED, day
            )
        else:
            results = unscored_results(TASK.name, sheet, TYPED, day, cleared)
        return add_results(actor, TASK.name, results, replace(source, name="Typed"))

    label, key = (
        widgets.plain(f"Save to {name} for {day:%d %b %Y}"),
        f"exercise.save:{hash(named.to_csv())}:{day}",
    )
    offer_import(label, sheet, TYPED, save, key, strangers=True)
