"""Commands for running a club: the server, its accounts and its backups.

Each imports its work when it runs, so that `--help` answers at once.
"""

import os
import ssl
import sys
from pathlib import Path
from typing import Annotated

import typer

from sportsrisk.club.store.access import OWNER, Role
from sportsrisk.errors import InputError

Name = Annotated[str, typer.Argument(metavar="NAME", help="The name to sign in with.")]


def serve(
    host: Annotated[
        str, typer.Option(help="Address to listen on. Beyond this computer it needs an account and TLS.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Port to listen on. By default the first free from 8501."),
    ] = None,
    tls_cert: Annotated[Path | None, typer.Option(help="The server's certificate, as a PEM file.")] = None,
    tls_key: Annotated[
        Path | None, typer.Option(help="The certificate's private key, as a PEM file.")
    ] = None,
    proxy: Annotated[
        str,
        typer.Option(
            metavar="URL",
            envvar="SPORTSRISK_PROXY",
            help="The https:// address of a proxy in front of this server, which passes the Host header on.",
        ),
    ] = "",
    browser: Annotated[
        bool | None,
        typer.Option(help="Open the dashboard in a browser. By default, when run from a terminal."),
    ] = None,
) -> None:
    """Start the dashboard."""
    from streamlit.web.cli import main as streamlit

    from sportsrisk.dashboard.paths import APP_ROOT
    from sportsrisk.dashboard.server.network import OPEN_VARIABLE, PROXY_VARIABLE, NetworkSettings

    network = NetworkSettings(host, bool(tls_cert), proxy)
    # Flags outrank any STREAMLIT_* variable, so a setting meant for another app cannot weaken these.
    flags: dict[str, object] = {
        "server.address": host,
        "server.enableCORS": True,
        "server.enableXsrfProtection": True,
        "server.enableAgentApi": False,
        "browser.gatherUsageStats": False,
        "client.showErrorDetails": "none",
    }
    if port is not None:
        flags["server.port"] = port
    if tls_cert or tls_key:
        _check_certificate(tls_cert, tls_key)
        flags |= {"server.sslCertFile": tls_cert, "server.sslKeyFile": tls_key}
    network.check()
    os.environ[PROXY_VARIABLE] = proxy
    os.environ[OPEN_VARIABLE] = (
        "1" if (_at_a_desktop() and network.is_local if browser is None else browser) else ""
    )
    arguments = ["run", str(APP_ROOT / "app.py"), *(f"--{name}={value}" for name, value in flags.items())]
    try:
        streamlit(arguments, prog_name="streamlit")
    except OSError as error:
        raise InputError(
            "cannot_listen",
            "Cannot listen on {host}: {cause}. Give an address of this computer.",
            host=host,
            cause=error.strerror,
        ) from None


def user_add(
    name: Name, role: Annotated[Role, typer.Option(help="A coach sees statuses and advice only.")]
) -> None:
    """Add an account. Asks for the password, or reads it from standard input."""
    from sportsrisk.club.accounts.users import add_account

    add_account(OWNER, name, role, _password())
    typer.echo(f"Added {name} as a {role}. Everybody now signs in to the dashboard.", err=True)


def user_password(name: Name) -> None:
    """Give an account a new password, and sign it out everywhere."""
    from sportsrisk.club.accounts.users import set_password

    set_password(OWNER, name, _password())
    typer.echo(f"Changed the password of {name}.", err=True)


def user_remove(name: Name) -> None:
    """Remove an account. It is signed out at once."""
    from sportsrisk.club.accounts.users import remove_account

    remove_account(OWNER, name)
    typer.echo(f"Removed {name}.", err=True)


def user_list() -> None:
    """List the accounts and their roles."""
    from sportsrisk.club.accounts.users import list_accounts

    if not (accounts := list_accounts(OWNER)):
        typer.echo("There are no accounts, so nobody signs in. Add one with `sportsrisk user add`.", err=True)
    for account in accounts:
        typer.echo(f"{account.name}\t{account.role}")


def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="The backup to write.")]) -> None:
    """Copy everything in the data folder to one file. The dashboard may keep running."""
    from sportsrisk.club.store.backup import save_backup

    save_backup(OWNER, file)
    typer.echo(f"Wrote {file}. It holds medical data and is not encrypted: keep it somewhere safe.", err=True)


def restore(file: Annotated[Path, typer.Argument(metavar="FILE", help="A file made by `backup`.")]) -> None:
    """Replace everything in the data folder with a backup. What was there is kept beside it."""
    from sportsrisk.club.store.backup import restore_backup

    kept = restore_backup(OWNER, file)
    typer.echo(
        f"Restored {file}. What was there before is in {kept}; delete that once you are sure.", err=True
    )


def _password() -> str:
    if sys.stdin.isatty():
        return typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    return sys.stdin.readline().rstrip("\r\n")


def _at_a_desktop() -> bool:
    """Without a screen, `webbrowser` would start a text browser over the server's own output."""
    has_screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return has_screen and sys.stdout.isatty()


def _check_certificate(certificate: Path | None, key: Path | None) -> None:
    if not (certificate and key):
        raise InputError("tls_incomplete", "TLS needs both --tls-cert and --tls-key.")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except OSError:
        raise InputError(
            "bad_certificate",
            "{certificate} and {key} must be a certificate and its own key, as PEM files with no passphrase.",
            certificate=certificate,
            key=key,
        ) from None
