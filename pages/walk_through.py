"""Injury walk-through: one athlete's way through the paper's ten trees, and the vote."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from sportsrisk.club.squad.models import list_models
from sportsrisk.club.squad.results import latest_results
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.components.demo import ensure_demo_model
from sportsrisk.dashboard.components.model_picker import show_verdict
from sportsrisk.dashboard.screens.injury import cases
from sportsrisk.dashboard.screens.injury.walk import show_votes
from sportsrisk.dashboard.server import session
from sportsrisk.tasks.injury.definition import TASK

widgets.header("Injury walk-through", "How the paper's ten trees vote on one athlete, a step at a time.")

models = [saved.id for saved in list_models(session.actor(), TASK.name)]
sources: dict[str, Callable[[], cases.Case]] = {}
if (scored := st.session_state.get("scored")) and scored.model_id in models:
    sources["The sheet just scored"] = partial(cases.pick_from_sheet, scored)
if len(squad := cases.with_model(latest_results(session.actor(), TASK.name))):
    sources["The squad"] = partial(cases.pick_from_squad, squad)

if not sources:
    if models:
        st.info("Nobody has been scored yet. Score this season's screening first.")
        widgets.link("score")
    elif ensure_demo_model(TASK.name):
        st.info("There is no injury model yet. Train one on last season's screening.")
        widgets.link("train")
    st.stop()

source = next(iter(sources))
if len(sources) > 1:
    source = st.segmented_control("Athletes from", sources, default=source, required=True)
picker, verdict = st.columns([1, 2.6], vertical_alignment="bottom")
with picker:
    case = sources[source]()
with verdict:
    show_verdict(case.model)

show_votes(case)
reasons = st.expander("What moved this athlete's risk", key="walk.reasons", on_change="rerun")
if reasons.open:
    with reasons:
        cases.show_reasons(case)
