import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

import sportsrisk
from sportsrisk import Choices, Policy
from tests.messages import refused
from tests.squads import squad

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def model():
    return sportsrisk.train("injury", squad(), "hurt")


@pytest.fixture
def new():
    return squad(30, seed=1).drop(columns="hurt")


def test_the_table_comes_back_unchanged_with_its_answers(model, new):
    table = new.assign(note="the user's own").set_axis(range(60, 0, -2))
    scored = model.score(table)
    assert scored.iloc[:, : table.shape[1]].to_numpy().tolist() == table.to_numpy().tolist()
    assert scored.index.equals(table.index)
    assert (scored["prediction"] == "yes").equals(scored["probability"] > (squad()["hurt"] == "yes").mean())
    assert set(scored["verdict"]) == {"supported"}


def test_order_case_and_extra_columns_change_no_answer(model, new):
    messy = (
        new.iloc[::-1, ::-1].rename(columns=str.upper).assign(Extra=1, TIGHT=new["Tight"].str[0].str.upper())
    )
    assert model.score(messy)["probability"].sort_index().equals(model.score(new)["probability"])


def test_a_row_without_what_the_model_relies_on_gets_no_score(model, new):
    new.loc[0, ["Jump (cm)", "Tight"]] = None
    new.loc[1, "Wingspan"] = None
    scored = model.score(new)
    assert scored.loc[0, ["prediction", "probability", "reason_1"]].isna().all()
    assert scored.loc[0, "note"].startswith("Not scored")
    assert scored.loc[1, "note"] == "Missing: Wingspan."
    assert scored["probability"].notna().sum() == 29
    with refused("row_not_scored", "row 1: Not scored"):
        model.explain(new, 1)


def test_a_far_value_and_an_unseen_category_are_named(model, new):
    new.loc[0, "Squat (kg)"], new.loc[1, "Boots"] = 175, "clogs"
    notes = model.score(new)["note"]
    assert "Squat (kg) is 175 kg, far outside the usual in training" in notes[0]
    assert "'clogs', which training never saw" in notes[1]
    assert set(notes[2:]) == {""}


def test_an_absent_column_is_refused_with_its_nearest_header(model, new):
    renamed = new.rename(columns={"Wingspan": "Wing spread"})
    with refused("absent_columns", r"'Wingspan' \(is it 'Wing spread'\?\)"):
        model.score(renamed)
    mapped = model.score(renamed, Choices({"Wingspan": "Wing spread"}))
    assert mapped["probability"].equals(model.score(new)["probability"])
    assert set(model.score(renamed, Choices(allow_absent=True))["note"]) == {"Missing: Wingspan."}


@pytest.mark.parametrize(
    ("header", "unit", "size"),
    [("Squat (kg)", "lb", 0.45359237), ("Jump (cm)", "m", 100), ("Wingspan", "m", 100)],
)
def test_a_column_on_another_scale_waits_for_its_unit(model, new, header, unit, size):
    rescaled = new.assign(**{header: new[header] / size})
    refused = model.score(rescaled)
    assert refused["probability"].isna().all()
    assert f"units={{'{header}': 'UNIT'}}" in refused["note"][0]
    told = model.score(rescaled, Choices(units={header: unit}))
    assert told["probability"].to_numpy() == pytest.approx(model.score(new)["probability"], abs=0.01)


@pytest.mark.parametrize("rows", [1, 2, 30])
def test_one_row_in_pounds_waits_for_its_unit_and_the_others_do_not(model, new, rows):
    table = new[:rows].astype({"Squat (kg)": object})
    table.loc[0, "Squat (kg)"] = 265
    with pytest.warns(UserWarning, match=r"another scale.*choices=Choices"):
        assert model.score(table)["probability"].isna().tolist() == [True] + [False] * (rows - 1)
    assert model.score(table, Choices(units={"Squat (kg)": "kg"}))["probability"].notna().all()
    assert model.score(table, Choices(units_known=True))["probability"].notna().all()
    table.loc[0, "Squat (kg)"] = "265 lb"
    assert model.score(table)["probability"].notna().all()


def test_a_few_honest_rows_are_not_doubted(model):
    table = squad(300, seed=2)
    assert not any(model.inputs(table[start : start + 3]).doubts for start in range(0, 300, 6))


def test_a_unit_that_takes_a_column_out_of_range_is_doubted_too(model, new):
    assert model.score(new, Choices(units={"Squat (kg)": "lb"}))["probability"].isna().all()


def test_the_doctor_can_flag_by_cost_or_by_number(model, new):
    by_cost = model.score(new, policy=Policy(cost_ratio=9))
    assert (by_cost["prediction"] == "yes").equals(by_cost["probability"] > 0.1)
    by_number = model.score(new, policy=Policy(follow_up=4))
    assert set(by_number.index[by_number["risk"] == "high risk"]) == set(
        by_number["probability"].nlargest(4).index
    )


@pytest.mark.parametrize("method", ["recommended", "paper", "ridge", "gradient_boosting"])
def test_reasons_add_up_to_the_probability_shown_and_find_the_true_factor(method, new):
    model = sportsrisk.train("injury", squad(), "hurt", method=method)
    row = int(new["Jump (cm)"].argmax())
    reasons, scored = model.reasons(new, row + 1), model.score(new.iloc[[row]]).iloc[0]
    assert reasons.base + sum(one.contribution for one in reasons.reasons) == pytest.approx(
        logit(scored["probability"]), abs=1e-4
    )
    assert reasons.reasons[0].factor == "Jump"
    assert scored["reason_1"] == f"Jump: {new['Jump (cm)'][row]:g} cm (linked to higher risk)"


def test_a_simulated_model_says_so_on_every_row():
    table = sportsrisk.example("injury", 60)
    scored = sportsrisk.train("injury", table, "injured", method="ridge").score(table)
    assert scored["note"].str.contains("simulated").all()


def test_more_classes_give_the_probability_of_the_predicted_one():
    table = squad().drop(columns="hurt")
    noisy = table["Jump (cm)"] + np.random.default_rng(1).normal(0, 4, len(table))
    table["type"] = pd.qcut(noisy, 3, ["c", "a", "b"]).astype(str)
    model = sportsrisk.train("exercise", table, "type", method="ridge")
    scored, shares = model.score(table), model.probabilities(table)
    assert scored["prediction"].tolist() == shares.idxmax(axis="columns").tolist()
    assert scored["probability"].tolist() == shares.max(axis="columns").tolist()


def test_a_unit_in_the_header_is_the_users_word(model, new):
    metres = new.assign(Wingspan=new["Wingspan"] / 100).rename(columns={"Wingspan": "Wingspan (m)"})
    assert model.score(metres)["probability"].tolist() == pytest.approx(model.score(new)["probability"])


def test_the_user_can_vouch_for_a_column_without_a_unit(model, new):
    shifted = new.assign(Wingspan=new["Wingspan"] * 2)
    assert "units={'Wingspan': 'same'}" in model.score(shifted)["note"][0]
    assert model.score(shifted, Choices(units={"Wingspan": "same"}))["probability"].notna().all()


def test_another_scale_is_caught_in_a_column_that_reaches_zero():
    reach = np.random.default_rng(0).normal(15, 8, 150).round(1)
    table = squad(150).assign(reach=reach)
    model = sportsrisk.train("injury", table[:120], "hurt", method="ridge")
    new = table[120:]
    assert model.score(new)["probability"].notna().all()
    for size in (0.01, 10):
        assert model.score(new.assign(reach=new["reach"] * size))["probability"].isna().all()


def test_a_date_that_scoring_does_not_use_needs_no_settling(model, new):
    assert model.score(new.assign(date="01/02/2024"))["probability"].notna().all()


def test_probabilities_keep_the_frames_index(model, new):
    assert model.probabilities(new[5:7]).index.tolist() == [5, 6]


def test_the_estimator_refuses_what_it_would_misread(new):
    table = squad(60)
    X, y = table.drop(columns="hurt"), table[["hurt"]]
    estimator = sportsrisk.estimator("injury", "ridge").fit(X, y)
    with refused("absent_columns", 'lacks "Wingspan"'):
        estimator.predict(new.drop(columns="Wingspan"))
    with refused("no_outcome", "Row 1 has no outcome"):
        estimator.fit(X, y["hurt"].shift())
