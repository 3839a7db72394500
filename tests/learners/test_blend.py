import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import brier_score_loss, roc_auc_score
from sklearn.preprocessing import StandardScaler

from sportsrisk.errors import InputError
from sportsrisk.learners import BlendClassifier, Column, RidgeClassifier
from sportsrisk.learners.blend import smooth_ridge
from sportsrisk.learners.blend.random_adtrees import Growth
from sportsrisk.learners.shared.calibration import logistic_fit
from sportsrisk.learners.shared.folds import assign_folds
from tests.learners.saving import saved_and_opened, stored_arrays
from tests.learners.trees.samples import mixed_rows


def cohort(seed, rows, log_odds, factors=8):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, factors))
    return X, (rng.random(rows) < expit(log_odds(X))).astype(int)


def linear(X):
    return X[:, 0] - 0.7 * X[:, 1] - 1


@pytest.mark.parametrize(
    "log_odds",
    [linear, lambda X: 1.5 * X[:, 0] ** 2 - 2, lambda X: 4.0 * ((X[:, 0] > 0) & (X[:, 1] > 0)) - 2.5],
    ids=["line", "both extremes", "two together"],
)
def test_it_ranks_nearly_as_well_as_the_truth(log_odds):
    new, outcome = cohort(1, 3000, log_odds)
    model = BlendClassifier().fit(*cohort(0, 300, log_odds))
    assert roc_auc_score(outcome, model.decision_function(new)) > roc_auc_score(outcome, log_odds(new)) - 0.04


def test_with_many_events_bolder_trees_follow_a_sharp_corner_better(monkeypatch):
    def corner(X):
        return 6.0 * ((X[:, 0] > 0.3) & (X[:, 1] > -0.5) & (X[:, 2] < 0.8)) - 3

    def brier():
        new, outcome = cohort(1, 3000, corner)
        return brier_score_loss(outcome, BlendClassifier().fit(*cohort(0, 2000, corner)).predict_proba(new))

    bold = brier()
    monkeypatch.setattr(Growth, "suited_to", lambda y: Growth(44, factor_share=0.6, cuts=2, shrinkage=0.5))
    assert bold < 0.9 * brier()


def test_probabilities_are_calibrated_on_new_rows():
    new, outcome = cohort(1, 10_000, linear)
    scores = [
        BlendClassifier().fit(*cohort(seed, 600, linear)).decision_function(new) for seed in range(2, 10)
    ]
    slopes = [logistic_fit(np.column_stack([score, np.ones(len(new))]), outcome)[0] for score in scores]
    # Held-out scores are noisier than the whole blend's, so any error is towards caution.
    assert 0.9 < np.median(slopes) < 1.25
    assert expit(scores).mean() == pytest.approx(outcome.mean(), abs=0.02)


def test_noise_gets_about_the_base_rate_even_when_athletes_return():
    X, y = cohort(0, 100, lambda X: -1, factors=40)
    rng = np.random.default_rng(1)
    seasons = np.repeat(X, 3, axis=0) + rng.normal(0, 0.05, (300, 40))
    new = rng.normal(size=(500, 40))
    grouped, naive = (
        BlendClassifier().fit(seasons, np.repeat(y, 3), groups).predict_proba(new)[:, 1]
        for groups in (np.arange(300) // 3, None)
    )
    assert grouped.std() < 0.1 < naive.std()


def test_repeating_every_athlete_changes_nothing():
    X, y, columns = mixed_rows(0)
    athletes, thrice = np.arange(len(y)), np.arange(3 * len(y)) // 3
    once = BlendClassifier(columns).fit(X, y, athletes).predict_proba(X)
    repeated = BlendClassifier(columns).fit(X[thrice], y[thrice], athletes[thrice]).predict_proba(X)
    assert np.array_equal(once, repeated)


def test_one_wild_value_does_not_spoil_a_factor():
    (X, y), (new, outcome) = cohort(0, 150, linear), cohort(1, 3000, linear)
    clean = roc_auc_score(outcome, BlendClassifier().fit(X, y).decision_function(new))
    X[0, 0] = 1e9
    assert roc_auc_score(outcome, BlendClassifier().fit(X, y).decision_function(new)) > clean - 0.015


def test_arrays_restore_the_model_and_hold_no_training_value():
    X, y = cohort(0, 60, linear)
    model = BlendClassifier().fit(X, y)
    restored = saved_and_opened(model, X)
    assert np.array_equal(restored.predict_proba(X), model.predict_proba(X))
    assert np.array_equal(restored.shapley(X)[1], model.shapley(X)[1])
    assert not any(np.isin(X, array).any() for array in stored_arrays(model))


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[1.0], [2.0]], [0, 1]),
        ([[1.0], [2.0], [3.0], [4.0], [5.0], [6.0]], [0, 0, 0, 0, 0, 1]),
        ([[np.nan, 1.0], [np.nan, 2.0], [np.nan, 3.0], [np.nan, 4.0]], [0, 0, 1, 1]),
        ([[float(row)] for row in range(400)], [0] * 200 + [1] * 200),
    ],
    ids=["two rows", "one event", "an empty column", "perfect separation"],
)
@pytest.mark.filterwarnings("error")
def test_awkward_tables_get_finite_probabilities(X, y):
    probabilities = BlendClassifier().fit(X, y).predict_proba(X)
    assert ((probabilities >= 0) & (probabilities <= 1)).all()
    assert probabilities[-1, 1] >= probabilities[0, 1]


def test_an_unknown_level_counts_as_missing():
    X = np.arange(60.0)[:, None] % 3
    model = BlendClassifier([Column("position", "category", 3)]).fit(X, X[:, 0] == 1)
    missing, *unknown = model.decision_function([[np.nan], [3], [-1], [1e30]])
    assert unknown == [missing] * 3


def test_wrong_shapes_and_a_third_class_are_refused():
    X, y = cohort(0, 30, linear)
    with pytest.raises(InputError, match="describes 1"):
        BlendClassifier([Column("a")]).fit(X, y)
    with pytest.raises(InputError, match="3 classes"):
        BlendClassifier().fit(X, np.arange(30) % 3)


@pytest.mark.parametrize("factors", [5, 50])
def test_with_one_penalty_the_averaged_ridge_is_scikit_learns(factors, monkeypatch):
    monkeypatch.setattr(smooth_ridge, "_SIGNALS", np.array([0.5]))
    monkeypatch.setattr(smooth_ridge, "_LOG_PRIOR", np.array([0.0]))
    X, y = cohort(0, 30, linear, factors)
    X, target = StandardScaler().fit_transform(X), (y - y.mean()) / y.std()
    expected = Ridge(alpha=factors / 0.5).fit(X, target).coef_
    assert smooth_ridge._averaged_ridge(X, target)[0] == pytest.approx(expected)


def test_inner_folds_keep_groups_whole_and_share_out_events():
    groups = np.arange(200) // 2
    y = (groups < 20).astype(int)
    fold = assign_folds(y, groups.astype(str), 5, np.random.default_rng(0))
    assert np.array_equal(fold[::2], fold[1::2])
    assert np.bincount(fold, y).tolist() == [8] * 5


@pytest.mark.parametrize(("classes", "factors"), [(2, 8), (2, 150), (4, 8)])
def test_ridge_is_scikit_learns_at_the_penalty_that_it_chose(classes, factors):
    X, _ = cohort(0, 120, linear, factors)
    y = (X[:, :classes] + X[:, 4:8].mean(axis=1, keepdims=True) * np.arange(classes)).argmax(axis=1)
    model, scaled = RidgeClassifier().fit(X[:, 1:], y), StandardScaler().fit_transform(X[:, 1:])
    # For two classes scikit-learn penalises one vector, the difference of our two.
    reference = LogisticRegression(C=(2 if classes == 2 else 1) / model.penalty_, tol=1e-8, max_iter=1000)
    expected = reference.fit(scaled, y).predict_proba(scaled)
    assert model.predict_proba(X[:, 1:]) == pytest.approx(expected, abs=2e-3)


def test_ridge_penalises_noise_more_than_signal():
    noise = RidgeClassifier().fit(*cohort(0, 200, lambda X: 0, factors=30))
    signal = RidgeClassifier().fit(*cohort(0, 200, lambda X: 5 * X[:, 0], factors=30))
    assert signal.penalty_ < 10 < 100 < noise.penalty_


def test_ridge_takes_many_classes_and_one_of_a_single_row():
    X = np.random.default_rng(0).normal(size=(150, 3))
    y = np.array(["a", "b", "c"])[X.argmax(axis=1)]
    y[0] = "d"
    model = RidgeClassifier().fit(X, y)
    assert model.predict_proba(X).shape == (150, 4)
    assert (model.predict(X) == y).mean() > 0.9
    assert not hasattr(model, "shapley")
