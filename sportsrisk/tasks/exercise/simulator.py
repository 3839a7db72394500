"""Simulated people with the paper's 25 factors, for the Demo. Accuracy on them proves nothing.

The paper does not publish its simulation. The effects below are invented, in plausible directions, and
the event is drawn at random from them: nothing is adjusted to reach any accuracy.
"""

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import ATHLETE, mark_simulated, simulated_ids
from sportsrisk.tasks.exercise.variables import EVENT, MEDICAL_HISTORY, VARIABLES
from sportsrisk.tasks.symptoms.catalogue import ACSM_SIGNS

PAPER_ROWS = 13_525
_LEVELS = {variable.name: np.array(variable.levels, dtype=object) for variable in VARIABLES}
# The share of 60-year-olds with each condition, in the order of the medical history's levels.
_PREVALENCE = np.array([25, 15, 9, 6, 1, 2, 2, 3, 0.4, 0.5, 0.4, 6, 4, 2, 0.5, 2, 1.5, 3, 0.5]) / 100
_EQUIPMENT = {
    "running": "treadmill",
    "cycling": "bicycle",
    "skipping": "skipping rope",
    "gymnastics": "gymnastics equipment",
    "mountain climbing": "mountain climbing equipment",
} | {game: game for game in ("basketball", "football", "volleyball", "badminton", "tennis", "table tennis")}


def simulate(rows: int = PAPER_ROWS, seed: int = 0, ages: tuple[int, int] = (11, 95)) -> pd.DataFrame:
    """People aged within `ages`, their screening answers, and last the kind of event that befell each."""
    rng = np.random.default_rng(seed)
    people = _people(rng, rows, ages)
    history = _history(rng, people)
    people = people.assign(medical_history=_listed(history), **_exercise(rng, people))
    people = people.assign(**_screening(rng, people, history))
    # Adding Gumbel noise and taking the largest is a draw from the softmax.
    event = (_event_scores(people, history) + rng.gumbel(size=(rows, len(EVENT.levels)))).argmax(axis=1)
    table = people[[variable.name for variable in VARIABLES if variable.name in people]].assign(
        **{EVENT.name: np.take(EVENT.levels, event)}
    )
    table.insert(0, ATHLETE.name, simulated_ids(rows))
    return mark_simulated(table)


def _people(rng: np.random.Generator, rows: int, ages: tuple[int, int]) -> pd.DataFrame:
    male = rng.random(rows) < 0.52
    age = np.round(ages[0] + (ages[1] - ages[0]) * rng.beta(1.4, 2.4, rows))
    height = np.round((162 + 12 * male + rng.normal(0, 6, rows)) * np.minimum(1, 0.66 + 0.02 * age))
    bmi = (19.5 + 0.09 * np.minimum(age, 60)) * rng.lognormal(0, 0.12, rows)
    weight = np.round(bmi * (height / 100) ** 2, 1)
    return pd.DataFrame(
        {
            "sex": np.where(male, "male", "female"),
            "age": age.astype(int),
            "height": height.astype(int),
            "weight": weight,
            "bmi": np.round(weight / (height / 100) ** 2, 1),
            "body_shape": rng.choice(_LEVELS["body_shape"], rows),
            "cognitive_impairment": _yes(rng, 0.003 + 0.25 * (age / 95) ** 6),
            "state": rng.choice(_LEVELS["state"], rows, p=[0.27, 0.27, 0.11, 0.1, 0.1, 0.12, 0.03]),
            "sleep_quality": _graded("sleep_quality", rng.normal(0.2, 1, rows)),
            "drinks": _yes(rng, (age >= 18) * (0.2 + 0.2 * male)),
            "smokes": _yes(rng, (age >= 18) * (0.07 + 0.15 * male)),
            "regular_diet": _yes(rng, np.full(rows, 0.72)),
            "vision": rng.choice(_LEVELS["vision"], rows, p=[0.52, 0.33, 0.12, 0.03]),
        }
    )


def _history(rng: np.random.Generator, people: pd.DataFrame) -> pd.DataFrame:
    burden = np.exp((people["age"].clip(upper=80) - 60) / 20 + (people["bmi"] - 25) / 15).to_numpy()
    chance = np.outer(burden, _PREVALENCE)
    chance[:, MEDICAL_HISTORY.levels.index("asthma")] = 0.07
    return pd.DataFrame(rng.random(chance.shape) < chance, columns=MEDICAL_HISTORY.levels)


def _exercise(rng: np.random.Generator, people: pd.DataFrame) -> dict[str, np.ndarray]:
    rows = len(people)
    fitness = ((42 - people["age"]) / 28 - (people["bmi"] - 23) / 12).to_numpy() + rng.normal(0, 0.6, rows)
    sport = rng.choice(_LEVELS["sport"], rows)
    abilities = ("endurance", "power", "flexibility", "balance")
    return {name: _graded(name, 0.8 * fitness + rng.normal(0, 0.6, rows)) for name in abilities} | {
        "sport": sport,
        "duration": np.clip(np.round(4 * rng.lognormal(0.15 * fitness, 0.5)) / 4, 0.25, 5),
        "frequency": np.clip(np.round(3.4 + fitness + rng.normal(0, 1.2, rows)), 1, 7).astype(int),
        "intensity": _graded("intensity", 0.5 * fitness + rng.normal(0, 0.8, rows)),
        "venue": rng.choice(_LEVELS["venue"], rows),
        "equipment": np.where(
            (sport == "cycling") & (rng.random(rows) < 0.4),
            "exercise bike",
            [_EQUIPMENT.get(name, "other") for name in sport],
        ),
        "weather": rng.choice(_LEVELS["weather"], rows, p=[0.1, 0.12, 0.04, 0.11, 0.05, 0.24, 0.3, 0.04]),
    }


def _screening(rng: np.random.Generator, people: pd.DataFrame, history: pd.DataFrame) -> dict[str, object]:
    rows = len(people)
    disease = history.loc[:, "diabetes":"chronic glomerulonephritis"].any(axis="columns").to_numpy()
    symptoms = rng.random((rows, len(ACSM_SIGNS))) < (0.003 + 0.02 * disease)[:, None]
    systolic = 104 + 0.4 * people["age"] + 24 * history["hypertension"] + rng.normal(0, 11, rows)
    return {
        "symptoms": _listed(pd.DataFrame(symptoms, columns=[sign.label for sign in ACSM_SIGNS])),
        "known_disease": np.where(disease, "yes", "no"),
        "exercises_regularly": _yes(rng, 0.9 * (people["frequency"] >= 3).to_numpy()),
        "systolic": systolic.round().astype(int),
        "diastolic": (20 + 0.45 * systolic + rng.normal(0, 6, rows)).round().astype(int),
    }


def _event_scores(people: pd.DataFrame, history: pd.DataFrame) -> np.ndarray:
    """The log-odds of each kind of event, up to a constant."""

    def grade(name: str) -> pd.Series:
        levels = _LEVELS[name]
        return people[name].map(dict(zip(levels, np.linspace(-2, 2, len(levels)), strict=True))).astype(float)

    def among(name: str, *levels: str) -> pd.Series:
        return people[name].isin(levels).astype(float)

    age = (people["age"] - 42) / 20
    strain = (grade("intensity") + np.log2(people["duration"]) - grade("endurance")).clip(lower=0)
    heart = history.loc[:, "coronary heart disease":"chronic heart failure"].any(axis="columns")
    lungs = history[["asthma", "chronic obstructive pulmonary disease", "tuberculosis"]].any(axis="columns")
    heat, cold = among("weather", "high temperature"), among("weather", "extremely cold")
    contact = among("sport", "basketball", "football", "volleyball", "gymnastics")
    exposed = among("sport", "mountain climbing", "cycling", "climbing stairs", "gymnastics")
    slippery = among("weather", "rain", "snow") * among("venue", "park", "campus", "community")
    unsteady = (
        among("cognitive_impairment", "yes") + 0.5 * among("vision", "amblyopia") - 0.6 * grade("balance")
    )
    return np.column_stack(
        [
            1.2 + 1.8 * contact - 0.5 * age + 0.4 * grade("intensity") - 0.3 * grade("flexibility"),
            0.3 + 1.4 * exposed + 1.8 * slippery + 1.3 * unsteady - 0.2 * grade("power"),
            -0.9 + 3.0 * lungs + 0.8 * strain + 0.9 * among("smokes", "yes") + 1.2 * cold,
            -1.8 + heart * (3.0 + 0.5 * strain) + 0.8 * age + 0.6 * among("drinks", "yes") + 0.5 * strain,
            -3.2 + heat * (2.0 + people["duration"]) + 1.5 * history["diabetes"] + 0.7 * strain,
            -4.6 + heart * (3.0 + grade("intensity").clip(lower=0)) + 0.6 * age + 0.9 * strain,
        ]
    )


def _graded(name: str, score: np.ndarray) -> np.ndarray:
    levels = _LEVELS[name]
    return levels[np.digitize(score, np.linspace(-1.3, 1.3, len(levels) - 1))]


def _yes(rng: np.random.Generator, chance: np.ndarray) -> np.ndarray:
    return np.where(rng.random(len(chance)) < chance, "yes", "no")


def _listed(ticks: pd.DataFrame) -> list[str]:
    names = ticks.columns.to_numpy()
    return ["; ".join(names[row]) or "none" for row in ticks.to_numpy()]
