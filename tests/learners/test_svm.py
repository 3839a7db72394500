import tracemalloc

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes, load_wine, make_classification
from sklearn.decomposition import PCA
from sklearn.metrics import log_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC, SVR
from sklearn.utils.estimator_checks import parametrize_with_checks

from sportsrisk.errors import InputError
from sportsrisk.learners import SVMSearchClassifier, SVMSearchRegressor
from sportsrisk.learners.svm.pairwise import PairwiseSVM
from sportsrisk.learners.svm.smo import held_out_path
from sportsrisk.learners.svm.strategies import MOST_GENERATIONS, STRATEGIES, Lattice
from sportsrisk.progress import Cancelled, listening

BOX = {"log2_c": (-3, 5), "log2_gamma": (-8, 0), "step": 4}
SMALL = {"log2_c": (0, 4), "log2_gamma": (-4, 0), "step": 4, "cv": 2, "n_jobs": 1}


def grid_search(machine, X, y, **settings):
    name = type(machine).__name__.lower()
    grid = {f"{name}__C": np.exp2([-3, 1, 5]), f"{name}__gamma": np.exp2([-8, -4, 0])}
    return GridSearchCV(make_pipeline(StandardScaler(), PCA(0.95), machine), grid, **settings).fit(X, y)


@parametrize_with_checks(
    [SVMSearchClassifier(**SMALL), SVMSearchRegressor(**SMALL)],
    expected_failed_checks=lambda _: {
        "check_classifiers_train": "predict is the SVM's vote, which calibration may contradict near 50:50"
    },
)
def test_estimator_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("classify", [True, False])
def test_every_step_of_the_path_is_libsvms_solution(classify, seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(90, 3))
    X[1] = X[0]
    y = X[:70, 0] * X[:70, 1] + random.normal(0, 0.5, 70)
    y = np.sign(y) if classify else y
    costs, epsilon = np.exp2([-4.0, -1, 0, 3, 6]), 0.0 if classify else 0.2
    kernel = rbf_kernel(X[:70], X, 0.5).astype(np.float32)

    path = held_out_path(kernel, np.arange(70, dtype=np.uint32), y, classify, epsilon, costs, 1e-7)

    for cost, decisions in zip(costs, path, strict=True):
        machine = (SVC() if classify else SVR(epsilon=epsilon)).set_params(C=cost, gamma=0.5, tol=1e-7)
        answer = machine.fit(X[:70], y).decision_function if classify else machine.fit(X[:70], y).predict
        np.testing.assert_allclose(decisions, answer(X[70:]), atol=1e-3)


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_pair_decisions_are_libsvms(classes):
    X, y = make_classification(700, 8, n_informative=5, n_classes=classes, random_state=classes)
    machine = SVC(gamma=0.2, decision_function_shape="ovo").fit(X[:150], y[:150])
    expected = machine.decision_function(X)
    found = PairwiseSVM.of(machine, machine.gamma).pair_decisions(X)
    np.testing.assert_allclose(found, -expected[:, None] if classes == 2 else expected)


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer])
def test_accuracies_and_winner_are_those_of_grid_search_cv(load):
    X, y = (part[:300] for part in load(return_X_y=True))
    ours, theirs = SVMSearchClassifier("grid", cv=4, **BOX).fit(X, y), grid_search(SVC(), X, y, cv=4)

    np.testing.assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])
    assert list(ours.best_params_.values()) == list(theirs.best_params_.values())
    np.testing.assert_array_equal(ours.predict(X), theirs.predict(X))


def test_squared_errors_are_those_of_grid_search_cv():
    X, y = load_diabetes(return_X_y=True)
    X, y = X[:200], scale(y[:200])
    ours = SVMSearchRegressor("grid", cv=3, **BOX).fit(X, y)
    theirs = grid_search(SVR(), X, y, cv=3, scoring="neg_mean_squared_error")

    scores = [search.cv_results_["mean_test_score"] for search in (ours, theirs)]
    np.testing.assert_allclose(*scores, rtol=1e-3)


def test_no_search_is_libsvms_default_machine():
    X, y = load_wine(return_X_y=True)
    assert SVMSearchClassifier("none").fit(X, y).best_params_ == pytest.approx({"C": 1, "gamma": 1 / 13})


@pytest.mark.parametrize("strategy", ["coarse_to_fine", "genetic"])
@pytest.mark.parametrize("seed", range(3))
def test_quick_searches_climb_a_hill_on_few_of_its_points(strategy, seed):
    summit = np.random.default_rng(seed).uniform([-4, -9], [4, 4])
    lattice = Lattice((-5, 5), (-10, 5), 0.1, lambda points: -np.square(points - summit).sum(axis=1))

    STRATEGIES[strategy](lattice, seed)

    assert np.abs(lattice.values(lattice.best())[0] - summit).max() < 0.35
    assert len(lattice.scores) < 101 * 151 / 20


def test_genetic_search_keeps_its_best_stops_early_and_repeats_itself():
    X, y = load_wine(return_X_y=True)
    state = np.random.get_state()[1].copy()
    first, second = (SVMSearchClassifier("genetic", cv=3, n_jobs=jobs).fit(X, y) for jobs in (1, 2))

    best = first.generations_[:, 0]
    assert (np.diff(best) >= 0).all()
    assert best[-1] == first.best_score_
    assert len(best) < MOST_GENERATIONS
    np.testing.assert_array_equal(first.generations_, second.generations_)
    np.testing.assert_array_equal(state, np.random.get_state()[1])


@pytest.mark.parametrize("classes", [2, 4])
def test_probabilities_are_as_sure_as_they_are_right(classes):
    X, y = make_classification(1400, 8, n_informative=5, n_classes=classes, flip_y=0.15, random_state=0)
    shares = SVMSearchClassifier(cv=5, step=2).fit(X[:400], y[:400]).predict_proba(X[400:])

    assert shares.max(axis=1).mean() == pytest.approx((shares.argmax(axis=1) == y[400:]).mean(), abs=0.06)
    assert log_loss(y[400:], shares) < 0.8 * np.log(classes)


def test_a_repeated_respondent_cannot_vouch_for_themselves():
    random = np.random.default_rng(0)
    people = np.tile(np.arange(60), 3)
    X, y = random.normal(size=(60, 5))[people], random.integers(2, size=60)[people]
    search = SVMSearchClassifier(cv=3, **BOX)

    assert search.fit(X, y).best_score_ > 0.95
    assert search.fit(X, y, groups=people).best_score_ < 0.75


def test_a_class_of_one_row_gets_a_probability():
    X, y = load_wine(return_X_y=True)
    y[0] = 7
    search = SVMSearchClassifier(**BOX).fit(X, y)
    assert search.predict_proba(X).shape == (len(X), 4)
    assert search.best_score_ > 0.9


def test_memory_does_not_grow_with_the_square_of_the_rows():
    X, y = make_classification(6000, 5, class_sep=4, flip_y=0, random_state=0)
    search = SVMSearchClassifier(max_rows=300, **SMALL).fit(X[:50], y[:50])
    tracemalloc.start()
    search.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert peak < 4 * len(X) ** 2 / 20
    assert search.best_estimator_["svm"].shape_fit_[0] == len(X)


def test_any_splitter_serves():
    X, y = load_wine(return_X_y=True)
    folds = KFold(3, shuffle=True, random_state=1)
    search = SVMSearchClassifier("none", cv=folds, variance=None).fit(X, y)
    expected = cross_val_score(make_pipeline(StandardScaler(), SVC(gamma="auto")), X, y, cv=folds)
    assert search.best_score_ == pytest.approx(expected.mean())


def test_a_genetic_search_can_be_cancelled():
    def cancel_on_first_generation(update):
        if update.curves:
            raise Cancelled

    with listening(cancel_on_first_generation), pytest.raises(Cancelled):
        SVMSearchClassifier("genetic", cv=2).fit(*load_wine(return_X_y=True))


@pytest.mark.parametrize("settings", [{"strategy": "annealing"}, {"step": 0}, {"log2_c": (5, -5)}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError):
        SVMSearchClassifier(**settings).fit(*load_wine(return_X_y=True))
