"""Simulated screenings on the scale of the paper's cohort. They prove nothing about accuracy.

Each athlete has hidden traits (size, strength, flexibility and so on). A measure mixes its trait with a
part of its own, a part for the leg and testing error. Injury follows a few of the traits, weakly.
"""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import ATHLETE, DATE, mark_simulated, simulated_ids
from sportsrisk.tasks.injury import battery
from sportsrisk.tasks.injury.cohort import LEGS, QUARTILES

_TRAITS = (
    "size", "power", "hamstrings", "hip", "flexibility", "balance", "sway", "burnout",
    "hamstrings_angle", "quadriceps_angle",
)  # fmt: skip
_MISSING_SHARE = 0.008
_LEAVERS_SHARE = 0.4
_TRAIT_PERSISTENCE = 0.8
_QUARTILES_PER_SD = 1.349
_SCREENED_A_YEAR = 80
_LAST_PRESEASON = date(2025, 7, 7)

# Mean and standard deviation of the measures for which the paper gives cut-offs but no quartiles.
_RANGES_OF_MOTION = ((146, 8), (82, 11), (10, 6), (62, 8), (47, 8), (50, 8), (126, 11), (36, 5), (37, 5.5))
_SCALES = {
    "sleep_diary_score": (3.75, -0.5, 7),
    "burnout_exhaustion": (2.1, 0.6, 5),
    "burnout_accomplishment": (2.4, 0.55, 5),
    "burnout_devaluation": (1.5, 0.6, 5),
}


@dataclass(frozen=True)
class SimulatedClub:
    """Past seasons with their outcomes, and this season's squad without."""

    history: pd.DataFrame
    squad: pd.DataFrame


def simulate(rows: int, seed: int) -> pd.DataFrame:
    """One pre-season screening of `rows` athletes, with the season's outcome last."""
    rng = np.random.default_rng(seed)
    athletes = _recruit(rows, rng)
    table = _screen(athletes, _LAST_PRESEASON, rng)
    table[battery.OUTCOME.name] = _yes_no(_play_season(athletes, rng))
    return _identify(table, simulated_ids(rows))


def simulate_club(
    seed: int = 0, seasons: int = 6, squad_size: int = 26, screened: date = _LAST_PRESEASON
) -> SimulatedClub:
    """A club that screens a fixed number of athletes a year, most of whom return.

    The squad was screened in the week from `screened`, and takes the first ids, from SIM-0001.
    """
    rng = np.random.default_rng(seed)
    athletes, past = _recruit(_SCREENED_A_YEAR, rng), []
    for years_ago in range(seasons, 0, -1):
        table = _screen(athletes, (pd.Timestamp(screened) - pd.DateOffset(years=years_ago)).date(), rng)
        injured = _play_season(athletes, rng)
        table[battery.OUTCOME.name] = _yes_no(injured)
        past.append(table)
        athletes = _a_year_on(athletes.assign(injured_before=injured), rng)
    history = pd.concat(past)
    squad = _screen(athletes.sample(squad_size, random_state=rng), screened, rng)
    everyone = squad.index.append(history.index).unique()
    ids = pd.Series(simulated_ids(len(everyone)), everyone)
    return SimulatedClub(*(_identify(table, list(ids[table.index])) for table in (history, squad)))


def _recruit(count: int, rng: np.random.Generator, first: int = 0) -> pd.DataFrame:
    """New athletes, indexed by serial number, with what stays true of them and their hidden traits."""
    levels = {variable.name: variable.levels for variable in battery.BATTERY}
    shares = {
        "sport": (0.72, 0.28),
        "position": (0.12, 0.32, 0.34, 0.22),
        "level_of_play": (0.28, 0.55, 0.17),
        "dominant_leg": (0.74, 0.21, 0.05),
    }
    traits = {trait: rng.standard_normal(count) for trait in _TRAITS}
    facts = {name: rng.choice(levels[name], count, p=p) for name, p in shares.items()}
    athletes = pd.DataFrame(traits | facts, index=pd.RangeIndex(first, first + count))
    athletes["size"] = 0.93 * athletes["size"] + 0.8 * ((athletes["sport"] == "handball") - 0.28)
    athletes["height"] = 0.75 * athletes["size"] + 0.66 * rng.standard_normal(count)
    athletes["age"] = (17.5 + rng.gamma(3, 2.2, count)).clip(max=39).round()
    athletes["injured_before"] = rng.random(count) < 0.25
    return athletes


def _a_year_on(athletes: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    stay = athletes[(rng.random(len(athletes)) > _LEAVERS_SHARE) & (athletes["age"] < 37)].copy()
    stay["age"] += 1
    for trait in _TRAITS[1:]:
        stay[trait] = _mix(stay[trait].to_numpy(), _TRAIT_PERSISTENCE, rng)
    return pd.concat([stay, _recruit(len(athletes) - len(stay), rng, athletes.index.max() + 1)])


def _play_season(athletes: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    """Who gets injured, after the factors that the paper's trees use most."""
    log_odds = (
        -1.7
        + 1.1 * athletes["injured_before"]
        + 0.6 * athletes["burnout"]
        - 0.75 * athletes["hamstrings"]
        + 0.55 * athletes["hamstrings_angle"]
        - 0.45 * athletes["flexibility"]
        + 0.06 * (athletes["age"] - 24)
    )
    return rng.logistic(size=len(athletes)) < log_odds.to_numpy()


def _screen(athletes: pd.DataFrame, first_day: date, rng: np.random.Generator) -> pd.DataFrame:
    """The raw battery, with a few measures not taken."""
    trait = {name: athletes[name].to_numpy() for name in (*_TRAITS, "height")}
    measures = _whole_body(trait, rng) | _lower_limb(trait, rng) | _isokinetic(trait, rng)
    table = pd.DataFrame(measures, index=athletes.index)
    table = table.mask(rng.random(table.shape) < _MISSING_SHARE)
    table = pd.concat([athletes, table], axis="columns")
    table["muscle_injury_last_season"] = _yes_no(athletes["injured_before"].to_numpy())
    days = pd.to_timedelta(rng.integers(0, 5, len(table)), unit="D")
    table[DATE.name] = pd.Timestamp(first_day) + days
    return table[[DATE.name, *(variable.name for variable in battery.BATTERY)]].copy()


def _whole_body(trait: dict[str, np.ndarray], rng: np.random.Generator) -> dict[str, np.ndarray]:
    measures = {
        "body_mass": _like_cohort("body_mass", _mix(trait["size"], 0.98, rng)),
        "stature": _like_cohort("stature", _mix(trait["height"], 0.995, rng)),
    }
    for name, (mean, spread, items) in _SCALES.items():
        score = mean + spread * _mix(trait["burnout"], 0.9 if "devaluation" in name else 0.55, rng)
        measures[name] = ((score.clip(1, 5) * items).round() / items).round(2)
    for test in battery.CORE_TESTS:
        measures[test.name] = _like_cohort(test.name, _mix(trait["sway"], 0.8, rng))
    return measures


def _lower_limb(trait: dict[str, np.ndarray], rng: np.random.Generator) -> dict[str, np.ndarray]:
    measures = {
        name: (94 + 4.3 * score).round(1)
        for name, score in _legs("leg_length", trait["height"], 0.9, 0.995, rng).items()
    }
    for direction in battery.REACHES:
        for leg, score in zip(LEGS, _legs("", trait["balance"], 0.75, 0.9, rng).values(), strict=True):
            share = _like_cohort(f"y_balance_{direction}_pct_{leg}", score) / 100
            measures[f"y_balance_{direction}_{leg}"] = (share * measures[f"leg_length_{leg}"]).round(1)
    hip = 0.4 * trait["size"] + 0.4 * trait["power"] + 0.82 * trait["hip"]
    for force in battery.HIP_FORCES:
        for name, score in _legs(force.name, hip, 0.82, 0.9, rng).items():
            measures[name] = _like_cohort(name, score)
    for measure, (mean, spread) in zip(battery.RANGES_OF_MOTION, _RANGES_OF_MOTION, strict=True):
        for name, score in _legs(measure.name, trait["flexibility"], 0.6, 0.92, rng).items():
            measures[name] = (mean + spread * score).round() + 0.0  # Adding zero turns -0.0 into 0.0.
    return measures


def _isokinetic(trait: dict[str, np.ndarray], rng: np.random.Generator) -> dict[str, np.ndarray]:
    strength = 0.5 * trait["size"] + 0.87 * trait["power"]
    muscles = {"quadriceps": strength, "hamstrings": 0.75 * strength + 0.66 * trait["hamstrings"]}
    measures = {}
    for key, torque in battery.TORQUES.items():
        muscle, angle = key[0], battery.ANGLES[key]
        for name, score in _legs(torque.name, muscles[muscle], 0.9, 0.95, rng).items():
            measures[name] = _like_cohort(name, score)
        low, high = angle.cutoffs
        for name, score in _legs(angle.name, trait[f"{muscle}_angle"], 0.7, 0.8, rng).items():
            measures[name] = ((low + high) / 2 + 8 * score).round()
    return measures


def _mix(score: np.ndarray, correlation: float, rng: np.random.Generator) -> np.ndarray:
    """A standard score with the given correlation to another, never past 3.3 either way."""
    noise = np.sqrt(1 - correlation**2) * rng.standard_normal(len(score))
    return (correlation * score + noise).clip(-3.3, 3.3)


def _legs(
    stem: str, trait: np.ndarray, with_trait: float, with_measure: float, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    measure = _mix(trait, with_trait, rng)
    return {f"{stem}_{leg}": _mix(measure, with_measure, rng) for leg in LEGS}


def _like_cohort(name: str, score: np.ndarray) -> np.ndarray:
    """Log-normal values with the cohort's median and spread, so none is ever negative."""
    low, median, high = QUARTILES[name]
    return (median * (high / low) ** (score / _QUARTILES_PER_SD)).round(1)


def _yes_no(flags: np.ndarray) -> np.ndarray:
    return np.where(flags, "yes", "no")


def _identify(table: pd.DataFrame, ids: list[str]) -> pd.DataFrame:
    table = table.reset_index(drop=True)
    table.insert(0, ATHLETE.name, ids)
    return mark_simulated(table)
