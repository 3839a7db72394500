"""Every command and every Python example of the manual is run, and every link is followed."""

import re
import shlex
import shutil
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from typer.main import get_command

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


USE_THE_NEW_TASK = """
import datetime, sportsrisk
from sportsrisk.club import rules
from sportsrisk.club.squad import board, imports, models
from sportsrisk.club.store.access import Actor
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.scoring import score_sheet

demo, table = Actor("demo", owner=True), sportsrisk.example("recovery")
model = sportsrisk.load(sportsrisk.train("recovery", table, "state").to_bytes())
sheet = as_sheet(table[:2].assign(sleep=[5, 10]))
scored = models.save_model(demo, model, "Diaries"), score_sheet(model, sheet)
source = imports.ImportSource(simulated=True)
rules.save_sheet(demo, "recovery", sheet, sportsrisk.Choices(), source, datetime.date.today(), scored)
print(model.explain(table, 1).reasons[0].factor, *(row.cells["recovery"].label for row in board.squad_board(demo)))
"""


def test_the_task_that_the_manual_adds_reaches_the_board_from_its_folder_and_the_registry(tmp_path):
    tasks = shutil.copytree(ROOT / "sportsrisk", tmp_path / "sportsrisk") / "tasks"
    (tasks / "recovery").mkdir()
    (tasks / "recovery" / "__init__.py").touch()
    (tasks / "recovery" / "definition.py").write_text(blocks(ROOT / "docs" / "architecture.md", "python")[0])
    registry = tasks / "registry.py"
    registry.write_text(registry.read_text().replace("FOLDERS = {", 'FOLDERS = {"recovery": "recovery", '))
    run = subprocess.run(
        [sys.executable, "-c", USE_THE_NEW_TASK], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout == "Sleep Tired Fresh\n", run.stderr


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
