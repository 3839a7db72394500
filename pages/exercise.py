"""One person: medical clearance by rule, then the likeliest kinds of event and why."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from sportsrisk.charts import exercise as charts
from sportsrisk.charts.reasons import waterfall
from sportsrisk.club.athletes import list_athletes
from sportsrisk.club.imports import Receipt, Source
from sportsrisk.club.results import add_results
from sportsrisk.club.sheets import read_screenings
from sportsrisk.dashboard import jobs, session, widgets
from sportsrisk.dashboard.demo import ensure_demo_model
from sportsrisk.dashboard.form import Form
from sportsrisk.dashboard.model_picker import pick_model, show_verdict
from sportsrisk.dashboard.saving import offer_import, sheet_key
from sportsrisk.tables import Choices, Sheet, as_sheet, read_variables, template_bytes
from sportsrisk.tasks.exercise import TASK, clearances, explain, simulate
from sportsrisk.tasks.exercise import variables as v
from sportsrisk.tasks.exercise.clearance import Status
from sportsrisk.tasks.exercise.person import clearance_by_intensity, shares_by_plan, standing_out, warm_up
from sportsrisk.tasks.exercise.screening import SCREENED
from sportsrisk.tasks.identity import ATHLETE
from sportsrisk.tasks.model import Model

FORM = Form(TASK.name)
BANNERS = {
    Status.STOP: (st.error, ":material/front_hand:"),
    Status.NEEDED: (st.warning, ":material/stethoscope:"),
    Status.UNCLEAR: (st.warning, ":material/help:"),
    Status.NOT_SCREENED: (st.info, ":material/pending:"),
    Status.UP_TO_MODERATE: (st.success, ":material/directions_walk:"),
    Status.NOT_NEEDED: (st.success, ":material/check_circle:"),
}


def fill_simulated() -> None:
    st.session_state["exercise.seed"] = seed = st.session_state.get("exercise.seed", 0) + 1
    FORM.fill(TASK.variables, simulate(1, seed).drop(columns=v.BMI.name).to_dict("records")[0])


def show_clearance(person: pd.DataFrame) -> Status:
    status, advice = clearances(read_variables(as_sheet(person), TASK.variables)).iloc[0]
    banner, icon = BANNERS[Status(status)]
    banner(f"**{widgets.plain(status.capitalize())}**\n\n{widgets.plain(advice)}", icon=icon)
    by_intensity = clearance_by_intensity(person)
    if by_intensity.nunique() > 1:
        for other, part in by_intensity.groupby(by_intensity, sort=False):
            st.caption(f"From {part.index[0]} to {part.index[-1]}: {widgets.plain(other)}.")
    st.caption(
        "By the ACSM's 2015 pre-participation rules and resting blood pressure. No model can soften this."
    )
    return Status(status)


def show_shares(model: Model, sheet: Sheet) -> pd.Series | None:
    """Each class's share, if the model gives an answer."""
    intake = model.intake(sheet)
    if not model.verdict.gives_answers:
        st.caption("This model failed its validation, so it gives no answer.")
        return None
    if not intake.scoreable[0]:
        st.info("Fill in more of the form to see the model's answer.", icon=":material/edit_note:")
        st.caption(widgets.plain(intake.notes[0]))
        return None
    shares = pd.Series(intake.probabilities(model.predictor)[0], model.classes)
    events = v.are_events(model.classes)
    lead = "If an adverse event happens, the likeliest kind is" if events else "The likeliest class is"
    st.markdown(f"#### {lead} {widgets.plain(shares.idxmax())}")
    for name, times in standing_out(model, shares).items():
        st.markdown(
            f"**{widgets.plain(str(name).capitalize())}** takes {times:.0f} times its usual share here."
        )
    figure = charts.shares(shares, model.source.class_rows, "adverse events" if events else "people")
    widgets.chart(figure, key="exercise.shares", alt="Each class's share, likeliest first")
    if events:
        st.caption("Shares among events that do happen. They do not say how likely any event is.")
    if intake.notes[0]:
        st.caption(widgets.plain(intake.notes[0]))
    return shares


@st.fragment
def show_reasons(model: Model, sheet: Sheet, shares: pd.Series) -> None:
    st.subheader("Why", anchor=False)
    kinds = list(dict.fromkeys([*shares.nlargest(3).index, *standing_out(model, shares).index]))
    target = st.selectbox("Reasons for", kinds) if len(shares) > 2 else None
    figure = waterfall(explain(model, sheet, 1, Choices(), target))
    widgets.chart(figure, key="exercise.why", alt="Reasons, largest first")
    st.caption(
        "SHAP values: associations, not causes. A factor that lowers this share raises another, "
        "so it need not be protective."
    )


def show_what_if(model: Model, person: pd.DataFrame) -> None:
    tables = shares_by_plan(model, person)
    if not tables:
        st.caption("This model uses neither duration nor intensity, so its answer would not change.")
        return
    variables = [variable for variable in (v.INTENSITY, v.DURATION) if variable.name in tables]
    for tab, variable in zip(st.tabs([variable.label for variable in variables]), variables, strict=True):
        with tab:
            figure = charts.shares_by_plan(
                tables[variable.name], person[variable.name].iloc[0], variable.unit
            )
            widgets.chart(figure, key=f"exercise.{variable.name}", alt=f"Shares by {variable.label.lower()}")
    st.caption("Each column adds up to 100. It shows how the mix shifts, not whether exercise becomes safer.")


def show_model(model_id: int, model: Model, cells: dict[str, object], status: Status) -> pd.DataFrame | None:
    """The form's other fields and the model's answer. Returns the person once the model can score."""
    left, right = st.columns(2, gap="large")
    with left:
        factors = [variable for variable in model.schema.inputs if variable.name not in SCREENED]
        person = pd.DataFrame([cells | FORM.groups(factors, "Other factors", opened=1)])
    with right:
        device = jobs.run(f"exercise.load:{model_id}", lambda: warm_up(model), "Loading the model")
        if device is None:
            return None
        sheet = as_sheet(person)
        shares = show_shares(model, sheet)
        st.caption(f"The model runs on: {device}.")
    if shares is not None:
        left, right = st.columns(2, gap="large")
        with right:
            st.subheader("With another plan", anchor=False)
            if status == Status.STOP:
                st.caption("No change of duration or intensity lifts the stop above.")
            else:
                show_what_if(model, person)
        with left:
            show_reasons(model, sheet, shares)
    return person


@st.fragment
def offer_to_save(person: pd.DataFrame, picked: tuple[int, Model] | None) -> None:
    """Clearance can be kept without a model."""
    actor = session.actor()
    whose, when = st.columns(2)
    names = [athlete.name for athlete in list_athletes(actor)]
    name = whose.selectbox(
        "Athlete",
        names,
        None,
        key=FORM.key("athlete"),
        placeholder="Choose, or type a new name",
        accept_new_options=True,
    )
    day = when.date_input("Screened on", max_value="today")
    if not name:
        return
    sheet, choices = as_sheet(person.assign(**{ATHLETE.name: name})), Choices()

    def save(source: Source) -> Receipt:
        answers = picked[1].answers(sheet) if picked else clearances(read_variables(sheet, TASK.variables))
        results = read_screenings(TASK.name, sheet, answers, picked, choices, day)
        return add_results(actor, TASK.name, results, replace(source, name="Typed"))

    offer_import("Save to this athlete", sheet, choices, save, f"exercise.save:{sheet_key(sheet)}:{day}")


widgets.header("Exercise risk", "Does this person need medical clearance, and what should you guard against?")
with st.container(horizontal=True):
    if session.in_demo():
        st.button(
            "Fill in a simulated person", icon=":material/science:", on_click=fill_simulated, type="primary"
        )
    st.button("Clear the form", icon=":material/ink_eraser:", on_click=FORM.clear)

st.subheader("1. Medical clearance", anchor=False)
left, right = st.columns(2, gap="large")
with left, st.container(border=True):
    cells = FORM.fields((v.SYMPTOMS, v.MEDICAL_HISTORY, v.KNOWN_DISEASE), columns=1)
    cells |= FORM.fields((v.EXERCISES_REGULARLY, v.INTENSITY, v.SYSTOLIC, v.DIASTOLIC))
with right:
    status = show_clearance(pd.DataFrame([cells]))

st.subheader("2. What to guard against", anchor=False)
picked, scored = pick_model(TASK.name) if ensure_demo_model(TASK.name) else None, None
if picked:
    show_verdict(picked[1])
    scored = show_model(*picked, cells, status)

st.subheader("3. Keep this screening", anchor=False)
if scored is None:
    offer_to_save(pd.DataFrame([cells]), None)
else:
    offer_to_save(scored, picked)

with st.expander("Many people at once, and how this works"):
    st.markdown(
        "Clearance follows fixed rules, and a blank answer never counts as a reassuring one. The model "
        "learns from people who did have an adverse event, so it ranks kinds of event and cannot say "
        "whether one will happen. For a whole squad, fill in the template and score it."
    )
    if picked and "summary" in picked[1].details:
        st.markdown(f"**This model.** {widgets.plain(picked[1].details['summary']['choice'].iloc[0])}")
    template = (ATHLETE, *TASK.variables, TASK.outcome)
    widgets.download("Download the template", lambda: template_bytes(template), "exercise.xlsx", marked=False)
    widgets.link("score")
