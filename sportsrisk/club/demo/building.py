"""The Demo club, built in steps. Each is one transaction, so a build that was killed just goes on."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from threading import Lock

import numpy as np
import pandas as pd

from sportsrisk.club.blood.checks import check_and_store
from sportsrisk.club.blood.training import blood_training_table
from sportsrisk.club.demo import season
from sportsrisk.club.demo.progress import BUILDER, NETWORK, season_day, steps_done, storing
from sportsrisk.club.injuries.log import add_exposure, add_injuries
from sportsrisk.club.squad.athletes import find_athletes, set_left
from sportsrisk.club.squad.board import read_board
from sportsrisk.club.squad.decisions import decide
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.club.squad.models import choose_model, save_model
from sportsrisk.club.squad.results import add_results, read_history
from sportsrisk.club.squad.screenings import scored_results, unscored_results
from sportsrisk.club.store.schema import decisions, imports
from sportsrisk.club.store.transaction import Transaction
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.progress import report
from sportsrisk.tables import Choices, as_sheet
from sportsrisk.tasks.blood.statuses import NAME as BLOOD
from sportsrisk.tasks.blood.statuses import REDUCE, REFER
from sportsrisk.tasks.exercise.screening import clearances
from sportsrisk.tasks.injury.statuses import HIGH_RISK
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.registry import get_task
from sportsrisk.tasks.scoring import score_sheet
from sportsrisk.tasks.training import train_model

_UNDECIDED_WEEKS = 2
# The fewest rows that are judged on one split, not on five folds.
_MOST_ROWS = 5000


def build(step: str) -> None:
    """Do one step unless it is done. Whoever asks while it is under way waits for it."""
    while not _UNDER_WAY[step].acquire(timeout=0.5):
        report()
    try:
        if step not in steps_done():
            STEPS[step](season_day())
    finally:
        _UNDER_WAY[step].release()


def training_table(task: str) -> pd.DataFrame:
    """Return the rows on which the Demo's model of a task is trained, with the label last."""
    if task == "injury":
        return season.screenings(season_day()).earlier
    if task == BLOOD:
        return blood_training_table(BUILDER)
    return get_task(task).simulate(min(get_task(task).example_rows, _MOST_ROWS), season.SEED)


def _squad(day: date) -> None:
    """Store all that needs no model: blood, clearance, the injury log and decisions."""
    club, blood = season.screenings(day), season.blood(day)
    answers = as_sheet(season.exercise_answers(club, blood))
    cleared = clearances(answers)
    screened = unscored_results("exercise", answers, Choices(), ruled=cleared)
    leavers = season.leavers(club)
    report(fraction=0.3)
    with storing("squad", day) as tx:
        check_and_store(BUILDER, replace(as_sheet(blood.iloc[:, :-1]), name="Simulated blood markers"))
        report(fraction=0.7)
        add_results(BUILDER, "exercise", screened, ImportSource("Simulated health questionnaires"))
        add_injuries(BUILDER, season.injuries(club, leavers, day), ImportSource("Simulated injuries"))
        add_exposure(BUILDER, season.exposure(club, leavers, day), ImportSource("Simulated exposure"))
        for name, athlete_id in find_athletes(tx, leavers).items():
            set_left(BUILDER, athlete_id, leavers[name])
        _decide_past_load(tx, blood, day)
        _confirm_some(tx, BLOOD, REDUCE, "Tired after a heavy block.", "Half the usual running this week.")


def _injury(day: date) -> None:
    """Train the injury models and score two seasons. The models see neither, so the flags are honest."""
    club = season.screenings(day)
    model, paper = _train("injury", "recommended", "paper")
    sheets = {"last": as_sheet(club.last.iloc[:, :-1]), "this": as_sheet(club.squad)}
    answers = {which: score_sheet(model, sheet) for which, sheet in sheets.items()}
    with storing("injury", day) as tx:
        save_model(BUILDER, paper, "Six simulated seasons")
        model_id = save_model(BUILDER, model, "Six simulated seasons")
        choose_model(BUILDER, model_id)
        for which, sheet in answers.items():
            scored = scored_results(model_id, sheet, Choices())
            receipt = add_results(
                BUILDER, "injury", scored, ImportSource(f"Simulated screening, {which} season")
            )
            that_week = max(result.taken_on for result in scored)
            tx.execute(tx.update(imports).filter_by(id=receipt.import_id).values(saved_at=that_week))
        programme = "Add the hamstring programme twice a week."
        _confirm_some(tx, "injury", HIGH_RISK, "Agrees with the examination.", programme, all_but=2)


def _model(task: str, title: str, day: date, method: str = "recommended") -> None:
    build("squad")
    (model,) = _train(task, method)
    with storing(task, day):
        save_model(BUILDER, model, title)


def _network(day: date) -> None:
    """Train the recommended exercise model, in which a network competes. It takes over from the first."""
    (model,) = _train("exercise", "recommended")
    with storing(NETWORK, day):
        choose_model(BUILDER, save_model(BUILDER, model, "Simulated adverse events"))


def _train(task: str, *methods: str) -> list[Model]:
    table = training_table(task)
    dataset = prepare(get_task(task), table, table.columns[-1])
    return [train_model(dataset, method) for method in methods]


def _decide_past_load(tx: Transaction, blood: pd.DataFrame, day: date) -> None:
    """Store the simulated staff's advice, as decisions that were made on the day of each sample."""
    advised = season.staff_advice(blood)
    past = read_history(tx, BLOOD).merge(advised, on=["athlete", "date"])
    past = past[
        (past["date"] <= pd.Timestamp(day - timedelta(weeks=_UNDECIDED_WEEKS))) & (past["status"] != REFER)
    ]
    overrides = past["advised"] != past["status"]
    rows = pd.DataFrame(
        {
            "result_id": past["result_id"],
            "status": past["advised"],
            "overrides": overrides,
            "advice": "",
            "reason": np.where(overrides, "Judged from how the athlete looked in training.", ""),
            "account": tx.user.name,
            "decided_at": past["date"],
        }
    )
    tx.insert_many(decisions, rows.to_dict("records"))


def _confirm_some(
    tx: Transaction, task: str, status: str, reason: str, advice: str, all_but: int = 3
) -> None:
    """Confirm a status for all but a few athletes, so that the board has work on it."""
    cells = (row.cells[task] for row in read_board(tx))
    for result_id in [cell.result_id for cell in cells if cell.result_id and cell.status == status][all_but:]:
        decide(BUILDER, result_id, status, reason, advice)


STEPS: dict[str, Callable[[date], None]] = {
    "squad": _squad,
    "injury": _injury,
    BLOOD: partial(_model, BLOOD, "The Demo doctor's decisions"),
    "motivation": partial(_model, "motivation", "Simulated questionnaires"),
    # Ridge first, so that the page need not wait for TensorFlow.
    "exercise": partial(_model, "exercise", "Simulated adverse events", method="ridge"),
    NETWORK: _network,
}
# Most pages need the first steps. `NETWORK` is in neither list, as it runs only on request.
FIRST_STEPS, LATER_STEPS = ("squad", "injury"), ("load", "exercise", "motivation")
_UNDER_WAY = {step: Lock() for step in STEPS}
