"""Every command and every Python example of the manual is run, and every link is followed."""

import re
import shlex
import sys
from io import StringIO
from pathlib import Path
from types import ModuleType

import pytest
from typer.main import get_command

import sportsrisk
from sportsrisk.cli import app, main

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return [pytest.param(page, id=page.stem) for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("sh"))
def test_commands_succeed(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        typed, _, command = line.rpartition(" | ")
        monkeypatch.setattr("sys.stdin", StringIO(" ".join(shlex.split(typed)[1:])))
        program, *arguments = shlex.split(command, comments=True)
        assert program == "sportsrisk"
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        assert stop.value.code == 0, f"{line}: {capsys.readouterr().err}"


def test_the_manual_runs_every_command_that_ends_by_itself():
    shown = {line for page in PAGES for line in re.findall(r"sportsrisk (\S+)", "".join(blocks(page, "sh")))}
    assert set(get_command(app).commands) - shown == {"serve"}


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    assert len(names) > 1


def test_the_task_that_the_manual_adds_trains_scores_and_explains(monkeypatch):
    module = ModuleType("sportsrisk.tasks.recovery.definition")
    exec(blocks(ROOT / "docs" / "architecture.md", "python")[0], vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setattr("sportsrisk.tasks.TASK_NAMES", ("recovery",))

    table = sportsrisk.example("recovery")
    model = sportsrisk.train("recovery", table, "state")
    assert (model.score(table)["prediction"] == table["state"]).mean() > 0.7
    assert model.explain(table, 1).reasons[0].factor == "Sleep"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text())
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
