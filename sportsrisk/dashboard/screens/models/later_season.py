"""Testing a saved model on a new season's outcomes, and keeping what that found."""

from collections.abc import Sequence

import streamlit as st

from sportsrisk.club.squad.models import save_checked_model
from sportsrisk.dashboard.components import jobs, uploads
from sportsrisk.dashboard.components.columns import ask_units, confirm_columns
from sportsrisk.dashboard.components.model_picker import select_model, show_verdict
from sportsrisk.dashboard.screens.models import evidence
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.score.unit_slips import UnitDoubt
from sportsrisk.tables import Sheet
from sportsrisk.tasks.model import Model


def show_later_season(model_id: int, model: Model) -> None:
    sheet = uploads.upload_sheet("Check this model on a new season, with its outcomes", "new season")
    checked = _check_on(sheet, model_id, model) if sheet else model
    if sheet and checked:
        show_verdict(checked, in_full=True)
        if st.session_state.get("check kept") == (model_id, uploads.identity(sheet)):
            st.badge("On record", icon=":material/check:", color="green")
        elif st.button("Keep this check on record", type="primary"):
            kept = save_checked_model(session.actor(), model_id, checked, sheet.name)
            st.session_state["check kept"] = kept, uploads.identity(sheet)
            select_model(kept)
            st.rerun()
    if checked and checked.evidence.later:
        st.caption("How it did on a season that came after all the rows it was fitted on.")
        evidence.show_figures(checked, checked.evidence.later, slice(None))
        evidence.show_calibration(checked, checked.evidence.later)


def _check_on(sheet: Sheet, model_id: int, model: Model) -> Model | None:
    """Return the checked model, or None until the sheet's columns, units and outcome are settled."""
    purpose = f"score:{model.task}"
    choices = confirm_columns(sheet, model.schema.readable(model.spec), purpose, model.schema.inputs)
    known = sheet.headers.index(model.source.label) if model.source.label in sheet.headers else None
    label = st.selectbox("Outcome", sheet.headers, known)

    def work() -> tuple[Sequence[UnitDoubt], Model | None]:
        doubts = model.inputs(sheet, choices).doubts
        return doubts, model.check(sheet, label, choices) if label and not doubts else None

    key = f"later season:{model_id}:{uploads.identity(sheet)}:{choices}:{label}"
    with uploads.asking(sheet):
        doubts, checked = jobs.run(key, work, "Checking the model") or ((), None)
    ask_units(sheet, purpose, doubts)
    return checked
