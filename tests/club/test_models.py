import pandas as pd

from sportsrisk.club.squad import models
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.club.squad.results import add_results
from sportsrisk.club.squad.screenings import scored_results
from sportsrisk.tables import Choices, as_sheet
from sportsrisk.tasks.scoring import score_sheet
from tests.messages import refused
from tests.squad import CLUB, DEMO, ago, cell_of, latest_inputs, screening, small_model


def test_a_model_is_kept_once_and_the_first_scores_until_another_is_chosen():
    first = models.save_model(CLUB, small_model(), "Default")
    assert models.save_model(CLUB, small_model(), "Again") == first
    second = models.save_model(CLUB, small_model("paper"), "Paper")
    assert [(saved.name, saved.active) for saved in models.list_models(CLUB)] == [
        ("Paper", False),
        ("Default", True),
    ]
    assert models.model_of_same_rows(CLUB, first, "paper")[0] == second
    models.choose_model(CLUB, second)
    assert models.active_model(CLUB, "injury")[1].method == "paper"
    assert models.active_model(CLUB, "load") is None


def test_a_model_stays_in_the_workspace_of_its_rows():
    with refused("simulated_in_club"):
        models.save_model(CLUB, small_model(simulated=True), "Simulated")
    with refused("real_in_demo"):
        models.save_model(DEMO, small_model(), "Real")
    simulated = models.save_model(DEMO, small_model(simulated=True), "Simulated")
    with refused("unknown_model"):
        models.get_model(CLUB, simulated)


def test_a_score_keeps_its_inputs_and_its_verdict_and_outlives_its_model():
    model = small_model()
    model_id = models.save_model(CLUB, model, "Default")
    sheet = as_sheet(screening(8, seed=1).iloc[:, :-1])
    scored = score_sheet(model, sheet)
    add_results(CLUB, "injury", scored_results(model_id, scored, Choices(), ago(3)), ImportSource())
    again = score_sheet(model, as_sheet(latest_inputs(CLUB, "injury")))
    pd.testing.assert_frame_equal(again.answers, scored.answers)

    models.delete_model(CLUB, model_id)
    assert models.list_models(CLUB) == [] and models.active_model(CLUB, "injury") is None
    cell = cell_of("P001", "injury")
    assert cell.status == scored.answers["risk"][0]
    assert cell.remarks == ["3 days ago", "provisional model"]
