"""Whether a model deserves belief, and the evidence."""

from functools import partial

import streamlit as st

from sportsrisk.charts.model_card import model_card
from sportsrisk.club.models import (
    SavedModel,
    active_model,
    choose_model,
    companion,
    delete_model,
    get_model,
    list_models,
    save_model,
)
from sportsrisk.dashboard import evidence, session, uploads, widgets
from sportsrisk.dashboard.columns import ask_units, confirm_columns
from sportsrisk.dashboard.comparison import show_comparison
from sportsrisk.dashboard.model_picker import pick_model, show_next, show_verdict
from sportsrisk.dashboard.training import follow_training
from sportsrisk.tables import Sheet
from sportsrisk.tasks import get_task
from sportsrisk.tasks.model import Model

RIVALS_SHOWN = 4


def show_rivals(model_id: int, model: Model) -> None:
    """The models trained on the same rows, so that the doctor can pick the one that scores the squad."""
    actor = session.actor()
    listed = list_models(actor, model.task)
    alike = [saved for saved in listed if saved.data_digest == model.data_digest]
    of_method = {saved.method: saved for saved in reversed(alike)}
    of_method |= {saved.method: saved for saved in alike if saved.id == model_id}
    rivals = list(of_method.values())[:RIVALS_SHOWN]
    for place, saved in zip(st.columns(max(len(rivals), 2)), rivals, strict=False):
        with place.container(border=True, height="stretch", gap="xsmall"):
            show_rival(saved, get_model(actor, saved.id), is_shown=saved.id == model_id)
    if not any(saved.active for saved in rivals):
        in_use = [f"{saved.name}, of {saved.saved_at:%d %B %Y}" for saved in listed if saved.active]
        scorer = f"another model ({widgets.plain(in_use[0])})" if in_use else "no model"
        st.caption(f":material/info: The squad is scored by {scorer} until you press Use for the squad.")


def show_rival(saved: SavedModel, model: Model, is_shown: bool) -> None:
    st.markdown(f"**{widgets.plain(model.method_title)}**")
    st.caption(
        f"AUC {model.metrics['auc']:.2f} · Brier {model.metrics['brier']:.3f} · {model.verdict.headline}"
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if saved.active:
            st.badge("Scores the squad", icon=":material/check:", color="green")
        elif st.button("Use for the squad", key=f"use:{saved.id}"):
            choose_model(session.actor(), saved.id)
            show_next(saved.id, "score")
            st.rerun()
        if not is_shown:
            st.button("See results", key=f"see:{saved.id}", on_click=show_next, args=[saved.id])
        elif st.button("Score a spreadsheet", type="primary"):
            show_next(saved.id, "score")
            widgets.go_to("score")


def show_factors(model_id: int, model: Model) -> None:
    """A model with nothing of its own to show borrows from the paper's, trained on the same rows."""
    paper = None if model.details else companion(session.actor(), model_id, "paper")
    evidence.show_factors(model, paper[1] if paper else model)


def check_on(sheet: Sheet, model: Model) -> Model | None:
    """None until the sheet's columns, units and outcome are settled."""
    purpose = f"score:{model.task}"
    choices = confirm_columns(
        sheet, model.schema.readable(get_task(model.task)), purpose, model.schema.inputs
    )
    known = sheet.headers.index(model.source.label) if model.source.label in sheet.headers else None
    label = st.selectbox("Outcome", sheet.headers, known)
    with uploads.asking(sheet):
        doubts = model.intake(sheet, choices).doubts
        ask_units(sheet, purpose, doubts)
        return model.check(sheet, label, choices) if label and not doubts else None


def keep_check(model_id: int, checked: Model, name: str) -> int:
    """The checked copy takes the model's place, so that the squad's scores carry what the check found."""
    actor = session.actor()
    kept, in_use = save_model(actor, checked, name), active_model(actor, checked.task)
    if in_use and in_use[0] == model_id:
        choose_model(actor, kept)
    show_next(kept)
    return kept


def show_later_season(model_id: int, model: Model) -> None:
    sheet = uploads.upload_sheet("Check this model on a new season, with its outcomes", "new season")
    checked = check_on(sheet, model) if sheet else model
    if sheet and checked:
        show_verdict(checked, in_full=True)
        if st.session_state.get("check kept") == (model_id, uploads.identity(sheet)):
            st.badge("On record", icon=":material/check:", color="green")
        elif st.button("Keep this check on record", type="primary"):
            kept = keep_check(model_id, checked, f"checked on {sheet.name}")
            st.session_state["check kept"] = kept, uploads.identity(sheet)
            st.rerun()
    if checked and checked.evidence.later:
        st.caption("How it did on a season that came after all the rows it was fitted on.")
        evidence.show_figures(checked, checked.evidence.later, slice(None))
        evidence.show_usefulness(checked, checked.evidence.later)


def show_files(model_id: int, model: Model) -> None:
    with st.container(horizontal=True):
        widgets.download("Model card", partial(model_card, model), f"{model.task}-model-card.html")
        widgets.download("Model file", model.to_bytes, f"{model.task}-{model.method}.model")
        with st.popover("Delete"):
            st.caption("This cannot be undone. Results that it gave are kept.")
            st.button("Delete this model", on_click=delete_model, args=[session.actor(), model_id])
    if model.personal:
        st.caption(
            ":material/lock: This model keeps rows of its training data, so its file is personal data."
        )


widgets.header(
    "Results", "Does the model deserve belief? Its accuracy is measured on rows that it has not seen."
)
follow_training()
if picked := pick_model():
    model_id, model = picked
    held_out = model.evidence.held_out
    show_verdict(model, in_full=True)
    evidence.show_figures(model, held_out)
    show_rivals(model_id, model)

    sections = {
        "Accuracy": partial(evidence.show_accuracy, model, held_out),
        "Factors and method": partial(show_factors, model_id, model),
        "Calibration": partial(evidence.show_usefulness, model, held_out),
        "Comparison": partial(show_comparison, model),
        "Later season": partial(show_later_season, model_id, model),
    }
    # Filled last, since a section may stop the page to ask about a file.
    tabs = st.container()
    st.caption(
        widgets.plain(
            f"{model.method_title}, from {model.source.rows:,} rows and {len(model.factors)} factors of "
            f"{model.source.name}; tested by {model.evidence.scheme}."
        )
    )
    show_files(model_id, model)
    with tabs:
        widgets.tabs(sections, key="results.tab")
