import numpy as np
import pytest
from scipy.special import expit
from sklearn.utils.estimator_checks import check_estimator

from sportsrisk import progress
from sportsrisk.learners import AntColonyClassifier, BackpropClassifier
from sportsrisk.learners.ant import colony
from sportsrisk.learners.ant.kernels import as_inputs, descend, outputs_of, weight_count


def textbook_output(X, weights):
    split = len(weights) // (X.shape[1] + 2) * (X.shape[1] + 1)
    inner, outer = weights[:split].reshape(-1, X.shape[1] + 1), weights[split:]
    return np.tanh(expit(X @ inner[:, :-1].T + inner[:, -1]) @ outer[:-1] + outer[-1])


def summed_gradient(X, targets, weights, step=1e-6):
    def error(at):
        return 0.5 * np.sum((targets - textbook_output(X, at)) ** 2)

    return np.array([error(weights + e) - error(weights - e) for e in step * np.eye(len(weights))]) / (
        2 * step
    )


def case(seed):
    rng = np.random.default_rng(seed)
    rows, factors, hidden = rng.integers(1, 40), rng.integers(1, 9), rng.integers(1, 12)
    X, targets = rng.normal(size=(rows, factors)), rng.integers(-1, 2, rows).astype(float)
    return X, targets, rng.uniform(-2, 2, weight_count(factors, hidden))


def ordered_classes(rows, seed=0):
    X = np.random.default_rng(seed).normal(size=(rows, 3))
    return X, np.digitize(X @ [1, -1, 0], [-0.6, 0.6]) - 1


@pytest.mark.parametrize("scale", [1, 10, 1e6])
def test_the_fast_sigmoid_gives_the_textbook_output(scale):
    X, _, weights = case(0)
    found = outputs_of(as_inputs(X * scale), weights[None])[0]
    assert found == pytest.approx(textbook_output(X * scale, weights), abs=1e-11)


@pytest.mark.parametrize(("precision", "slack"), [(np.float64, 1e-6), (np.float32, 2e-4)])
@pytest.mark.parametrize("seed", range(8))
def test_gradients_agree_with_finite_differences(seed, precision, slack):
    X, targets, weights = case(seed)
    velocity = np.zeros_like(weights)
    errors = descend(as_inputs(X, precision), targets, weights.copy(), velocity, 1.0, 0.0, 0.0, 1)
    assert -velocity == pytest.approx(summed_gradient(X, targets, weights), abs=slack)
    assert errors[0] == pytest.approx(np.mean((targets - textbook_output(X, weights)) ** 2) / 2, abs=slack)


def test_momentum_follows_the_textbook_update():
    X, targets, weights = case(1)
    expected, velocity = weights.copy(), 0
    for _ in range(5):
        velocity = 0.9 * velocity - 0.003 * summed_gradient(X, targets, expected)
        expected += velocity
    descend(as_inputs(X), targets, weights, np.zeros_like(weights), 0.003, 0.9, 0.0, 5)
    assert weights == pytest.approx(expected, abs=1e-7)


def test_training_stops_at_the_first_error_under_the_tolerance():
    curve = (
        BackpropClassifier(hidden=4, tolerance=0.05, random_state=0).fit(*ordered_classes(170)).loss_curve_
    )
    assert curve[-1] < 0.05 <= curve[:-1].min()


def test_ants_gather_where_the_error_is_low_and_the_best_is_kept():
    visited = []

    def errors_of(points):
        visited.append(points)
        return 0.01 + np.square(points - 1).sum(axis=1)

    best = colony.search(errors_of, 2, 200, np.random.default_rng(0))
    points = np.concatenate(visited)
    assert points.shape == (4000, 2) and np.isin(points, np.linspace(-2, 2, 61)).all()
    assert np.square(best - 1).sum() == np.square(points - 1).sum(axis=1).min()
    assert np.abs(visited[-1] - 1).mean() < 0.25 < 0.75 < np.abs(visited[0] - 1).mean()


@pytest.mark.parametrize("build", [AntColonyClassifier, BackpropClassifier])
def test_it_learns_ordered_classes_and_cuts_its_output_at_a_half(build):
    network = build(random_state=0).fit(*ordered_classes(170))
    X, y = ordered_classes(1000, seed=1)
    assert network.score(X, y) > 0.9
    assert 3 <= network.hidden_ <= 12
    assert (network.predict(X) == np.digitize(network.output(X), [-0.5, 0.5]) - 1).all()


def test_many_rows_do_not_make_it_diverge():
    X, y = ordered_classes(10_000)
    assert BackpropClassifier(hidden=4, epochs=300, momentum=0.9, random_state=0).fit(X, y).score(X, y) > 0.9


def test_training_can_be_cancelled():
    def cancel(update):
        raise progress.Cancelled

    with progress.listening(cancel), pytest.raises(progress.Cancelled):
        BackpropClassifier(hidden=4, epochs=10**9, tolerance=0).fit(*ordered_classes(50))


def test_scikit_learn_conventions():
    check_estimator(AntColonyClassifier(rounds=2, epochs=200), on_skip=None)
