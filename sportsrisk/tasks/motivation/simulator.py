"""Simulated respondents, in the paper's eight types and their proportions. They prove nothing."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import ATHLETE, mark_simulated, simulated_ids
from sportsrisk.tasks.motivation.profiles import PROFILES
from sportsrisk.tasks.motivation.variables import AGREEMENT, MOTIVATION_TYPE, STATEMENTS

_AGREES_WITH = {
    "Conformity": ("follows_the_group", "friends_want_it", "stays_up_late", "snacks_often"),
    "Admiration": ("has_role_model", "follows_stars", "feels_excitement", "wants_new_skills"),
    "Achievement": ("chases_results", "wants_better_skills", "trains_in_any_weather", "has_inner_drive"),
    "Social": ("trains_with_family", "wants_new_friends", "friends_want_it", "eats_regular_meals"),
    "Showing off": ("likes_recognition", "wants_muscle", "wants_weight_control", "chases_results"),
    "Practical": ("trains_for_a_goal", "wants_healthy_heart", "health_urges_exercise", "minds_fitness"),
    "Enjoyment": ("trains_to_unwind", "feels_excitement", "wants_wellbeing", "has_inner_drive"),
    "Knowledge-seeking": ("knows_exercise", "trains_by_evidence", "wants_new_skills", "can_plan_training"),
}
_LEANING = 1.1
# How far each type stands above the rest on whole groups of items.
_STANDING = {
    "Conformity": {"Knowledge": -0.7, "Health": -0.6},
    "Admiration": {"Health": -0.5, "Motives": 0.3},
    "Achievement": {"Knowledge": 0.5, "Motives": 0.6},
    "Social": {"Knowledge": -0.6},
    "Showing off": {"Health": -0.6, "Motives": 0.5},
    "Practical": {"Health": 0.5},
    "Enjoyment": {"Knowledge": -0.4, "Motives": 0.3},
    "Knowledge-seeking": {"Knowledge": 0.9},
}
_ANSWER_EDGES = (-1.4, -0.5, 0.5, 1.4)


def simulate(rows: int, seed: int) -> pd.DataFrame:
    """Answers to the template's questionnaire. At 2,250 rows the types have exactly the paper's sizes."""
    random = np.random.default_rng(seed)
    types = draw_types(rows, random)
    male = random.random(rows) < 0.5
    height = random.normal(np.where(male, 174, 162), 6.5)
    answers = draw_answers(types, [statement.name for statement in STATEMENTS], random)
    table = {
        ATHLETE.name: simulated_ids(rows),
        "home_area": random.choice(["Urban", "Rural"], rows, p=[0.6, 0.4]),
        "gender": np.where(male, "Male", "Female"),
        "height": height.round(),
        "weight": (random.lognormal(np.log(21.5), 0.12, rows) * (height / 100) ** 2).round(1),
        **{item.name: np.take(AGREEMENT, codes) for item, codes in zip(STATEMENTS, answers.T, strict=True)},
        MOTIVATION_TYPE.name: np.take(list(PROFILES), types),
    }
    return mark_simulated(pd.DataFrame(table))


def draw_types(rows: int, random: np.random.Generator) -> np.ndarray:
    """Each respondent's place in `PROFILES`, in random order."""
    sizes = np.cumsum([profile.respondents for profile in PROFILES.values()])
    return random.permutation(np.searchsorted(sizes / sizes[-1], (np.arange(rows) + 0.5) / rows))


def draw_answers(types: np.ndarray, items: Sequence[str], random: np.random.Generator) -> np.ndarray:
    """Codes into `AGREEMENT`: a type's leaning, a mood shared by the items of a group, and noise."""
    leans = np.array([[item in _AGREES_WITH[name] for item in items] for name in PROFILES])
    group_of = {statement.name: statement.group for statement in STATEMENTS}
    names, groups = np.unique([group_of[item] for item in items], return_inverse=True)
    standing = np.array([[_STANDING[name].get(group, 0) for group in names] for name in PROFILES])
    mood = random.normal(standing[types], 0.35)[:, groups]
    return np.digitize(_LEANING * leans[types] + mood + random.normal(-0.1, 0.85, mood.shape), _ANSWER_EDGES)
