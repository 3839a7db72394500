"""Metrics and curves from held-out predictions. No athlete's row remains in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sportsrisk.validation.discrimination import CROSS_VALIDATION_INFLATION, auc_within_folds
from sportsrisk.validation.held_out import Fold, Sample
from sportsrisk.validation.metrics import (
    brier_score,
    calibration_line,
    confusion_metrics,
    net_benefit,
    wilson_interval,
)

GRID = np.linspace(0, 1, 101)
ROWS_PER_CALIBRATION_BIN = 25


@dataclass(frozen=True)
class Performance:
    """How a method did on rows that it had not seen. Counts are those of one pass over the rows.

    Attributes
    ----------
    confusion : actual classes in rows, answers in columns.
    roc : `class`, `false_alarm_rate`, `sensitivity`.
    calibration : `predicted`, `observed`, `ci_low`, `ci_high`, `n`; of the likeliest class if over two.
    thresholds : for two classes, what flagging from each `threshold` finds, and its net benefit.
    """

    metrics: dict[str, float]
    confusion: list[list[int]]
    roc: pd.DataFrame
    calibration: pd.DataFrame
    thresholds: pd.DataFrame


def summarise(folds: Sequence[Fold], sample: Sample, cross_validated: bool) -> Performance:
    rows = np.concatenate([fold.rows for fold in folds])
    probabilities, y = np.concatenate([fold.probabilities for fold in folds]), sample.y[rows]
    repeats = len(rows) / len(np.unique(rows))
    binary = sample.class_count == 2
    probability = probabilities[:, 1] if binary else probabilities.max(axis=1)
    observed = y if binary else (probabilities.argmax(axis=1) == y).astype(int)
    slope, intercept = calibration_line(probability, observed)
    return Performance(
        fold_metrics(folds, sample, cross_validated)
        | {"calibration_slope": slope, "calibration_intercept": intercept},
        mean_confusion(folds, sample).tolist(),
        _roc(folds, sample),
        _calibration_bins(probability, observed, repeats),
        _thresholds(probability, y) if binary else pd.DataFrame(),
    )


def fold_metrics(folds: Sequence[Fold], sample: Sample, cross_validated: bool) -> dict[str, float]:
    """The figures that a comparison lists."""
    tests, probabilities = [fold.rows for fold in folds], [fold.probabilities for fold in folds]
    inflation = CROSS_VALIDATION_INFLATION if cross_validated else 1.0
    auc = auc_within_folds(probabilities, tests, sample.y, sample.groups, inflation)
    confusion, y = mean_confusion(folds, sample), sample.y[np.concatenate(tests)]
    base_rates = np.bincount(y, minlength=sample.class_count) / len(y)
    return {
        "auc": auc.estimate,
        "auc_low": auc.ci_low,
        "auc_high": auc.ci_high,
        "auc_p_value": auc.p_value,
        "brier": brier_score(np.concatenate(probabilities), y),
        "base_rate_brier": float(1 - base_rates @ base_rates) / 2,
        **confusion_metrics(confusion),
        "majority_accuracy": float(base_rates.max()),
        **({"flagged": int(confusion[:, 1].sum())} if sample.class_count == 2 else {}),
        "held_out_rows": int(confusion.sum()),
    }


def subgroup_areas(
    folds: Sequence[Fold], sample: Sample, subgroups: Mapping[str, np.ndarray]
) -> pd.DataFrame:
    """The AUC among the rows of each named mask, where they hold more than one class."""
    areas = []
    for name, member in subgroups.items():
        scores = [fold.probabilities[member[fold.rows]] for fold in folds]
        tests = [fold.rows[member[fold.rows]] for fold in folds]
        auc = auc_within_folds(scores, tests, sample.y, sample.groups, CROSS_VALIDATION_INFLATION)
        areas.append((name, len(np.unique(np.concatenate(tests))), auc.estimate, auc.ci_low, auc.ci_high))
    return pd.DataFrame(areas, columns=["subgroup", "n", "auc", "ci_low", "ci_high"]).dropna()


def mean_confusion(folds: Sequence[Fold], sample: Sample) -> np.ndarray:
    """Return the confusion matrix averaged over repeats, rounded so that each class keeps its number of rows."""
    rows = np.concatenate([fold.rows for fold in folds])
    counts = np.zeros((sample.class_count, sample.class_count))
    np.add.at(counts, (sample.y[rows], np.concatenate([fold.decisions for fold in folds])), 1)
    running = np.rint(counts.cumsum(axis=1) * len(np.unique(rows)) / len(rows))
    return np.diff(running, prepend=0).astype(int)


def _roc(folds: Sequence[Fold], sample: Sample) -> pd.DataFrame:
    """Return the ROC curve within each fold, averaged over cases, so that the area drawn is the AUC reported."""
    curves = []
    for code in [1] if sample.class_count == 2 else range(sample.class_count):
        found, cases = np.zeros(len(GRID)), 0
        for fold in folds:
            is_case = sample.y[fold.rows] == code
            if 0 < is_case.sum() < len(is_case):
                found += _cases_found(fold.probabilities[:, code], is_case)
                cases += is_case.sum()
        if cases:
            curves.append(
                pd.DataFrame({"class": code, "false_alarm_rate": GRID, "sensitivity": found / cases})
            )
    return pd.concat(curves, ignore_index=True) if curves else pd.DataFrame()


def _cases_found(scores: np.ndarray, is_case: np.ndarray) -> np.ndarray:
    # Scoring loads this module, and would pay 0.4 s for the import.
    from sklearn.metrics import roc_curve

    false_alarm_rate, sensitivity, _ = roc_curve(is_case, scores)
    return np.interp(GRID, false_alarm_rate, sensitivity) * is_case.sum()


def _calibration_bins(probability: np.ndarray, observed: np.ndarray, repeats: float) -> pd.DataFrame:
    count = int(np.clip(len(probability) / repeats // ROWS_PER_CALIBRATION_BIN, 2, 10))
    bins = np.searchsorted(np.quantile(probability, np.arange(1, count) / count), probability)
    table = pd.DataFrame({"predicted": probability, "observed": observed}).groupby(bins)
    means, rows = table.mean(), table.size().to_numpy() / repeats
    low, high = wilson_interval(means["observed"].to_numpy(), rows)
    return means.assign(ci_low=low, ci_high=high, n=rows.round()).reset_index(drop=True)


def _thresholds(probability: np.ndarray, y: np.ndarray) -> pd.DataFrame:
    threshold, prevalence = GRID[1:-1], y.mean()
    found, false_alarms = (
        (np.sum(y == code) - np.sort(probability[y == code]).searchsorted(threshold, "right")) / len(y)
        for code in (1, 0)
    )
    return pd.DataFrame(
        {
            "threshold": threshold,
            "flagged": found + false_alarms,
            "sensitivity": found / prevalence,
            "specificity": 1 - false_alarms / (1 - prevalence),
            "net_benefit": net_benefit(found, false_alarms, threshold),
            "net_benefit_of_all": net_benefit(prevalence, 1 - prevalence, threshold),
        }
    )
