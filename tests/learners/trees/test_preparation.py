import numpy as np
import pandas as pd
import pytest

from sportsrisk.errors import InputError
from sportsrisk.learners import Column
from sportsrisk.learners.trees.committee.preparation import Preparation
from tests.learners.trees.samples import mixed_rows

NAN = np.nan


def one_column(values, **column):
    return Preparation.learn(np.array(values, dtype=float)[:, None], [Column("x", **column)])


def test_four_bins_are_the_quartiles_of_pandas():
    values = np.random.default_rng(0).normal(size=120)
    assert (
        one_column(values).transform(values[:, None])[:, 0].tolist()
        == pd.qcut(values, 4, labels=False).tolist()
    )


@pytest.mark.parametrize(
    ("values", "edges"),
    [
        (range(8), [1.5, 3.5, 5.5]),
        ([0] * 10 + [1, 2, 3, 4, 5, 6], [0.5, 2.5, 4.5]),
        ([0] * 9 + [1], [0.5]),
        ([7] * 5, []),
        ([NAN] * 5, []),
        ([1, 2, NAN, NAN], []),
    ],
)
def test_edges_fall_between_values_and_ties_stay_together(values, edges):
    assert one_column(values).edges_of(0).tolist() == edges


def test_a_value_on_a_cutoff_is_in_the_band_above():
    prepared = one_column([1, 2, 3], cutoffs=(80, 100))
    assert prepared.transform(np.array([[79.9], [80], [100], [1e9]]))[:, 0].tolist() == [0, 1, 2, 2]


def test_a_missing_number_takes_the_mean_of_its_stratum_unless_that_is_too_small():
    sport, mass = [0, 0, 0, 1, 1, 1, 1, 2], [70, 72, 74, 90, 92, 94, NAN, 75]
    columns = [Column("sport", "category", 3, stratum=True), Column("mass")]
    prepared = Preparation.learn(np.column_stack([sport, mass]), columns)
    filled = prepared.impute(np.array([[0, NAN], [1, NAN], [2, NAN], [NAN, NAN], [0, 60]]))
    assert filled.tolist() == [[0, 72], [1, 92], [2, 81], [1, 81], [0, 60]]


def test_a_set_becomes_a_column_for_each_level():
    columns = [Column("history", "multi", 3), Column("leg", "category", 2)]
    prepared = Preparation.learn(np.array([[5.0, 0], [4, 1], [4, 1]]), columns)
    assert prepared.source.tolist() == [0, 0, 0, 1]
    assert prepared.transform(np.array([[3, 0], [NAN, NAN]])).tolist() == [[1, 1, 0, 0], [0, 0, 1, 1]]


def test_shares_count_the_training_rows():
    X, _, columns = mixed_rows(0)
    prepared = Preparation.learn(X, columns)
    for shares, bins, column in zip(prepared.shares, prepared.bins, prepared.transform(X).T, strict=True):
        np.testing.assert_allclose(shares[:bins], np.bincount(column, minlength=bins) / len(X))


def test_a_code_that_is_no_level_is_refused():
    with pytest.raises(InputError, match="from 0 to 1"):
        one_column([0, 1, 1], kind="category", levels=2).transform(np.array([[2.0]]))
