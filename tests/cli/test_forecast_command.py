import json
import os
import subprocess
import sys

import pandas as pd
import pytest

from sportsrisk.cli import main
from sportsrisk.tasks.race.simulator import simulate


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "log.csv"
    simulate(300, 0).rename(columns={"Boat speed (kn)": "Fahrt"}).to_csv(
        path, index=False, sep=";", decimal=","
    )
    return str(path)


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(["forecast", *arguments])
    return ended.value.code, *capsys.readouterr()


def test_json_has_both_targets_and_the_notes_go_aside(capsys, log, tmp_path):
    out = tmp_path / "forecasts.csv"
    code, printed, notes = run(
        capsys, log, "--speed", "fahrt", "--unit", "Fahrt=km/h", "--json", "--out", str(out)
    )

    speed, heading = (json.loads(printed)[target] for target in ("speed", "heading"))
    assert code == 0
    assert speed["next"] == pytest.approx(simulate(300, 0).iloc[-1, 2] / 1.852, abs=0.1)
    assert heading["rmse"] < 1.05 * heading["persistence_rmse"]
    assert 'Boat speed: "Fahrt", in km/h.' in notes
    assert pd.read_csv(out)["data_origin"].eq("simulated").sum() == 300


def test_words_lead_with_the_origin_and_the_forecast(capsys, log):
    lines = run(capsys, log, "--speed", "Fahrt")[1].splitlines()
    assert lines[0].startswith("SIMULATED")
    assert lines[1].startswith("Forecast for the next second")


def test_output_is_utf8_under_the_c_locale(log):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "sportsrisk", "forecast", log, "--speed", "Fahrt"]
    ended = subprocess.run(command, env=ascii_only, capture_output=True, encoding="utf-8", check=True)
    assert "°" in ended.stdout
    assert '"Heading (°)"' in ended.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--speed"),
        (["--map", "pace=Fahrt"], "The variables are time, speed"),
        (["--speed", "Fart"], 'Did you mean "Fahrt"'),
        (["--speed", "Fahrt", "--method", "x"], "paper"),
    ],
)
def test_bad_input_exits_2_with_a_remedy(capsys, log, options, message):
    code, printed, error = run(capsys, log, *options)
    assert (code, printed) == (2, "")
    assert message in error
