from itertools import cycle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score

from sportsrisk.errors import InputError
from sportsrisk.learners import TreeCommittee
from sportsrisk.learners.trees.alternating.adtree import ADTree
from sportsrisk.learners.trees.committee import kinds, schemes
from sportsrisk.modelling.spec import Problem
from sportsrisk.progress import Cancelled, listening, parallel_map
from sportsrisk.tasks.injury.schemes import PAPER, SCHEMES
from tests.learners.saving import saved_and_opened, stored_arrays
from tests.learners.trees.samples import COLUMNS, mixed_rows

every_method = pytest.mark.parametrize("name", SCHEMES)


def build(name, seed=0):
    return SCHEMES[name].build(Problem(COLUMNS, ("no", "yes"), 120, seed))


def test_there_are_17_schemes_of_4_trees_and_the_papers_is_the_default():
    built = {(model.scheme, model.tree) for model in map(build, SCHEMES)}
    assert built == {(scheme, tree) for scheme in schemes.SCHEMES for tree in kinds.KINDS}
    assert len(built) == len({method.family for method in SCHEMES.values()}) == 68
    assert PAPER.family == ("Cost-sensitive SMOTEBagging", "ADTree")
    assert build("paper").get_params() == TreeCommittee(COLUMNS).get_params()


@every_method
def test_it_learns_repeats_itself_and_survives_saving(name):
    (X, y, _), (new_X, new_y, _) = mixed_rows(0, rows=200), mixed_rows(1, rows=400)
    model = build(name).fit(X, y)
    assert roc_auc_score(new_y, model.predict_proba(new_X)[:, 1]) > 0.62
    loaded = saved_and_opened(model, X)
    for twin in loaded, clone(model).fit(X, y):
        assert np.array_equal(twin.decision_function(new_X), model.decision_function(new_X))
        assert np.array_equal(twin.predict(new_X), model.predict(new_X))


@every_method
def test_it_fits_tiny_and_degenerate_folds(name):
    X = mixed_rows(2, rows=12)[0]
    for rows, y in [
        (X[:1], [1]),
        (X[:2], [0, 1]),
        (X, [0] * 12),
        (X, [1] + [0] * 11),
        (X, [0] + [1] * 11),
        (np.full_like(X, np.nan), [0, 0, 1] * 4),
        (np.zeros_like(X), [0, 1] * 6),
    ]:
        model = build(name).fit(rows, y)
        assert model.predict_proba(X).shape == (12, len(set(y)))
        np.testing.assert_allclose(model.predict_proba(X).sum(axis=1), 1)
        assert set(model.predict(X)) <= set(y)


@pytest.mark.parametrize(("for_injury", "prediction"), [(4, "fit"), (5, "hurt"), (6, "hurt")])
def test_votes_decide_and_five_to_five_is_high_risk(for_injury, prediction):
    X, y, _ = mixed_rows(0)
    model = build("paper").fit(X, np.array(["fit", "hurt"])[y])
    assert len(model.trees_) == 10
    no_tests = np.empty(0, dtype=int)
    # The trees for injury are far less sure than the others, so the mean score would say "fit".
    model.trees_ = [ADTree(*[no_tests] * 4, np.array([0.1 if i < for_injury else -5])) for i in range(10)]
    assert model.votes(X[:1]).sum() == for_injury
    assert model.predict(X[:1]).tolist() == [prediction]


@pytest.mark.parametrize("tree", kinds.KINDS)
def test_nobodys_measurement_is_kept(tree):
    X, y, _ = mixed_rows(3, rows=123)
    X[X[:, 0] == 1, 0], X[0] = 0, [1, 0, 0, 20, 0.123, 0.456, 0]  # one athlete alone in a sport
    model = TreeCommittee(COLUMNS, tree=tree).fit(X, y)
    for array in stored_arrays(model):
        assert array.dtype.kind != "f" or not np.isin(array, X[:, 4:6]).any()
    assert {name for name in vars(model) if name.endswith("_")} == {
        "classes_",
        "preparation_",
        "trees_",
        "vote_weights_",
    }


@pytest.mark.parametrize(("scheme", "tree"), list(zip(schemes.SCHEMES, cycle(kinds.KINDS))))
def test_with_shuffled_labels_cross_validation_finds_nothing(scheme, tree):
    """A quick form of benchmarks/study_trees.py."""
    X, y, _ = mixed_rows(0, rows=600)
    model, random = TreeCommittee(COLUMNS, scheme, tree), np.random.default_rng(0)
    aucs = [cross_val_score(model, X, random.permutation(y), cv=2, scoring="roc_auc") for _ in range(6)]
    assert np.mean(aucs) == pytest.approx(0.5, abs=0.04)


def test_shapley_values_add_up_and_only_adtrees_offer_them():
    X, y, _ = mixed_rows(0)
    model = build("adaboost_adtree").fit(X, y)
    base, values = model.shapley(X)
    assert values.shape == X.shape
    np.testing.assert_allclose(base + values.sum(axis=1), model.decision_function(X), atol=1e-9)
    assert not hasattr(build("c45"), "shapley")


def test_threads_change_nothing_but_a_seed_does():
    X, y, _ = mixed_rows(0)

    def scores(seed):
        return build("smote_bagging_random_tree", seed).fit(X, y).decision_function(X).tolist()

    assert parallel_map(scores, range(8), workers=4) == [scores(seed) for seed in range(8)]
    assert scores(0) != scores(1)


def test_fitting_can_be_cancelled():
    def cancel(update):
        raise Cancelled

    with listening(cancel), pytest.raises(Cancelled):
        build("paper").fit(*mixed_rows(0)[:2])


@pytest.mark.parametrize(
    ("settings", "X", "y", "message"),
    [
        ({"scheme": "best"}, np.zeros((2, 7)), [0, 1], "no scheme 'best'"),
        ({"tree": "oak"}, np.zeros((2, 7)), [0, 1], "no tree 'oak'"),
        ({"miss_cost": 0}, np.zeros((2, 7)), [0, 1], "above 0"),
        ({}, np.zeros((2, 6)), [0, 1], "7 columns"),
        ({}, np.full((2, 7), np.inf), [0, 1], "finite"),
        ({}, np.zeros((2, 7)), [0, 1, 1], "a label a row"),
        ({}, np.zeros((2, 7)), [0, np.nan], "a label a row"),
        ({}, np.zeros((3, 7)), [0, 1, 2], "3 classes"),
    ],
)
def test_bad_input_is_refused(settings, X, y, message):
    with pytest.raises(InputError, match=message):
        TreeCommittee(COLUMNS, **settings).fit(X, y)
