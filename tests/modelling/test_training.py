import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score

import sportsrisk
from sportsrisk import InputError
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.modelling.prepare.review import column_review
from sportsrisk.tasks.registry import get_task
from tests.messages import fields, refused
from tests.squads import squad

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
COLLEGE = {"label": "CLEI_PreS_or_S", "id": "ID"}
AFTERWARDS = ["CLEI_S", "CLEI_PreS", "AnyInj_S", "AnyInj_PreS", "AnyInj_PreS_or_S", "GameExposure"]


def train(table, method="ridge", **options):
    return sportsrisk.train("injury", table, "hurt", method=method, **options)


@pytest.mark.parametrize("method", ["recommended", "paper"])
def test_the_college_file_has_modest_skill_once_its_leaks_are_out(public_data, method):
    table = sportsrisk.read_table(public_data / "football_screening" / "college.csv")
    leaky = sportsrisk.train("injury", table, **COLLEGE, method=method)
    assert leaky.verdict.code == "suspected_leak"
    assert {"CLEI_S", "AnyInj_PreS_or_S"} <= set(leaky.source.leaks)
    assert set(leaky.score(table)["prediction"]) == {"undetermined"}

    honest = sportsrisk.train("injury", table, **COLLEGE, ignore=AFTERWARDS, method=method)
    assert honest.verdict.code in ("no_skill", "too_few_cases")
    assert 0.58 < honest.metrics["auc"] < 0.76


def test_parts_of_the_outcome_are_named_beside_the_leaks_but_injury_history_is_not(public_data):
    dataset = prepare(get_task("injury"), public_data / "football_screening" / "college.csv", **COLLEGE)
    assert set(dataset.leak_parts) == {"AnyInj_PreS", "CLEI_PreS", "AnyInj_S"}


def test_a_leak_stands_until_it_is_ignored_or_kept():
    table = squad().assign(days_out=lambda rows: (rows["hurt"] == "yes") * 12)
    assert "days_out" in train(table).verdict.detail
    assert train(table, ignore=["Days Out"]).verdict.code == "supported"
    assert train(table, keep=["days_out"]).source.kept == ["days_out"]


def test_shuffled_labels_earn_no_belief():
    models = [train(squad(120, seed, signal=0), "paper") for seed in range(10)]
    assert sum(model.verdict.code == "no_skill" for model in models) >= 9
    assert np.mean([model.metrics["auc"] for model in models]) == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("columns", [slice(None), slice(1, None)], ids=["with ids", "without"])
def test_repeating_each_athlete_does_not_raise_the_area(columns):
    table = squad(90, signal=0.5).iloc[:, columns]
    once, thrice = train(table, "paper"), train(pd.concat([table] * 3), "paper")
    assert thrice.metrics["auc"] < once.metrics["auc"] + 0.04
    assert thrice.source.athletes == 90


def test_the_same_seed_gives_the_same_file_and_another_seed_another():
    table = squad(100)
    assert train(table, "paper").to_bytes() == train(table, "paper").to_bytes()
    assert train(table, "paper").metrics != train(table, "paper", seed=1).metrics


def test_ids_names_and_dates_are_never_factors():
    table = squad(60).assign(Surname=[f"Name{'x' * row}" for row in range(60)], Born="2001-02-03")
    factors = prepare(get_task("injury"), table, "hurt").schema.factors
    assert [factor.name for factor in factors] == ["Jump (cm)", "Tight", "Squat (kg)", "Wingspan", "Boots"]


def test_labels_are_read_however_they_are_typed_and_unlabelled_rows_are_left_out():
    table = squad(80)
    typed = table["hurt"].where(table.index % 3 > 0, table["hurt"].map({"yes": " Y ", "no": "FALSE"}))
    dataset = prepare(get_task("injury"), table.assign(hurt=typed.mask(table.index == 4, "n/a")), "hurt")
    assert dataset.classes == ("no", "yes")
    assert dataset.sample.y.tolist() == (table["hurt"] == "yes").drop(4).tolist()
    assert fields(dataset.notes, "rows_left_out") == {
        "count": 1,
        "reason": "no outcome",
        "address": 'row 5, column "hurt"',
    }


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["no"] * 40, "holds only 'no'"),
        ([None] * 40, "is empty"),
        (["yes"] * 3 + ["no"] * 37, "only 3 athlete.*Add another season"),
        (["a", "b"] * 20, "positive='VALUE'"),
        (["yes", "no"] * 19 + ["no", "maybe"], "row 40.*'maybe'"),
    ],
)
def test_an_unusable_outcome_gets_its_remedy(labels, message):
    with pytest.raises(InputError, match=message):
        train(squad(40).assign(hurt=labels))


def test_the_positive_value_decides_which_way_the_probability_runs():
    table = squad().replace({"hurt": {"yes": "out", "no": "fit"}})
    of_out, of_fit = (train(table, positive=value).score(table)["probability"] for value in ("out", "FIT"))
    assert of_out.corr(table["Jump (cm)"]) > 0.7
    assert (of_out + of_fit).to_numpy() == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(
    "seasons", [{"date": ["2025-07-01", "2026-07-03"]}, {"Season": ["2025/26", "2026/27"]}]
)
def test_the_latest_season_is_held_out_when_there_are_dates(seasons):
    table = squad().assign(**{name: np.repeat(values, [160, 80]) for name, values in seasons.items()})
    model = train(table)
    assert model.evidence.later.metrics["held_out_rows"] == 80
    assert "held up in the latest" in model.verdict.detail


def test_a_saved_model_is_checked_on_a_new_season_but_not_on_its_own_rows():
    model = train(squad())
    assert "held up" in model.check(squad(seed=1)).verdict.detail
    assert "did not clearly beat chance" in model.check(squad(seed=1, signal=0)).verdict.detail
    with refused("checked_on_training_rows"):
        model.check(squad().iloc[::-1])


def test_a_check_on_a_running_file_counts_only_the_rows_after_training():
    first, second = squad().assign(Date="2025-07-01"), squad(100, seed=1, signal=0).assign(Date="2026-07-01")
    model = train(first)
    assert model.check(pd.concat([first, second])).evidence.later.metrics["held_out_rows"] == 100
    with refused("too_few_to_check"):
        model.check(first[:60])


def test_compare_lists_the_68_methods_and_the_baselines_on_the_same_folds():
    comparison = sportsrisk.compare("injury", squad(60), "hurt")
    table = comparison.table.set_index("name")
    assert table["scheme"].notna().sum() == comparison.winner.candidates == 68
    assert {"recommended", "paper", "ridge", "random_forest", "gradient_boosting"} <= set(table.index)
    assert table.loc["base_rate", "auc"] == 0.5
    assert table["auc"].median() > 0.65
    assert (table["held_out_rows"] == 60).all()


def test_a_comparison_in_python_names_a_leak_above_its_table():
    table = squad().assign(days_out=lambda rows: (rows["hurt"] == "yes") * 14.0)
    shown = repr(sportsrisk.compare("injury", table, "hurt", methods=["ridge", "base_rate"])).splitlines()
    assert shown[0].startswith("Suspected leak: days_out")
    assert [line.split()[0] for line in shown[1:]] == ["name", "ridge", "base_rate"]


@pytest.mark.parametrize("labels", [("no", "yes"), (0, 1), ("zero", "few")])
def test_the_estimator_takes_a_raw_frame_in_scikit_learns_own_validation(labels):
    table = squad()
    y = table.pop("hurt").map(dict(zip(("no", "yes"), labels, strict=True)))
    assert (
        cross_val_score(sportsrisk.estimator("injury", method="paper"), table, y, scoring="roc_auc").mean()
        > 0.7
    )


def test_the_review_lists_missing_impossible_and_unusual_values():
    table = squad(60).assign(hip_adduction_force_dom=[1500, *range(200, 259)])
    table.loc[1, "Wingspan"], table.loc[2, "Wingspan"] = None, 300
    sheet = sportsrisk.tables.as_sheet(table)
    review = column_review(prepare(get_task("injury"), sheet, "hurt"), sheet).set_index("Column")
    assert review.loc["hip_adduction_force_dom", ["Missing", "Impossible"]].tolist() == [0, 1]
    assert review.loc["Wingspan", ["Missing", "Unusual"]].tolist() == [1, "300 (row 3)"]
