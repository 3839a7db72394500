import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import Server, Tab, launch


@pytest.fixture(scope="session")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def shared_server(browser, tmp_path_factory):
    """One warm server with no accounts. Its Club stays empty: a test that saves there takes `server`."""
    with Server(tmp_path_factory.mktemp("shared") / "home") as running:
        yield running


@pytest.fixture
def server(home):
    """A server of this test's own, on the data folder that the test's own `club` calls reach."""
    with Server(home) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Makes tabs: `visit(server, workspace=None, phone=False, dark=False)`."""
    tabs = []

    def new_tab(*arguments, **options):
        tabs.append(Tab(browser, *arguments, **options))
        return tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.context.close()
    assert not [problem for tab in tabs for problem in tab.problems]


@pytest.fixture
def demo(visit, shared_server):
    """A desktop tab on the shared Demo."""
    return visit(shared_server, "demo")


@pytest.fixture
def phone(visit, shared_server):
    """A phone-sized tab on the shared Demo."""
    return visit(shared_server, "demo", phone=True)


@pytest.fixture
def club(visit, server):
    """A desktop tab on an empty Club of this test's own."""
    return visit(server, "club")
