"""A model or a comparison, as JSON."""

from dataclasses import asdict
from typing import Any

from sportsrisk.modelling.prepare.dataset import Dataset
from sportsrisk.tasks.model import Model
from sportsrisk.validation.comparison import Comparison

DESCRIPTIONS = ["name", "title", "scheme", "tree"]


def model_as_json(model: Model) -> dict[str, Any]:
    later = model.evidence.later
    return {
        "task": model.task,
        "rows": model.source.rows,
        "factors": len(model.factors),
        "classes": model.classes,
        "method": model.method,
        "simulated": model.simulated,
        "personal_data": model.personal,
        "verdict": model.verdict.code,
        "verdict_text": str(model.verdict),
        "suspected_leaks": model.source.leaks,
        "validation": model.evidence.scheme,
        "metrics": model.metrics,
        "confusion": model.evidence.held_out.confusion,
        "later_season": later.metrics if later else None,
        "riley_rows": model.evidence.riley_rows,
    }


def comparison_as_json(dataset: Dataset, comparison: Comparison) -> dict[str, Any]:
    figures = comparison.table.drop(columns=DESCRIPTIONS).to_dict("records")
    named = comparison.table[DESCRIPTIONS].to_dict("records")
    return {
        "rows": len(dataset.sample.y),
        "simulated": dataset.simulated,
        "suspected_leaks": dataset.leaks,
        "methods": [{**method, "metrics": metrics} for method, metrics in zip(named, figures, strict=True)],
        "pick_the_winner": asdict(comparison.winner) if comparison.winner else None,
    }
