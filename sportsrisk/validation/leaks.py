"""Find a column that alone nearly gives the outcome away."""

import numpy as np
from scipy.stats import hypergeom, mannwhitneyu

from sportsrisk.learners.shared.columns import Column
from sportsrisk.validation.discrimination import placements

NEAR_PERFECT_AUC = 0.95
# One answer that most of a class gives, and next to nobody else: a part of the outcome, or a wider one.
SHARE_OF_CLASS, SHARE_OF_OTHERS = 0.6, 0.02
# Over all columns, so that a lucky column in a small squad is not called a leak.
FALSE_ALARM_RATE = 0.001
MOST_ANSWERS = 30


def gives_outcome_away(values: np.ndarray, column: Column, y: np.ndarray, columns_tried: int) -> bool:
    """Whether the column's order, one of its answers, or its being blank nearly settles a class."""
    classes = np.unique(y)
    ordered = column.kind in ("number", "ordinal")
    level = FALSE_ALARM_RATE / columns_tried / len(classes)
    # With several classes a single answer rightly marks one of them; a leak has to mark most.
    marked = [
        _has_telltale_answer(values, y == code, level)
        or (ordered and _orders_class(values, y == code, level))
        for code in classes
    ]
    if len(classes) == 2:
        return any(marked)
    return bool(np.isin(y, classes[marked]).mean() > 0.5) or (ordered and _bands_classes(values, y))


def is_part_of(values: np.ndarray, whole: np.ndarray, columns_tried: int) -> bool:
    """Whether a yes-or-no column is never yes unless `whole` is, as "injured in pre-season" is of "injured"."""
    if not np.isin(values, (0, 1)).all() or not np.isin(whole, (0, 1)).all() or (values > whole).any():
        return False
    p_value = hypergeom.pmf(values.sum(), len(whole), whole.sum(), values.sum())
    return bool(p_value < 10 * FALSE_ALARM_RATE / columns_tried)


def _has_telltale_answer(values: np.ndarray, is_case: np.ndarray, level: float) -> bool:
    _, answer_of_row, counts = np.unique(values, return_inverse=True, return_counts=True)
    common = np.argsort(-counts)[:MOST_ANSWERS]
    cases_giving, total_cases = np.bincount(answer_of_row, is_case)[common], int(is_case.sum())
    others_giving, total_others = counts[common] - cases_giving, len(is_case) - total_cases
    cases, others = (
        np.r_[cases_giving, total_cases - cases_giving],
        np.r_[others_giving, total_others - others_giving],
    )
    telling = (cases >= SHARE_OF_CLASS * total_cases) & (others <= SHARE_OF_OTHERS * total_others)
    if not telling.any():
        return False
    p_value = hypergeom.sf(cases[telling] - 1, len(is_case), total_cases, (cases + others)[telling])
    return bool(p_value.min() < level)


def _orders_class(values: np.ndarray, is_case: np.ndarray, level: float) -> bool:
    known = ~np.isnan(values)
    if min(known[is_case].mean(), known[~is_case].mean()) < SHARE_OF_CLASS:
        return False
    values, is_case = values[known], is_case[known]
    area = placements(values, is_case)[is_case].mean()
    if max(area, 1 - area) < NEAR_PERFECT_AUC:
        return False
    return bool(mannwhitneyu(values[is_case], values[~is_case]).pvalue < level)


def _bands_classes(values: np.ndarray, y: np.ndarray) -> bool:
    """Whether the classes are bands of this number: sorted by it, neighbours nearly always share a class."""
    known = ~np.isnan(values)
    # Ties are shuffled, or a file sorted by class would make every column look banded.
    order = np.lexsort((np.random.default_rng(0).random(known.sum()), values[known]))
    changes = np.count_nonzero(np.diff(y[known][order]))
    by_chance = known.sum() * (1 - np.square(np.bincount(y) / len(y)).sum())
    return bool(known.mean() >= SHARE_OF_CLASS and changes < 0.1 * by_chance)
