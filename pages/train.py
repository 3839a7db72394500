"""Upload a table with known outcomes, check what was understood, and train."""

import streamlit as st

from sportsrisk.club.squad.origin import check_origin, is_simulated
from sportsrisk.dashboard.components import uploads, widgets
from sportsrisk.dashboard.components.model_picker import TRAIN_TASK
from sportsrisk.dashboard.components.training import (
    TRAIN_UPLOAD,
    follow_training,
    keep_dataset,
    start_training,
)
from sportsrisk.dashboard.screens.features import feature_of
from sportsrisk.dashboard.screens.models.preview import review_table
from sportsrisk.dashboard.server import session
from sportsrisk.tables import table_bytes
from sportsrisk.tasks.registry import FOLDERS, get_task
from sportsrisk.tasks.samples import example


def use_example(task: str) -> None:
    uploads.provide(TRAIN_UPLOAD, f"simulated-{task}.csv", table_bytes(example(task), ".csv"))


widgets.header(
    "Upload and train",
    "Upload a table with known outcomes. You get a model, and a test of how far to trust it.",
)
if follow_training():
    widgets.go_to("results")

st.session_state.setdefault(TRAIN_TASK, next(iter(FOLDERS)))
st.pills(
    "What should the model predict?",
    list(FOLDERS),
    format_func=lambda name: get_task(name).title,
    required=True,
    key=TRAIN_TASK,
    persist_state="session",
)
task = get_task(st.session_state[TRAIN_TASK])
sheet = uploads.upload_sheet("One row for each person, with the outcome in a column", TRAIN_UPLOAD)
if sheet is None:
    with st.container(horizontal=True):
        uploads.offer_template(task.name, "Template")
        if session.in_demo():
            st.button(
                "Try a simulated table", icon=":material/science:", on_click=use_example, args=[task.name]
            )
        for label, provide_table in feature_of(task.name).training_sources.items():
            if st.button(label, icon=":material/history:"):
                provide_table()
                st.rerun()
    st.caption("The template is optional: any table with a header row works.")
    st.stop()

with uploads.asking(sheet) as answered:
    is_misplaced = session.in_demo() and not is_simulated(sheet, answered)
if is_misplaced:
    uploads.move_to_club(TRAIN_UPLOAD)
    st.rerun()

dataset = review_table(task, sheet)
if dataset is None:
    st.stop()
check_origin(session.actor().workspace, dataset.simulated)
keep_dataset(dataset)

with st.expander("Method and seed"):
    offered = task.all_methods()
    methods = st.multiselect("Methods", offered, task.default_methods, lambda name: offered[name].title)
    seed = st.number_input("Seed", 0, 2**31 - 1, help="The same table and seed give the same model.")
if st.button("Train and test", type="primary", icon=":material/model_training:", disabled=not methods):
    start_training(dataset, methods, seed)
    st.rerun()
