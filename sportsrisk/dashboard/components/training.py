"""Training from a page: in the background, saved in the workspace, with the table kept for a comparison."""

from collections.abc import Sequence

import streamlit as st

from sportsrisk.club.demo.building import training_table
from sportsrisk.club.squad.models import active_model, choose_model, save_model
from sportsrisk.dashboard.components import jobs
from sportsrisk.dashboard.components.model_picker import select_model
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.prepare.dataset import Dataset, prepare
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.training import train_model

TRAIN_UPLOAD = "train"
_JOB, _LAST_DATASET = "train", "training.dataset"


def start_training(dataset: Dataset, methods: Sequence[str], seed: int) -> None:
    jobs.start(_JOB, lambda: train_and_save(dataset, methods, seed), "Training")


def follow_training() -> bool:
    """Hold the page at the progress bar while a model trains. True once, when Results has a new one to show."""
    state = jobs.state(_JOB)
    saved = jobs.watch(_JOB)
    if state == "running" and not saved:
        st.caption("You can use the other pages meanwhile. The model will be under Results.")
        st.stop()
    if state:
        jobs.forget(_JOB)
    if saved:
        select_model(saved[0])
    return bool(saved)


def train_and_save(dataset: Dataset, methods: Sequence[str], seed: int) -> list[int]:
    """Train each method, then save them all, so that cancelling saves none. Return their ids.

    The first model takes over from a model in use only if that one gives no answers.
    """
    models, actor = [train_model(dataset, method, seed) for method in methods], session.actor()
    saved = [save_model(actor, model, dataset.source) for model in models]
    in_use = active_model(actor, dataset.task.name)
    if in_use and not in_use[1].verdict.gives_answers:
        choose_model(actor, saved[0])
    return saved


def keep_dataset(dataset: Dataset) -> None:
    st.session_state[_LAST_DATASET] = dataset


def training_dataset_of(model: Model) -> Dataset | None:
    """Return a model's training rows, which only the Demo or the tab that reviewed them has."""
    dataset = st.session_state.get(_LAST_DATASET)
    if dataset and dataset.digest == model.data_digest:
        return dataset
    if session.in_demo() and len(table := training_table(model.task)):
        keep_dataset(dataset := prepare(model.spec, table, table.columns[-1]))
    return dataset if dataset and dataset.digest == model.data_digest else None
