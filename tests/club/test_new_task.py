import subprocess
import sys
from pathlib import Path


def test_a_new_task_gets_its_column_decisions_dossier_export_and_undo():
    command = [sys.executable, Path(__file__).with_name("new_task.py")]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
