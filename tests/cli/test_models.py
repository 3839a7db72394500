import json
import subprocess
import sys
from importlib.metadata import version
from io import StringIO

import pandas as pd
import pytest

from sportsrisk.cli import main
from tests.squads import squad


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command line in an empty folder; returns its status, output and notes."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def trained(run):
    squad(120).to_csv("last.csv", index=False)
    squad(20, seed=1).drop(columns="hurt").to_csv("new.csv", index=False)
    status, out, _ = run("train injury last.csv --label hurt --method paper --out a.model --json")
    assert status == 0
    return json.loads(out)


def test_train_reports_held_out_figures_as_json(trained):
    assert (trained["rows"], trained["method"], trained["verdict"]) == (120, "paper", "too_few_cases")
    assert 0.65 < trained["metrics"]["auc"] < 0.95
    assert trained["metrics"]["brier"] < trained["metrics"]["base_rate_brier"]


def test_score_prints_only_the_table_and_explain_agrees_with_it(run, trained):
    _, out, notes = run("score a.model new.csv")
    scored = pd.read_csv(StringIO(out))
    assert scored.iloc[:, :6].equals(pd.read_csv("new.csv"))
    assert "Provisional" in notes
    assert "these very rows" not in notes
    assert "these very rows" in run("score a.model last.csv")[2]

    trees = json.loads(run("explain a.model new.csv --row 3 --json")[1])["trees"]
    assert [sum(step["value"] for step in tree["steps"]) for tree in trees] == pytest.approx(
        [t["score"] for t in trees]
    )
    assert (sum(tree["score"] < 0 for tree in trees) >= 5) == (scored["prediction"][2] == "yes")


def test_compare_check_and_card(run, trained, tmp_path):
    compared = json.loads(
        run("compare injury last.csv --label hurt --method ridge --method base_rate --json")[1]
    )
    assert [(m["name"], m["metrics"]["auc"] > 0.5) for m in compared["methods"]] == [
        ("ridge", True),
        ("base_rate", False),
    ]
    squad(200, seed=2).to_csv("later.csv", index=False)
    assert "held up" in run("check a.model later.csv --out b.model")[1]
    run("card b.model --out card.html")
    assert "These rows come after all those" in (tmp_path / "card.html").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train injury absent.csv --label hurt --out b.model", "absent.csv"),
        ("train injury empty.csv --label hurt --out b.model", "empty.csv is empty"),
        ("train injury a.model --label hurt --out b.model", "a.model"),
        ("train injury last.csv --label hurts --out b.model", 'Did you mean "hurt"'),
        ("train injury last.csv --label hurt --method best --out b.model", "Choose from"),
        ("train cricket last.csv --label hurt --out b.model", "no task 'cricket'"),
        ("score last.csv new.csv", "not a sportsrisk model"),
        ("score a.model new.csv --out new.csv", "is an input"),
        ("score a.model new.csv --map Wingspan", "equals sign"),
        ("explain a.model new.csv --row 21", "from 1 to 20"),
        ("example injury --out a.csv --rows 0", "from 1 to"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, trained, tmp_path, line, message):
    (tmp_path / "empty.csv").touch()
    status, out, notes = run(line)
    assert (status, out) == (2, "")
    assert message in notes.splitlines()[-1]
    assert not (tmp_path / "b.model").exists()


def test_commands_import_only_what_they_need(run, tmp_path):
    def imported(line):
        command = [sys.executable, "-X", "importtime", "-m", "sportsrisk", *line.split()]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
        return {line.rpartition("|")[2].strip() for line in lines}

    run("example injury --out a.csv")
    assert "numpy" not in imported("--help")
    training = imported("train injury a.csv --label injured --out a.model")
    assert "numba" in training
    assert not training & {"tensorflow", "shap", "streamlit"}
    assert not imported("score a.model a.csv") & {
        "tensorflow",
        "shap",
        "skops",
        "plotly",
        "sqlalchemy",
        "sklearn",
    }


@pytest.mark.parametrize(("out", "cause"), [("gone/a.model", "cannot be written"), ("a.csv", "is an input")])
def test_an_output_that_cannot_be_written_is_refused_before_any_work(run, tmp_path, out, cause):
    (tmp_path / "a.csv").write_text("not even a table")
    status, _, notes = run(f"train injury a.csv --label hurt --out {out}")
    assert (status, cause in notes) == (2, True)


def test_a_full_disk_is_one_message(run, trained, monkeypatch):
    def write(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("sportsrisk.cli.scoring.emit_table", write)
    status, _, notes = run("score a.model new.csv")
    assert (status, notes.endswith("No space left on device\n")) == (2, True)


def test_the_release_is_the_installed_one(run):
    assert run("--version")[:2] == (0, f"sportsrisk {version('sportsrisk')}\n")


@pytest.mark.parametrize(
    "line",
    [
        "example injury --out own.xlsx",
        "template injury --out own.xlsx",
        "train injury last.csv --label hurt --out own.xlsx",
        "card a.model --out own.xlsx",
    ],
)
def test_a_users_own_table_is_not_replaced_by_something_else(run, tmp_path, line):
    squad(60).to_csv("last.csv", index=False)
    squad(5).to_excel("own.xlsx", index=False)
    before = (tmp_path / "own.xlsx").read_bytes()
    status, _, notes = run(line)
    assert (status, "own.xlsx" in notes, (tmp_path / "own.xlsx").read_bytes()) == (2, True, before)


def test_an_example_or_an_empty_template_is_replaced(run):
    lines = ["template load --out a.xlsx", "example load --out a.xlsx --rows 9", "template load --out a.xlsx"]
    assert [run(line)[0] for line in lines] == [0, 0, 0]


def test_a_leak_is_answered_with_the_option_that_leaves_it_out(run):
    table = squad(80)
    table.assign(**{"days out": 9 * (table["hurt"] == "yes")}).to_csv("last.csv", index=False)
    assert (
        "add --ignore 'days out'."
        in run("train injury last.csv --label hurt --method ridge --out a.model")[2]
    )
