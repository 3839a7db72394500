"""One person: medical clearance by rule, then the likeliest kinds of event and why."""

import pandas as pd
import streamlit as st

from sportsrisk.club.demo.progress import NETWORK
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.components.demo import ensure_demo_model, offer_demo_step
from sportsrisk.dashboard.components.model_picker import pick_model, show_verdict
from sportsrisk.dashboard.components.uploads import offer_template
from sportsrisk.dashboard.screens.exercise.clearance import (
    FORM,
    ask_screening,
    offer_to_save,
    show_clearance,
    simulated_person,
)
from sportsrisk.dashboard.screens.exercise.events import show_events
from sportsrisk.tasks.exercise.definition import TASK
from sportsrisk.tasks.exercise.statuses import ClearanceStatus

widgets.header("Exercise risk", "Does this person need medical clearance, and what should you guard against?")
FORM.buttons(TASK.variables, simulated_person)

st.subheader("1. Medical clearance", anchor=False)
left, right = st.columns(2, gap="large")
with left:
    name, day = FORM.athlete_and_day("Screened on")
    cells = ask_screening()
with right.container(key="in-view"):
    status = show_clearance(pd.DataFrame([cells]))

st.subheader("2. What to guard against", anchor=False)
picked, scored = pick_model(TASK.name) if ensure_demo_model(TASK.name) else None, None
if picked:
    show_verdict(picked[1])
    offer_demo_step(
        NETWORK, "Train the full model, which also tries a neural network", ":material/neurology:"
    )
    if picked[1].verdict.gives_answers:
        scored = show_events(*picked, cells, status == ClearanceStatus.STOP)

st.subheader("3. Keep this screening", anchor=False)
offer_to_save(name, day, pd.DataFrame([cells]), (scored, *picked) if picked and scored is not None else None)

with st.expander("Many people at once, and how this works"):
    st.markdown(
        "Clearance follows fixed rules, and a blank answer never counts as a reassuring one. The model "
        "learns from people who did have an adverse event, so it ranks kinds of event and cannot say "
        "whether one will happen. For a whole squad, fill in the template and score it."
    )
    if picked:
        st.markdown(
            f"**This model:** {widgets.plain(picked[1].method_title)}. {widgets.plain(picked[1].choice)}"
        )
    offer_template(TASK.name)
    widgets.link("score")
