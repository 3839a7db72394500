"""A model's main figures in a clinician's words, for a terminal or notebook, the page and the model card."""

from math import isnan
from typing import NamedTuple

from sportsrisk.modelling.prepare.identity import SIMULATED_FIGURES
from sportsrisk.modelling.score.predictions import RISK_WORDS, Policy
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.validation.performance import Performance


class Figure(NamedTuple):
    name: str
    value: str
    remark: str


def headline_figures(model: TrainedModel, performance: Performance) -> list[Figure]:
    metrics = performance.metrics
    auc = Figure(
        "AUC",
        f"{metrics['auc']:.2f}",
        f"{metrics['auc_low']:.2f} to {metrics['auc_high']:.2f} (95% interval)",
    )
    slope = metrics["calibration_slope"]
    shared = [
        Figure("Kappa", f"{metrics['kappa']:.2f}", "0 is chance, 1 is perfect"),
        Figure(
            "Brier score",
            f"{metrics['brier']:.3f}",
            f"lower is better; the base rate gets {metrics['base_rate_brier']:.3f}",
        ),
        Figure(
            "Calibration slope", "flat" if isnan(slope) else f"{slope:.2f}", "1 is ideal; less is too bold"
        ),
    ]
    particular = _of_flags(model, performance) if model.spec.flags_risk else _of_classes(model, performance)
    return [auc, *particular, *shared]


def model_in_words(model: TrainedModel, later: bool = False) -> str:
    """The verdict, then the figures of cross-validation or of the `later` season."""
    performance = (later and model.evidence.later) or model.evidence.held_out
    scheme = "the new season" if later else model.evidence.scheme
    lines = [SIMULATED_FIGURES] if model.simulated else []
    lines += [f"{model.verdict.headline} ({model.verdict.code}).", model.verdict.detail, ""]
    lines.append(
        f"{model.method_title}: {model.source.rows:,} rows, {len(model.factors)} factors; tested by {scheme}."
    )
    lines += filter(None, [model.choice])
    lines += [
        f"  {figure.name:<28}{figure.value:<9}{figure.remark}"
        for figure in headline_figures(model, performance)
    ]
    return "\n".join(lines)


def about_model(model: TrainedModel, policy: Policy) -> dict[str, str]:
    """Describe the model, by topic, for an export."""
    source = model.source
    origin = "SIMULATED rows, which say nothing about real people" if model.simulated else "rows"
    return {
        "Model": f"{model.spec.title}: {model.method_title} ({model.method})",
        "Verdict": f"{model.verdict.headline} ({model.verdict.code})",
        "Why": model.verdict.detail,
        "Trained": f"{model.trained_on}, on {source.rows:,} {origin}, from {source.name}",
        "Outcome": f"{source.label}: {', '.join(model.classes)}",
        "Tested by": model.evidence.scheme,
        **({"Flags": policy.in_words(model)} if model.spec.flags_risk else {}),
        "Use": "Supports a clinician's decision and makes no diagnosis. Reasons are associations, not causes.",
    }


def chance_in_words(probability: float) -> str:
    """Word a probability as a percentage, never rounded to 0% or 100%."""
    return {"0%": "under 1%", "100%": "over 99%"}.get(rounded := f"{probability:.0%}", rounded)


def class_names(model: TrainedModel) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What happened and what the model said, in words, for the two sides of a confusion matrix."""
    if model.spec.flags_risk:
        event = model.spec.outcome.label
        return (f"Not {event.lower()}", event), tuple(word.capitalize() for word in RISK_WORDS)
    return model.classes, model.classes


def sample_size_in_words(model: TrainedModel) -> str:
    evidence = model.evidence
    if evidence.riley_rows is None:
        return ""
    return (
        f"By a standard rule (Riley, 2019), a model with this many factors needs {evidence.riley_rows:,} rows; "
        f"this model had {model.source.rows:,}. That is for information, and does not decide the verdict."
    )


def _of_flags(model: TrainedModel, performance: Performance) -> list[Figure]:
    (cleared, false_alarms), (missed, found) = performance.confusion
    metrics = performance.metrics
    return [
        Figure(
            "Sensitivity",
            f"{metrics['sensitivity']:.0%}",
            f"flags {found:,} of the {found + missed:,} {model.spec.outcome.label.lower()}",
        ),
        Figure(
            "Specificity",
            f"{metrics['specificity']:.0%}",
            f"clears {cleared:,} of the {cleared + false_alarms:,} others",
        ),
        Figure("Flagged", f"{found + false_alarms:,}", f"of {metrics['held_out_rows']:,} screenings"),
    ]


def _of_classes(model: TrainedModel, performance: Performance) -> list[Figure]:
    """Return accuracy, with the recall of the rarest and the gravest classes, which accuracy hides."""
    metrics, confusion = performance.metrics, performance.confusion
    rarest = model.classes[model.source.class_rows.index(min(model.source.class_rows))]
    watched = {name: "gravest" for name in model.spec.gravest if name in model.classes}
    figures = [
        Figure(
            "Accuracy",
            f"{metrics['accuracy']:.1%}",
            f"the commonest class alone gives {metrics['majority_accuracy']:.1%}",
        )
    ]
    for name, why in ({rarest: "rarest"} | watched).items():
        code = model.classes.index(name)
        found, cases = confusion[code][code], sum(confusion[code])
        figures.append(
            Figure(
                f"Recall: {name}",
                f"{found / cases:.0%}" if cases else "untested",
                f"{why} class; finds {found:,} of {cases:,}",
            )
        )
    return figures
