"""One task's jobs on one file, as a command, in Python and through the pages."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread
from time import perf_counter

import psutil

import sportsrisk
from sportsrisk.tasks.registry import get_task
from tests.browser.harness import Tab

# `Tab.settle` returns this long after the page has come to rest.
SETTLING_S = 0.3


@dataclass
class Cost:
    seconds: float = 0.0
    megabytes: float = 0.0


@contextmanager
def measuring(process: int) -> Iterator[Cost]:
    """The block's time, and the most memory that a process and its children held together."""
    cost, ended, parent = Cost(), Event(), psutil.Process(process)

    def sample() -> None:
        while not ended.wait(0.1):
            with suppress(psutil.Error):
                held = sum(member.memory_info().rss for member in (parent, *parent.children()))
                cost.megabytes = max(cost.megabytes, held / 2**20)

    Thread(target=sample, daemon=True).start()
    start = perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = perf_counter() - start
        ended.set()


def by_command(job: str, task: str, file: Path, label: str) -> Cost:
    """From a cold start, on the model that `train` left beside the file."""
    model, out = file.with_suffix(".model"), file.with_suffix(".out.csv")
    arguments = {
        "train": [task, file, "--label", label, "--out", model],
        "score": [model, file, "--out", out],
        "explain": [model, file, "--row", "1"],
        "compare": [task, file, "--label", label],
        "forecast": [file],
    }[job]
    command = [sys.executable, "-m", "sportsrisk", job, *map(str, arguments)]
    running = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    with measuring(running.pid) as cost:
        said = running.communicate()[1]
    if running.returncode:
        raise RuntimeError(said)
    return cost


def in_python(job: str, task: str, file: Path, label: str) -> Callable[[], object]:
    model = file.with_suffix(".model")
    return {
        "train": lambda: sportsrisk.train(task, file, label),
        "score": lambda: sportsrisk.load(model).score(file),
        "explain": lambda: sportsrisk.load(model).explain(file, 1),
        "compare": lambda: sportsrisk.compare(task, file, label),
        "forecast": lambda: sportsrisk.forecast(file),
    }[job]


def on_the_page(job: str, task: str, file: Path, tab: Tab) -> Cost:
    """From the upload or the click to the answer drawn. Each job starts where the one before it ended."""
    steps: list[Callable[[], object]] = []
    if job == "train":
        tab.open("train").main.get_by_text(get_task(task).title, exact=True).click()
        tab.settle()
        steps = [lambda: tab.upload(file), lambda: tab.click("Train and test")]
    elif job == "score":
        tab.click("Score a spreadsheet")
        steps = [lambda: tab.upload(file)]
    elif job == "explain":
        target = tab.main.get_by_text("Work out the reasons")
        if not target.count():  # Exact reasons are on show already, so another athlete's are timed.
            athletes = tab.main.get_by_role("combobox", name="Athlete", exact=True)
            athletes.scroll_into_view_if_needed()
            tab.settle()
            athletes.click()
            target = tab.page.get_by_role("option").nth(1)
        steps = [lambda: (target.click(), tab.settle())]
    elif job == "compare":
        tab.go("results").click("Comparison", role="tab")
        steps = [lambda: tab.click("Compare all")]
    else:
        tab.open("race")
        steps = [lambda: tab.upload(file)]
    with measuring(tab.server.process.pid) as cost:
        for step in steps:
            step()
    cost.seconds -= SETTLING_S * len(steps)
    return cost
