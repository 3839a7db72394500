"""A real server on loopback, and a browser tab that notices when a page misbehaves."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from sportsrisk.dashboard.components.widgets import UNEXPECTED
from sportsrisk.dashboard.navigation import SCREENS

DESKTOP = {"width": 1366, "height": 900}
PHONE = {"width": 390, "height": 844}
# Streamlit closes the sidebar after a choice only for a browser that calls itself a phone.
PHONE_AGENT = "Mozilla/5.0 (Linux; Android 14; Pixel 8) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36"
PATIENCE_S = 300
SERVE = (sys.executable, "-m", "sportsrisk", "serve", "--port", "0")

# True once the script has ended and nothing has been loading or running for a moment.
SETTLED = """([quiet, jobs]) => {
    const app = document.querySelector('[data-testid=stApp]')?.dataset;
    const busy = '[data-testid=stSkeleton], [data-testid=stAppSkeleton], [data-stale=true]'
        + (jobs ? ', [class*=st-key-job-], [data-testid=stSpinner]' : '');
    const idle = app?.testScriptState === 'notRunning' && !document.querySelector(busy);
    if (!idle || !window.idleSince) window.idleSince = performance.now();
    return idle && performance.now() - window.idleSince >= quiet;
}"""
OVERFLOW = """() => Math.max(...[...document.querySelectorAll('html, [data-testid=stMain]')]
    .map(box => box.scrollWidth - box.clientWidth))"""


class Server:
    """The dashboard in a process of its own, with `home` as its data folder."""

    def __init__(self, home, command=SERVE):
        self.home, self.command = Path(home), command
        self.log = self.home.with_suffix(".log")
        self.environment = os.environ | {"SPORTSRISK_HOME": str(self.home)}

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.environment,
                cwd=self.home.parent,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE_S
        while not (found := re.search(r"(?:is at|URL:) (http\S+)\s", self.log.read_text())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.02)
        self.url = found[1]
        return self

    def stop(self):
        """As a power cut would: the store has to survive that anyway."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        """On the same data, but at a new `url`."""
        self.stop()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()


def launch(playwright):
    flags = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


class Tab:
    """One visitor, with cookies of their own. `page` is Playwright's; `main` leaves out the sidebar."""

    def __init__(self, browser, server, workspace=None, phone=False, dark=False):
        self.server, self.workspace = server, workspace
        self.context = browser.new_context(
            viewport=PHONE if phone else DESKTOP,
            user_agent=PHONE_AGENT if phone else None,
            color_scheme="dark" if dark else "light",
        )
        self.context.set_default_timeout(60_000)
        self.page = self.context.new_page()
        self.main = self.page.get_by_test_id("stMain")
        self.problems = []
        self.context.on("request", self._note_request)
        self.page.on("console", self._note_blocked)

    def open(self, name=""):
        """Load a page, such as "squad", afresh. This starts a new Streamlit session."""
        self.page.goto(
            f"{self.server.url}/{name}" + (f"?workspace={self.workspace}" if self.workspace else "")
        )
        return self.settle()

    def go(self, name):
        """Change page through the sidebar, keeping the session."""
        if self.page.get_by_test_id("stExpandSidebarButton").is_visible():
            self.page.get_by_test_id("stExpandSidebarButton").click()
        self.page.get_by_test_id("stSidebarNavLink").filter(has_text=SCREENS[name].title).click()
        self.page.wait_for_url(f"**/{name}")
        return self.settle()

    def sign_in(self, name, password):
        self.page.goto(f"{self.server.url}/login")
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(password)
        self.page.get_by_role("button", name="Sign in").click()
        return self.settle()

    def switch(self, workspace):
        self.workspace = workspace
        self.page.locator(".st-key-workspace").get_by_text(workspace.title(), exact=True).click()
        return self.settle()

    def click(self, name, role="button"):
        """Press the button, or tab or link, whose name holds these words."""
        self.main.get_by_role(role, name=name).first.click()
        return self.settle()

    def choose(self, label, option):
        """Pick an option of a select box or a multi-select."""
        self.main.get_by_role("combobox", name=label).first.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(option)
        self.page.get_by_role("option", name=option, exact=True).click()
        # Escape would close a multi-select's list too, but it empties a select box.
        self.page.evaluate("document.activeElement.blur()")
        return self.settle()

    def fill(self, label, value):
        box = self.main.get_by_label(label).and_(self.page.locator("input, textarea")).first
        box.fill(str(value))
        box.blur()
        return self.settle()

    def type_day(self, label, day):
        self.main.get_by_role("group", name=label).get_by_role("spinbutton").first.click()
        self.page.keyboard.type(f"{day:%Y%m%d}")
        self.page.keyboard.press("Escape")
        self.page.evaluate("document.activeElement.blur()")
        return self.settle()

    def upload(self, path, nth=0):
        with self.page.expect_response(lambda response: "upload_file" in response.url):
            self.main.locator("input[type=file]").nth(nth).set_input_files(path)
        return self.settle()

    def download(self, name):
        """Press a download button. Returns Playwright's download: see `.path()` and `.suggested_filename`."""
        with self.page.expect_download() as waiting:
            self.main.get_by_role("button", name=name).first.click()
        return waiting.value

    @property
    def text(self):
        return self.main.inner_text()

    def settle(self, jobs=True):
        """Wait for the page, and by default for its background jobs, then check it."""
        self.page.evaluate("window.idleSince = 0")
        self.page.wait_for_function(SETTLED, arg=[300, jobs], polling=25, timeout=PATIENCE_S * 1000)
        return self.check()

    def check(self):
        """Fail on an exception, on a request to any other host, and on sideways scrolling."""
        broken = self.page.get_by_test_id("stException").or_(self.page.get_by_text(UNEXPECTED))
        assert not broken.count(), f"The page raised:\n{self.server.log.read_text()[-4000:]}"
        assert not self.problems, f"The page reached for another host: {self.problems}"
        assert self.page.evaluate(OVERFLOW) <= 1, "The page scrolls sideways"
        return self

    def _note_request(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.hostname != "127.0.0.1":
            self.problems.append(request.url)

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)
