import numpy as np
import pytest
from imblearn.under_sampling import TomekLinks

from sportsrisk.learners.meta.bsl import BorderlineTomek, tomek_links
from sportsrisk.learners.meta.feature_selection import GainSelector
from sportsrisk.learners.meta.holdout import held_out_masks
from sportsrisk.learners.shared.columns import Column

COLUMNS = (
    Column("size"),
    Column("grade", "ordinal", 4),
    Column("kind", "category", 3),
    Column("had", "multi", 3),
)


def mixed_table(sizes, seed):
    rng = np.random.default_rng(seed)
    y = np.repeat(np.arange(len(sizes)), sizes)
    rows = len(y)
    X = np.column_stack(
        [
            rng.normal(y, 1),
            rng.integers(4, size=rows),
            rng.integers(3, size=rows),
            rng.choice([0, 3, 4], rows),
        ]
    )
    return X, y


@pytest.mark.parametrize("seed", range(5))
def test_new_rows_lie_among_their_class_and_hold_only_real_levels(seed):
    X, y = mixed_table([200, 60, 30], seed)
    sampler = BorderlineTomek(COLUMNS, random_state=seed)
    new_X, new_y = sampler.fit_resample(X, y)
    assert sampler.counts_before_.tolist() == [200, 60, 30]
    assert sampler.counts_after_.tolist() == np.bincount(new_y).tolist()
    assert sampler.counts_after_[0] <= 200 and sampler.counts_after_[1:].tolist() == [200, 200]
    for label in (1, 2):
        real, now = X[y == label], new_X[new_y == label]
        assert np.array_equal(now[: len(real)], real)
        assert real[:, 0].min() - 1e-9 <= now[:, 0].min() and now[:, 0].max() <= real[:, 0].max() + 1e-9
        for column in (1, 2, 3):
            assert set(now[:, column]) <= set(X[:, column])


@pytest.mark.parametrize("seed", range(5))
def test_the_shortened_search_finds_the_links_that_the_full_one_does(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(600, 3)), rng.choice(4, 600, p=[0.1, 0.3, 0.3, 0.3])
    full = TomekLinks(sampling_strategy=[0])
    full.fit_resample(X, y)
    expected = np.setdiff1d(np.arange(600), full.sample_indices_)
    assert len(expected) and np.array_equal(tomek_links(X, y, 0), expected)


def test_classes_far_apart_have_no_border():
    X, y = mixed_table([50, 20], 0)
    X = X[:, :1] + 100 * y[:, None]
    assert np.array_equal(BorderlineTomek().fit_resample(X, y)[0], X)


@pytest.mark.parametrize("sizes", [[40, 1], [40, 2, 3], [2, 1], [1, 1], [3, 3]])
def test_tiny_classes_and_missing_cells_survive(sizes):
    X, y = mixed_table(sizes, 1)
    X[0, 0] = X[-1, 2] = np.nan
    _, new_y = BorderlineTomek(COLUMNS).fit_resample(X, y)
    assert np.all(np.bincount(new_y)[1:] >= sizes[1:]) and np.any(new_y == 0)


def test_the_selector_keeps_the_best_or_those_over_a_threshold():
    y = np.tile([0, 1, 2, 3], 10)
    X = np.column_stack([np.zeros(40), y // 2, y]).astype(float)
    assert GainSelector().fit(X, y).gains_ == pytest.approx([0, 1, 2])
    assert GainSelector(keep=1).fit(X, y).kept_.tolist() == [2]
    assert GainSelector(threshold=0.8).fit_transform(X, y).tolist() == X[:, 1:].tolist()
    assert GainSelector(threshold=9).fit(X, y).kept_.tolist() == [2]


@pytest.mark.parametrize("seed", range(10))
def test_an_inner_fold_splits_no_group_and_leaves_every_class_to_learn_from(seed):
    rng = np.random.default_rng(seed)
    y, groups = rng.permutation(np.repeat([0, 1, 2], [30, 2, 1])), rng.integers(12, size=33)
    for held in held_out_masks(y, groups, 3, rng):
        assert set(y[~held]) == {0, 1, 2}
        assert not set(groups[held]) & set(groups[~held])
