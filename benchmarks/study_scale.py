"""Each task's jobs at its paper's size and ten times that: as a cold command, and warm in Python.

`python -m benchmarks.study_scale [TASK ...]`. Peak memory is the command's. It needs Linux or macOS.
"""

import subprocess
import sys
import warnings
from collections.abc import Callable
from contextlib import chdir
from tempfile import TemporaryDirectory
from time import perf_counter

import sportsrisk
from benchmarks.timing import best_of
from sportsrisk.tasks import TASK_NAMES, get_task

PATIENCE_S = 75
# Past this a command is nearly all work, so a warm run would say nothing new.
WARM_UNDER_S = 7
UNTUNED_SEED = 2027
# A child's peak memory starts from its parent's, so a small process stands between.
LAUNCHER = f"""import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, timeout={PATIENCE_S}, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def main() -> None:
    warnings.simplefilter("ignore", UserWarning)
    print("| Task | Rows | Job | Command (s) | Peak (MB) | Python, warm (s) |\n|---|--:|---|--:|--:|--:|")
    for task in sys.argv[1:] or TASK_NAMES:
        too_slow: set[str] = set()
        with TemporaryDirectory() as folder, chdir(folder):
            for rows in (get_task(task).example_rows, 10 * get_task(task).example_rows):
                table = sportsrisk.example(task, rows, UNTUNED_SEED)
                table.to_csv("rows.csv", index=False)
                for job, (line, call) in _jobs(task, table.columns[-1]).items():
                    if job not in too_slow:
                        seconds, cells = _measure(line, call)
                        print(f"| {task} | {rows:,} | {job} | {cells} |", flush=True)
                        too_slow |= {job} if seconds > PATIENCE_S / 3 and job == "compare" else set()


def _jobs(task: str, label: str) -> dict[str, tuple[str, Callable[[], object]]]:
    return {
        "train": (
            f"train {task} rows.csv --label {label} --out a.model",
            lambda: sportsrisk.train(task, "rows.csv", label),
        ),
        "score": (
            "score a.model rows.csv --out scored.csv",
            lambda: sportsrisk.load("a.model").score("rows.csv"),
        ),
        "explain": (
            "explain a.model rows.csv --row 1",
            lambda: sportsrisk.load("a.model").explain("rows.csv", 1),
        ),
        "compare": (
            f"compare {task} rows.csv --label {label}",
            lambda: sportsrisk.compare(task, "rows.csv", label),
        ),
    }


def _measure(line: str, call: Callable[[], object]) -> tuple[float, str]:
    start = perf_counter()
    command = [sys.executable, "-c", LAUNCHER, sys.executable, "-m", "sportsrisk", *line.split()]
    launched = subprocess.run(command, capture_output=True, check=False)
    seconds = perf_counter() - start
    if launched.returncode:
        return seconds, f"{'failed' if seconds < PATIENCE_S else f'over {PATIENCE_S}'} | | "
    megabytes = int(launched.stdout) / (2**20 if sys.platform == "darwin" else 2**10)
    warm = f"{best_of(call, 1):.2f}" if seconds < WARM_UNDER_S else ""
    return seconds, f"{seconds:.1f} | {megabytes:,.0f} | {warm}"


if __name__ == "__main__":
    main()
