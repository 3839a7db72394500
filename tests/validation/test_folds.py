import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression

from sportsrisk.validation.comparison import compare_configs
from sportsrisk.validation.fitting import FitConfig, evaluate_split, fit_predictor
from sportsrisk.validation.folds import grouped_folds, grouped_holdout, later_season, link_rows
from sportsrisk.validation.held_out import Sample


@pytest.mark.parametrize("seed", range(10))
def test_each_row_is_held_out_once_and_no_athlete_is_on_both_sides(seed):
    random = np.random.default_rng(seed)
    y, groups = random.choice(3, 150, p=[0.7, 0.2, 0.1]), random.integers(60, size=150)
    folds = grouped_folds(y, groups, 5, seed)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(150))
    for fold in folds + grouped_holdout(y, groups, 0.2, seed):
        assert not set(groups[fold.train]) & set(groups[fold.test])
        assert 2 in y[fold.test]


def test_folds_and_holdouts_are_stratified():
    y, groups = np.repeat([0, 1], [90, 30]), np.arange(120)
    assert [np.bincount(y[fold.test]).tolist() for fold in grouped_folds(y, groups, 5, 0)] == [[18, 6]] * 5
    assert np.bincount(y[grouped_holdout(y, groups, 0.4, 0)[0].test]).tolist() == [36, 12]


def test_the_later_season_is_judged_on_earlier_rows_of_other_athletes():
    dates = np.repeat(np.array(["2024-07-01", "2025-07-10", "2026-07-05"], "datetime64[D]"), 40)
    y, groups = np.random.default_rng(0).integers(2, size=120), np.tile(np.arange(40), 3)
    folds = later_season(y, groups, dates, 5, 0)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(80, 120))
    for fold in folds:
        assert dates[fold.train].max() < dates[fold.test].min()
        assert not set(groups[fold.train]) & set(groups[fold.test])
    assert later_season(y[:40], groups[:40], dates[:40], 5, 0) == []


def test_copies_are_one_athlete_unless_chance_explains_them():
    random, nobody = np.random.default_rng(0), np.full(150, -1)
    y = np.tile(random.integers(2, size=50), 3)
    assert link_rows(np.tile(random.normal(size=(50, 4)), (3, 1)), y, nobody).max() == 49
    assert link_rows(random.integers(2, size=(150, 3)).astype(float), y, nobody).max() == 149


class Column(BaseEstimator):
    """Scores by one column, and records the row numbers, kept in column 0, that it was fitted on."""

    def __init__(self, column, seen=None):
        self.column, self.seen = column, seen

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        if self.seen is not None:
            self.seen.update(X[:, 0])
        return self

    def decision_function(self, X):
        return X[:, self.column]


def noise(columns, seed=0):
    X = np.column_stack([np.arange(100), np.random.default_rng(seed).normal(size=(100, columns))])
    return Sample(X, np.tile([0, 0, 0, 1], 25), np.arange(100), 2)


def test_neither_fit_nor_calibration_sees_a_held_out_row_and_a_ranking_is_never_reversed():
    sample, seen = noise(1), set()
    sample.X[:, 1] -= 3 * sample.y
    split = grouped_folds(sample.y, sample.groups, 5, 0)[0]
    fold = evaluate_split(FitConfig(lambda: Column(1, seen)), sample, split)
    assert seen == set(split.train)
    assert (np.argsort(fold.probabilities[:, 1]) == np.argsort(sample.X[split.test, 1])).all()
    assert fold.probabilities[:, 1] == pytest.approx(0.25, abs=0.01)


def test_the_best_of_many_useless_methods_looks_good_but_its_nested_figure_does_not():
    winners = []
    for seed in range(5):
        sample = noise(30, seed)
        configs = {str(column): FitConfig(lambda column=column: Column(column)) for column in range(1, 31)}
        winners.append(
            compare_configs(configs, sample, grouped_folds(sample.y, sample.groups, 5, 0), configs, 1).winner
        )
    assert np.mean([winner.apparent_auc for winner in winners]) > 0.62
    assert np.mean([winner.nested["auc"] for winner in winners]) == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize(("rows", "fits"), [(1140, 4), (1260, 2)])
def test_one_inner_fold_calibrates_once_it_holds_200_rows_of_each_class(rows, fits):
    sizes = []

    class Counted(LogisticRegression):
        def fit(self, X, y):
            sizes.append(len(y))
            return super().fit(X, y)

    y = np.arange(rows) % 2
    X = np.random.default_rng(0).normal(y)[:, None]
    predictor, _ = fit_predictor(FitConfig(Counted), Sample(X, y, np.arange(rows), 2))
    assert sizes == [rows * 2 // 3] * (fits - 1) + [rows]
    assert predictor.probabilities(np.array([[0.5]]))[0, 1] == pytest.approx(0.5, abs=0.05)
