"""The area under the ROC curve, with an interval and a test that allow for folds and repeated athletes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, ndtr

# Under chance each pair of athletes counts twice in cross-validation, since each trains the model that
# scores the other. That doubles the variance; `benchmarks.study_shuffled` checks the result.
CROSS_VALIDATION_INFLATION = 2**0.5
Z_95 = 1.959964


@dataclass(frozen=True)
class Auc:
    """`p_value` is one-sided, against 0.5."""

    estimate: float
    ci_low: float
    ci_high: float
    p_value: float


def auc_within_folds(
    scores: Sequence[np.ndarray],
    tests: Sequence[np.ndarray],
    y: np.ndarray,
    groups: np.ndarray,
    inflation: float = 1.0,
) -> Auc:
    """One-against-rest AUC, averaged over classes, from each fold's scores by class for its `tests` rows.

    Only rows of one fold are compared, because pooling models with different offsets biases the area.
    The variance is DeLong's, summed by athlete (Obuchowski, 1997) and multiplied by `inflation` squared.
    """
    class_count = scores[0].shape[1]
    areas, influences, chance_variances = [], [], []
    for code in [1] if class_count == 2 else range(class_count):
        is_case = y == code
        placement = _mean_placement([fold[:, code] for fold in scores], tests, is_case)
        cases, others = is_case & ~np.isnan(placement), ~is_case & ~np.isnan(placement)
        if not cases.any():
            continue
        influence = np.zeros(len(y))
        for side in (cases, others):
            count = side.sum()
            influence[side] = (placement[side] - placement[side].mean()) / np.sqrt(count * max(count - 1, 1))
        areas.append(placement[cases].mean())
        influences.append(influence)
        chance_variances.append((1 / cases.sum() + 1 / others.sum()) / 12)
    if not areas:
        return Auc(np.nan, np.nan, np.nan, 1.0)

    area = float(np.mean(areas))
    error = np.sqrt(np.square(np.bincount(groups, np.mean(influences, axis=0))).sum())
    chance_error = np.sqrt(np.sum(chance_variances)) / len(areas)
    p_value = float(ndtr((0.5 - area) / (inflation * max(error, chance_error))))
    return Auc(area, *_interval(area, inflation * error, inflation * chance_error), p_value)


def placements(scores: np.ndarray, is_case: np.ndarray) -> np.ndarray:
    """For each row, the share of the other class that it is rightly ordered against; a tie is half."""
    result = np.empty(len(scores))
    for side, sign in ((is_case, 1), (~is_case, -1)):
        rivals, own = np.sort(sign * scores[~side]), sign * scores[side]
        result[side] = (
            (rivals.searchsorted(own, "left") + rivals.searchsorted(own, "right")) / 2 / len(rivals)
        )
    return result


def _mean_placement(
    scores: Sequence[np.ndarray], tests: Sequence[np.ndarray], is_case: np.ndarray
) -> np.ndarray:
    """Return `placements` averaged over repeats; NaN for a row that never shared a fold with the other class."""
    total, times = np.zeros(len(is_case)), np.zeros(len(is_case))
    for fold_scores, rows in zip(scores, tests, strict=True):
        if 0 < is_case[rows].sum() < len(rows):
            total[rows] += placements(fold_scores, is_case[rows])
            times[rows] += 1
    return np.divide(total, times, out=np.full(len(total), np.nan), where=times > 0)


def _interval(area: float, error: float, chance_error: float) -> tuple[float, float]:
    """Return the 95% interval, on the logit scale. A perfect area has no variance, so it is drawn in first."""
    centre = float(np.clip(area, min(0.25, 4 * chance_error**2), max(0.75, 1 - 4 * chance_error**2)))
    if centre != area:
        error = max(error, 2 * chance_error * np.sqrt(centre * (1 - centre)))
    reach = Z_95 * error / (centre * (1 - centre))
    return min(area, float(expit(logit(centre) - reach))), max(area, float(expit(logit(centre) + reach)))
