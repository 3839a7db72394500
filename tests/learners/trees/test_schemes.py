from functools import partial

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from sportsrisk.learners.trees.committee.kinds import grow_tree
from sportsrisk.learners.trees.committee.sampling import Sampler
from sportsrisk.learners.trees.committee.schemes import SCHEMES, Trainer

COSTS = np.array([2.0, 14.0])


def sampler(rare=24, common=96, bins=4, ordered=6, seed=0):
    random = np.random.default_rng(seed)
    y = np.repeat([1, 0], [rare, common])
    binned = random.integers(bins, size=(len(y), 8), dtype=np.int32)
    binned[:, 0] = np.maximum(binned[:, 0], y * random.integers(bins, size=len(y)))
    return Sampler(binned, y, np.full(8, bins), np.arange(8) < ordered, random)


def lessons(scheme, source, kind="adtree"):
    """The classes and weights that each tree was given, and the committee."""
    given = []

    def grow(data, y, weights, random):
        given.append((y, weights))
        return grow_tree(kind, data, y, weights, random)

    return given, SCHEMES[scheme](Trainer(source, grow, COSTS))


@pytest.mark.parametrize(
    ("scheme", "trees", "common", "rare"),
    [
        ("plain", 1, 96, 24),
        ("smote", 1, 96, 64),
        ("oversampling", 1, 96, 64),
        ("undersampling", 1, 36, 24),
        ("over_bagging", 10, 96, 64),
        ("under_bagging", 10, 36, 24),
        ("smote_bagging", 10, 96, 64),
    ],
)
def test_samples_are_40_to_60(scheme, trees, common, rare):
    given, _ = lessons(scheme, sampler())
    assert [np.bincount(y, weights).tolist() for y, weights in given] == [[common, rare]] * trees


@pytest.mark.parametrize(
    ("scheme", "common", "rare"),
    [
        ("cost_sensitive", 96, 24),
        ("cs_smote_bagging", 96, 64),
        ("cs_over_bagging", 96, 64),
        ("cs_under_bagging", 36, 24),
    ],
)
def test_a_miss_weighs_seven_false_alarms_and_the_total_is_unchanged(scheme, common, rare):
    for y, weights in lessons(scheme, sampler())[0]:
        negative, positive = np.bincount(y, weights)
        assert (positive / negative, positive + negative) == pytest.approx((7 * rare / common, common + rare))


def test_bag_i_resamples_ten_i_percent_and_synthesises_the_rest():
    given, _ = lessons("smote_bagging", sampler(rare=40, common=150))
    assert [len(y) - 190 for y, _ in given] == [90, 80, 70, 60, 50, 40, 30, 20, 10, 0]


def test_the_rarer_class_is_swelled_even_if_it_is_the_negative_one():
    [(y, weights)], _ = lessons("smote", sampler(rare=96, common=24))
    assert np.bincount(y, weights).tolist() == [64, 96]


@pytest.mark.parametrize("scheme", ["smote", "oversampling", "undersampling"])
def test_balanced_classes_are_left_alone(scheme):
    [(_, weights)], _ = lessons(scheme, sampler(rare=45, common=55))
    assert weights.tolist() == [1] * 100


@pytest.mark.parametrize("rare", [1, 2, 5, 30])
def test_a_synthetic_row_lies_between_two_real_ones_and_invents_no_level(rare):
    source = sampler(rare, bins=9)
    start, end = source.binned[:rare, None], source.binned[None, :rare]
    for row in source.synthesise(200):
        between = (np.minimum(start, end) <= row) & (row <= np.maximum(start, end))
        assert np.where(source.is_ordered, between, (row == start) | (row == end)).all(axis=2).any()


def test_on_fine_bins_smote_is_imbalanced_learns():
    source = sampler(bins=10_000, ordered=8)
    smote = SMOTE(sampling_strategy={1: 48_024}, random_state=0)
    theirs = smote.fit_resample(source.binned.astype(float), source.y)[0][120:]
    neighbours = smote.nn_k_.kneighbors(source.binned[:24], return_distance=False)[:, 1:]
    assert source._neighbours.tolist() == neighbours.tolist()
    ours = source.synthesise(48_000)
    np.testing.assert_allclose(ours.mean(axis=0), theirs.mean(axis=0), rtol=0.01)
    np.testing.assert_allclose(ours.std(axis=0), theirs.std(axis=0), rtol=0.015)


class Stump:
    def __init__(self, data, y, weights, random):
        self.tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(data.codes.T, y, weights)

    def probability(self, X):
        return self.tree.predict_proba(X)[:, 1]

    def score(self, X):
        return self.probability(X) - 0.5


def test_adaboost_is_scikit_learns():
    source = sampler(bins=50)
    members = SCHEMES["adaboost"](Trainer(source, Stump, COSTS))
    theirs = AdaBoostClassifier(n_estimators=10, random_state=0).fit(source.binned, source.y)
    np.testing.assert_allclose([say for _, say in members], theirs.estimator_weights_)


@pytest.mark.parametrize(("scheme", "rows"), [("smote_boost", 160), ("rus_boost", 60)])
def test_m2_boosting_rebalances_every_round_and_is_judged_by_pseudo_loss(scheme, rows):
    source = sampler()
    given, members = lessons(scheme, source)
    assert [np.count_nonzero(weights) for _, weights in given] == [rows] * 10
    probabilities = np.full(120, 1 / 120)
    for tree, say in members[:3]:
        right = np.where(source.y, tree.probability(source.binned), 1 - tree.probability(source.binned))
        loss = 0.5 * (probabilities * (1 - right + (1 - right))).sum()
        beta = loss / (1 - loss)
        assert say == pytest.approx(np.log(1 / beta))
        probabilities = probabilities * beta**right / (probabilities * beta**right).sum()


def test_boosting_fills_its_committee_with_flawless_trees():
    members = SCHEMES["adaboost"](Trainer(sampler(bins=9), partial(grow_tree, "random_tree"), COSTS))
    assert [say for _, say in members] == pytest.approx([np.log(239)] * 10)


def test_metacost_relabels_rows_whose_bagged_chance_reaches_one_in_eight():
    given, members = lessons("metacost", sampler(), "c45")
    bagged = lessons("bagging", sampler(), "c45")[1]
    probability = np.mean([tree.probability(sampler().binned) for tree, _ in bagged], axis=0)
    assert (len(given), len(members)) == (11, 1)
    assert given[-1][0].tolist() == (probability >= 1 / 8).tolist()
    assert 24 < given[-1][0].sum() < 120
