"""Whether a model deserves belief, in a doctor's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import ndtr

from sportsrisk.validation.held_out import Fold, Sample

SIGNIFICANCE = 0.05
ENOUGH_CASES = 50

Code = Literal["suspected_leak", "no_skill", "too_few_cases", "supported"]


@dataclass(frozen=True)
class Verdict:
    code: Code
    headline: str
    detail: str

    def __str__(self) -> str:
        return f"{self.headline}. {self.detail}"

    @property
    def gives_answers(self) -> bool:
        """Otherwise every prediction is `undetermined`."""
        return self.code in ("too_few_cases", "supported")


def decide_verdict(
    metrics: Mapping[str, float],
    leaks: Sequence[str],
    rarest: tuple[str, int],
    later: Mapping[str, float] | None = None,
) -> Verdict:
    """The first verdict that applies. `rarest` is a description of the rarest class and its size."""
    if leaks:
        return Verdict(
            "suspected_leak",
            "Do not use: a column gives the outcome away",
            f"On its own, each of these nearly tells the outcome: {', '.join(leaks)}. That usually means that "
            "it was filled in afterwards, so the figures flatter the model. Leave it out and train again, or "
            "keep it if it really is known beforehand.",
        )
    auc = auc_in_words(metrics)
    if metrics["auc_p_value"] >= SIGNIFICANCE:
        return Verdict(
            "no_skill",
            "Do not rely on it: not shown to beat chance",
            f"On people it had not seen, the model reached {auc}, where tossing a coin gives 0.50. Luck could "
            "explain that, so it makes no predictions. More rows or other measures may change this.",
        )
    if metrics.get("rules_p_value", 0.0) >= SIGNIFICANCE:
        return Verdict(
            "no_skill",
            "Do not rely on it: no better than the rules",
            f"On athletes it had not seen, the model was right {metrics['accuracy']:.0%} of the time and the "
            f"rules {metrics['rules_accuracy']:.0%}. It has not been shown to add anything, so the rules decide.",
        )
    # The test is one-sided, so it can be passed while the two-sided interval reaches 0.50.
    beat = "beat" if round(metrics["auc_low"], 2) > 0.5 else "only just beat"
    evidence = f"On people it had not seen, the model {beat} chance, with {auc}."
    if rarest[1] < ENOUGH_CASES:
        return Verdict(
            "too_few_cases",
            "Provisional: better than chance, but on too few cases",
            f"{evidence} It learnt from only {rarest[1]} {rarest[0]}, and {ENOUGH_CASES} are needed before its "
            f"answers settle. {_later_in_words(later)}",
        )
    return Verdict("supported", "Supported: better than chance", f"{evidence} {_later_in_words(later)}")


def auc_in_words(metrics: Mapping[str, float]) -> str:
    return (
        f"an AUC of {metrics['auc']:.2f} (95% interval {metrics['auc_low']:.2f} to {metrics['auc_high']:.2f})"
    )


def against_rules(folds: Sequence[Fold], sample: Sample, rules: np.ndarray) -> dict[str, float]:
    """The rules' accuracy, and a one-sided test, paired by athlete, that the model's is higher.

    `rules` has the class that they give each row, or -1 for none; such rows count for neither side.
    """
    rows = np.concatenate([fold.rows for fold in folds])
    decisions = np.concatenate([fold.decisions for fold in folds])
    ruled = rules[rows] >= 0
    if not ruled.any():
        return {}
    rows, model_right = rows[ruled], decisions[ruled] == sample.y[rows[ruled]]
    rules_right = rules[rows] == sample.y[rows]
    lead = np.bincount(sample.groups[rows], model_right.astype(int) - rules_right)
    error = np.sqrt(lead @ lead)
    return {
        "rules_accuracy": float(rules_right.mean()),
        "rules_p_value": float(ndtr(-lead.sum() / error)) if error else 1.0,
    }


def _later_in_words(later: Mapping[str, float] | None) -> str:
    if later is None:
        return "No later season has tested it yet."
    if later["auc_p_value"] < SIGNIFICANCE:
        return f"Trained on earlier seasons alone, it held up in the latest, with {auc_in_words(later)}."
    return (
        f"Take care: trained on earlier seasons alone, it did not clearly beat chance in the latest, with "
        f"{auc_in_words(later)}."
    )
