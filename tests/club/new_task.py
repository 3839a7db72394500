"""A program that registers a task of which `club` has never heard, then uses it. See `test_new_task`."""

# `club` reads the registry when it is imported, so it is imported late.
# ruff: noqa: E402

import json
import sys
from datetime import date, timedelta
from types import SimpleNamespace

import numpy as np
import pandas as pd

import sportsrisk
from sportsrisk.modelling.spec import BASE_RATE
from sportsrisk.tables import Choices, Variable, as_sheet
from sportsrisk.tasks import registry
from sportsrisk.tasks.scoring import score_sheet
from sportsrisk.tasks.statuses import BoardColumn, Status, Urgency
from sportsrisk.tasks.task import Answers, Task


def simulate(rows, seed):
    hours = np.random.default_rng(seed).uniform(3, 9, rows)
    return pd.DataFrame({"slept": hours, "tired": np.where(hours < 6, "yes", "no")})


def answer(predictions, inputs, model):
    short = inputs.readings.values["slept"] < 4
    return Answers(
        predictions.assign(rest=np.where(short, "bed", "fresh"), why=np.where(short, "Under 4 h.", ""))
    )


TASK = Task(
    name="sleep",
    title="Sleep",
    variables=(Variable("slept", "Slept"),),
    outcome=Variable("tired", "Tired", "category", levels=("no", "yes")),
    methods=lambda: {BASE_RATE.name: BASE_RATE},
    simulate=simulate,
    example_rows=60,
    answer=answer,
    board=BoardColumn(
        title="Sleep",
        results_title="Sleep diaries",
        statuses=(
            Status("bed", "Bed rest", Urgency.STOP, "Send them home."),
            Status("fresh", "Fresh", Urgency.CLEAR, "Train as planned."),
        ),
        fresh_days=3,
        status_column="rest",
        note_column="why",
    ),
)
sys.modules["sportsrisk.tasks.sleep.definition"] = SimpleNamespace(TASK=TASK)
registry.FOLDERS["sleep"] = "sleep"

from sportsrisk.club.dossier import get_dossier
from sportsrisk.club.privacy import export_athlete
from sportsrisk.club.rules import save_sheet
from sportsrisk.club.squad.board import squad_board
from sportsrisk.club.squad.decisions import decide
from sportsrisk.club.squad.imports import ImportSource, undo_import
from sportsrisk.club.squad.models import save_model
from sportsrisk.club.store.access import OWNER

model = sportsrisk.train("sleep", simulate(60, 0), label="tired", method=BASE_RATE.name)
model_id = save_model(OWNER, model, "Diaries")


def save(hours, days_ago):
    sheet = as_sheet(pd.DataFrame({"athlete": ["Ann"], "slept": [hours]}))
    day, scored = date.today() - timedelta(days_ago), (model_id, score_sheet(model, sheet))
    return save_sheet(OWNER, "sleep", sheet, Choices(), ImportSource(), day, scored)


receipts = [save(3.0, 1), save(8.0, 0)]
(row,) = squad_board(OWNER)
assert (row.cells["sleep"].label, row.instructions) == ("Bed rest", ["Send them home."])
assert "Under 4 h." in get_dossier(OWNER, row.athlete_id).why("sleep")[0]

decide(OWNER, row.cells["sleep"].result_id, "fresh", "Slept it off.")
assert squad_board(OWNER)[0].advice("sleep") == "Train as planned."
export = json.loads(export_athlete(OWNER, row.athlete_id))
assert [result["inputs"]["slept"] for result in export["results"]] == [3, 8]
assert [len(export[table]) for table in ("decisions", "stops", "models")] == [1, 1, 1]

for receipt in receipts:
    undo_import(OWNER, receipt.import_id, with_decisions=True)
assert squad_board(OWNER) == []
