"""The Athlete page's tabs that explain the latest injury screening."""

from collections.abc import Callable

import streamlit as st

from sportsrisk.club.dossier import Dossier
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.screens.injury.cases import Case, saved_case, show_reasons, with_model
from sportsrisk.dashboard.screens.injury.walk import show_votes
from sportsrisk.tasks.injury.definition import TASK


def athlete_tabs(dossier: Dossier) -> dict[str, Callable[[], None]]:
    return {
        "Injury reasons": lambda: _explain(dossier, show_reasons),
        "Walk-through": lambda: _explain(dossier, show_votes),
    }


def _explain(dossier: Dossier, show: Callable[[Case], None]) -> None:
    """Call `show` with the latest screening, or say why it cannot be explained."""
    latest = dossier.results[TASK.name].tail(1)
    if len(with_model(latest)):
        show(saved_case(latest))
        return
    st.info(
        "The model that scored this screening has been deleted. Score the screening again."
        if latest["model_id"].notna().any()
        else "This athlete has no scored screening."
    )
    widgets.link("score")
