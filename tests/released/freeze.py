"""Write the files in `0.1.0/`, with that release's own code. All people and values in them are simulated.

git worktree add ../first 7d0b309
PYTHONPATH=../first python tests/released/freeze.py tests/released/0.1.0
"""

import gzip
import json
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from sportsrisk.club.access import OWNER, Actor
from sportsrisk.club.board import squad_board
from sportsrisk.club.decisions import decide
from sportsrisk.club.folder import store_path
from sportsrisk.club.imports import Source
from sportsrisk.club.results import add_results
from sportsrisk.club.sheets import read_screenings

import sportsrisk
from sportsrisk.club import accounts, athletes, backup, injury_log, load, load_settings, models
from sportsrisk.tables import Choices, as_sheet, read_variables
from sportsrisk.tasks import get_task
from sportsrisk.tasks.exercise.screening import clearances

# One method for each way in which estimators are put together.
METHODS = {
    "injury": "recommended paper rus_boost_c45 cart bagging_random_tree "
    "ridge random_forest gradient_boosting base_rate",
    "exercise": "recommended paper cnn naive_bayes knn svm mlp",
    "load": "recommended paper momentum ordinal ridge",
    "motivation": "recommended paper plain_svm",
}
ROWS = {"injury": 80, "exercise": 150, "load": 150, "motivation": 120}
PASSWORD = "a long enough password"


def examples(task, rows, seed=0):
    """Injury's keeps every tenth column, and gains one that so few rows can learn from."""
    table = sportsrisk.example(task, rows, seed)
    if task != "injury":
        return table
    readiness = np.random.default_rng(seed).normal(50 - 20 * (table["injured"] == "yes"), 10).round()
    kept = table.iloc[:, [*range(6), *range(6, table.shape[1] - 1, 10)]]
    return kept.assign(readiness=readiness, injured=table["injured"])


def contest_tables():
    """On these, the recommended exercise model is won by boosting, and by a network."""
    random = np.random.default_rng(0)
    first, second, third = random.normal(size=(3, 700)).round(2)
    table = pd.DataFrame({"data_origin": "simulated", "first": first, "second": second, "third": third})
    yield "boosting", table.assign(kind=np.where(first * second > 0, "alike", "unlike"))[:300]
    yield "network", table.assign(kind=np.where(first**2 + second**2 + third**2 > 2.4, "far", "near"))


def freeze_models(folder):
    cases = [
        (f"{task}-{method}", task, method, examples(task, ROWS[task]), examples(task, 8, 1))
        for task, methods in METHODS.items()
        for method in methods.split()
    ]
    cases += [(f"exercise-{name}", "exercise", "recommended", one, one[:8]) for name, one in contest_tables()]
    answers = {}
    for name, task, method, table, new in cases:
        model = sportsrisk.train(task, table, table.columns[-1], method=method)
        model.save(folder / f"{name}.model")
        new = new.iloc[:, :-1].to_csv(index=False)
        rows = sportsrisk.read_table(new.encode())
        reasons = model.reasons(rows, 1)
        answers[name] = {
            "rows": new,
            "probabilities": model.probabilities(rows).to_dict("list"),
            "decisions": model.predictor.decisions(
                model.matrix(rows), model.probabilities(rows).to_numpy()
            ).tolist(),
            "first_reason": [reasons.reasons[0].factor, reasons.reasons[0].contribution],
            "verdict": model.verdict.code,
            "metrics": model.metrics,
            "choice": model.choice,
        }
    (folder / "models.json").write_text(json.dumps(answers))


def fill(actor):
    """A season of six athletes. Club refuses marked rows, so there they have no mark."""
    names = [f"SIM-{n:04}" if actor.workspace == "demo" else f"Player {n}" for n in range(1, 7)]

    def table_of(task, rows, seed):
        table = examples(task, rows, seed).drop(columns=["date", "season"], errors="ignore")
        table = table.assign(athlete=names if rows == 6 else [f"Trained on {n}" for n in range(rows)])
        return table if actor.workspace == "demo" else table.drop(columns="data_origin")

    model = sportsrisk.train("injury", table_of("injury", 120, 0), "injured")
    model_id = models.save_model(actor, model, "Last season")
    sheet = as_sheet(table_of("injury", 6, 1).iloc[:, :-1])
    scored = read_screenings(
        "injury", sheet, model.answers(sheet), (model_id, model), Choices(), date(2025, 7, 1)
    )
    add_results(actor, "injury", scored, Source("screening.csv"))
    sheet = as_sheet(table_of("exercise", 6, 2).iloc[:, :-1])
    answers = clearances(read_variables(sheet, get_task("exercise").variables))
    cleared = read_screenings("exercise", sheet, answers, None, Choices(), date(2025, 7, 2))
    add_results(actor, "exercise", cleared, Source("questionnaires.csv"))

    load_settings.set_limits(actor, {"ck_refer": 4500})
    load_settings.set_form_units(actor, {"haemoglobin": "g/dL"})
    weeks = [
        [200, 210, 190, 220, 200, 180],
        [6000, 220, 200, 210, 7000, 190],
        [250, 1900, 210, 230, 240, 200],
    ]
    for week, ck in enumerate(weeks):
        blood = {"athlete": names, "date": f"2025-09-{7 * week + 1:02}", "sex": "male", "CK (U/L)": ck}
        blood |= {"Urea (mmol/L)": 5.0, "Hb (g/L)": 150, "Symptoms": [""] * 5 + ["sore throat" * (week == 2)]}
        load.check_and_store(actor, pd.DataFrame(blood))
    board = {one.name: one for one in squad_board(actor)}
    decide(
        actor, board[names[1]].cells["load"].result_id, "reduce", "Heavy legs.", "No running for two weeks."
    )
    decide(actor, board[names[4]].cells["load"].result_id, "hold", "Repeat test was normal.")

    hurt = [
        injury_log.Injury(names[2], date(2025, 8, 4), "hamstring", "match", date(2025, 8, 18), "Grade 1"),
        injury_log.Injury(names[3], date(2025, 9, 10), "ankle", "training"),
    ]
    injury_log.add_injuries(actor, hurt, Source("injuries.csv"))
    hours = [injury_log.Exposure(name, date(2025, 8, 31), 40.0, "training") for name in names]
    injury_log.add_exposure(actor, hours, Source("hours.csv", matches={}))
    athletes.set_left(actor, board[names[2]].athlete_id, date(2025, 10, 1))


def statuses(actor):
    """What does not depend on the day on which the board is read."""
    return {
        one.name: {task: [cell.status, cell.decided] for task, cell in one.cells.items()}
        | {"out_since": str(one.out_since or "")}
        for one in squad_board(actor)
    }


def freeze_store(folder):
    actors = {workspace: Actor(workspace, owner=True) for workspace in ("demo", "club")}
    for actor in actors.values():
        fill(actor)
    for role in ("doctor", "coach"):
        accounts.add_account(OWNER, role, role, PASSWORD)
    boards = {workspace: statuses(actor) for workspace, actor in actors.items()}
    backup.save_backup(OWNER, folder / "backup.zip")
    with closing(sqlite3.connect(store_path())) as store:
        store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    (folder / "store.sqlite.gz").write_bytes(gzip.compress(store_path().read_bytes()))
    (folder / "boards.json").write_text(json.dumps(boards, indent=1))


if __name__ == "__main__":
    os.environ["SPORTSRISK_HOME"] = tempfile.mkdtemp()
    Path(sys.argv[1]).mkdir(exist_ok=True)
    freeze_store(Path(sys.argv[1]))
    freeze_models(Path(sys.argv[1]))
