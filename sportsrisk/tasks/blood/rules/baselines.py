"""Each athlete's own usual values: the geometric mean of their results on earlier days."""

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import ATHLETE, DATE


def baselines(results: pd.DataFrame, least: float) -> pd.DataFrame:
    """For each row and marker, the baseline before that row's day, or NaN with under `least` earlier days.

    `results` holds athlete, date and one positive column a marker, in any order of rows. Results of one
    day count once, so neither a retest nor a file read twice shifts a baseline.
    """
    markers = results.columns.drop([ATHLETE.name, DATE.name])
    found = np.full((len(results), len(markers)), np.nan)
    known = (results[ATHLETE.name].notna() & results[DATE.name].notna()).to_numpy()
    if known.any():
        codes, names = pd.factorize(results[ATHLETE.name][known])
        athlete = pd.factorize(names.astype(str).str.casefold())[0][codes]
        day = results[DATE.name][known].to_numpy().astype("datetime64[D]").astype(np.int64)
        span = np.ptp(day) + 1
        visits, visit = np.unique(athlete * span + (day - day.min()), return_inverse=True)
        first = np.searchsorted(visits, visits // span * span)
        for column, marker in enumerate(markers):
            logs = np.log(results[marker].to_numpy(float)[known])
            found[known, column] = np.exp(_earlier_mean(logs, visit, first, least))[visit]
    return pd.DataFrame(found, results.index, markers)


def _earlier_mean(logs: np.ndarray, visit: np.ndarray, first: np.ndarray, least: float) -> np.ndarray:
    """For each visit, the mean over the same athlete's earlier visits, which start at `first`."""
    given = ~np.isnan(logs)
    counts = np.bincount(visit, given)
    means = np.bincount(visit, np.where(given, logs, 0)) / np.maximum(counts, 1)

    def before(values: np.ndarray) -> np.ndarray:
        running = np.cumsum(values) - values
        return running - running[first]

    days = before(counts > 0)
    return np.where(days >= least, before(means) / np.maximum(days, 1), np.nan)
