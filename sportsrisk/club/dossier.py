"""One athlete's whole record, read at one moment, for their page and their report."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from sportsrisk.club.injuries.log import read_log
from sportsrisk.club.squad.athletes import Athlete, read_athlete
from sportsrisk.club.squad.board import BoardRow, read_board
from sportsrisk.club.squad.cells import COLUMNS
from sportsrisk.club.squad.decisions import read_decisions
from sportsrisk.club.squad.results import read_results
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.schema import reviews
from sportsrisk.club.store.transaction import AuditEntry, transaction
from sportsrisk.modelling.outputs import REASON_COLUMNS
from sportsrisk.modelling.score.predictions import RISK_WORDS
from sportsrisk.modelling.summary import chance_in_words


@dataclass(frozen=True)
class Dossier:
    """`results` holds each task's `read_results`, oldest first. The `unseen` ones wait for the doctor."""

    athlete: Athlete
    board_row: BoardRow
    results: dict[str, pd.DataFrame]
    decisions: pd.DataFrame
    unseen: list[int]
    injuries: pd.DataFrame
    simulated: bool

    def why(self, task: str) -> list[str]:
        """Return the reasons for a status: an open stop, unseen results, the latest result, then the decision."""
        cell, results = self.board_row.cells[task], self.results[task]
        if cell.result_id is None:
            return []
        reasons, stop_notes = [], []
        if cell.stopped_since:
            that_day = results[results["date"] == pd.Timestamp(cell.stopped_since)]
            stop_notes = that_day.loc[that_day["status"] == cell.status, "note"].tolist()
            since = f"Stopped since {cell.stopped_since:%d %b %Y}, until a doctor lifts it."
            reasons.append(" ".join([since, *stop_notes]))
        reasons += [
            f"Not yet seen, from {one.date:%d %b %Y}: {one.note}"
            for one in results[results["result_id"].isin(self.unseen)].itertuples()
            if one.result_id != cell.result_id and one.note and one.note not in stop_notes
        ]
        latest = results[results["result_id"] == cell.result_id].iloc[0]
        if latest["status"] != cell.status:
            reasons.append(f"The latest result alone says: {COLUMNS[task].status(latest['status']).label}.")
        reasons += [*_model_reasons(task, latest["status"], latest["answers"]), latest["note"]]
        for made in self.decisions[self.decisions["result_id"] == cell.result_id].tail(1).itertuples():
            verb = "Overridden" if made.overrides else "Confirmed"
            reasons.append(f"{verb} by {made.account} on {made.decided_at:%d %b %Y}. {made.reason}")
        return [reason.strip() for reason in reasons if reason.strip()]


def get_dossier(actor: Actor, athlete_id: int) -> Dossier:
    with transaction(actor, Permission.READ_RECORDS, AuditEntry.about(athlete_id, "viewed")) as tx:
        unseen = tx.select(reviews, reviews.c.result_id).filter_by(seen_by=None)
        return Dossier(
            athlete=read_athlete(tx, athlete_id),
            board_row=read_board(tx, athlete_id)[0],
            results={task: read_results(tx, task, [athlete_id]) for task in COLUMNS},
            decisions=read_decisions(tx, athlete_id),
            unseen=list(tx.execute(unseen).scalars()),
            injuries=read_log(tx, athlete_id).injuries,
            simulated=tx.workspace == "demo",
        )


def _model_reasons(task: str, status: str, answers: Mapping[str, Any]) -> Iterator[str]:
    """Yield the chance and the main factors, if a model that flags risk gave them."""
    if status in RISK_WORDS and answers.get("probability") is not None:
        event, chance = COLUMNS[task].title.lower(), chance_in_words(answers["probability"])
        yield f"The model puts the chance of {event} at {chance}. {answers.get('basis', '')}"
    yield from (answers[column] for column in REASON_COLUMNS if answers.get(column))
