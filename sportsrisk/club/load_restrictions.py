"""Good blood lifts no referral, stop or injury: a restricted athlete's latest result says so instead."""

from collections.abc import Collection, Mapping
from datetime import date

import numpy as np
import pandas as pd

from sportsrisk.club.board import Standing, read_standings
from sportsrisk.club.names import resemblances, tidy
from sportsrisk.club.store import Transaction
from sportsrisk.tasks.identity import ATHLETE, DATE
from sportsrisk.tasks.load.advice import BY_SAFETY, RESTRICTED

_REFER = "refer"


def under_the_board(
    tx: Transaction, answers: pd.DataFrame, values: pd.DataFrame, ids: Mapping[str, int], unsettled: list[str]
) -> pd.DataFrame:
    """The answers to these `values`, under the Squad board's restrictions.

    `ids` has the names that are someone's. Of the `unsettled`, nobody has said whose they are, so one that
    resembles a restricted athlete's is taken for theirs.
    """
    restricted = [one for one in _standings(tx, set(ids.values()), unsettled) if one.restriction]
    if not restricted:
        return answers
    guessed = _lookalikes(unsettled, restricted)
    names, answers = values[ATHLETE.name], answers.copy()
    whose = names.map({**ids, **guessed})
    open_to_it = _latest_unreferred(answers, whose, values[DATE.name])
    for standing in restricted:
        if (rows := open_to_it & (whose == standing.athlete_id)).any():
            cell, status, why = standing.cells["load"], RESTRICTED, "The blood result does not lift this."
            if cell.status == _REFER:
                status, why = _REFER, _stands(cell.held_since or cell.taken_on)
            doubts = np.where(names[rows].isin(guessed), f"This may be {standing.name}. ", "")
            _overrule(answers, rows, status, [doubt + why for doubt in doubts])
            answers.loc[rows, "advice"] = standing.restriction
    return answers


def under_new_referrals(answers: pd.DataFrame, values: pd.DataFrame, history: pd.DataFrame) -> pd.DataFrame:
    """A referral in the table itself stands too, unless it is on record: then the board has the last word."""
    identity = [ATHLETE.name, DATE.name]
    referrals = values[identity].join(answers["advice"])[answers["status"] == _REFER].dropna()
    recorded = history.loc[history["status"] == _REFER, ["athlete_id", "date"]]
    seen = set(recorded.itertuples(index=False, name=None))
    new = {
        who: (day, advice)
        for who, day, advice in referrals.sort_values(DATE.name).itertuples(index=False)
        if (who, day.normalize()) not in seen
    }
    if not new:
        return answers
    whose, answers = values[ATHLETE.name], answers.copy()
    rows = _latest_unreferred(answers, whose, values[DATE.name]) & whose.isin(new)
    _overrule(answers, rows, _REFER, [_stands(new[who][0]) for who in whose[rows]])
    answers.loc[rows, "advice"] = [new[who][1] for who in whose[rows]]
    return answers


def _latest_unreferred(answers: pd.DataFrame, whose: pd.Series, days: pd.Series) -> pd.Series:
    return ~(days < days.groupby(whose, sort=False).transform("max")) & (answers["status"] != _REFER)


def _overrule(answers: pd.DataFrame, rows: pd.Series, status: str, whys: Collection[str]) -> None:
    notes = [f"{why} {note}".strip() for why, note in zip(whys, answers.loc[rows, "note"], strict=True)]
    answers.loc[rows, ["status", "decided_by", "gauge"]] = status, BY_SAFETY, np.nan
    answers.loc[rows, "note"] = notes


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
