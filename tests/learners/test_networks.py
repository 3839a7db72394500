import gc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from sportsrisk import progress
from sportsrisk.learners.networks.backend import load_keras
from sportsrisk.learners.networks.estimators import AECNNClassifier, Autoencoder, ConvClassifier, Encoding
from sportsrisk.learners.networks.layout import Layout, Network
from sportsrisk.learners.networks.training import Schedule

BRIEF = Schedule(epochs=2, rate=0.01)


def table(rows=96, width=3, seed=0):
    X = np.random.default_rng(seed).normal(size=(rows, width))
    return X, (X[:, 0] > 0).astype(int)


def brief_network(fine_tune):
    return AECNNClassifier(
        Autoencoder(Encoding(schedule=BRIEF)), ConvClassifier(schedule=BRIEF), fine_tune=fine_tune
    )


def test_the_papers_widths_for_65_inputs_and_a_floor_for_narrow_tables():
    assert Encoding().layout(65).dense == (48, 32)
    assert Encoding().layout(1).dense == (12, 8)


@pytest.mark.parametrize("width", [1, 7, 10, 32])
def test_the_head_is_the_papers_and_loses_no_input(width):
    layout = Layout(width, classes=6, channels=32, dropout=0.3)
    arrays = layout.build(seed=1).get_weights()
    X = table(5, width)[0]
    signal = np.pad(X, [(0, 0), (0, {1: 6, 7: 0, 10: 1, 32: 3}[width])])[..., None]
    for kernel, bias in (arrays[0:2], arrays[2:4]):
        assert kernel.shape[::2] == (2, 32)
        signal = np.maximum(
            np.einsum("nlck,kco->nlo", sliding_window_view(signal, 2, axis=1), kernel) + bias, 0
        )
        signal = signal.reshape(5, -1, 2, 32).max(axis=2)
    logits = np.maximum(signal.reshape(5, -1) @ arrays[4] + arrays[5], 0) @ arrays[6] + arrays[7]
    assert [array.shape for array in arrays] == layout.weight_shapes()
    assert Network(layout, tuple(arrays))(X) == pytest.approx(logits, abs=2e-3)


def test_fine_tuning_starts_from_the_encoder_and_moves_it():
    network = brief_network(fine_tune=True).set_params(classifier__schedule=Schedule(epochs=1, rate=0.001))
    network.fit(*table())
    before, after = network.autoencoder_.encoder_.weights[0], network.classifier_.network_.weights[0]
    assert 0 < np.abs(after - before).max() < 0.01


def test_training_stops_early_and_keeps_the_best_epoch():
    (X, y), (other_X, other_y) = table(), table(seed=1)
    schedule = Schedule(epochs=50, rate=0.01, patience=2)
    network = ConvClassifier(schedule=schedule).fit(X, y, validation=(other_X, 1 - other_y))
    losses = network.curves_["validation"]
    assert len(losses) == np.argmin(losses) + 3 < 50
    kept = -np.log(network.predict_proba(other_X)[np.arange(len(X)), 1 - other_y]).mean()
    assert kept == pytest.approx(min(losses), abs=1e-3)


def test_training_reports_its_curve_and_can_be_cancelled():
    heard = []

    def listen(update):
        heard.extend(update.curves.values())
        if len(heard) == 3:
            raise progress.Cancelled

    with progress.listening(listen), pytest.raises(progress.Cancelled):
        Autoencoder().fit(table()[0])
    assert [len(curve) for curve in heard] == [1, 2, 3]


def test_trainings_and_answers_in_several_threads_do_not_disturb_each_other():
    X, y = table()
    first = brief_network(fine_tune=True).fit(X, y)
    expected = first.predict_proba(X)
    with ThreadPoolExecutor() as pool:
        trainings = [pool.submit(brief_network(fine_tune=True).fit, X, y) for _ in range(2)]
        while not all(training.done() for training in trainings):
            assert np.array_equal(first.predict_proba(X), expected)
    for training in trainings:
        assert training.result().predict_proba(X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="reads memory from Linux's /proc")
def test_ten_trainings_give_one_result_and_do_not_grow_memory():
    X, y = table()
    results, megabytes, models = set(), [], []
    for _ in range(10):
        network = brief_network(fine_tune=False).fit(X, y).classifier_.network_
        results.add(b"".join(array.tobytes() for array in network.weights))
        megabytes.append(int(Path("/proc/self/statm").read_text().split()[1]) / 256)
        models.append(sum(type(thing) is load_keras().Sequential for thing in gc.get_objects()))
    assert len(results) == 1
    assert max(models[5:]) <= max(models[:5])
    assert min(megabytes[-3:]) - max(megabytes[:3]) < 8
