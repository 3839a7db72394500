"""The command line. Results go to standard output; progress, notes and errors go to standard error."""

import atexit
import gc
import sys
from typing import Annotated

import typer

from sportsrisk import __version__
from sportsrisk.cli import blood, club, race, samples, scoring, training
from sportsrisk.cli.options import in_words, with_groups_spread
from sportsrisk.errors import SportsriskError

BAD_INPUT = 2

app = typer.Typer(
    help="Sports-medicine decision support. It supports a clinician's decision and makes no diagnosis.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for panel, commands in {
    "Start": (club.serve, samples.template, samples.example),
    "Models": (training.train, training.compare, scoring.score, scoring.explain, scoring.check, scoring.card),
    "Without training": (blood.check_load, race.forecast),
    "Club": (club.backup, club.restore),
}.items():
    for command in commands:
        app.command(rich_help_panel=panel)(with_groups_spread(command))

users = typer.Typer(help="Accounts for the dashboard.", no_args_is_help=True)
for action in (club.user_add, club.user_list, club.user_password, club.user_remove):
    users.command(action.__name__.removeprefix("user_"))(action)
app.add_typer(users, name="user", rich_help_panel="Club")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"sportsrisk {__version__}")
        raise typer.Exit


@app.callback()
def _common(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the release.")
    ] = False,
) -> None: ...


def main(arguments: list[str] | None = None) -> None:
    """Run a command. An error that was written for the user is one message and exit status 2.

    So is one from the system, such as a full disk under standard output.
    """
    # Imports make many objects and little garbage. Looking for it, then and at exit, costs a squad's job 0.3 s.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Under the C locale or a Windows code page, the streams could not write a degree sign or every name.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(arguments, prog_name="sportsrisk")
    except (SportsriskError, OSError) as error:
        said = in_words(error.message) if isinstance(error, SportsriskError) else error
        print(f"Error: {said}", file=sys.stderr)
        sys.exit(BAD_INPUT)
