"""One simulated club, drawn from the tasks' simulators and dated so that its season is under way today."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pandas as pd

from sportsrisk.club.injuries.log import Exposure, Injury
from sportsrisk.club.injuries.outcomes import OutcomeDefinition
from sportsrisk.tasks.blood import variables as markers
from sportsrisk.tasks.blood.simulator import simulate_season
from sportsrisk.tasks.exercise import simulator as exercise
from sportsrisk.tasks.injury.simulator import simulate_club

SQUAD = 24
WEEKS = 27
SEED = 0
_TRAINING_SEASONS = 6
_SEASON_DAYS = 270
_OTHER_REGIONS = {
    "ankle": 0.3,
    "knee": 0.25,
    "hip and groin": 0.12,
    "foot": 0.12,
    "back and trunk": 0.11,
    "shoulder": 0.1,
}
_MUSCLE_SHARES = (0.45, 0.2, 0.2, 0.15)


@dataclass(frozen=True)
class SimulatedSeasons:
    """Seasons to train on and last season, both with outcomes, and this season's squad without."""

    earlier: pd.DataFrame
    last: pd.DataFrame
    squad: pd.DataFrame


def screenings(today: date) -> SimulatedSeasons:
    screened = today - timedelta(weeks=WEEKS)
    club = simulate_club(SEED, _TRAINING_SEASONS + 1, squad_size=SQUAD, screened=screened)
    last = club.history["date"] > pd.Timestamp(screened - timedelta(days=400))
    return SimulatedSeasons(club.history[~last], club.history[last], club.squad)


def blood(today: date) -> pd.DataFrame:
    """Return weekly markers with the staff's advice last. The last athlete has missed a month of tests."""
    table = simulate_season(SQUAD, WEEKS, today - timedelta(days=1), SEED)
    return table.iloc[:-4]


def staff_advice(blood: pd.DataFrame) -> pd.DataFrame:
    days = pd.to_datetime(blood["Date"]).astype("datetime64[s]")
    return pd.DataFrame({"athlete": blood["Athlete"], "date": days, "advised": blood[markers.OUTCOME.name]})


def exercise_answers(club: SimulatedSeasons, blood: pd.DataFrame) -> pd.DataFrame:
    """Return a healthy squad's questionnaires, but for three that show the other outcomes of screening."""
    table = exercise.simulate(SQUAD, SEED, ages=(18, 34)).iloc[:, :-1].astype(object)
    table = table.assign(
        date=club.squad["date"],
        age=club.squad["age"],
        sex=blood.groupby("Athlete")[markers.SEX.title].first().to_numpy(),
        symptoms="None",
        medical_history="None",
        known_disease="no",
        exercises_regularly="yes",
        intensity="vigorous",
    )
    table.loc[11, ["date", "symptoms"]] = pd.Timestamp(blood["Date"].max()), "palpitations or fast heartbeat"
    table.loc[16, ["medical_history", "known_disease"]] = "diabetes", "yes"
    table.loc[20, "symptoms"] = None
    return table


def leavers(club: SimulatedSeasons) -> dict[str, date]:
    """Return the day on which each former athlete left. A few uninjured ones left before the season's end."""
    gone = club.last[~club.last["athlete"].isin(club.squad["athlete"])]
    early = gone.loc[gone["injured"] == "no", "athlete"].head(3).tolist()
    return {
        row.athlete: row.date.date() + timedelta(days=120 if row.athlete in early else 320)
        for row in gone[["athlete", "date"]].itertuples()
    }


def injuries(club: SimulatedSeasons, left: dict[str, date], today: date) -> list[Injury]:
    """Return the injury log. Last season's muscle injuries agree with its outcomes; the rest are random."""
    rng, definition, log = np.random.default_rng(SEED), OutcomeDefinition(), []
    struck = [*(club.last["injured"] == "yes"), *(rng.random(SQUAD) < 0.2)]
    for (athlete, first, last), muscle in zip(_spells(club, left, today), struck, strict=True):
        others = rng.choice(
            list(_OTHER_REGIONS), rng.poisson((last - first).days / 300), p=list(_OTHER_REGIONS.values())
        )
        wounds = [(region, rng.lognormal(1.9, 1.1)) for region in dict.fromkeys(others)]
        if muscle:
            wounds.append(
                (
                    rng.choice(definition.regions, p=_MUSCLE_SHARES),
                    definition.over_days + rng.lognormal(2.4, 0.7) + 1,
                )
            )
        for region, days in wounds:
            began = first + timedelta(days=int(rng.integers(1, (last - first).days)))
            back = began + timedelta(days=int(days) + 1)
            setting = "match" if rng.random() < 0.5 else "training"
            log.append(
                Injury(athlete, began, str(region), setting, back if back <= today else None, "Simulated")
            )
    return log


def exposure(club: SimulatedSeasons, left: dict[str, date], today: date) -> list[Exposure]:
    """Return each athlete's hours, totalled every four weeks."""
    rng = np.random.default_rng(SEED)
    return [
        Exposure(athlete, first + timedelta(days), round(rng.uniform(*hours), 1), setting)
        for athlete, first, last in _spells(club, left, today)
        for days in range(28, (last - first).days + 1, 28)
        for setting, hours in (("training", (18, 30)), ("match", (1, 6)))
    ]


def _spells(club: SimulatedSeasons, left: dict[str, date], today: date) -> list[tuple[str, date, date]]:
    """Return the first and last day of each athlete's last season, and then of each one's present season."""
    screened = pd.concat([club.last[["athlete", "date"]], club.squad[["athlete", "date"]]])
    return [
        (athlete, day.date(), min(day.date() + timedelta(days=_SEASON_DAYS), left.get(athlete, today)))
        for athlete, day in screened.itertuples(index=False)
    ]
