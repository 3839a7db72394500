"""The model card: TRIPOD+AI's items for one model, as one offline page."""

import pandas as pd

from sportsrisk.charts import performance
from sportsrisk.charts.common.report import render
from sportsrisk.modelling.score.predictions import Policy
from sportsrisk.modelling.summary import class_names, headline_figures, sample_size_in_words
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.registry import get_task
from sportsrisk.validation.performance import Performance


def model_card(model: Model) -> bytes:
    task, evidence = get_task(model.task), model.evidence
    held_out = evidence.held_out
    charts = {
        "Confusion matrix": performance.confusion_matrix(held_out.confusion, *class_names(model)),
        "ROC curve": performance.roc_curves(held_out.roc, model.classes),
        "Calibration": performance.calibration_plot(held_out.calibration),
    }
    if len(held_out.thresholds):
        charts["Net benefit"] = performance.decision_curve(held_out.thresholds)
    return render(
        "model_card.html",
        title=f"Model card: {task.title.lower()}",
        subtitle=f"{model.method_title}, trained on {model.trained_on}",
        simulated=model.simulated,
        model=model,
        task=task,
        flags=Policy().in_words(model) if task.flags_risk else "The answer is the likeliest class.",
        sample_size=sample_size_in_words(model),
        figures=_figures(model, held_out),
        later=_figures(model, evidence.later) if evidence.later else None,
        subgroups=evidence.subgroups.round(2).set_axis(
            ["Subgroup", "Rows", "AUC", "From", "To"], axis="columns"
        ),
        charts=charts,
        predictors=sorted(
            zip(model.profile.reliance, (f.title for f in model.factors), strict=True), reverse=True
        ),
    )


def _figures(model: Model, held_out: Performance) -> pd.DataFrame:
    return pd.DataFrame(headline_figures(model, held_out), columns=["Measure", "Value", "Remark"])
