"""Fit and calibrate on training rows alone, and predict the held-out rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np

from sportsrisk.learners.shared.calibration import Calibration
from sportsrisk.validation.discrimination import auc_within_folds
from sportsrisk.validation.folds import Split, grouped_folds
from sportsrisk.validation.held_out import Fold, Sample
from sportsrisk.validation.predictor import Predictor, raw_scores

INNER_SPLITS = 3
# With this many rows of every class, one inner fold settles the calibration's few numbers.
ENOUGH_TO_CALIBRATE = 200


@dataclass(frozen=True)
class FitConfig:
    """How to build, calibrate and threshold an estimator. With `flags`, class 1 is flagged above its base rate."""

    build: Callable[[], Any]
    calibrated: bool = False
    decides: bool = False
    flags: bool = False
    seed: int = 0


def fit_predictor(config: FitConfig, sample: Sample) -> tuple[Predictor, float]:
    """The predictor, and its AUC on the inner folds that calibrated it (NaN where there were none)."""
    calibration, inner_auc = (None, np.nan) if config.calibrated else _calibrate(config, sample)
    threshold = float(sample.y.mean()) if config.flags else None
    estimator = _fit(config, sample)
    return Predictor(estimator, sample.class_count, calibration, config.decides, threshold), inner_auc


def evaluate_split(config: FitConfig, sample: Sample, split: Split) -> Fold:
    """Fit on a split's training rows, and predict its test rows."""
    predictor, inner_auc = fit_predictor(config, sample.take(split.train))
    return predict_fold(predictor, sample, split.test, inner_auc)


def predict_fold(predictor: Predictor, sample: Sample, rows: np.ndarray, inner_auc: float = np.nan) -> Fold:
    X = sample.X[rows]
    probabilities = predictor.probabilities(X)
    return Fold(rows, probabilities, predictor.decisions(X, probabilities), inner_auc)


def _fit(config: FitConfig, sample: Sample) -> Any:
    estimator = config.build()
    if "groups" in signature(estimator.fit).parameters:
        return estimator.fit(sample.X, sample.y, groups=sample.groups)
    return estimator.fit(sample.X, sample.y)


def _calibrate(config: FitConfig, sample: Sample) -> tuple[Calibration, float]:
    splits = grouped_folds(sample.y, sample.groups, INNER_SPLITS, config.seed)
    splits = [split for split in splits if len(np.unique(sample.y[split.train])) > 1]
    if not splits:
        # Too few athletes to test the scores on, so they earn no trust: everyone gets the base rates.
        return Calibration.fit(np.zeros(_score_shape(sample)), sample.y), np.nan
    if np.bincount(sample.y[splits[0].test], minlength=sample.class_count).min() >= ENOUGH_TO_CALIBRATE:
        splits = splits[:1]
    scores = [
        raw_scores(_fit(config, sample.take(split.train)), sample.X[split.test], sample.class_count)
        for split in splits
    ]
    tests = [split.test for split in splits]
    calibration = Calibration.fit(np.concatenate(scores), sample.y[np.concatenate(tests)])
    return calibration, _inner_auc(scores, tests, sample)


def _score_shape(sample: Sample) -> tuple[int, ...]:
    return (len(sample.y),) if sample.class_count == 2 else (len(sample.y), sample.class_count)


def _inner_auc(scores: Sequence[np.ndarray], tests: Sequence[np.ndarray], sample: Sample) -> float:
    by_class = [np.column_stack([-fold, fold]) if fold.ndim == 1 else fold for fold in scores]
    return auc_within_folds(by_class, tests, sample.y, sample.groups).estimate
