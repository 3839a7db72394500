"""The paper's eight motivation types, and what encourages each."""

from __future__ import annotations

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Profile:
    """One type. `respondents` is how many of the paper's 2,250 had it."""

    name: str
    respondents: int
    moved_by: str
    incentives: tuple[str, ...]


PROFILES = {
    profile.name: profile
    for profile in (
        Profile(
            "Conformity",
            131,
            "Exercises because the people around them do.",
            ("Put them in a regular group session", "Build them a circle of friends who train"),
        ),
        Profile(
            "Admiration",
            110,
            "Takes up the sport of someone they look up to.",
            ("Pass on news of how their role models train", "Share stories of athletes who came through"),
        ),
        Profile(
            "Achievement",
            197,
            "Exercises for the satisfaction of a result.",
            ("Let them follow their place in a ranking", "Reward the results that they share"),
        ),
        Profile(
            "Social",
            139,
            "Exercises to stay close to family and friends.",
            ("Offer sessions that the family can join", "Organise activities for teams and friends"),
        ),
        Profile(
            "Showing off",
            207,
            "Exercises to be seen doing well.",
            ("Feature them on a board of standout performers", "Award levels or titles that others can see"),
        ),
        Profile(
            "Practical",
            1139,
            "Exercises as the means to a goal of their own.",
            ("Write them a personal plan for that goal", "Fit the times and places to their week"),
        ),
        Profile(
            "Enjoyment",
            87,
            "Exercises to unwind and shed stress.",
            ("Write them a personal plan round what they enjoy", "Fit the times and places to their week"),
        ),
        Profile(
            "Knowledge-seeking",
            240,
            "Exercises to understand a sport and master its skills.",
            (
                "Send them sound reading on how training works",
                "Set skill tests that show what they have mastered",
            ),
        ),
    )
}


def add_incentives(answers: pd.DataFrame, classes: tuple[str, ...]) -> pd.DataFrame:
    """Put its incentives beside each predicted type. A survey with types of its own has none to give."""
    if PROFILES.keys().isdisjoint(classes):
        return answers
    advice = {name: "; ".join(profile.incentives) for name, profile in PROFILES.items()}
    return answers.assign(incentives=answers["prediction"].map(advice).fillna(""))
