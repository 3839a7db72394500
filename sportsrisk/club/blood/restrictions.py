"""Good blood lifts no referral, injury or wait for the doctor: the athlete's latest result says so instead."""

from collections.abc import Collection, Mapping
from datetime import date

import numpy as np
import pandas as pd

from sportsrisk.club.squad.board import WITH_THE_DOCTOR, Standing, read_standings
from sportsrisk.club.squad.names import resemblances, tidy
from sportsrisk.club.store.transaction import Transaction
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tasks.blood.advice import BY_SAFETY, oldest_first
from sportsrisk.tasks.blood.statuses import HOLD, RESTRICTED
from sportsrisk.tasks.statuses import SOON, TODAY

_REFER = "refer"


def under_the_board(
    tx: Transaction, answers: pd.DataFrame, values: pd.DataFrame, ids: Mapping[str, int], unsettled: list[str]
) -> pd.DataFrame:
    """The answers to these `values`, under the Squad board's restrictions.

    `ids` has the names that are someone's. Of the `unsettled`, nobody has said whose they are, so one that
    resembles a restricted athlete's is taken for theirs.
    """
    standings = _standings(tx, set(ids.values()), unsettled)
    restricted = [one for one in standings if one.restriction]
    waiting = {one.athlete_id for one in standings if one.cells["load"].review}
    if not (restricted or waiting):
        return answers
    guessed = _lookalikes(unsettled, restricted)
    names, answers = values[ATHLETE.name], answers.copy()
    whose = names.map({**ids, **guessed})
    open_to_it = _latest(whose, values[DATE.name]) & (answers["status"] != _REFER)
    _await_the_doctor(answers, open_to_it & whose.isin(waiting))
    for standing in restricted:
        if (rows := open_to_it & (whose == standing.athlete_id)).any():
            cell, status, why = standing.cells["load"], RESTRICTED, "The blood result does not lift this."
            if cell.status == _REFER:
                status, why = _REFER, _stands(cell.held_since or cell.taken_on)
                answers.loc[rows & cell.waiting, "doctor"] = cell.review.deadline if cell.review else TODAY
            doubts = np.where(names[rows].isin(guessed), f"This may be {standing.name}. ", "")
            _overrule(answers, rows, status, [doubt + why for doubt in doubts])
            answers.loc[rows, "advice"] = standing.restriction
    return answers


def under_new_findings(answers: pd.DataFrame, values: pd.DataFrame, history: pd.DataFrame) -> pd.DataFrame:
    """What the table itself has for the doctor stands too, unless it is on record: then the board decides."""
    rows = values[[ATHLETE.name, DATE.name, "told"]].join(answers)
    rows = rows[rows["doctor"] != ""].dropna(subset=[ATHLETE.name, DATE.name])
    # An older result does not say what the doctor was told, so it is known by its status.
    seen = {(one.athlete_id, one.date, one.answers.get("told", one.status)) for one in history.itertuples()}
    new = [
        one
        for one in oldest_first(rows).itertuples()
        if seen.isdisjoint((one.athlete, one.date.normalize(), said) for said in (one.told, one.status))
    ]
    if not new:
        return answers
    whose, answers = values[ATHLETE.name], answers.copy()
    open_to_it = _latest(whose, values[DATE.name]) & (answers["status"] != _REFER)
    referrals = {one.athlete: one for one in new if one.status == _REFER}
    _await_the_doctor(answers, open_to_it & whose.isin({one.athlete for one in new} - set(referrals)))
    rows = open_to_it & whose.isin(referrals)
    standing = [referrals[who] for who in whose[rows]]
    _overrule(answers, rows, _REFER, [_stands(one.date) for one in standing])
    for column in ("advice", "doctor"):
        answers.loc[rows, column] = pd.array([getattr(one, column) for one in standing], "str")
    return answers


def _latest(whose: pd.Series, days: pd.Series) -> pd.Series:
    return ~(days < days.groupby(whose, sort=False).transform("max"))


def _await_the_doctor(answers: pd.DataFrame, rows: pd.Series) -> None:
    """An earlier result that the doctor has not seen allows no increase."""
    rows = rows & (answers["doctor"] == "") & answers["status"].isin([HOLD, "raise"])
    _overrule(answers, rows, HOLD, ["An earlier result waits for the doctor."] * rows.sum())
    answers.loc[rows, ["advice", "doctor", "gauge"]] = WITH_THE_DOCTOR, SOON, 0.0


def _overrule(answers: pd.DataFrame, rows: pd.Series, status: str, whys: Collection[str]) -> None:
    notes = [f"{why} {note}".strip() for why, note in zip(whys, answers.loc[rows, "note"], strict=True)]
    answers.loc[rows, ["status", "decided_by", "gauge"]] = status, BY_SAFETY, np.nan
    answers.loc[rows, "note"] = pd.array(notes, "str")


def _stands(since: date | None) -> str:
    day = pd.Timestamp(since)
    return f"The referral of {day.day} {day:%B} stands until the doctor lifts it."


def _standings(tx: Transaction, athlete_ids: set[int], unsettled: list[str]) -> list[Standing]:
    """The squad's, where more than one athlete may be meant. A leaver's referral stands too."""
    squad = read_standings(tx) if unsettled or len(athlete_ids) > 1 else []
    others = athlete_ids - {standing.athlete_id for standing in squad}
    return squad + [standing for athlete_id in others for standing in read_standings(tx, athlete_id)]


def _lookalikes(names: list[str], restricted: list[Standing]) -> dict[str, int]:
    ids = {standing.name: standing.athlete_id for standing in restricted}
    found = {name: resemblances([tidy(name)], ids).get(tidy(name)) for name in names}
    return {name: ids[alike[0]] for name, alike in found.items() if alike}
