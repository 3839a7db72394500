"""Whether a model deserves belief, and the evidence."""

from functools import partial

import streamlit as st

from sportsrisk.charts.model_card import model_card
from sportsrisk.club.squad.models import delete_model, model_of_same_rows
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.components.model_picker import pick_model, show_verdict
from sportsrisk.dashboard.components.training import follow_training
from sportsrisk.dashboard.screens.models import evidence
from sportsrisk.dashboard.screens.models.alternatives import show_alternatives
from sportsrisk.dashboard.screens.models.comparison import show_comparison
from sportsrisk.dashboard.screens.models.later_season import show_later_season
from sportsrisk.dashboard.server import session
from sportsrisk.tasks.model import Model


def show_factors(model_id: int, model: Model) -> None:
    """Show the factors. A model without details borrows those of the paper's, from the same rows."""
    paper = None if model.details else model_of_same_rows(session.actor(), model_id, "paper")
    evidence.show_factors(model, paper[1] if paper else model)


def show_files(model_id: int, model: Model) -> None:
    with st.container(horizontal=True):
        widgets.download("Model card", partial(model_card, model), f"{model.task}-model-card.html")
        widgets.download("Model file", model.to_bytes, f"{model.task}-{model.method}.model")
        if widgets.confirmed(
            "Delete", "This cannot be undone. Results that it gave are kept.", f"model:{model_id}"
        ):
            delete_model(session.actor(), model_id)
            st.rerun()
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
    show_alternatives(model_id, model)

    sections = {
        "Accuracy": partial(evidence.show_accuracy, model, held_out),
        "Factors and method": partial(show_factors, model_id, model),
        "Calibration": partial(evidence.show_calibration, model, held_out),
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
