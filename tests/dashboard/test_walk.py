from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

import sportsrisk
from sportsrisk.club.access import Actor
from sportsrisk.club.models import save_model
from sportsrisk.tasks.injury.simulator import simulate

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SQUAD = simulate(40, 1).drop(columns="injured")


@pytest.fixture(scope="module")
def models():
    table = simulate(122, 0)
    return [sportsrisk.train("injury", table, "injured", method=name) for name in ("ridge", "paper")]


@pytest.fixture(autouse=True)
def no_cookie(monkeypatch):
    monkeypatch.setattr("sportsrisk.dashboard.session.token", lambda: None)


def page(*arguments):
    from sportsrisk.dashboard.walk import show_walk_through

    show_walk_through(*arguments)


def shown(models, row):
    """The first model is the one in use."""
    ids = [save_model(Actor("demo"), model, model.method) for model in models]
    app = AppTest.from_function(page, args=(ids[0], models[0], SQUAD, row), default_timeout=60).run()
    assert not app.exception
    return app


def test_the_papers_vote_is_shown_and_a_disagreement_is_named(models):
    own, papers = (model.answers(SQUAD)["risk"] for model in models)
    differs = int((own != papers).argmax())
    app = shown(models, differs + 1)
    assert papers[differs].capitalize() in app.subheader[0].value
    assert f"(ridge) disagrees:** {own[differs]}" in app.warning[0].value

    app = shown(models, int((own == papers).argmax()) + 1)
    assert not app.warning
    assert "(ridge) agrees" in app.caption[0].value


def test_trees_that_a_leak_may_have_misled_give_no_answer(models):
    paper = models[1]
    app = shown([replace(paper, source=replace(paper.source, leaks=["days out"]))], 1)
    assert app.subheader[0].value == "Undetermined"
    assert "do not act on it" in app.warning[0].value


def test_without_the_papers_trees_it_says_what_to_do(models, monkeypatch):
    links = []
    monkeypatch.setattr("sportsrisk.dashboard.widgets.link", links.append)
    assert "Train it again" in shown(models[:1], 1).info[0].value
    assert links == ["train"]
