"""What a notebook's cell shows."""

import traceback
from types import SimpleNamespace

import pytest

import sportsrisk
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


def test_an_error_gives_its_remedy_in_python_and_leaves_the_message_alone(model):
    with pytest.raises(sportsrisk.InputError) as raised:
        model.score(squad().drop(columns="Wingspan"))
    remedy = "choices=Choices(allow_absent=True)"
    assert remedy in "".join(traceback.format_exception(raised.value))
    assert remedy in "".join(raised.value._render_traceback_())
    assert remedy not in str(raised.value)


def test_completion_offers_every_public_name():
    assert "check_load" in dir(sportsrisk)
    assert all(callable(getattr(sportsrisk, name)) for name in dir(sportsrisk))
