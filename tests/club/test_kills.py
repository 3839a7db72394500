"""A process is killed in the middle of its writes, fifty times over, on one store."""

import json
import os
import subprocess
import sys

import pytest

from sportsrisk.club.squad.models import get_model, list_models
from sportsrisk.club.store.database import reading
from tests.squad import CLUB, contents, small_model

ROWS, KILLS = 60, 50

# The parent imports once and forks a victim for each kill. A victim kills itself at a chosen statement or
# commit, or is killed from outside at a random moment.
SCRIPT = f"""
import json, os, random, signal, sys, time
from dataclasses import replace
from itertools import count
from sqlalchemy import Engine, event
import sportsrisk
from sportsrisk.club.store import database
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.club.squad.models import save_model
from sportsrisk.club.squad.results import Result, add_results
from tests.squad import CLUB, ago

model, rng, confirmed = sportsrisk.load(sys.argv[1]), random.Random(0), []

def work(turn, tell):
    for step in count():
        name = f"{{turn}}-{{step}}"
        if (turn + step) % 2:
            save_model(CLUB, replace(model, method_title=name), name)
        else:
            note, inputs = name * 99, {{name: 1}}
            rows = [Result(f"P{{turn}}-{{n % 3}}", ago(n), "refer", note, "", inputs) for n in range({ROWS})]
            add_results(CLUB, "load", rows, ImportSource(name))
        os.write(tell, f"{{name}} ".encode())

def die_at(statement):
    seen = count(1)
    def maybe_die(*_):
        if next(seen) == statement:
            os.kill(os.getpid(), signal.SIGKILL)
    event.listen(Engine, "after_cursor_execute", maybe_die)
    event.listen(Engine, "commit", maybe_die)

database.create_private(database.store_path())
with database.migrated(database.store_path()):
    pass
for turn in range({KILLS}):
    hear, tell = os.pipe()
    statement, from_outside = rng.randint(4, 36), turn % 4 > 1
    if not (victim := os.fork()):
        die_at(0 if from_outside else statement)
        work(turn, tell)
    os.close(tell)
    with open(hear, "rb", buffering=0) as pipe:
        said = b""
        if from_outside:
            said = pipe.read(100)
            time.sleep(rng.uniform(0, 0.02))
            os.kill(victim, signal.SIGKILL)
        if os.waitpid(victim, 0)[1] != signal.SIGKILL:
            sys.exit("A victim ended by itself")
        confirmed += (said + pipe.read()).decode().split()
print(json.dumps(confirmed))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_each_import_and_model_is_whole_or_absent_and_none_that_was_confirmed_is_lost(tmp_path, request):
    small_model().save(tmp_path / "injury.model")
    command = [sys.executable, "-c", SCRIPT, tmp_path / "injury.model"]
    run = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr

    with reading() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
        assert not connection.exec_driver_sql("PRAGMA foreign_key_check").all()
    store, saved = contents(), list_models(CLUB)
    assert len(saved) == len(store["models"]) > 10 and len(store["imports"]) > 10
    assert all(get_model(CLUB, one.id).method_title == one.name for one in saved)
    for entry in store["imports"]:
        assert entry.rows == sum(result.import_id == entry.id for result in store["results"]) == ROWS
    assert len(store["stops"]) == len(store["results"])
    assert {athlete.id for athlete in store["athletes"]} == {result.athlete_id for result in store["results"]}
    assert set(json.loads(run.stdout)) <= {entry.name for entry in (*store["imports"], *saved)}
