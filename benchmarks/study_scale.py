"""Each task's jobs at its paper's size and ten times that: `python -m benchmarks.study_scale [TASK ...]`.

The command and the first use of a page are cold: a new process, with nothing imported. The page's second use is
on other rows, so that no cache answers it.
"""

import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

import sportsrisk
from benchmarks.interfaces import by_command, in_python, on_the_page
from benchmarks.timing import best_of
from sportsrisk.modelling.prepare.identity import ORIGIN
from sportsrisk.tasks.registry import FOLDERS
from sportsrisk.tasks.samples import RACE
from tests.browser.harness import Server, Tab, launch

UNTUNED_SEEDS = (2031, 2032)
# A longer job is nearly all work, the same through every interface, so only its command is timed.
REPEATED_UNDER_S = 120


def rows_of(task: str, scale: int, browser: Browser, folder: Path) -> Iterator[str]:
    rows = scale * len(sportsrisk.example(task))
    first, second = (_write(task, rows, seed, folder) for seed in UNTUNED_SEEDS)
    label = sportsrisk.example(task, 1).columns[-1]
    jobs = ("forecast",) if task == RACE else ("train", "score", "explain", "compare")
    commands = {job: by_command(job, task, first, label) for job in jobs}
    repeated = [job for job in jobs if job != "compare" or commands[job].seconds < REPEATED_UNDER_S]
    # Only the smaller table is run twice: by the larger, everything is loaded.
    warm = {job: best_of(in_python(job, task, first, label), 1, warm_up=scale == 1) for job in repeated}
    with Server(folder / "home") as server:
        tab = Tab(browser, server, "club")
        pages = [{job: on_the_page(job, task, file, tab) for job in repeated} for file in (first, second)]
        tab.context.close()
    for job, command in commands.items():
        cells = [task, f"{rows:,}", job, f"{command.seconds:.1f}", f"{command.megabytes:,.0f}"]
        if job in repeated:
            peak = max(page[job].megabytes for page in pages)
            cells += [f"{warm[job]:.2f}", *(f"{page[job].seconds:.1f}" for page in pages), f"{peak:,.0f}"]
        yield "| " + " | ".join(cells + [""] * (9 - len(cells))) + " |"


def _write(task: str, rows: int, seed: int, folder: Path) -> Path:
    """Without the marks of simulated rows, which the scratch store's Club would refuse."""
    table, file = sportsrisk.example(task, rows, seed), folder / f"rows-{seed}.csv"
    table.drop(columns=ORIGIN.name).replace("^SIM-", "T", regex=True).to_csv(file, index=False)
    return file


def main() -> None:
    warnings.simplefilter("ignore", UserWarning)
    print("| Task | Rows | Job | Command (s) | Its peak (MB) | Python, warm (s) ", end="")
    print("| Page, cold (s) | Page, warm (s) | Server's peak (MB) |\n|---|--:|---|--:|--:|--:|--:|--:|--:|")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for task in sys.argv[1:] or (*FOLDERS, RACE):
            for scale in (1, 10):
                with TemporaryDirectory() as folder:
                    os.environ["SPORTSRISK_HOME"] = str(Path(folder, "none"))
                    print(*rows_of(task, scale, browser, Path(folder)), sep="\n", flush=True)


if __name__ == "__main__":
    main()
