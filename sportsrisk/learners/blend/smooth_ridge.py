"""Ridge regression on a line and a few gentle curves for each factor, with no penalty to tune."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import logit, ndtri, softmax

from sportsrisk.learners.blend.fine_bins import FineBins

# The prior size of each curve, by its number of half waves, and of a level's indicator. A line's is 1.
_CURVES = {2: 0.42, 3: 0.21, 4: 0.14}
_INDICATOR = 1.4
_CLIP_SD = 3.0
# How far a factor's prior variance grows with its own chi-squared against the outcome.
_RELEVANCE = 0.3
# Ratios of signal to noise to average over, and their log-normal prior.
_SIGNALS = np.logspace(-2, 2.5, 16)
_LOG_PRIOR = -0.5 * ((np.log(_SIGNALS) + 1) / 1.5) ** 2


class Basis(NamedTuple):
    """Basis function `k` has the value `table[k, bin]` for the bin of `column[k]`, and a mean of 0.

    The last entry of each row, also 0, is for a missing value.
    """

    column: np.ndarray
    table: np.ndarray

    @classmethod
    def learn(cls, values: np.ndarray, binned: np.ndarray, bins: FineBins, shares: np.ndarray) -> Self:
        """Indicators for a category or a two-valued column; a line and curves for any other."""
        weights = _normalised(shares)
        has_levels = bins.is_category | ((shares > 0).sum(axis=1) <= 2)
        column, level = np.nonzero(has_levels[:, None] & (shares > 0))
        indicators = _INDICATOR * ((level[:, None] == np.arange(shares.shape[1])) - weights[column])

        ordered = np.flatnonzero(~has_levels)
        smooth = _line_and_curves(values[:, ordered], binned[:, ordered], weights[ordered])
        table = np.vstack([indicators, *smooth])
        return cls(np.r_[column, np.tile(ordered, len(smooth))], np.pad(table, ((0, 0), (0, 1))))

    def design(self, binned: np.ndarray) -> np.ndarray:
        """Return the design matrix, as (rows, basis functions)."""
        return self.table[np.arange(len(self.column)), binned[:, self.column]]


def fit_smooth_ridge(basis: Basis, binned: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """An intercept and a (columns, bins + 1) table of log-odds, to be added up over a row's bins."""
    tables = np.zeros((binned.shape[1], basis.table.shape[1]))
    intercept = float(logit((y.sum() + 0.5) / (len(y) + 1)))
    design = basis.design(binned)
    centre = design.mean(axis=0)
    design -= centre
    if y.min() == y.max() or not np.abs(design).max(initial=0) > 1e-9:
        return intercept, tables

    target = (y - y.mean()) / y.std()
    chi_squared = np.bincount(basis.column, (target @ design) ** 2 / len(y))
    scale = np.sqrt(1 + _RELEVANCE * chi_squared)[basis.column]
    coefficients, noise = _averaged_ridge(design * scale, target)
    # Least squares on a 0/1 outcome is the linear discriminant, whose log-odds are on this scale.
    coefficients *= scale / (y.std() * max(noise, 0.25))
    np.add.at(tables, basis.column, coefficients[:, None] * basis.table)
    return intercept - float(centre @ coefficients), tables


def _averaged_ridge(design: np.ndarray, target: np.ndarray) -> tuple[np.ndarray, float]:
    """Coefficients and noise variance, averaged over penalties by each one's posterior probability."""
    rows, columns = design.shape
    wide = columns > rows
    spectrum, vectors = np.linalg.eigh(design @ design.T if wide else design.T @ design)
    kept = spectrum > 1e-10 * spectrum[-1]
    spectrum, vectors = spectrum[kept], vectors[:, kept]
    axes = design.T @ vectors / np.sqrt(spectrum) if wide else vectors
    along = target @ design @ axes

    penalties = spectrum.sum() / rows / _SIGNALS[:, None]
    coefficients = along / (spectrum + penalties)
    noise = 1 - coefficients @ along / rows
    log_evidence = -0.5 * (np.log1p(spectrum / penalties).sum(axis=1) + (rows - 1) * np.log(noise))
    posterior = softmax(log_evidence + _LOG_PRIOR)
    return axes @ (posterior @ coefficients), float(posterior @ noise)


def _line_and_curves(values: np.ndarray, binned: np.ndarray, weights: np.ndarray) -> list[np.ndarray]:
    """Return each column's linear term and curves.

    The line is halfway between the clipped value and its normal score, so no outlier rules it.

    The curves are cosines of the rank, less whatever the line already holds.
    """

    def mean(table: np.ndarray) -> np.ndarray:
        return (weights * table).sum(axis=1, keepdims=True)

    rank = (weights.cumsum(axis=1) - weights / 2).clip(1e-4, 1 - 1e-4)
    standard = (values - np.nanmean(values, axis=0)) / np.nanstd(values, axis=0)
    known = binned >= 0
    slots = (binned + weights.shape[1] * np.arange(len(weights)))[known]
    sums = np.bincount(slots, standard[known].clip(-_CLIP_SD, _CLIP_SD), weights.size)
    line = (sums / np.bincount(slots, minlength=weights.size).clip(1)).reshape(weights.shape) + ndtri(rank)
    line -= mean(line)
    line /= np.sqrt(mean(line**2))
    waves = [size * np.cos(half_waves * np.pi * rank) for half_waves, size in _CURVES.items()]
    return [line, *(wave - mean(wave) - line * mean(wave * line) for wave in waves)]


def _normalised(shares: np.ndarray) -> np.ndarray:
    """Each bin's share of the values that are not missing."""
    return shares / shares.sum(axis=1, keepdims=True).clip(1e-12)
