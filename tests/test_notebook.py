"""What a notebook's cell shows."""

import traceback
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import sportsrisk
from sportsrisk.tables import write_whole
from tests.messages import refused
from tests.squads import squad


@pytest.fixture(scope="module")
def model():
    return sportsrisk.train("injury", squad(), "hurt", method="ridge")


def test_a_model_shows_its_verdict_and_figures(model):
    shown = []
    model._repr_pretty_(SimpleNamespace(text=shown.append), cycle=False)
    assert shown[0].startswith("Supported") and f"{model.metrics['brier']:.3f}" in shown[0]


def test_an_explanation_shows_as_sentences(model):
    assert repr(model.explain(squad(), 1)).endswith("not causes.")


def test_an_error_gives_its_remedy_in_python(model):
    with refused("absent_columns") as raised:
        model.score(squad().drop(columns="Wingspan"))
    remedy = "choices=Choices(allow_absent=True)"
    assert remedy in "".join(traceback.format_exception(raised.value))
    assert remedy in "".join(raised.value._render_traceback_())


def test_completion_offers_every_public_name():
    assert "check_load" in dir(sportsrisk)
    assert all(callable(getattr(sportsrisk, name)) for name in dir(sportsrisk))


def test_an_ordered_categorical_keeps_its_order_and_a_duration_is_its_seconds():
    table = squad()
    table["size"] = pd.qcut(table.pop("Wingspan"), 3, ["small", "mid", "big"])
    table["run"] = pd.to_timedelta(range(600, 840), "s")
    model = sportsrisk.train("injury", table, "hurt", method="ridge")
    assert (model.factors[-2].kind, model.factors[-2].levels) == ("ordinal", ("small", "mid", "big"))
    assert model.matrix(table)[:, -1].tolist() == list(range(600, 840))
    assert not np.isnan(model.matrix(table.astype({"size": str}))).any()


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda model, table: sportsrisk.train(table, "hurt", "injury"), "first argument is the task"),
        (lambda model, table: sportsrisk.train("injury", table, table["hurt"]), "named by its header"),
        (lambda model, table: model.score(table, sportsrisk.Policy(follow_up=3)), "policy=Policy"),
        (lambda model, table: model.explain(table, "P0-0001"), "from 1 to 240"),
        (lambda model, table: model.reasons(table, 1, target="maybe"), "Choose from: no, yes"),
        (lambda model, table: sportsrisk.read_table(table), "path or its bytes"),
    ],
)
def test_a_usual_slip_is_answered_in_words(model, slip, message):
    with pytest.raises(sportsrisk.InputError, match=message):
        slip(model, squad())


def test_a_path_may_start_from_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_whole("~/a.csv", b"a,b\n1,2\n")
    assert sportsrisk.read_table("~/a.csv").equals(pd.read_csv(tmp_path / "a.csv"))
