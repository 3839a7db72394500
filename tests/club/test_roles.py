"""Every call in `club` that takes an actor, found by looking, so that a new one cannot skip the check."""

import inspect
import pkgutil
from datetime import date
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pandas as pd

from sportsrisk import club
from sportsrisk.club.injuries.outcomes import Definition
from sportsrisk.club.squad.imports import Source
from sportsrisk.club.store.access import Actor, SignedOutError
from sportsrisk.errors import NotAllowedError
from tests.people import PASSWORD, sign_in_as
from tests.squad import store

FOR_COACHES = {
    "ask_again",
    "check_and_store",
    "get_answers",
    "get_form_units",
    "get_ignored",
    "ignore_columns",
    "list_athletes",
    "preview",
    "remember_workspace",
    "set_answers",
    "set_form_units",
    "similar_names",
    "squad_board",
    "unknown_names",
    "whoami",
}
# By parameter name. Any other parameter is an id.
ARGUMENTS = {
    "action": "viewed",
    "answers": {},
    "definition": Definition(),
    "limits": {},
    "key": "columns",
    "left_on": date.today(),
    "model": SimpleNamespace(simulated=False, to_bytes=bytes),
    "name": "lee",
    "names": ["Ann"],
    "new": [],
    "password": PASSWORD,
    "path": Path("never-written"),
    "role": "doctor",
    "source": Source(),
    "table": pd.DataFrame({"athlete": ["Ann"], "CK (U/L)": [200]}),
    "task": "load",
    "units": {},
}


def services():
    for found in pkgutil.iter_modules(club.__path__):
        module = import_module(f"{club.__name__}.{found.name}")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            own = function.__module__ == module.__name__ and not name.startswith("_")
            if own and name != "transaction" and "actor" in inspect.signature(function).parameters:
                yield function


def is_refused(service, actor, error):
    needed = [
        each.name for each in inspect.signature(service).parameters.values() if each.default is each.empty
    ]
    try:
        service(**{name: (ARGUMENTS | {"actor": actor}).get(name, 1) for name in needed})
    except error:
        return True
    return False


def test_each_call_refuses_the_signed_out_and_only_the_listed_ones_serve_a_coach(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store("Ann", "hold")
    coach = sign_in_as("coach")
    assert [each.__name__ for each in services() if not is_refused(each, Actor("club"), SignedOutError)] == []
    assert {
        each.__name__ for each in services() if not is_refused(each, coach, NotAllowedError)
    } == FOR_COACHES
