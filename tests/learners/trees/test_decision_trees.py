from itertools import combinations

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from benchmarks.weka import TWO_CLASS_EXAMPLES, example
from sportsrisk.learners import C45Classifier, CARTClassifier, Column, RandomTreeClassifier
from sportsrisk.learners.trees.codes import from_values
from sportsrisk.learners.trees.decision.c45 import expected_errors
from sportsrisk.learners.trees.decision.cart import cost_limits
from sportsrisk.learners.trees.decision.growth import CHILDREN, FIRST_CHILD, finish, grow
from sportsrisk.learners.trees.decision.splits import CART, new_split_search
from tests.weka import weka  # noqa: F401


def excused(estimator):
    if isinstance(estimator, CARTClassifier):
        return {
            "check_sample_weight_equivalence_on_dense_data": "a row of weight 2 lies in one fold, not two"
        }
    return {}


@parametrize_with_checks(
    [C45Classifier(), CARTClassifier(), RandomTreeClassifier()], expected_failed_checks=excused
)
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("name", [*TWO_CLASS_EXAMPLES, "iris", "glass", "soybean", "segment-challenge"])
@pytest.mark.parametrize("every", [1, 2], ids=["all rows", "half held out"])
def test_c45_gives_the_probabilities_of_wekas_j48(weka, name, every):  # noqa: F811
    factors, label = example(name)
    if name == "glass":
        factors = factors.assign(RI=(factors["RI"] * 1e5).round())  # J48 takes values 0.00001 apart as equal
    model = C45Classifier().fit(factors[::every], label[::every])
    theirs = weka.probabilities("weka.classifiers.trees.J48", factors[::every], label[::every], factors)
    np.testing.assert_allclose(model.predict_proba(factors), theirs[model.classes_], atol=1e-9)


@pytest.mark.parametrize(("rows", "rate"), [(6, 0.206), (9, 0.143), (1, 0.750)])
def test_a_flawless_leaf_is_expected_to_err_at_the_binomial_limit(rows, rate):
    """The rate at which no errors in so many rows has a chance of a quarter."""
    assert expected_errors(np.array([rows, 0.0])) / rows == pytest.approx(rate, abs=5e-4)


@pytest.mark.parametrize(
    ("ours", "theirs", "margin"),
    [(CARTClassifier, "SimpleCart", 0.015), (RandomTreeClassifier, "RandomTree", 0.025)],
)
def test_trees_that_draw_lots_are_as_accurate_as_wekas(weka, ours, theirs, margin):  # noqa: F811
    gaps = []
    for factors, label in map(example, ["diabetes", "vote", "ionosphere", "breast-cancer"]):
        training, rows, truth = (factors[::2], label[::2]), factors[1::2], label[1::2].to_numpy()
        for seed in range(4):
            their_answers = weka.probabilities(f"weka.classifiers.trees.{theirs} -S {seed}", *training, rows)
            our_answers = ours(random_state=seed).fit(*training).predict(rows)
            gaps.append(np.mean(our_answers == truth) - np.mean(their_answers.idxmax(axis=1) == truth))
    assert abs(np.mean(gaps)) < margin


def unpruned_cart(X, y, columns, min_leaf, weights=None):
    data = from_values(X, columns)
    return grow(
        new_split_search(data, y, 2, CART, float(min_leaf)),
        np.ones(len(y)) if weights is None else weights,
        0,
    ), data


@pytest.mark.parametrize("seed", range(3))
def test_cart_grows_the_tree_that_scikit_learn_grows(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(600, 5)).astype(np.float32).astype(float)
    y = (X[:, 0] * X[:, 1] + X[:, 2] + 2 * random.normal(size=600) > 0).astype(int)
    weights = random.uniform(0.5, 1.5, size=600)  # so that no two splits tie
    tree = finish(*unpruned_cart(X, y, [Column("x")] * 5, 15, weights))
    theirs = DecisionTreeClassifier(min_weight_fraction_leaf=15 / weights.sum()).fit(X, y, weights)
    np.testing.assert_allclose(tree.probabilities(X), theirs.predict_proba(X), atol=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_cart_finds_the_best_of_all_subsets_of_levels(seed):
    random = np.random.default_rng(seed)
    x = random.integers(6, size=200)
    y = (random.random(200) < random.random(6)[x]).astype(int)

    def gini(left):
        return sum(side.sum() * y[side].var() for side in (left, ~left))

    raw, _ = unpruned_cart(x[:, None].astype(float), y, [Column("x", "category", 6)], min_leaf=2)
    least = min(gini(np.isin(x, subset)) for size in (1, 2, 3) for subset in combinations(range(6), size))
    assert gini(raw.routes[x] == 0) == pytest.approx(least)


def test_weakest_link_pruning_gives_the_cheapest_subtree_at_every_cost():
    X, y = load_breast_cancer(return_X_y=True)
    raw, _ = unpruned_cart(X[:, :2], y, [Column("x")] * 2, min_leaf=2)
    limits, wrong = cost_limits(raw), raw.counts.min(axis=1) / len(y)

    def price(node, cost, choose):
        first, children = raw.nodes[node, [FIRST_CHILD, CHILDREN]]
        split = sum(price(first + branch, cost, choose) for branch in range(children)) if children else np.inf
        return choose(node, cost, wrong[node] + cost, split)

    assert len(np.unique(limits)) > 5
    for cost in np.geomspace(1e-4, 0.5, 30):
        pruned = price(0, cost, lambda node, cost, leaf, split: leaf if limits[node] <= cost else split)
        assert pruned == pytest.approx(price(0, cost, lambda node, cost, leaf, split: min(leaf, split)))


def test_cart_prunes_noise_away_and_keeps_signal():
    X = np.random.default_rng(0).normal(size=(400, 6))
    y = (X[:, 3] > 0) ^ (np.arange(400) % 10 == 0)
    tree = CARTClassifier().fit(X, y).tree_
    assert (len(tree.factor), tree.factor[0]) == (3, 3)


def test_a_random_tree_tries_log2_plus_one_factors():
    random = np.random.default_rng(0)
    X = random.normal(size=(30, 16))
    roots = [
        RandomTreeClassifier(random_state=seed).fit(X, X[:, 7] > 0).tree_.factor[0] for seed in range(300)
    ]
    assert np.mean(np.equal(roots, 7)) == pytest.approx(5 / 16, abs=0.05)


def test_a_missing_value_takes_every_branch_and_an_empty_branch_asks_its_parent():
    X, y = np.repeat([[0.0], [1.0]], [6, 2], axis=0), [0] * 6 + [1] * 2
    model = C45Classifier([Column("leg", "category", 3)]).fit(X, y)
    np.testing.assert_allclose(
        model.predict_proba([[0], [1], [2], [np.nan], [-1]])[:, 1], [0, 1, 0.25, 0.25, 0.25]
    )
