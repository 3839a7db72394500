"""Training settles how a column is read, and scoring reads it alike."""

import numpy as np
import pandas as pd
import pytest

import sportsrisk
from sportsrisk import ChoiceNeededError, Choices
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.tasks.registry import get_task
from tests.messages import fields, refused

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
POUND = 0.45359237


def screening(rows=200):
    """Simulated: heavy, weak and slow athletes get hurt."""
    random = np.random.default_rng(0)
    z = random.normal(size=(rows, 3))
    return pd.DataFrame(
        {
            "Position": random.choice(["Forward", "Defender"], rows),
            "Body mass (kg)": (78 + 8 * z[:, 0]).round(1),
            "Force (N)": (330 - 50 * z[:, 1]).round(),
            "Run (s)": (720 + 60 * z[:, 2]).round(),
            "hurt": np.where(z.sum(axis=1) + random.normal(size=rows) > 0.8, "yes", "no"),
        }
    )


def trained(table, **options):
    return sportsrisk.load(sportsrisk.train("injury", table, "hurt", **options).to_bytes())


def risks(model, table, **choices):
    return model.score(table, Choices(**choices))["probability"].to_numpy(float)


def reasons(scored):
    return scored.filter(like="reason_").fillna("").agg(" ".join, axis="columns")


@pytest.fixture(scope="module")
def model():
    return trained(screening())


def test_a_bare_mass_in_pounds_is_settled_at_training(model):
    pounds = screening().rename(columns={"Body mass (kg)": "Body mass"})
    pounds["Body mass"] /= POUND
    learnt = trained(pounds)
    assert risks(learnt, pounds) == pytest.approx(risks(model, screening()), abs=0.01)
    assert risks(learnt, screening()[:1]) == pytest.approx(risks(learnt, pounds[:1]), abs=0.01)


def test_a_mass_that_could_be_in_either_unit_is_asked_about():
    table = screening().rename(columns={"Body mass (kg)": "Weight"})
    table["Weight"] += 35
    with refused("which_unit", r'"Weight" states no unit.*kilograms or pounds', kind=ChoiceNeededError):
        prepare(get_task("injury"), table, "hurt")
    told = prepare(get_task("injury"), table, "hurt", choices=Choices(units={"Weight": "lb"}))
    assert {factor.name: factor.unit for factor in told.schema.factors}["Weight"] == "lb"


def test_what_is_impossible_is_left_out_of_training_and_of_scoring():
    table = screening().assign(Height=np.linspace(160, 195, 200).round())
    table.loc[:1, "Height"] = 999, 0
    assert prepare(get_task("injury"), table, "hurt").readings.problems["row"].tolist() == [0, 1]
    scored = trained(table).score(table)
    assert scored["probability"].notna().all()
    assert scored["note"].str.contains("impossible").tolist() == [True] * 2 + [False] * 198


def test_times_give_the_answers_of_their_seconds(model):
    table = screening()
    table["Run (s)"] = [f"{one // 60:.0f}:{one % 60:02.0f}" for one in table["Run (s)"]]
    table = table.rename(columns={"Run (s)": "Run"})
    scored = trained(table).score(table)
    assert scored["probability"].tolist() == risks(model, screening()).tolist()
    assert reasons(scored).str.contains(r"Run\D+1\d:\d\d").any()


def test_a_code_for_missing_is_an_empty_cell_unless_the_user_says_otherwise():
    coded, blank = screening(), screening()
    coded.loc[::10, "Force (N)"], blank.loc[::10, "Force (N)"] = -99, np.nan
    scored = trained(coded).score(coded)
    np.testing.assert_array_equal(scored["probability"], risks(trained(blank), blank))
    assert not reasons(scored).str.contains("-99").any()
    assert fields(prepare(get_task("injury"), coded, "hurt").notes, "missing_codes")["codes"] == "-99"
    assert "Force (N) is -99" in scored["note"][0]
    assert (
        prepare(get_task("injury"), coded, "hurt", choices=Choices(missing={"Force (N)": ()})).sample.X.min()
        == -99
    )


def test_a_code_that_training_never_saw_is_missing_too(model):
    coded, blank = (screening()[:20] for _ in range(2))
    coded.loc[0, "Force (N)"], blank.loc[0, "Force (N)"] = 999, np.nan
    scored = model.score(coded)
    np.testing.assert_array_equal(scored["probability"], risks(model, blank))
    assert "999" in scored["note"][0] and "Force" not in reasons(scored)[0]


def test_an_answer_that_training_never_saw_is_named_and_is_no_reason(model):
    scored = model.score(screening()[:30].assign(Position="Goalkeeper"))
    assert scored["note"].str.contains("'goalkeeper', which training never saw").all()
    assert not reasons(scored).str.contains("Position|keeper").any()


def test_no_value_inside_the_training_range_is_refused():
    table = screening(400).assign(Jump=np.linspace(150, 260, 400).round())
    table.loc[:1, "Jump"] = 20, 60
    learnt = trained(table)
    for rows in (table, table[:1], table[1:2], table[:3]):
        assert not np.isnan(risks(learnt, rows)).any()


def test_ordered_classes_keep_their_order():
    table = screening().assign(hurt=np.resize(["high", "low", "moderate"], 200))
    assert prepare(get_task("motivation"), table, "hurt").classes == ("low", "moderate", "high")


def test_the_running_clinic_has_no_placeholder_among_its_reasons_and_no_doubt_about_its_own_rows(public_data):
    table = pd.read_csv(
        public_data / "running_clinic" / "run_data_meta.csv", dtype=str, keep_default_na=False
    )
    table["hurt"] = np.where(table["InjDefn"].isin(["No injury", ""]), "no", "yes")
    table = table.drop(columns=table.filter(regex="Inj").columns)
    learnt = trained(table)
    assert not learnt.inputs(table).doubts
    assert not reasons(learnt.score(table)).str.contains(r"\b(?:999|SS|MM|HH)\b").any()
    assert prepare(get_task("injury"), table, "hurt").readings.headers["date"] == "datestring"


def test_a_nine_beside_a_short_scale_is_asked_about_unless_the_header_has_its_range():
    answers = np.resize([0, 1, 2, 3, 4, 9], 200)
    with refused("which_nine", "Pain") as asked:
        prepare(get_task("injury"), screening().assign(Pain=answers), "hurt")
    for codes, highest in zip(asked.value.candidates, (4, 9), strict=True):
        told = prepare(
            get_task("injury"),
            screening().assign(Pain=answers),
            "hurt",
            choices=Choices(missing={"Pain": codes}),
        )
        assert told.readings.values["Pain"].max() == highest
    ranged = prepare(get_task("injury"), screening().assign(**{"Pain (0-10)": answers}), "hurt")
    assert ranged.readings.values["Pain (0-10)"].max() == 9


@pytest.mark.parametrize("rows", [1, 30])
def test_percentages_are_fractions_to_a_model_that_learnt_fractions(rows):
    table = screening().assign(Deficit=lambda table: ((480 - table.pop("Force (N)")) / 1000).clip(0.01))
    learnt, shown = trained(table), [f"{100 * share:.1f}%" for share in table["Deficit"][:rows]]
    assert risks(learnt, table[:rows].assign(Deficit=shown)) == pytest.approx(
        risks(learnt, table[:rows]), abs=0.01
    )


def test_a_time_that_only_fits_when_read_as_hours_is_not_scored_as_minutes():
    table = screening().assign(**{"Session (min)": np.resize(range(40, 150), 200)})
    scored = trained(table).score(table[:1].assign(**{"Session (min)": "2:20"}))
    assert scored["probability"].isna().all() and "another scale" in scored["note"][0]
