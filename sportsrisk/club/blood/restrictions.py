"""Overruling blood results for athletes who are referred, injured or waiting for the doctor."""

from collections.abc import Collection, Mapping
from datetime import date

import numpy as np
import pandas as pd

from sportsrisk.club.squad.board import BoardRow, read_board
from sportsrisk.club.squad.cells import WITH_THE_DOCTOR
from sportsrisk.club.squad.names import resemblances, tidy
from sportsrisk.club.store.transaction import Transaction
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tasks.blood.advice import BY_SAFETY, oldest_first
from sportsrisk.tasks.blood.statuses import HOLD, NAME, RAISE, REFER, RESTRICTED
from sportsrisk.tasks.statuses import SOON, TODAY


def apply_board_restrictions(
    tx: Transaction, answers: pd.DataFrame, values: pd.DataFrame, ids: Mapping[str, int], unsettled: list[str]
) -> pd.DataFrame:
    """Return the answers to these `values` under the Squad board's restrictions.

    `ids` has the known names. `unsettled` are new names that no user has confirmed, so one that resembles a
    restricted athlete's is taken for theirs.
    """
    board = _board_rows(tx, set(ids.values()), unsettled)
    restricted = [one for one in board if one.restriction]
    waiting = {one.athlete_id for one in board if one.cells[NAME].review}
    if not (restricted or waiting):
        return answers
    guessed = _lookalikes(unsettled, restricted)
    names, answers = values[ATHLETE.name], answers.copy()
    whose = names.map({**ids, **guessed})
    overrulable = _latest(whose, values[DATE.name]) & (answers["status"] != REFER)
    _await_the_doctor(answers, overrulable & whose.isin(waiting))
    for row in restricted:
        if (rows := overrulable & (whose == row.athlete_id)).any():
            cell, status, why = row.cells[NAME], RESTRICTED, "The blood result does not lift this."
            if cell.status == REFER:
                status, why = REFER, _referral_note(cell.stopped_since or cell.taken_on)
                answers.loc[rows & cell.waiting, "doctor"] = cell.review.deadline if cell.review else TODAY
            doubts = np.where(names[rows].isin(guessed), f"This may be {row.name}. ", "")
            _overrule(answers, rows, status, [doubt + why for doubt in doubts])
            answers.loc[rows, "advice"] = row.restriction
    return answers


def apply_new_findings(answers: pd.DataFrame, values: pd.DataFrame, history: pd.DataFrame) -> pd.DataFrame:
    """Return the answers under the referrals and waits that the table's own rows begin.

    Rows that are stored already are left to the board, where the doctor may have lifted them.
    """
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
    overrulable = _latest(whose, values[DATE.name]) & (answers["status"] != REFER)
    referrals = {one.athlete: one for one in new if one.status == REFER}
    _await_the_doctor(answers, overrulable & whose.isin({one.athlete for one in new} - set(referrals)))
    rows = overrulable & whose.isin(referrals)
    open_referrals = [referrals[who] for who in whose[rows]]
    _overrule(answers, rows, REFER, [_referral_note(one.date) for one in open_referrals])
    for column in ("advice", "doctor"):
        answers.loc[rows, column] = pd.array([getattr(one, column) for one in open_referrals], "str")
    return answers


def _latest(whose: pd.Series, days: pd.Series) -> pd.Series:
    return ~(days < days.groupby(whose, sort=False).transform("max"))


def _await_the_doctor(answers: pd.DataFrame, rows: pd.Series) -> None:
    """Hold these rows: an earlier result that the doctor has not seen allows no increase."""
    rows = rows & (answers["doctor"] == "") & answers["status"].isin([HOLD, RAISE])
    _overrule(answers, rows, HOLD, ["An earlier result waits for the doctor."] * rows.sum())
    answers.loc[rows, ["advice", "doctor", "gauge"]] = WITH_THE_DOCTOR, SOON, 0.0


def _overrule(answers: pd.DataFrame, rows: pd.Series, status: str, reasons: Collection[str]) -> None:
    notes = [f"{why} {note}".strip() for why, note in zip(reasons, answers.loc[rows, "note"], strict=True)]
    answers.loc[rows, ["status", "decided_by", "gauge"]] = status, BY_SAFETY, np.nan
    answers.loc[rows, "note"] = pd.array(notes, "str")


def _referral_note(since: date | None) -> str:
    day = pd.Timestamp(since)
    return f"The referral of {day.day} {day:%B} stands until the doctor lifts it."


def _board_rows(tx: Transaction, athlete_ids: set[int], unsettled: list[str]) -> list[BoardRow]:
    """Return these athletes' rows, leavers included, and the whole squad's if more than one may be meant."""
    squad = read_board(tx) if unsettled or len(athlete_ids) > 1 else []
    others = athlete_ids - {row.athlete_id for row in squad}
    return squad + [row for athlete_id in others for row in read_board(tx, athlete_id)]


def _lookalikes(names: list[str], restricted: list[BoardRow]) -> dict[str, int]:
    ids = {row.name: row.athlete_id for row in restricted}
    found = {name: resemblances([tidy(name)], ids).get(tidy(name)) for name in names}
    return {name: ids[alike[0]] for name, alike in found.items() if alike}
