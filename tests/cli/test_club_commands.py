import os

import pytest
from typer.testing import CliRunner

from sportsrisk.cli import app
from sportsrisk.club.accounts import users
from tests.messages import refused
from tests.squad import contents, store


def run(*arguments, typed=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def launches(monkeypatch):
    """What `serve` would hand to Streamlit. Nothing listens."""
    calls = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: calls.append(arguments))
    monkeypatch.setattr(os, "environ", dict(os.environ))
    return calls


def test_accounts_from_the_command_line():
    run("user", "add", "lee", "--role", "doctor", typed=" spaces count \n")
    run("user", "add", "kim", "--role", "coach", typed="first password")
    run("user", "password", "kim", typed="second password\r\n")
    assert users.sign_in("lee", " spaces count ") and users.sign_in("kim", "second password")
    run("user", "remove", "kim")
    assert run("user", "list") == "lee\tdoctor\n"


def test_backup_and_restore(tmp_path):
    store("Ann", "hold")
    run("backup", tmp_path / "club.zip")
    before = contents()
    store("Bea", "raise")
    run("restore", tmp_path / "club.zip")
    assert contents() == before
    with refused("cannot_restore", r"absent\.zip"):
        run("restore", tmp_path / "absent.zip")


def test_serve_is_private_by_default(launches):
    run("serve")
    private = {
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=False",
        "--client.showErrorDetails=none",
    }
    assert private <= set(launches[0])


@pytest.mark.parametrize(
    ("options", "code"),
    [
        (["--host", "0.0.0.0"], "account_needed"),
        (["--proxy", "https://club.test"], "account_needed"),
        (["--tls-cert", __file__], "tls_incomplete"),
        (["--tls-cert", __file__, "--tls-key", __file__], "bad_certificate"),
    ],
)
def test_serve_refuses_before_it_listens(launches, options, code):
    with refused(code):
        run("serve", *options)
    assert launches == []
