import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from benchmarks.weka import example
from sportsrisk.learners import Column
from sportsrisk.learners.shared.calibration import Calibration
from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.learners.shared.information import information_gain
from tests.weka import needs_weka, weka  # noqa: F401


def test_coding_of_each_kind_by_hand():
    columns = [Column("mass"), Column("side", "category", 2), Column("history", "multi", 2)]
    X = np.array([[60, 0, 0b11], [80, 1, 0b00], [np.nan, np.nan, np.nan]])
    coder = OneHotCoder(columns).fit(X)
    assert coder.source_.tolist() == [0, 1, 1, 2, 2]
    assert coder.transform(X).tolist() == [[-1, 0.5, -0.5, 0.5, 0.5], [1, -0.5, 0.5, -0.5, -0.5], [0] * 5]


def test_platt_scaling_agrees_with_logistic_regression():
    random = np.random.default_rng(0)
    scores = random.normal(3, 10, 3000)
    y = (random.random(3000) < expit(0.1 * scores - 1)).astype(int)
    reference = LogisticRegression(C=np.inf).fit(scores[:, None], y)
    fitted = Calibration.fit(scores, y)
    assert (fitted.slope, *fitted.offsets) == pytest.approx(
        (reference.coef_[0, 0], reference.intercept_[0]), rel=0.01
    )


def test_temperature_recovers_a_known_slope_and_offsets():
    random = np.random.default_rng(0)
    scores = random.normal(0, 3, (6000, 3))
    y = random.multinomial(1, softmax(0.5 * scores + [1, 0, -1], axis=1)).argmax(axis=1)
    fitted = Calibration.fit(scores, y)
    assert [fitted.slope, *fitted.offsets] == pytest.approx([0.5, 1, 0, -1], abs=0.06)
    assert 0 < Calibration.fit(-scores, y).slope < 0.001


def test_information_gain_of_a_hand_calculation():
    y = np.repeat([0, 1], 4)
    X = np.column_stack([np.arange(8), np.tile([0, 1], 4), [0, 0, np.nan, np.nan, 1, 1, np.nan, np.nan]])
    assert information_gain(X, y, [Column(name) for name in "abc"]) == pytest.approx([1, 0, 0.5])


@needs_weka
@pytest.mark.parametrize("name", ["credit-g", "soybean"])
def test_information_gain_on_binned_data_agrees_with_weka(weka, name):  # noqa: F811
    frame, label = example(name)
    binned = frame.select_dtypes("category").dropna()
    label, codes = label[binned.index], binned.apply(lambda column: column.cat.codes).to_numpy(float)
    ours = information_gain(codes, label.factorize()[0], [Column(name, "category") for name in binned])
    assert ours == pytest.approx(np.asarray(weka.information_gain(binned, label)), abs=1e-6)
