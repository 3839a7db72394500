"""Testing a saved model on a new season's outcomes, and keeping what that found."""

import streamlit as st

from sportsrisk.club.squad.models import keep_check
from sportsrisk.dashboard.components import uploads
from sportsrisk.dashboard.components.columns import ask_units, confirm_columns
from sportsrisk.dashboard.components.model_picker import show_next, show_verdict
from sportsrisk.dashboard.screens.models import evidence
from sportsrisk.dashboard.server import session
from sportsrisk.tables import Sheet
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.registry import get_task


def show_later_season(model_id: int, model: Model) -> None:
    sheet = uploads.upload_sheet("Check this model on a new season, with its outcomes", "new season")
    checked = _check_on(sheet, model) if sheet else model
    if sheet and checked:
        show_verdict(checked, in_full=True)
        if st.session_state.get("check kept") == (model_id, uploads.identity(sheet)):
            st.badge("On record", icon=":material/check:", color="green")
        elif st.button("Keep this check on record", type="primary"):
            kept = keep_check(session.actor(), model_id, checked, sheet.name)
            st.session_state["check kept"] = kept, uploads.identity(sheet)
            show_next(kept)
            st.rerun()
    if checked and checked.evidence.later:
        st.caption("How it did on a season that came after all the rows it was fitted on.")
        evidence.show_figures(checked, checked.evidence.later, slice(None))
        evidence.show_usefulness(checked, checked.evidence.later)


def _check_on(sheet: Sheet, model: Model) -> Model | None:
    """None until the sheet's columns, units and outcome are settled."""
    purpose = f"score:{model.task}"
    choices = confirm_columns(
        sheet, model.schema.readable(get_task(model.task)), purpose, model.schema.inputs
    )
    known = sheet.headers.index(model.source.label) if model.source.label in sheet.headers else None
    label = st.selectbox("Outcome", sheet.headers, known)
    with uploads.asking(sheet):
        doubts = model.inputs(sheet, choices).doubts
        ask_units(sheet, purpose, doubts)
        return model.check(sheet, label, choices) if label and not doubts else None
