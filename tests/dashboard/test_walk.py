from dataclasses import replace

import pytest

import sportsrisk
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.club.squad.models import save_model
from sportsrisk.club.squad.results import add_results
from sportsrisk.club.squad.screenings import scored_results
from sportsrisk.modelling.score.predictions import Policy
from sportsrisk.tables import Choices, as_sheet
from sportsrisk.tasks.injury.simulator import simulate
from sportsrisk.tasks.scoring import score_sheet
from tests.squad import DEMO, ago, id_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SQUAD = simulate(40, 1).drop(columns="injured")


@pytest.fixture(scope="module")
def models():
    table = simulate(122, 0)
    return [sportsrisk.train("injury", table, "injured", method=name) for name in ("ridge", "paper")]


def save_squad(models, policy=Policy(), squad=SQUAD):
    """As the first model scores it."""
    ids, sheet = [save_model(DEMO, model, model.method) for model in models], as_sheet(squad)
    scored = score_sheet(models[0], sheet, Choices(units_known=True), policy)
    results = scored_results(ids[0], scored, Choices(), ago(1))
    add_results(DEMO, "injury", results, ImportSource())


def walked(open_page, row, page="walk_through"):
    state = {"athlete_id": id_of(SQUAD["athlete"][row], DEMO)}
    return open_page(page, DEMO, {"athlete.tab": "Walk-through"}, state)


def test_the_papers_vote_is_shown_and_a_disagreement_is_named(models, open_page):
    save_squad(models)
    own, papers = (model.score(SQUAD)["risk"] for model in models)
    differs = (own != papers).argmax()
    app = walked(open_page, differs)
    assert papers[differs].capitalize() in app.subheader[0].value
    assert f"disagrees:** {own[differs]}" in app.warning[-1].value

    app = walked(open_page, (own == papers).argmax())
    assert any("Their result agrees" in caption.value for caption in app.caption)


@pytest.mark.parametrize("page", ["walk_through", "athlete"])
def test_the_result_is_the_one_saved_under_the_doctors_own_rule(models, open_page, page):
    save_squad(models, Policy(follow_up=1))
    answers = models[0].score(SQUAD)
    second = answers["probability"].nlargest(2).index[1]
    assert answers["risk"][second] == "high risk"
    app = walked(open_page, second, page)
    (said,) = [line.value for line in (*app.caption, *app.warning) if "Their result" in line.value]
    assert "lower risk" in said and "highest probability" in said


def test_trees_that_a_leak_may_have_misled_neither_answer_nor_agree(models, open_page):
    ridge, paper = models
    save_squad([ridge, replace(paper, source=replace(paper.source, leaks=["days out"]))])
    app = walked(open_page, 0)
    assert app.subheader[0].value.strip("]").endswith(ridge.score(SQUAD)["risk"][0].capitalize())
    assert "do not act on the trees" in app.warning[-1].value
    assert not any("agrees" in line.value for line in (*app.caption, *app.warning))


def test_an_unusual_weight_that_the_doctor_confirmed_can_be_walked_through(models, open_page):
    squad = SQUAD.assign(body_mass=[165.0, *SQUAD["body_mass"][1:]])
    assert "another scale" in models[1].score(squad)["note"][0]
    save_squad(models, squad=squad)
    assert "trees vote" in walked(open_page, 0).subheader[0].value


def test_without_the_papers_trees_it_says_what_to_do(models, open_page):
    save_squad(models[:1])
    assert "Train it again" in walked(open_page, 0).info[0].value
