import doctest

import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from benchmarks.weka import TWO_CLASS_EXAMPLES, example
from sportsrisk.errors import InputError
from sportsrisk.learners import ADTreeClassifier, Column
from sportsrisk.learners.trees import classifiers
from sportsrisk.learners.trees.alternating.adtree import ADTree
from sportsrisk.learners.trees.alternating.search import fit_adtree
from sportsrisk.learners.trees.codes import from_values
from tests.learners.trees.samples import mixed_rows
from tests.weka import weka  # noqa: F401


@parametrize_with_checks([ADTreeClassifier()])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("name", TWO_CLASS_EXAMPLES)
@pytest.mark.parametrize("every", [1, 2], ids=["all rows", "half held out"])
def test_probabilities_are_wekas(weka, name, every):  # noqa: F811
    factors, label = example(name)
    model = ADTreeClassifier().fit(factors[::every], label[::every])
    theirs = weka.probabilities("weka.classifiers.trees.ADTree", factors[::every], label[::every], factors)
    np.testing.assert_allclose(model.predict_proba(factors), theirs[model.classes_], atol=1e-9)


@pytest.mark.parametrize("name", ["vote", "labor", "credit-g", "breast-cancer"])
def test_plain_text_columns_give_wekas_probabilities_too(weka, name):  # noqa: F811
    factors, label = example(name)
    text = factors.astype(dict.fromkeys(factors.select_dtypes("category"), "str"))
    model = ADTreeClassifier().fit(text, label.astype(str))
    theirs = weka.probabilities("weka.classifiers.trees.ADTree", factors, label)
    np.testing.assert_allclose(model.predict_proba(text), theirs[model.classes_], atol=1e-9)


def naive_scores(X, columns, positive, weights, factors, shrinkage, smoothing, max_depth):
    """Freund and Mason's algorithm word for word: every test under every node, in every round."""
    weights, sign, scores = weights.copy(), np.where(positive, 1, -1), np.zeros(len(X))

    def sums(rows):
        return weights[rows & positive].sum() + smoothing, weights[rows & ~positive].sum() + smoothing

    def add(rows, rate):
        value = rate * 0.5 * np.log(np.divide(*sums(rows)))
        scores[rows] += value
        weights[rows] *= np.exp(-sign[rows] * value)

    def tests(rows, depth):
        for j in factors if depth < max_depth else ():
            x, known = X[:, j], rows & ~np.isnan(X[:, j])
            if columns[j].kind == "category":
                yield from ((known & (x == v), known & (x != v), depth) for v in range(columns[j].levels))
            else:
                yield from ((known & (x < v), known & (x >= v), depth) for v in np.unique(x[known])[1:])

    def z(test):
        yes, no, _ = test
        return round(
            2 * sum(np.sqrt(np.prod(sums(rows))) for rows in (yes, no)) + weights[~yes & ~no].sum(), 9
        )

    nodes = [(weights > 0, 0)]
    add(nodes[0][0], 1)
    for _ in range(6):
        *branches, depth = min((test for node in nodes for test in tests(*node)), key=z)
        for rows in branches:
            add(rows, shrinkage)
            nodes.append((rows, depth + 1))
    return scores


@pytest.mark.parametrize("seed", range(8))
def test_search_finds_what_trying_everything_finds(seed):
    random = np.random.default_rng(seed)
    X, y, columns = mixed_rows(seed, rows=40)
    X, columns = X[:, :-1], columns[:-1]
    weights = random.random(len(y)) * random.integers(3, size=len(y))
    factors = np.sort(random.permutation(len(columns))[:4])
    settings = {
        "shrinkage": [1, 0.3][seed % 2],
        "smoothing": [1, 1, 0.2][seed % 3],
        "max_depth": 1 + seed % 4,
    }
    tree = fit_adtree(from_values(X, columns), y == 1, weights, factors, rounds=6, **settings)
    expected = naive_scores(X, columns, y == 1, weights, factors, **settings)
    np.testing.assert_allclose(tree.score(X)[weights > 0], expected[weights > 0], atol=1e-9)


def test_steps_add_up_to_the_score_of_every_row():
    X, y, columns = mixed_rows(0)
    model = ADTreeClassifier(columns=columns).fit(X, y)
    walks = model.steps(X)
    np.testing.assert_allclose(
        [sum(step.value for step in walk) for walk in walks], model.decision_function(X)
    )
    np.testing.assert_allclose([walk[-1].total for walk in walks], model.decision_function(X))


def test_steps_follow_each_path_to_its_end_and_stop_at_a_missing_value():
    tree = ADTree(
        parent=np.array([0, 0, 1, 3]),
        factor=np.array([0, 1, 2, 0]),
        is_category=np.array([False, False, True, False]),
        threshold=np.array([5.0, 1.0, 2.0, 9.0]),
        value=np.array([1.0, 2, -2, 4, -4, 8, -8, 16, -16]),
    )
    root, *steps = tree.steps(np.array([3.0, np.nan, 1.0]))
    assert (root.rule, root.total) == (None, 1)
    assert [(s.rule.number, s.answer, s.total) for s in steps] == [
        (0, True, 3),
        (2, False, -5),
        (1, None, -5),
    ]


def test_text_categories_and_nullable_columns_equal_their_codes():
    X, y, columns = mixed_rows(1)
    frame = pd.DataFrame(
        {
            "sport": pd.Series(X[:, 0]).map({0: "handball", 1: "soccer"}),
            "position": pd.Series(X[:, 1]).map(dict(enumerate("abcd"))).astype("category"),
            "sleep": pd.Categorical.from_codes(np.nan_to_num(X[:, 2], nan=-1).astype(int), list("zyx"), True),
            "age": pd.array(X[:, 3], dtype="Int64"),
            "torque": pd.Series([None if np.isnan(x) else x for x in X[:, 4]], dtype=object),
        }
    )
    coded = ADTreeClassifier(columns=columns[:5]).fit(X[:, :5], y)
    np.testing.assert_allclose(
        ADTreeClassifier().fit(frame, y).predict_proba(frame), coded.predict_proba(X[:, :5])
    )


def test_an_unseen_category_is_not_the_tested_one_and_a_missing_one_takes_no_branch():
    model = ADTreeClassifier(rounds=1).fit(pd.DataFrame({"leg": list("LLLRRR")}), [1, 1, 1, 0, 0, 0])
    scores = model.decision_function(pd.DataFrame({"leg": ["L", "R", "both", None]}))
    np.testing.assert_allclose(scores, np.array([1, -1, -1, 0]) * 0.5 * np.log(4))


def test_a_set_is_tested_one_level_at_a_time():
    masks = np.tile(np.arange(8.0), 4)[:, None]
    model = ADTreeClassifier(rounds=1, columns=[Column("history", "multi", 3)]).fit(
        masks, masks[:, 0] // 2 % 2
    )
    assert model.predict(masks[:8]).tolist() == [0, 0, 1, 1, 0, 0, 1, 1]
    assert model.shapley(masks)[1].shape == (32, 1)


def test_neighbouring_floats_are_told_apart():
    X = np.repeat([[1.0], [np.nextafter(1.0, 2)]], 5, axis=0)
    assert ADTreeClassifier().fit(X, [0] * 5 + [1] * 5).predict(X).tolist() == [0] * 5 + [1] * 5


@pytest.mark.parametrize("value", [np.nan, 3.0])
def test_with_nothing_to_test_every_row_gets_the_root(value):
    model = ADTreeClassifier().fit(np.full((4, 2), value), [0, 0, 0, 1])
    assert model.tree_.rules() == []
    np.testing.assert_allclose(model.decision_function([[1, 2]]), 0.5 * np.log(2 / 4))


@pytest.mark.parametrize(
    ("columns", "X", "weights", "message"),
    [
        ([Column("leg", "category", 2)], [[0], [2]], None, "Row 2 of column 1 holds 2"),
        ([Column("leg", "category", 2)], [[0.5], [1]], None, "holds 0.5"),
        ([Column("a"), Column("b")], [[0], [1]], None, "describes 2"),
        (None, [[0], [1]], [1, -1], "negative"),
        (None, pd.DataFrame({"born": pd.to_datetime(["2001", "2002"])}), None, "'born' holds dates"),
    ],
)
def test_bad_input_is_refused(columns, X, weights, message):
    with pytest.raises(InputError, match=message):
        ADTreeClassifier(columns=columns).fit(X, [0, 1], weights)


def test_the_documented_example_runs():
    assert doctest.testmod(classifiers) == (0, 2)
