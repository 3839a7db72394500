"""The sections of the Results page that show how one model did."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from sportsrisk.charts import performance as charts
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.screens.features import feature_of
from sportsrisk.modelling.score.predictions import Policy
from sportsrisk.modelling.summary import class_names, headline_figures, sample_size_in_words
from sportsrisk.tasks.model import Model
from sportsrisk.validation.performance import Performance

Panel = tuple[str, str, Any]
FIGURES_IN_FRONT = 4
MEANINGS = {
    "AUC": "How often someone with the outcome is ranked above someone without it. 0.5 is a coin toss, 1 is perfect.",
    "Kappa": "How far the answers agree with what happened, beyond what chance would give.",
    "Brier score": "The mean squared error of the probabilities. The base rate gives everyone the same one.",
    "Calibration slope": "Under 1, the probabilities are too extreme. Over 1, they are too timid.",
}


def show_figures(model: Model, performance: Performance, part: slice = slice(FIGURES_IN_FRONT)) -> None:
    with st.container(horizontal=True, gap="small"):
        for figure in headline_figures(model, performance)[part]:
            with st.container(border=True, width=170, height="stretch", gap=None):
                st.metric(widgets.plain(figure.name), figure.value, help=MEANINGS.get(figure.name))
                st.caption(widgets.plain(figure.remark))


def show_accuracy(model: Model, performance: Performance) -> None:
    rule = Policy().in_words(model) if model.spec.flags_risk else ""
    show_panels(
        [
            (
                "Right and wrong answers",
                f"Counts, with their share of each row. {rule}",
                charts.confusion_matrix(performance.confusion, *class_names(model)),
            ),
            (
                "ROC curve",
                "The further above the diagonal, the better the model ranks people.",
                charts.roc_curves(performance.roc, model.classes),
            ),
        ]
    )
    show_figures(model, performance, slice(FIGURES_IN_FRONT, None))


def show_calibration(model: Model, performance: Performance) -> None:
    panels: list[Panel] = [
        (
            "Can the probabilities be taken at their word?",
            "On the diagonal, a probability of 30% comes true 30% of the time.",
            charts.calibration_plot(performance.calibration),
        )
    ]
    if len(performance.thresholds):
        caption = "The model helps where its line is above both others."
        panels.append(("Is it worth acting on?", caption, charts.decision_curve(performance.thresholds)))
    show_panels(panels)
    st.caption(sample_size_in_words(model))


def show_factors(model: Model, detailed: Model) -> None:
    information = (
        "What each factor tells on its own",
        "Measured in the training data. Luck alone could give a grey bar, which stops short of the line.",
        charts.information_bars(model.evidence.information, model.evidence.chance_bits),
    )
    own = feature_of(model.task).detail_figures(detailed)
    reliance = (
        "What the model relies on",
        "Each factor's share of what moves its answers. These are associations, not causes.",
        charts.reliance_bars([factor.title for factor in model.factors], model.profile.reliance),
    )
    show_panels([information, reliance, *own])


def show_panels(panels: Sequence[Panel]) -> None:
    """Draw charts two abreast, each under its heading and a line on how to read it."""
    for start in range(0, len(panels), 2):
        for place, (heading, caption, figure) in zip(
            st.columns(2, gap="large"), panels[start : start + 2], strict=False
        ):
            with place:
                st.markdown(f"##### {widgets.plain(heading)}")
                st.caption(widgets.plain(caption))
                widgets.chart(figure, key=f"chart:{heading}", alt=heading)
