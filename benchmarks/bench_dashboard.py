"""The dashboard in Chromium, beside an empty Streamlit app with one button."""

import compileall
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Browser, Locator, sync_playwright

from benchmarks.timing import Ratio
from sportsrisk.dashboard.navigation import SCREENS
from sportsrisk.dashboard.paths import APP_ROOT
from tests.browser.harness import Server, Tab, launch

RUNS = 3
ALLOWANCE_S = 0.2
EMPTY_APP = """import time
import streamlit as st
st.button("Click")
st.text(time.time())
"""
EMPTY_FLAGS = (
    "--server.address=127.0.0.1",
    "--server.port=0",
    "--server.headless=true",
    "--server.fileWatcherType=none",
    "--browser.gatherUsageStats=false",
)
BOARD_END = "[data-testid=stExpander]"
BUILD_DEMO = "from sportsrisk.club.demo.building import STEPS, build; [build(step) for step in STEPS]"
# From the click to the first frame with new text, the script ended and every chart drawn.
CLICK_TO_PAINT = """async target => {
    const text = () => document.querySelector('[data-testid=stMain]').textContent;
    const busy = `[data-testid=stApp]:not([data-test-script-state=notRunning]), [data-stale=true],
        [data-testid=stSkeleton], [class*=st-key-job-], [data-testid=stPlotlyChart]:not(:has(.main-svg))`;
    const waiting = () => [...document.querySelectorAll(busy)].some(box => box.checkVisibility());
    const before = text(), start = performance.now();
    target.click();
    do await new Promise(requestAnimationFrame);
    while ((text() === before || waiting()) && performance.now() - start < 60000);
    return (performance.now() - start) / 1000;
}"""


def first_page(browser: Browser, servers: list[Server], drawn: str) -> float:
    """From starting the process to seeing `drawn`, in a browser with nothing cached."""
    times = []
    for server in servers:
        tab, start = Tab(browser, server), perf_counter()
        with server:
            tab.page.goto(server.url, wait_until="commit")
            tab.page.wait_for_function("drawn => document.querySelector(drawn)", arg=drawn)
            times.append(perf_counter() - start)
            tab.context.close()
    return min(times)


def click(tab: Tab, target: Locator, prepare: Callable[[int], object]) -> float:
    times = []
    for turn in range(RUNS + 1):
        prepare(turn)
        times.append(target.evaluate(CLICK_TO_PAINT))
        tab.settle()
    return median(times[1:])


def changes_of_page(tab: Tab) -> dict[str, float]:
    """Round all the pages, twice after a first round that loads their scripts."""
    times: dict[str, list[float]] = {screen.title: [] for screen in SCREENS.values()}
    tab.open("settings")
    for _ in range(RUNS):
        for title, taken in times.items():
            link = tab.page.get_by_test_id("stSidebarNavLink").filter(has_text=title)
            taken.append(link.evaluate(CLICK_TO_PAINT))
            tab.settle()
    return {title: min(taken[1:]) for title, taken in times.items()}


def clicks(tab: Tab) -> Iterator[tuple[str, float]]:
    pages = changes_of_page(tab)
    yield "Change of page, median", median(pages.values())
    for title in sorted(pages, key=pages.__getitem__, reverse=True)[:4]:
        yield f"Change of page to {title}", pages[title]
    step = tab.go("walk_through").main.get_by_role("button", name="Next")
    yield "Walk-through step", click(tab, step, lambda turn: turn and tab.click("Back"))
    tab.go("load_check").choose("Athlete", "SIM-0001").fill("Urea (mmol/L)", 5).fill("Hb (g/L)", 145)
    check = tab.main.get_by_role("button", name="Check")
    tab.main.get_by_text("No symptoms").click()
    yield "Load check", click(tab, check, lambda turn: tab.fill("CK (U/L)", 200 + turn))


def run() -> Iterator[Ratio]:
    # As any install would have done, and as Streamlit's own has.
    compileall.compile_dir(APP_ROOT / "sportsrisk", quiet=1)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, browser = Path(scratch), launch(playwright)
        (folder / "empty.py").write_text(EMPTY_APP)
        empty = Server(folder / "empty", [sys.executable, "-m", "streamlit", "run", "empty.py", *EMPTY_FLAGS])
        ours = Server(folder / "demo")
        subprocess.run(
            [sys.executable, "-c", BUILD_DEMO], env=ours.environment, check=True, capture_output=True
        )

        peer = first_page(browser, [empty] * RUNS, "[data-testid=stButton]")
        fresh = [Server(folder / f"fresh-{turn}") for turn in range(RUNS)]
        for job, seconds in {
            "First page, first start (the Demo is still filling)": first_page(browser, fresh, "h1"),
            "First page, later start (a full Squad board)": first_page(browser, [ours] * RUNS, BOARD_END),
        }.items():
            yield Ratio(job, "empty Streamlit app", seconds, peer, 0.5)

        with empty:
            tab = Tab(browser, empty).open()
            bare = click(tab, tab.main.get_by_role("button"), lambda turn: None)
            tab.context.close()
        with ours:
            for job, seconds in clicks(Tab(browser, ours, "demo")):
                yield Ratio(
                    job, "twice a click in an empty app, plus 200 ms", seconds, 2 * bare + ALLOWANCE_S, 1
                )
