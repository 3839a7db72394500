"""Training from a page: in the background, saved in the workspace, with the table kept for a comparison."""

from collections.abc import Sequence

import streamlit as st

from sportsrisk.club.demo import training_table
from sportsrisk.club.models import save_model
from sportsrisk.dashboard import session
from sportsrisk.tasks.dataset import Dataset, digest_rows, prepare
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.training import fit_model

_LAST_DATASET = "training.dataset"


def train_and_save(dataset: Dataset, methods: Sequence[str], seed: int) -> list[int]:
    """For a job. Nothing is saved until every method has finished, so that cancelling leaves no half pair."""
    models = [fit_model(dataset, method, seed) for method in methods]
    return [save_model(session.actor(), model, dataset.source) for model in models]


def keep_dataset(dataset: Dataset) -> None:
    digest = digest_rows(dataset.sample.X, dataset.sample.y)
    st.session_state[_LAST_DATASET] = digest, dataset


def dataset_behind(model: Model) -> Dataset | None:
    """A model holds no rows, so they are at hand only in the Demo, or in the tab that reviewed them."""
    digest, dataset = st.session_state.get(_LAST_DATASET, ("", None))
    if digest != model.data_digest and session.in_demo() and len(table := training_table(model.task)):
        keep_dataset(prepare(model.task, table, table.columns[-1]))
        digest, dataset = st.session_state[_LAST_DATASET]
    return dataset if digest == model.data_digest else None
