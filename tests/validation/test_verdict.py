import numpy as np
import pytest

from sportsrisk.learners import Column
from sportsrisk.validation.held_out import Fold, Sample
from sportsrisk.validation.leaks import gives_outcome_away
from sportsrisk.validation.verdict import against_rules, decide_verdict

GOOD = {"auc": 0.75, "auc_low": 0.65, "auc_high": 0.85, "auc_p_value": 0.001, "accuracy": 0.8}
LUCKY = GOOD | {"auc_p_value": 0.06}
INJURED = np.tile([0, 0, 0, 1], 30)
NOISE = np.random.default_rng(0).normal(size=120)


@pytest.mark.parametrize(
    ("metrics", "leaks", "cases", "code"),
    [
        (LUCKY, ["days lost"], 10, "suspected_leak"),
        (LUCKY, [], 10, "no_skill"),
        (GOOD | {"rules_p_value": 0.3, "rules_accuracy": 0.8}, [], 99, "no_skill"),
        (GOOD, [], 49, "too_few_cases"),
        (GOOD, [], 50, "supported"),
    ],
)
def test_the_first_verdict_that_applies_wins(metrics, leaks, cases, code):
    assert decide_verdict(metrics, leaks, ("athletes injured", cases)).code == code


@pytest.mark.parametrize(("low", "is_close"), [(0.49, True), (0.503, True), (0.52, False)])
def test_a_pass_whose_interval_reaches_chance_is_called_close(low, is_close):
    verdict = decide_verdict(GOOD | {"auc_low": low}, [], ("athletes injured", 60))
    assert ("only just beat chance" in str(verdict)) == is_close


@pytest.mark.parametrize(
    ("later", "words"), [(None, "No later season"), (GOOD, "held up"), (LUCKY, "did not clearly")]
)
def test_the_verdict_says_what_a_later_season_showed(later, words):
    assert words in decide_verdict(GOOD, [], ("athletes injured", 60), later).detail


@pytest.mark.parametrize(
    ("values", "leaks"),
    [
        pytest.param(INJURED * (5 + NOISE**2), True, id="days lost"),
        pytest.param(np.where(INJURED, NOISE, np.nan), True, id="blank unless injured"),
        pytest.param(INJURED * (NOISE > -0.7), True, id="part of the outcome"),
        pytest.param(INJURED | (NOISE > 1), True, id="a wider outcome"),
        pytest.param(NOISE - 3.5 * INJURED, True, id="minutes played"),
        pytest.param(NOISE + 1.2 * INJURED, False, id="a strong risk factor"),
        pytest.param(NOISE > 0, False, id="noise"),
    ],
)
def test_leaks_are_told_from_risk_factors(values, leaks):
    assert gives_outcome_away(values.astype(float), Column("x"), INJURED, 50) is leaks


def test_a_number_that_the_classes_were_cut_from_is_a_leak_even_in_a_sorted_file():
    score = np.sort(NOISE)
    grade = np.digitize(score, [-1, -0.3, 0.3, 1])
    assert gives_outcome_away(score, Column("score"), grade, 10)
    assert not gives_outcome_away(np.tile([1.0, 2.0], 60), Column("group"), grade, 10)


def test_no_column_of_noise_is_called_a_leak_in_a_small_squad():
    y = np.repeat([0, 1], [15, 5])
    columns = np.random.default_rng(0).integers(3, size=(500, 20)).astype(float)
    assert not any(gives_outcome_away(column, Column("x"), y, 500) for column in columns)


def test_a_model_that_repeats_the_rules_does_not_beat_them():
    sample, rules = (
        Sample(NOISE[:, None], INJURED, np.arange(120), 2),
        np.where(NOISE > 1, 1 - INJURED, INJURED),
    )

    def tested(decisions):
        return against_rules([Fold(np.arange(120), np.eye(2)[decisions], decisions)], sample, rules)

    assert tested(rules) == {"rules_accuracy": np.mean(NOISE <= 1), "rules_p_value": 1.0}
    assert tested(INJURED)["rules_p_value"] < 0.001
