"""What a model says of one person: the likeliest kinds of event, why, and what another plan would change."""

from functools import partial

import pandas as pd
import streamlit as st

from sportsrisk.charts import exercise as charts
from sportsrisk.charts.reasons import waterfall
from sportsrisk.dashboard.components import jobs, widgets
from sportsrisk.dashboard.components.form import TYPED
from sportsrisk.dashboard.screens.exercise.clearance import FORM
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.score.inputs import read_inputs, row_inputs
from sportsrisk.tables import Sheet, as_sheet
from sportsrisk.tasks.exercise.definition import explain
from sportsrisk.tasks.exercise.person import (
    planned_factors,
    shares_by_plan,
    standing_out,
    uses_network,
    warm_up,
)
from sportsrisk.tasks.exercise.screening import SCREENED
from sportsrisk.tasks.exercise.variables import are_events
from sportsrisk.tasks.model import Model


def show_events(model_id: int, model: Model, cells: dict[str, object], stopped: bool) -> pd.DataFrame | None:
    """Show the form's other fields and the model's answer. Return the person once the model is loaded."""
    left, right = st.columns(2, gap="large")
    with left:
        factors = [variable for variable in model.schema.inputs if variable.name not in SCREENED]
        person = pd.DataFrame(
            [cells | FORM.groups(factors, "Other factors", opened=0 if session.in_demo() else 1)]
        )
    with right:
        if uses_network(model):
            device = jobs.run(
                f"exercise.load:{model_id}", partial(warm_up, model), "Loading the neural network"
            )
            if device is None:
                return None
            st.caption(f"The neural network runs on: {device}.")
        _show_answer(model, person, stopped)
    return person


@st.fragment
def _show_answer(model: Model, person: pd.DataFrame, stopped: bool) -> None:
    sheet = as_sheet(person)
    inputs = read_inputs(model, sheet, TYPED, spell=None)
    if not inputs.scoreable[0]:
        st.info("Fill in more of the form to see the model's answer.", icon=":material/edit_note:")
        return
    shares = pd.Series(inputs.probabilities(model.predictor)[0], model.classes)
    events = are_events(model.classes)
    lead = "If an adverse event happens, the likeliest kind is" if events else "The likeliest class is"
    st.markdown(f"#### {lead} {widgets.plain(shares.idxmax())}")
    for name, times in standing_out(model, shares).items():
        st.markdown(
            f"**{widgets.plain(str(name).capitalize())}** takes {times:.0f} times its usual share here."
        )
    sections = {
        "Every kind": partial(_show_shares, model, shares),
        "Why": partial(_show_reasons, model, sheet, shares),
        "With another plan": partial(_show_what_if, model, person, stopped),
    }
    widgets.tabs(sections, "exercise.tab")
    if inputs.notes[0]:
        st.caption(widgets.plain(inputs.notes[0]))


def _show_shares(model: Model, shares: pd.Series) -> None:
    events = are_events(model.classes)
    figure = charts.shares(shares, model.source.class_rows, "adverse events" if events else "people")
    widgets.chart(figure, key="exercise.shares", alt="Each class's share, likeliest first")
    if events:
        st.caption("Shares among events that do happen. They do not say how likely any event is.")


def _show_reasons(model: Model, sheet: Sheet, shares: pd.Series) -> None:
    kinds = list(dict.fromkeys([*shares.nlargest(3).index, *standing_out(model, shares).index]))
    target = st.selectbox("Reasons for", kinds) if len(shares) > 2 else None
    with st.spinner("Working out the reasons"):
        reasons = explain(model, row_inputs(model, sheet, 1, TYPED), 0, target)
    widgets.chart(waterfall(reasons), key="exercise.why", alt="Reasons, largest first")
    st.caption(
        "Associations (SHAP values), not causes. A factor that lowers this share raises another, "
        "so it need not be protective."
    )


def _show_what_if(model: Model, person: pd.DataFrame, stopped: bool) -> None:
    factors = planned_factors(model)
    if stopped:
        st.caption("No change of duration or intensity lifts the stop above.")
    elif not factors:
        st.caption("This model uses neither duration nor intensity, so its answer would not change.")
    else:
        for factor in factors:
            st.markdown(f"**{factor.label}**")
            shares, planned = shares_by_plan(model, person, factor), person[factor.name][0]
            figure = charts.shares_by_plan(shares, planned, factor.unit)
            widgets.chart(figure, key=f"exercise.{factor.name}", alt=f"Shares by {factor.label.lower()}")
        st.caption(
            "Each column adds up to 100. It shows how the mix shifts, not whether exercise gets safer."
        )
