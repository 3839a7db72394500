"""One athlete's whole record, read at one moment, for their page and their report."""

from dataclasses import dataclass

import pandas as pd

from sportsrisk.club.injuries.log import read_log
from sportsrisk.club.squad.athletes import Athlete, read_athlete
from sportsrisk.club.squad.board import COLUMNS, Standing, read_standings
from sportsrisk.club.squad.decisions import read_decisions
from sportsrisk.club.squad.results import read_scorings
from sportsrisk.club.store.access import Actor
from sportsrisk.club.store.schema import reviews
from sportsrisk.club.store.transaction import transaction
from sportsrisk.modelling.summary import chance_in_words
from sportsrisk.tasks.injury.statuses import HIGH_RISK, LOWER_RISK


@dataclass(frozen=True)
class Dossier:
    """`results` holds each check's `read_scorings`, oldest first. The `unseen` ones wait for the doctor."""

    athlete: Athlete
    standing: Standing
    results: dict[str, pd.DataFrame]
    decisions: pd.DataFrame
    unseen: list[int]
    injuries: pd.DataFrame
    simulated: bool

    def why(self, task: str) -> list[str]:
        """The grounds of a status, in the doctor's words: a standing stop, the result, then the decision."""
        cell, results = self.standing.cells[task], self.results[task]
        if cell.result_id is None:
            return []
        latest, grounds = results[results["result_id"] == cell.result_id].iloc[0], []
        if cell.held_since:
            that_day = results[results["date"] == pd.Timestamp(cell.held_since)]
            notes = that_day.loc[that_day["status"] == cell.status, "note"]
            grounds.append(
                f"Stopped since {cell.held_since:%d %b %Y}, until a doctor lifts it. {' '.join(notes)}"
            )
        grounds += [
            f"Not yet seen, from {one.date:%d %b %Y}: {one.note}"
            for one in results[results["result_id"].isin(self.unseen)].itertuples()
            if one.result_id != cell.result_id and one.note not in " ".join(grounds)
        ]
        if latest["status"] != cell.status:
            grounds.append(f"The latest result alone says: {COLUMNS[task].status(latest['status']).label}.")
        answers = latest["answers"]
        if latest["status"] in (HIGH_RISK, LOWER_RISK) and answers.get("probability") is not None:
            chance = chance_in_words(answers["probability"])
            grounds.append(f"The model puts the chance of injury at {chance}. {answers.get('basis', '')}")
        grounds += [text for key, text in answers.items() if key.startswith("reason_") and text]
        grounds.append(latest["note"])
        for made in self.decisions[self.decisions["result_id"] == cell.result_id].tail(1).itertuples():
            verb = "Overridden" if made.overrides else "Confirmed"
            grounds.append(f"{verb} by {made.account} on {made.decided_at:%d %b %Y}. {made.reason}")
        return [ground.strip() for ground in grounds if ground.strip()]


def get_dossier(actor: Actor, athlete_id: int) -> Dossier:
    with transaction(actor, audit=("viewed", f"athlete {athlete_id}")) as tx:
        unseen = tx.select(reviews, reviews.c.result_id).filter_by(seen_by=None)
        return Dossier(
            athlete=read_athlete(tx, athlete_id),
            standing=read_standings(tx, athlete_id)[0],
            results={task: read_scorings(tx, task, [athlete_id]) for task in COLUMNS},
            decisions=read_decisions(tx, athlete_id),
            unseen=list(tx.execute(unseen).scalars()),
            injuries=read_log(tx, athlete_id).injuries,
            simulated=tx.workspace == "demo",
        )
