"""The gate, as a real server on loopback shows it to an HTTP client."""

import shutil
import subprocess
import sys

import pytest
import requests
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from sportsrisk.club.accounts import users
from sportsrisk.club.store.access import OWNER
from sportsrisk.dashboard.navigation import SCREENS
from sportsrisk.dashboard.paths import APP_ROOT
from sportsrisk.dashboard.server.gate import COOKIE
from sportsrisk.dashboard.server.network import NetworkSettings
from sportsrisk.dashboard.server.sign_in import THROTTLE_WINDOW_S, TRIES_PER_NAME, Throttle
from tests.browser.harness import SERVE, Server
from tests.messages import refused
from tests.people import PASSWORD, sign_in_as


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("gate") / "home") as server:
        yield server


@pytest.fixture
def guarded(running, monkeypatch):
    """A server with a doctor's account, on the data folder that this test's own calls reach."""
    monkeypatch.setenv("SPORTSRISK_HOME", str(running.home))
    sign_in_as("doctor")
    return running


def ask(server, path="/", form=None, token=None, verify=True, **headers):
    with requests.Session() as client:
        client.trust_env = False
        return client.request(
            "POST" if form else "GET",
            server.url + path,
            data=form,
            headers=headers | ({"Cookie": f"{COOKIE}={token}"} if token else {}),
            allow_redirects=False,
            verify=verify,
            timeout=30,
        )


def socket(server, token="", **options):
    address = server.url.replace("http", "ws") + "/_stcore/stream"
    return connect(address, additional_headers={"Cookie": f"{COOKIE}={token}"}, proxy=None, **options)


def test_streamlit_run_needs_no_account_on_loopback(home):
    command = [sys.executable, "-m", "streamlit", "run", APP_ROOT / "app.py", "--server.port=0"]
    with Server(home, command) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert ask(server).status_code == ask(server, token="from another data folder").status_code == 200
        assert "frame-ancestors 'none'" in ask(server).headers["Content-Security-Policy"]
        assert ask(server, Host="another-name.test").status_code == 421
        assert ask(server, Origin="http://127.0.0.1").status_code == 403
        sign_in_as("doctor")
        assert ask(server).status_code == 401


def test_every_route_needs_a_sign_in(guarded):
    pages = ["/", *(f"/{name}" for name in SCREENS)]
    others = [
        "/media/a.csv",
        "/_stcore/host-config",
        "/_stcore/metrics",
        "/favicon.png",
        "/login/",
        "/logout",
    ]
    assert {ask(guarded, path, token="guess").status_code for path in pages + others} == {401}
    assert {ask(guarded, path, Accept="text/html").headers["Location"] for path in pages} == {"/login"}
    assert ask(guarded, "/_stcore/health").text == "ok"
    with pytest.raises(InvalidStatus):
        socket(guarded)


def test_a_sign_in_sets_a_guarded_cookie_until_sign_out(guarded):
    reply = ask(guarded, "/login", {"name": "Doctor", "password": PASSWORD})
    assert {"HttpOnly", "SameSite=strict", "Max-Age=43200"} <= set(reply.headers["Set-Cookie"].split("; "))
    token = reply.cookies[COOKIE]
    assert ask(guarded, "/squad", token=token).headers["Cache-Control"] == "no-store"
    assert ask(guarded, "/squad", token=token).status_code == 200
    with pytest.raises(InvalidStatus):
        socket(guarded, token, origin="http://127.0.0.1")
    ask(guarded, "/logout", token=token)
    assert ask(guarded, "/squad", token=token).status_code == 401


def test_removing_an_account_closes_its_open_socket(guarded):
    with socket(guarded, sign_in_as("coach").token) as stream:
        users.remove_account(OWNER, "coach")
        stream.send(b"")
        with pytest.raises(ConnectionClosed):
            stream.recv(timeout=30)


def test_wrong_passwords_pause_that_name_alone(guarded):
    sign_in_as("coach", name="forgetful")
    tries = [*["wrong"] * TRIES_PER_NAME, PASSWORD]
    codes = [ask(guarded, "/login", {"name": "forgetful", "password": each}).status_code for each in tries]
    assert codes == [*[401] * TRIES_PER_NAME, 429]
    assert ask(guarded, "/login", {"name": "doctor", "password": PASSWORD}).status_code == 303


def test_the_form_takes_odd_input(guarded):
    assert "<b>" not in ask(guarded, "/login", {"name": '"><b>', "password": ""}).text
    assert ask(guarded, "/login", {"name": "x" * 100_000}).status_code == 400


def test_a_pause_ends_with_the_window_and_a_success_does_not_count():
    clock = [0.0]
    throttle = Throttle(2, lambda: clock[0])
    throttle.count("lee")
    forgive = throttle.count("lee")
    assert throttle.wait("lee") == THROTTLE_WINDOW_S
    forgive()
    assert throttle.wait("lee") == 0
    throttle.count("lee")
    clock[0] += THROTTLE_WINDOW_S + 1
    assert throttle.wait("lee") == 0


@pytest.mark.skipif(not shutil.which("openssl"), reason="no openssl to make a certificate with")
def test_tls_behind_a_declared_proxy(home, tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    sign_in_as("doctor")
    options = ["--tls-cert", certificate, "--tls-key", key, "--proxy", "https://club.test"]
    with Server(home, [*SERVE, *options]) as server:
        assert server.url.startswith("https://127.0.0.1:")
        form = {"name": "doctor", "password": PASSWORD}
        assert ask(server, "/login", form, verify=certificate).status_code == 421
        reply = ask(server, "/login", form, verify=certificate, Host="club.test", Origin="https://club.test")
        assert "Secure" in reply.headers["Set-Cookie"]


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "", "club.test"])
def test_beyond_loopback_it_needs_an_account_and_tls(address):
    with refused("account_needed"):
        NetworkSettings(address, tls=True).check()
    sign_in_as("doctor")
    with refused("tls_needed"):
        NetworkSettings(address).check()
    with refused("bad_proxy"):
        NetworkSettings(address, proxy="http://club.test").check()
    NetworkSettings(address, tls=True).check()
    NetworkSettings(address, proxy="https://club.test").check()
