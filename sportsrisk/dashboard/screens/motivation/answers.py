"""A motivation model's answers: one respondent's type, and a group's mix."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from sportsrisk.charts.motivation import type_bars
from sportsrisk.dashboard.components import jobs, uploads, widgets
from sportsrisk.dashboard.components.columns import ask_units, confirm_columns
from sportsrisk.dashboard.components.form import TYPED, Form
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.score.inputs import read_inputs
from sportsrisk.modelling.summary import chance_in_words
from sportsrisk.tables import Choices, Sheet, Variable, as_sheet
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.motivation.definition import TASK
from sportsrisk.tasks.motivation.profiles import PROFILES
from sportsrisk.tasks.scoring import score_sheet

_FORM = Form(TASK.name)
_PURPOSE = f"score:{TASK.name}"
_DEMO_GROUP = 120
_SURE = 0.6
_MOST_ADVISED = 3


@st.fragment
def show_respondent(model: Model) -> None:
    _FORM.buttons(TASK.variables, lambda number: _demo_group().frame.iloc[number % _DEMO_GROUP].to_dict())
    answer, questions = st.columns(2, gap="large")
    with questions:
        st.subheader("Their answers", anchor=False)
        cells = _FORM.groups(_questions(model), "Questions", opened=0, columns=1)
    with answer:
        _show_type(model, as_sheet(pd.DataFrame([cells])))


def show_group(model_id: int, model: Model) -> None:
    uploaded = uploads.upload_sheet("The group's answers, a row for each person", TASK.name)
    if uploaded is not None:
        sheet, choices = uploaded, confirm_columns(uploaded, model.schema.readable(TASK), _PURPOSE)
        key = f"{uploads.identity(sheet)}:{choices}"
    elif session.in_demo():
        sheet, choices, key = _demo_group(), Choices(), "demo"
        st.caption("Until you upload one, this is a simulated group.")
    else:
        st.info("Upload the group's questionnaires to see its mix of types.", icon=":material/info:")
        return
    score = partial(score_sheet, model, sheet, choices, spell=None)
    with uploads.asking(sheet) if uploaded is not None else nullcontext():
        scored = jobs.run(f"motivation:{model_id}:{key}", score, "Scoring")
    if scored is None:
        return
    ask_units(sheet, _PURPOSE, scored.inputs.doubts)
    if scored.rows["prediction"].notna().any():
        _show_mix(scored.rows)
        export = partial(scored.to_bytes, ".xlsx")
        widgets.download(
            "Download each person's type", export, "motivation-types.xlsx", marked=uploaded is None
        )
    elif not scored.inputs.doubts:
        st.warning(
            "Nobody could be given a type: the file lacks most of the questions that the model was trained on. "
            "Match its columns above, or upload another file.",
            icon=":material/block:",
        )


@st.cache_resource(show_spinner=False)
def _demo_group() -> Sheet:
    return as_sheet(TASK.simulate(_DEMO_GROUP, 1).drop(columns=TASK.outcome.name))


def _questions(model: Model) -> Iterator[Variable]:
    """Yield the model's questions, with the range seen in training on any rating that has no unit."""
    for question in model.schema.inputs:
        if question.name in model.profile.ranges and not question.unit:
            low, _, high = model.profile.ranges[question.name]
            yield replace(question, label=f"{question.label} ({low:g} to {high:g})")
        else:
            yield question


def _show_type(model: Model, sheet: Sheet) -> None:
    inputs = read_inputs(model, sheet, TYPED, spell=None)
    if not inputs.scoreable[0]:
        st.info("Answer more of the questions to see this person's type.", icon=":material/edit_note:")
        return
    with st.spinner("Finding the type"):
        chances = inputs.probabilities(model.predictor)
    name = model.classes[model.predictor.decisions(inputs.X, chances)[0]]
    shares = pd.Series(chances[0], model.classes).sort_values(ascending=False)
    shares = shares[[name, *shares.index.drop(name)]]
    with st.container(border=True):
        st.subheader(widgets.plain(name), anchor=False)
        doubt = (
            "" if shares[name] >= _SURE else f" It could well be {widgets.plain(shares.index[1])} instead."
        )
        st.markdown(f"**The model is {chance_in_words(shares[name])} sure.**{doubt}")
        if name in PROFILES:
            st.markdown(_incentives(name))
        else:
            st.caption("This type is your survey's own, so there are no incentives on file for it.")
    figure = type_bars(shares, shares.map(chance_in_words))
    widgets.chart(figure, key="motivation.one", alt="The chance of each type")
    if note := inputs.notes[0]:
        st.caption(widgets.plain(note))


def _show_mix(answers: pd.DataFrame) -> None:
    counts = answers["prediction"].value_counts()
    chart, advice = st.columns(2, gap="large")
    with chart:
        st.subheader(f"The mix of {counts.sum():,} respondents", anchor=False)
        labels = [f"{count:,} ({count / counts.sum():.0%})" for count in counts]
        widgets.chart(type_bars(counts, labels), key="motivation.mix", alt="Respondents of each type")
        st.caption("Each counts towards their likeliest type, which tends to understate rare types.")
        if unscored := len(answers) - counts.sum():
            st.caption(f"Rows without a type: {unscored:,}. The download says why.")
    if known := [name for name in counts.index if name in PROFILES]:
        advice.subheader("What will reach most of them", anchor=False)
        for name in known[:_MOST_ADVISED]:
            advice.markdown(f"**{name}.** {_incentives(name)}")


def _incentives(name: str) -> str:
    profile = PROFILES[name]
    return "\n".join([profile.moved_by, *(f"- {incentive}" for incentive in profile.incentives)])
