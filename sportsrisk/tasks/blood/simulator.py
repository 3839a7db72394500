"""A simulated squad's blood through a season. It shows how the product works and proves nothing."""

import math
from datetime import date

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import ATHLETE, DATE, mark_simulated, simulated_ids
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.blood import variables as v

_EXAMPLE_WEEKS = 10
_EXAMPLE_END = date(2025, 5, 26)

# Typical value for women and for men; then, as logs, the spread between athletes, the change for one
# unit of strain, and the noise between weeks; then the decimals that a laboratory prints.
_MARKERS: tuple[tuple[Variable, float, float, float, float, float, int], ...] = (
    (v.CK, 190, 390, 0.22, 0.45, 0.18, 0),
    (v.UREA, 5.3, 5.9, 0.08, 0.13, 0.07, 1),
    (v.HAEMOGLOBIN, 137, 152, 0.04, -0.018, 0.018, 0),
    (v.LDH, 168, 175, 0.07, 0.06, 0.05, 0),
    (v.TESTOSTERONE, 1.1, 19, 0.18, -0.07, 0.08, 2),
    (v.CORTISOL, 360, 350, 0.14, 0.08, 0.09, 0),
)


def simulate(rows: int, seed: int) -> pd.DataFrame:
    """Ten weekly results an athlete, with the staff's advice last."""
    athletes = math.ceil(rows / _EXAMPLE_WEEKS)
    season = simulate_season(athletes, _EXAMPLE_WEEKS, _EXAMPLE_END, seed)
    return season.head(rows)


def simulate_season(athletes: int, weeks: int, end: date, seed: int) -> pd.DataFrame:
    """Weekly results up to `end`, athlete by athlete, with the staff's advice last.

    A hidden strain moves every marker and, with the years of training, decides the advice. One athlete
    in 24, starting with the fifth, ends on a red flag.
    """
    rng = np.random.default_rng(seed)
    male = rng.random((athletes, 1)) < 0.5
    years = rng.integers(2, 16, (athletes, 1))
    strain = _strain(athletes, weeks, rng)
    columns = {
        ATHLETE.label: np.array(simulated_ids(athletes))[:, None],
        DATE.label: pd.date_range(end=end, periods=weeks, freq="7D").strftime("%Y-%m-%d").to_numpy(str),
        v.SEX.title: np.where(male, "male", "female"),
        v.TRAINING_YEARS.title: years,
    }
    flagged = np.zeros_like(strain, dtype=bool)
    flagged[4::24, -1] = True
    strain[flagged] = 3.0
    columns[v.DARK_URINE.title] = np.where(flagged, "yes", "no")
    for marker, women, men, between, effect, noise, decimals in _MARKERS:
        logs = rng.normal(0, between, male.shape) + effect * strain + rng.normal(0, noise, strain.shape)
        values = (np.where(male, men, women) * np.exp(logs)).round(decimals)
        columns[marker.title] = values if decimals else values.astype(int)
    columns[v.CK.title][flagged] += 5000
    protein = np.digitize(strain + rng.normal(0, 0.7, strain.shape), [1.4, 2.2, 3.2])
    columns[v.URINE_PROTEIN.title] = np.array(v.URINE_PROTEIN.levels)[protein]
    coping = 0.05 * (years - 8) - strain + rng.normal(0, 0.3, strain.shape)
    columns[v.OUTCOME.name] = np.array(v.OUTCOME.levels)[np.digitize(coping, [-0.75, 0.4])]
    flat = {name: np.broadcast_to(column, strain.shape).ravel() for name, column in columns.items()}
    return mark_simulated(pd.DataFrame(flat))


def _strain(athletes: int, weeks: int, rng: np.random.Generator) -> np.ndarray:
    """Four-week training blocks on top of each athlete's own slow drift, with a spread near 1."""
    drift = rng.normal(0, 0.9, (athletes, weeks))
    for week in range(1, weeks):
        drift[:, week] = 0.6 * drift[:, week - 1] + 0.8 * drift[:, week]
    return drift + np.array([-0.1, 0.2, 0.5, -0.6])[np.arange(weeks) % 4]
