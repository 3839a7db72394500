"""Training the club's own load model on the doctor's decisions."""

from dataclasses import replace

import streamlit as st

from sportsrisk.club.blood.training import blood_training_table
from sportsrisk.club.squad.models import choose_model, get_model
from sportsrisk.dashboard.components import jobs, widgets
from sportsrisk.dashboard.components.model_picker import select_model, show_verdict
from sportsrisk.dashboard.components.training import keep_dataset, train_and_save
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.prepare.dataset import Dataset, prepare
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.blood.definition import TASK
from sportsrisk.tasks.blood.statuses import HOLD, RAISE, REDUCE
from sportsrisk.validation.verdict import ENOUGH_CASES

_JOB = "blood.training"


def offer_training() -> None:
    table = blood_training_table(session.actor())
    label = table.columns[-1]
    counts = table[label].value_counts()
    tally = ", ".join(f"{counts.get(status, 0)} {status}" for status in (RAISE, HOLD, REDUCE))
    st.markdown(f"Your load decisions so far: **{tally}**.")
    st.caption(
        f"A model joins the rules only once it has {ENOUGH_CASES} of each, and beats the rules on athletes "
        "whom it has not seen. Even then it can only make a status more cautious."
    )
    if st.button("Train on my decisions", icon=":material/model_training:", disabled=len(counts) < 2):
        dataset = prepare(TASK, replace(as_sheet(table), name="The doctor's decisions"), label)
        keep_dataset(dataset)
        jobs.start(_JOB, lambda: _train(dataset), "Training the club's load model")
    if model_id := jobs.watch(_JOB):
        show_verdict(get_model(session.actor(), model_id))
        if st.button("See its results", icon=":material/monitoring:"):
            select_model(model_id)
            widgets.go_to("results")


def _train(dataset: Dataset) -> int:
    """Train a model, which takes over whatever its verdict: one that fails leaves the rules to decide."""
    (model_id,) = train_and_save(dataset, ["recommended"], seed=0)
    choose_model(session.actor(), model_id)
    return model_id
