"""Metrics, as formulas on counts and on held-out probabilities.

scikit-learn's would add half a second to scoring, by their import, and as much to a squad's comparison of
73 methods, by their checks. The tests compare the two.
"""

import numpy as np
from scipy.special import logit

from sportsrisk.learners.shared.calibration import logistic_fit
from sportsrisk.validation.discrimination import Z_95


def confusion_metrics(confusion: np.ndarray) -> dict[str, float]:
    """Rates from a matrix with actual classes in rows. For two classes they describe class 1, else a mean."""
    total, right = confusion.sum(), np.diag(confusion)
    actual, called = confusion.sum(axis=1), confusion.sum(axis=0)
    judged = np.array([False, True]) if len(confusion) == 2 else actual > 0
    chance = actual @ called / total**2

    def mean_rate(part: np.ndarray, whole: np.ndarray) -> float:
        return float(np.mean(part[judged] / np.maximum(whole[judged], 1)))

    return {
        "accuracy": float(right.sum() / total),
        "sensitivity": mean_rate(right, actual),
        "specificity": mean_rate(total - actual - called + right, total - actual),
        "precision": mean_rate(right, called),
        "f1": mean_rate(2 * right, actual + called),
        "kappa": float((right.sum() / total - chance) / (1 - chance)) if chance < 1 else 0.0,
    }


def brier_score(probabilities: np.ndarray, y: np.ndarray) -> float:
    """Half the squared error summed over classes, which for two classes is the usual Brier score."""
    return float(np.square(probabilities - np.eye(probabilities.shape[1])[y]).sum(axis=1).mean() / 2)


def calibration_line(probability: np.ndarray, observed: np.ndarray) -> tuple[float, float]:
    """Calibration slope (ideal 1), and the intercept (ideal 0) from a separate fit with an offset."""
    log_odds = logit(np.clip(probability, 1e-6, 1 - 1e-6))
    ones = np.ones((len(probability), 1))
    (intercept,) = logistic_fit(ones, observed, offset=log_odds)
    if log_odds.std() < 0.05:
        return np.nan, float(intercept)
    return float(logistic_fit(np.column_stack([log_odds, ones]), observed)[0]), float(intercept)


def net_benefit(found: np.ndarray, false_alarms: np.ndarray, threshold: np.ndarray) -> np.ndarray:
    """Vickers's net benefit, from true and false positives as shares of all athletes."""
    return found - false_alarms * threshold / (1 - threshold)


def wilson_interval(share: np.ndarray, count: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The 95% interval of a share of `count`."""
    pull = Z_95**2 / count
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return (share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull)
