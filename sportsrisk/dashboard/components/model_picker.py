"""Choosing a saved model in a page, and saying what it is worth."""

import streamlit as st

from sportsrisk.club.squad.models import SavedModel, get_model, list_models
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.components.demo import ensure_demo_model
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.registry import FOLDERS, get_task
from sportsrisk.validation.verdict import SIGNIFICANCE

TRAIN_TASK = "train.task"


def pick_model(task: str | None = None, page: str = "results") -> tuple[int, Model] | None:
    """Let the user choose a model, at first the one in use. If there is none, say how to get one."""
    listed = list_models(session.actor(), task)
    if not listed and not ensure_demo_model(task):
        return None
    if not listed:
        st.info(
            "There is no model here yet. Train one on a spreadsheet with known outcomes.",
            icon=":material/info:",
        )
        if st.button("Upload and train", icon=":material/upload_file:"):
            go_to_training(task or next(iter(FOLDERS)))
        return None
    saved = {
        one.id: one for one in sorted(listed, key=lambda one: (list(FOLDERS).index(one.task), not one.active))
    }
    page = task or page
    picked = st.session_state.get(f"picked:{page}")
    model_id = picked if picked in saved else next(iter(saved))
    if len(saved) > 1:
        widget = f"model:{page}:{model_id}"
        model_id = st.selectbox(
            "Model",
            saved,
            list(saved).index(model_id),
            lambda one: _caption(saved[one]),
            widget,
            on_change=lambda: select_model(st.session_state[widget], page),
        )
    with st.spinner("Opening the model"):
        return model_id, get_model(session.actor(), model_id)


def select_model(model_id: int, page: str = "results") -> None:
    """Have a page open on this model."""
    st.session_state[f"picked:{page}"] = model_id


def go_to_training(task: str) -> None:
    st.session_state[TRAIN_TASK] = task
    widgets.go_to("train")


def show_verdict(model: TrainedModel, in_full: bool = False) -> None:
    """Show a model's verdict, labelled so that a green box cannot pass for an athlete's result."""
    verdict, later = model.verdict, model.evidence.later
    slipped = later is not None and later.metrics["auc_p_value"] >= SIGNIFICANCE
    alert, icon = {
        "supported": (st.warning, "warning") if slipped else (st.success, "verified"),
        "too_few_cases": (st.warning, "hourglass_top"),
    }.get(verdict.code, (st.error, "block"))
    detail = widgets.plain(verdict.detail) if in_full or slipped or not verdict.gives_answers else ""
    origin = (
        "Trained on simulated data, so its figures say nothing about real people." if model.simulated else ""
    )
    alert(f"Verdict on the model · **{verdict.headline}.** {detail} {origin}", icon=f":material/{icon}:")


def _caption(saved: SavedModel) -> str:
    use = " (in use)" if saved.active else ""
    return f"{get_task(saved.task).title}, {saved.method}{use} · {saved.name} · {widgets.local_time(saved.saved_at)}"
