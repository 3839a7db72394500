import numpy as np
import pytest
from sklearn import metrics as reference

from sportsrisk.validation.discrimination import auc_within_folds
from sportsrisk.validation.held_out import Fold, Sample
from sportsrisk.validation.metrics import (
    brier_score,
    calibration_line,
    confusion_metrics,
    net_benefit,
    wilson_interval,
)
from sportsrisk.validation.performance import summarise
from sportsrisk.validation.sample_size import riley_sample_size


def area(scores, y, groups=None):
    by_class = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
    return auc_within_folds(
        [by_class], [np.arange(len(y))], y, np.arange(len(y)) if groups is None else groups
    )


def test_table_4_of_the_injury_paper():
    metrics = confusion_metrics(np.array([[72, 19], [10, 19]]))
    assert metrics["sensitivity"] == pytest.approx(0.655, abs=5e-4)
    assert metrics["specificity"] == pytest.approx(0.791, abs=5e-4)
    assert metrics["accuracy"] == pytest.approx(0.758, abs=5e-4)
    assert metrics["kappa"] == pytest.approx(0.404, abs=5e-4)


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_metrics_agree_with_scikit_learn(classes):
    random = np.random.default_rng(classes)
    y = random.integers(classes, size=200)
    probabilities = random.multinomial(6, np.full(classes, 1 / classes), 200) + 2 * np.eye(classes)[y]
    probabilities /= 8
    called, average = probabilities.argmax(axis=1), "binary" if classes == 2 else "macro"
    chance = probabilities[:, 1] if classes == 2 else probabilities

    metrics = confusion_metrics(reference.confusion_matrix(y, called))
    assert metrics["kappa"] == pytest.approx(reference.cohen_kappa_score(y, called))
    assert metrics["f1"] == pytest.approx(reference.f1_score(y, called, average=average))
    assert metrics["precision"] == pytest.approx(reference.precision_score(y, called, average=average))
    assert area(probabilities, y).estimate == pytest.approx(
        reference.roc_auc_score(y, chance, multi_class="ovr")
    )
    assert brier_score(probabilities, y) == pytest.approx(
        reference.brier_score_loss(y, chance, scale_by_half=True)
    )


def test_the_interval_covers_the_true_area_19_times_in_20():
    random, y = np.random.default_rng(0), np.repeat([0, 1], [90, 30])
    truth = 0.7602  # Two unit normals, one apart: the normal integral at 1 / sqrt(2).
    intervals = [area(random.normal(y), y) for _ in range(600)]
    assert 0.93 < np.mean([auc.ci_low < truth < auc.ci_high for auc in intervals]) < 0.975


def test_repeating_athletes_does_not_narrow_the_interval():
    y = np.repeat([0, 1], [60, 20])
    scores = np.random.default_rng(0).normal(y)
    once, thrice = area(scores, y), area(np.tile(scores, 3), np.tile(y, 3), np.tile(np.arange(80), 3))
    assert (thrice.ci_low, thrice.ci_high) == pytest.approx((once.ci_low, once.ci_high), abs=0.005)


def test_a_perfect_area_on_few_athletes_is_still_uncertain():
    y = np.repeat([0, 1], 6)
    auc = area(y.astype(float), y)
    assert auc.estimate == auc.ci_high == 1
    assert auc.ci_low < 0.8


def test_calibration_line_of_a_hand_calculation():
    happened = np.array([1] * 2 + [0] * 8 + [1] * 5 + [0] * 5)
    assert calibration_line(np.repeat([0.1, 0.5], 10), happened) == pytest.approx((0.6309, 0.2864), abs=1e-4)


def test_net_benefit_and_wilson_interval_of_hand_calculations():
    assert net_benefit(0.15, 0.25, 0.2) == pytest.approx(0.0875)
    assert net_benefit(0.2, 0.8, 0.2) == pytest.approx(0)
    assert wilson_interval(0.5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)


@pytest.mark.parametrize(
    ("r_squared", "parameters", "prevalence", "rows"),
    [(0.288, 24, 0.174, 662), (0.1, 10, 0.2, 850), (0.05, 2, 0.5, 385)],
)
def test_sample_size_agrees_with_pmsampsize(r_squared, parameters, prevalence, rows):
    assert riley_sample_size(parameters, prevalence, r_squared) == rows


def test_a_summary_of_repeats_counts_each_row_once_and_draws_its_own_area():
    random, y = np.random.default_rng(0), np.repeat([0, 1], [70, 30])
    folds = []
    for _ in range(3):
        chance = 1 / (1 + np.exp(-random.normal(y)))
        folds.append(Fold(np.arange(100), np.column_stack([1 - chance, chance]), (chance > 0.6).astype(int)))
    summary = summarise(folds, Sample(np.zeros((100, 1)), y, np.arange(100), 2), cross_validated=True)

    assert np.sum(summary.confusion, axis=1).tolist() == [70, 30]
    assert summary.calibration["n"].sum() == pytest.approx(100, abs=2)
    drawn = np.trapezoid(summary.roc["sensitivity"], summary.roc["false_alarm_rate"])
    assert drawn == pytest.approx(summary.metrics["auc"], abs=0.01)
    at_60 = summary.thresholds.iloc[59]
    assert at_60["sensitivity"] == pytest.approx(summary.metrics["sensitivity"], abs=0.02)
