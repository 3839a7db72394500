"""The models trained on the same rows, side by side, so that the doctor can pick one to score the squad."""

import streamlit as st

from sportsrisk.club.squad.models import SavedModel, choose_model, get_model, list_models
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.components.model_picker import select_model
from sportsrisk.dashboard.server import session
from sportsrisk.tasks.model import Model

MOST_SHOWN = 4


def show_alternatives(model_id: int, model: Model) -> None:
    actor = session.actor()
    listed = list_models(actor, model.task)
    alike = [saved for saved in listed if saved.data_digest == model.data_digest]
    of_method = {saved.method: saved for saved in reversed(alike)}
    of_method |= {saved.method: saved for saved in alike if saved.id == model_id}
    alternatives = list(of_method.values())[:MOST_SHOWN]
    for place, saved in zip(st.columns(max(len(alternatives), 2)), alternatives, strict=False):
        with place.container(border=True, height="stretch", gap="xsmall"):
            _show_alternative(saved, get_model(actor, saved.id), is_shown=saved.id == model_id)
    if not any(saved.active for saved in alternatives):
        in_use = [f"{saved.name}, of {saved.saved_at:%d %B %Y}" for saved in listed if saved.active]
        scorer = f"another model ({widgets.plain(in_use[0])})" if in_use else "no model"
        st.caption(f":material/info: The squad is scored by {scorer} until you press Use for the squad.")


def _show_alternative(saved: SavedModel, model: Model, is_shown: bool) -> None:
    st.markdown(f"**{widgets.plain(model.method_title)}**")
    st.caption(f"AUC {model.metrics['auc']:.2f} · {model.verdict.headline}")
    with st.container(horizontal=True, vertical_alignment="center"):
        if saved.active:
            st.badge("Scores the squad", icon=":material/check:", color="green")
        elif st.button("Use for the squad", key=f"use:{saved.id}"):
            choose_model(session.actor(), saved.id)
            select_model(saved.id, "score")
            st.rerun()
        if not is_shown:
            st.button("See results", key=f"see:{saved.id}", on_click=select_model, args=[saved.id])
        elif st.button("Score a spreadsheet", type="primary"):
            select_model(saved.id, "score")
            widgets.go_to("score")
