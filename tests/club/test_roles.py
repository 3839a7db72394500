"""Every call in `club` that takes an actor, found by looking, so that a new one cannot skip the check."""

import inspect
import pkgutil
from datetime import date
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from sportsrisk import club
from sportsrisk.club.accounts.users import sign_in
from sportsrisk.club.blood.checks import ClubRequest
from sportsrisk.club.injuries.outcomes import OutcomeDefinition
from sportsrisk.club.rules import save_sheet
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.club.store.access import OWNER, Actor, Permission, SignedOutError
from sportsrisk.club.store.base import accounts
from sportsrisk.club.store.transaction import AuditEntry, transaction
from sportsrisk.errors import NotAllowedError
from sportsrisk.tables import Choices, as_sheet
from sportsrisk.tasks.registry import get_task
from tests.messages import refused
from tests.people import PASSWORD, sign_in_as
from tests.squad import store

FEWEST_CALLS = 60
FOR_COACHES = {
    "accounts.users.remember_workspace",
    "blood.checks.check_and_store",
    "blood.checks.preview",
    "blood.settings.get_form_units",
    "blood.settings.set_form_units",
    "ignored_columns.get_ignored",
    "ignored_columns.ignore_columns",
    "ignored_columns.stop_ignoring",
    "layouts.get_replies",
    "layouts.set_replies",
    "rules.check_load",
    "rules.save_sheet",
    "scoring.check_load",
    "squad.athletes.list_athletes",
    "squad.athletes.similar_names",
    "squad.athletes.unknown_names",
    "squad.board.squad_board",
    "store.transaction.whoami",
}
BLOOD = as_sheet(pd.DataFrame({"athlete": ["Ann"], "CK (U/L)": [200]}))
# By parameter name. Any other parameter is an id.
ARGUMENTS = {
    "choices": Choices(),
    "entry": AuditEntry("viewed"),
    "definition": OutcomeDefinition(),
    "limits": {},
    "key": "columns",
    "left_on": date.today(),
    "model": SimpleNamespace(simulated=False, to_bytes=bytes, spec=get_task("load")),
    "name": "lee",
    "names": ["Ann"],
    "new": [],
    "password": PASSWORD,
    "path": Path("never-written"),
    "permission": Permission.READ_RECORDS,
    "replies": {},
    "request": ClubRequest(),
    "role": "doctor",
    "sheet": BLOOD,
    "source": ImportSource(),
    "table": BLOOD,
    "task": "load",
    "units": {},
}


def calls():
    for found in pkgutil.walk_packages(club.__path__, "sportsrisk.club."):
        for name, function in inspect.getmembers(import_module(found.name), inspect.isfunction):
            own = function.__module__ == found.name and not name.startswith("_")
            if own and name != "transaction" and "actor" in inspect.signature(function).parameters:
                yield f"{found.name.removeprefix('sportsrisk.club.')}.{name}", function


def is_refused(call, actor, error):
    parameters = inspect.signature(call).parameters.values()
    needed = [each.name for each in parameters if each.default is each.empty]
    try:
        call(**{name: (ARGUMENTS | {"actor": actor}).get(name, 1) for name in needed})
    except error:
        return True
    return False


def served(actor, error):
    found = dict(calls())
    assert len(found) >= FEWEST_CALLS
    return {name for name, call in found.items() if not is_refused(call, actor, error)}


@pytest.fixture
def coach(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store("Ann", "hold")
    return sign_in_as("coach")


def test_every_call_refuses_the_signed_out(coach):
    assert served(Actor("club"), SignedOutError) == set()


def test_only_the_listed_calls_serve_a_coach(coach):
    assert served(coach, NotAllowedError) == FOR_COACHES


def test_an_account_of_an_unknown_role_can_do_nothing(coach):
    with transaction(OWNER, Permission.MANAGE_ACCOUNTS, write=True) as tx:
        tx.execute(accounts.update().values(role="physio"))
    assert served(coach, NotAllowedError) == set()
    with refused("role_without_access", kind=SignedOutError):
        sign_in("coach", PASSWORD)


def test_a_coach_stores_no_other_task_than_blood(coach):
    with refused("not_permitted", kind=NotAllowedError):
        save_sheet(coach, "injury", BLOOD, Choices(), ImportSource(), date.today())
