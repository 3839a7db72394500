"""Exact SHAP values against the `shap` package's enumeration of every coalition."""

from itertools import product

import numpy as np
import pytest

from sportsrisk.learners import ADTreeClassifier, BlendClassifier, Column, RidgeClassifier, TreeCommittee
from sportsrisk.learners.trees.alternating.adtree import ADTree
from sportsrisk.learners.trees.alternating.terms import merge_trees
from tests.learners.trees.samples import mixed_rows

COLUMNS = (Column("a"), Column("b"), Column("c", "category", 3), Column("d", "ordinal", 2), Column("e"))
MODELS = {
    "adtree": lambda columns: ADTreeClassifier(25, columns),
    "paper": TreeCommittee,
    "recommended": BlendClassifier,
    "ridge": RidgeClassifier,
}


@pytest.fixture(scope="module")
def factorial():
    """Every combination of values, so that the rows themselves are the independent background."""
    X = np.array(list(product([1, 2, 5, 9, np.nan], [-1, 0, 0, 3], [0, 1, 2], [0, 1], [7, 8])), dtype=float)
    signal = (X[:, 0] > 3) * (X[:, 1] >= 0) + (X[:, 2] == 1) * X[:, 3] - 0.3 * (X[:, 4] == 8)
    return X, (signal + np.random.default_rng(0).normal(0, 0.4, len(X)) > 0.5).astype(int)


@pytest.mark.parametrize("name", MODELS)
def test_values_equal_the_shap_package(name, factorial):
    import shap

    X, y = factorial
    model, rows = MODELS[name](COLUMNS).fit(X, y), X[::37]
    base, values = model.shapley(rows)

    # With five factors, KernelExplainer enumerates all 32 coalitions.
    explainer = shap.KernelExplainer(model.decision_function, X)
    assert values == pytest.approx(explainer.shap_values(rows, l1_reg=0, silent=True), abs=1e-9)
    assert base == pytest.approx(explainer.expected_value)
    assert np.abs(values).max() > 0.1


@pytest.mark.parametrize("name", MODELS)
def test_values_add_up_to_the_score_of_new_rows(name):
    (X, y, columns), (new, _, _) = mixed_rows(0), mixed_rows(1, rows=600)
    model = MODELS[name](columns).fit(X, y)
    base, values = model.shapley(new)
    assert values.shape == new.shape
    assert base + values.sum(axis=1) == pytest.approx(model.decision_function(new))


@pytest.mark.parametrize("name", MODELS)
def test_constant_factors_get_nothing(name):
    X, y = np.ones((12, 2)), np.arange(12) % 3 == 0
    model = MODELS[name]((Column("a"), Column("b"))).fit(X, y.astype(int))
    base, values = model.shapley(X)
    assert values == pytest.approx(0)
    assert model.decision_function(X) == pytest.approx(base)


def chain(depth):
    """Scores 1 when every factor is 0, and 0 otherwise."""
    parent = np.r_[0, 2 * np.arange(depth - 1) + 1]
    value = np.zeros(2 * depth + 1)
    value[-2] = 1
    return ADTree(parent, np.arange(depth), np.ones(depth, bool), np.zeros(depth), value)


@pytest.mark.parametrize("depth", [1, 2, 7, 10])
def test_a_deep_conjunction_is_shared_equally(depth):
    terms = merge_trees([chain(depth)], [1.0], np.full((depth, 2), 0.5))
    base, values = terms.shapley(np.zeros((1, depth), int))
    assert base == pytest.approx(0.5**depth)
    assert values == pytest.approx((1 - 0.5**depth) / depth)


def test_a_long_table_is_scored_as_the_trees_score_it():
    binned = np.random.default_rng(0).integers(-1, 2, (40_000, 3))
    terms = merge_trees([chain(3), chain(2), chain(3)], [1, 2, 4], np.full((3, 2), 0.4))
    assert len(terms.start) - 1 == 3
    assert terms.score(binned) == pytest.approx(5 * chain(3).score(binned) + 2 * chain(2).score(binned))


def test_bins_that_do_not_exist_are_refused():
    terms = merge_trees([chain(2)], [1.0], np.full((2, 2), 0.5))
    with pytest.raises(ValueError, match="more bins"):
        terms.score(np.array([[0, 2]]))
