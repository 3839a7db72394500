"""What moves a person to exercise, and what will keep them at it: one respondent, or a group's mix."""

from functools import partial

import streamlit as st

from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.components.demo import ensure_demo_model
from sportsrisk.dashboard.components.model_picker import pick_model, show_verdict
from sportsrisk.dashboard.components.uploads import offer_template
from sportsrisk.dashboard.screens.motivation.answers import show_group, show_respondent
from sportsrisk.tasks.motivation.definition import TASK

widgets.header("Motivation", "What moves this person to exercise, and what will keep them at it?")
picked = pick_model(TASK.name) if ensure_demo_model(TASK.name) else None
if picked:
    model_id, model = picked
    show_verdict(model)
    if model.verdict.gives_answers:
        tabs = {
            "One respondent": partial(show_respondent, model),
            "A group": partial(show_group, model_id, model),
        }
        widgets.tabs(tabs, "motivation.tab")

with st.expander("The questionnaire, and how this works", expanded=not picked):
    st.markdown(
        "A model learns from respondents whose type is already known. Use the template, or any questionnaire "
        "with a column for the type. The eight types and their incentives follow one published study of "
        "students, and the template has not been validated. Use a type to open a conversation."
    )
    offer_template(TASK.name)
    if picked:
        widgets.link("results", "How well the model does")
