"""All five tasks through the installed command. `make test-wheel` runs this, away from the checkout."""

import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import sportsrisk

ROWS = {"injury": 122, "exercise": 600, "load": 200, "motivation": 300}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = Path(sys.executable).with_name("sportsrisk")
    return lambda line: subprocess.run([command, *line.split()], stdout=subprocess.PIPE, check=True).stdout


def test_the_package_is_the_installed_one():
    assert Path(sportsrisk.__file__).is_relative_to(sys.prefix)


@pytest.mark.parametrize("method", ["recommended", "paper"])
@pytest.mark.parametrize("task", ROWS)
def test_a_task_trains_scores_and_explains(run, task, method):
    run(f"example {task} --out last.csv --rows {ROWS[task]}")
    run(f"example {task} --out new.xlsx --rows 20 --seed 1")
    label = pd.read_csv("last.csv").columns[-1]
    trained = json.loads(run(f"train {task} last.csv --label {label} --method {method} --out a.model --json"))
    assert (trained["rows"], trained["method"]) == (ROWS[task], method)

    run("score a.model new.xlsx --out scored.csv")
    chances = pd.read_csv("scored.csv").filter(["probability", "share_among_events"]).squeeze()
    assert len(chances) == 20 and chances.between(0, 1).all()
    explained = json.loads(run("explain a.model new.xlsx --row 1 --json"))
    assert explained.get("trees") or explained["reasons"]
    run("card a.model --out card.html")
    assert trained["verdict_text"].split(".")[0] in Path("card.html").read_text()


def test_the_load_check_refers_a_red_flag(run):
    Path("blood.csv").write_text("sex,CK (U/L),urea (mmol/L)\nmale,9000,5\n")
    assert b",refer," in run("check-load blood.csv")


@pytest.mark.parametrize("method", ["recommended", "paper"])
def test_the_race_is_forecast(run, method):
    run("example race --out log.csv --rows 600")
    speed = json.loads(run(f"forecast log.csv --method {method} --json"))["speed"]
    assert speed["next"] == pytest.approx(pd.read_csv("log.csv")["Boat speed (kn)"].iloc[-1], abs=1)
