import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale
from sklearn.utils.estimator_checks import check_estimator

from sportsrisk.learners import Column, MonotoneOrdinalClassifier
from sportsrisk.learners.linear.ordinal import _loss, _Network
from tests.learners.saving import saved_and_opened


def test_gradients_agree_with_finite_differences():
    rng = np.random.default_rng(0)
    Z, y, weights = rng.normal(size=(40, 3)), rng.integers(0, 4, 40), rng.random(40)
    network = _Network(*(rng.random(shape) for shape in (3, (3, 2), 2, 2, 3)))
    numeric = approx_fprime(network.flat(), lambda flat: _loss(network.filled(flat), Z, y, weights, 2.0)[0])
    assert _loss(network, Z, y, weights, 2.0)[1] == pytest.approx(numeric, abs=1e-4, rel=1e-5)


def test_with_two_classes_and_no_hidden_units_it_is_ridge_logistic_regression():
    rng = np.random.default_rng(0)
    X = scale(rng.normal(size=(200, 3)))
    y = X @ [1, -0.5, 0] + rng.logistic(size=200) > 0
    ours = MonotoneOrdinalClassifier(hidden=0, members=1, penalty=2.0).fit(X, y)
    theirs = LogisticRegression(C=0.5, tol=1e-9).fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-3)


@pytest.mark.parametrize("seed", range(6))
def test_no_labels_can_turn_a_factor_against_its_direction(seed):
    rng = np.random.default_rng(seed)
    X = rng.lognormal(size=(150, 3))
    against = np.log(X[:, 0]) if seed % 2 else np.sin(3 * X[:, 0]) * np.log(X[:, 2])
    y = np.digitize(against - np.log(X[:, 1]), [-0.5, 0.5])
    X[rng.random(X.shape) < 0.1] = np.nan
    model = MonotoneOrdinalClassifier(directions=[-1, 1, 0], penalty=0.1, random_state=seed).fit(X, y)
    probe = rng.lognormal(0, 2, (2000, 3))
    for worse in (probe * [rng.uniform(1, 3), 1, 1], probe * [1, rng.uniform(0.1, 1), 1]):
        assert (model.predict(worse) <= model.predict(probe)).all()
        assert (model.predict_proba(worse).cumsum(1) >= model.predict_proba(probe).cumsum(1) - 1e-12).all()


def test_the_ensemble_learns_that_the_worst_factor_decides():
    X = np.random.default_rng(0).normal(size=(2500, 3))
    y = np.digitize(X.min(axis=1), [-1.2, -0.5])
    ensemble, linear = (
        MonotoneOrdinalClassifier(directions=[1, 1, 1], hidden=hidden, random_state=0).fit(X[:500], y[:500])
        for hidden in (8, 0)
    )
    assert ensemble.score(X[500:], y[500:]) > 0.9 > linear.score(X[500:], y[500:]) + 0.1


def test_it_survives_as_plain_arrays():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.lognormal(size=60), rng.integers(0, 3, 60), np.full(60, np.nan)])
    columns = (Column("a"), Column("b", "category", 3), Column("c"))
    model = MonotoneOrdinalClassifier(columns, random_state=0).fit(X, rng.integers(0, 3, 60))
    restored = saved_and_opened(model, X)
    assert np.array_equal(restored.predict_proba(X), model.predict_proba(X))


def test_scikit_learn_conventions():
    check_estimator(MonotoneOrdinalClassifier(hidden=2, members=2), on_skip=None)
