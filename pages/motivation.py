"""What moves a person to exercise, and what will keep them at it: one respondent, or a group's mix."""

import pandas as pd
import streamlit as st

from sportsrisk.charts.motivation import type_bars
from sportsrisk.dashboard import jobs, session, uploads, widgets
from sportsrisk.dashboard.demo import ensure_demo_model
from sportsrisk.dashboard.form import Form
from sportsrisk.dashboard.model_picker import pick_model, show_verdict
from sportsrisk.tables import Choices, Sheet, answers_bytes, as_sheet, template_bytes
from sportsrisk.tasks.identity import ATHLETE
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.motivation import PROFILES, TASK

DEMO_GROUP = 120
SURE = 0.6
FORM = Form(TASK.name)


@st.cache_resource
def demo_group() -> Sheet:
    return as_sheet(TASK.simulate(DEMO_GROUP, 1).drop(columns=TASK.outcome.name))


def fill_simulated() -> None:
    st.session_state["motivation.shown"] = shown = st.session_state.get("motivation.shown", -1) + 1
    FORM.fill(TASK.variables, demo_group().frame.to_dict("records")[shown % DEMO_GROUP])


def show_incentives(name: str) -> None:
    if profile := PROFILES.get(name):
        st.markdown("\n".join([profile.moved_by, *(f"- {incentive}" for incentive in profile.incentives)]))
    else:
        st.caption("This type is your survey's own, so there are no incentives on file for it.")


def questionnaire(model: Model) -> Sheet:
    st.subheader("Their answers", anchor=False)
    return as_sheet(pd.DataFrame([FORM.groups(model.schema.inputs, "Questions", opened=0, columns=1)]))


def show_respondent(model: Model, sheet: Sheet) -> None:
    intake = model.intake(sheet)
    if not intake.scoreable[0]:
        st.info("Answer more of the questions to see this person's type.", icon=":material/edit_note:")
        return
    chances = intake.probabilities(model.predictor)
    name = model.classes[model.predictor.decisions(intake.X, chances)[0]]
    shares = pd.Series(chances[0], model.classes).sort_values(ascending=False)
    shares = shares[[name, *shares.index.drop(name)]]
    with st.container(border=True):
        st.subheader(widgets.plain(name), anchor=False)
        doubt = "" if shares[name] >= SURE else f" It could well be {widgets.plain(shares.index[1])} instead."
        st.markdown(f"**The model is {in_percent(shares[name])} sure.**{doubt}")
        show_incentives(name)
    widgets.chart(
        type_bars(shares, shares.map(in_percent)), key="motivation.one", alt="The chance of each type"
    )
    if note := intake.notes[0]:
        st.caption(widgets.plain(note))


def in_percent(share: float) -> str:
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"


@st.fragment
def one_respondent(model: Model) -> None:
    with st.container(horizontal=True):
        if session.in_demo():
            st.button(
                "Next simulated person", icon=":material/science:", on_click=fill_simulated, type="primary"
            )
        st.button("Clear the form", icon=":material/ink_eraser:", on_click=FORM.clear)
    answer, questions = st.columns(2, gap="large")
    with questions:
        sheet = questionnaire(model)
    with answer:
        show_respondent(model, sheet)


def show_mix(model: Model, sheet: Sheet, answers: pd.DataFrame) -> None:
    counts = answers["prediction"].value_counts()
    if counts.empty:
        st.warning(
            f"No row could be given a type. {widgets.plain(answers['note'].iloc[0])}", icon=":material/block:"
        )
        return
    chart, advice = st.columns(2, gap="large")
    with chart:
        st.subheader(f"The mix of {counts.sum():,} respondents", anchor=False)
        labels = [f"{count:,} ({count / counts.sum():.0%})" for count in counts]
        widgets.chart(type_bars(counts, labels), key="motivation.mix", alt="Respondents of each type")
        st.caption("Each counts towards their likeliest type, which tends to understate rare types.")
        if unscored := len(sheet) - counts.sum():
            st.caption(f"Rows without a type: {unscored:,}. The download says why.")
    with advice:
        known = [name for name in counts.index if name in PROFILES]
        st.subheader("What will reach most of them", anchor=False)
        if not known:
            st.caption("These types are your survey's own, so there are no incentives on file for them.")
        for name in known[:3]:
            st.markdown(f"**{widgets.plain(name)}**")
            show_incentives(name)


def group(model_id: int, model: Model) -> None:
    sheet = uploads.upload_sheet("The group's answers, a row for each person", TASK.name)
    simulated = sheet is None
    if sheet is not None:
        with uploads.asking(sheet) as mapping:
            choices = Choices(dict(mapping))
            model.intake(sheet, choices)
        key = f"{uploads.identity(sheet)}:{choices}"
    elif session.in_demo():
        sheet, choices, key = demo_group(), Choices(), "demo"
        st.caption("Until you upload one, this is a simulated group.")
    else:
        st.info("Upload the group's questionnaires to see its mix of types.", icon=":material/info:")
        return
    answers = jobs.run(f"motivation:{model_id}:{key}", lambda: model.answers(sheet, choices), "Scoring")
    if answers is not None:
        show_mix(model, sheet, answers)
        widgets.download(
            "Download each person's type",
            lambda: answers_bytes(sheet, answers, ".xlsx", model.about()),
            "motivation-types.xlsx",
            marked=simulated,
        )


widgets.header("Motivation", "What moves this person to exercise, and what will keep them at it?")
if session.in_demo() and "motivation.shown" not in st.session_state:
    fill_simulated()
if ensure_demo_model(TASK.name) and (picked := pick_model(TASK.name)):
    show_verdict(picked[1])
    if picked[1].verdict.gives_answers:
        one, many = st.tabs(["One respondent", "A group"], key="motivation.tab", on_change="rerun")
        if one.open:
            with one:
                one_respondent(picked[1])
        else:
            with many:
                group(*picked)

with st.expander("The questionnaire, and how this works"):
    st.markdown(
        "A model learns from respondents whose type is already known. Use the template, or any questionnaire "
        "with a column for the type. The eight types and their incentives follow one published study of "
        "students, and the template has not been validated. Use a type to open a conversation."
    )
    template = (ATHLETE, *TASK.variables, TASK.outcome)
    widgets.download(
        "Download the template", lambda: template_bytes(template), "motivation.xlsx", marked=False
    )
    widgets.link("results", "How well the model does")
