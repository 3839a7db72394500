"""Every page and each of its tabs. `Tab.settle` fails on an exception, another host or sideways scrolling."""

import pytest

from sportsrisk.dashboard.navigation import SCREENS
from tests.browser.harness import DESKTOP, PHONE, Tab


@pytest.fixture(scope="module", params=["demo", "club"])
def tab(request, browser, shared_server):
    opened = Tab(browser, shared_server, request.param, phone=True).open()
    yield opened
    opened.context.close()


@pytest.mark.parametrize("name", SCREENS)
def test_a_page_works_on_a_phone_and_on_a_desktop(tab, name):
    tab.page.set_viewport_size(PHONE)
    tab.go(name)
    assert tab.page.url.endswith(f"/{name}")
    assert tab.main.get_by_role("heading", level=1).is_visible()
    assert ("Simulated data" in tab.page.locator(".st-key-workspace").inner_text()) == (
        tab.workspace == "demo"
    )
    for inner in tab.main.get_by_role("tab").all()[1:]:
        inner.dispatch_event("click")
        tab.settle()
        assert inner.get_attribute("aria-selected") == "true"
    tab.page.set_viewport_size(DESKTOP)
    tab.settle()
