import numpy as np
import pandas as pd
import pytest

import sportsrisk
from sportsrisk import Choices
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.tasks.registry import get_task
from tests.messages import fields, refused
from tests.squads import squad

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
ROWS = 120
RANDOM = np.random.default_rng(0)


def kinds(dataset):
    return {factor.name: factor.kind for factor in dataset.schema.factors}


@pytest.mark.parametrize("header", ["Subject", "Participant ID", "p_id", "player_no"])
def test_returning_athletes_are_found_under_any_usual_header(header):
    table = squad(ROWS).drop(columns="Player").assign(**{header: np.arange(ROWS) // 4})
    dataset = prepare(get_task("injury"), table, "hurt")
    assert len(set(dataset.sample.groups)) == 30
    assert fields(dataset.notes, "returning_athletes") == {"header": header, "count": 30}


def test_an_id_that_numbers_the_rows_does_not_hide_returning_athletes():
    table = squad(ROWS).assign(ID=range(ROWS), Player=[f"P{row // 3}" for row in range(ROWS)])
    assert len(set(prepare(get_task("injury"), table, "hurt").sample.groups)) == 40
    assert len(set(prepare(get_task("injury"), table, "hurt", id="ID").sample.groups)) == ROWS


def test_a_team_is_not_taken_for_an_athlete():
    table = squad(ROWS).assign(team_id=np.arange(ROWS) % 12)
    assert len(set(prepare(get_task("injury"), table, "hurt").sample.groups)) == ROWS


def test_too_few_athletes_names_the_column_that_was_taken_for_them():
    table = squad(ROWS).assign(Player="Rovers")
    with refused("too_few_athletes", "Going by 'Player'"):
        prepare(get_task("injury"), table, "hurt")
    assert len(set(prepare(get_task("injury"), table, "hurt", id="").sample.groups)) == ROWS


@pytest.mark.parametrize(
    ("task", "header", "values", "kind"),
    [
        ("injury", "age", RANDOM.integers(6000, 12000, ROWS), "number"),
        ("injury", "Age", RANDOM.normal(size=ROWS).round(2), "number"),
        ("injury", "age", RANDOM.choice(["young", "old"], ROWS), "category"),
        ("injury", "bmi", RANDOM.choice(["lean", "obese"], ROWS), "category"),
        ("injury", "position", RANDOM.normal(size=ROWS).round(3), "number"),
        ("injury", "date", RANDOM.choice(["june", "july"], ROWS), "category"),
        ("exercise", "flexibility", RANDOM.normal(15, 5, ROWS).round(1), "number"),
        ("exercise", "age", RANDOM.choice(["young", "old"], ROWS), "category"),
        ("exercise", "date", RANDOM.integers(1, 30, ROWS), "number"),
    ],
)
def test_a_column_that_only_shares_a_declared_name_is_an_ordinary_factor(task, header, values, kind):
    table = squad(ROWS).assign(**{header: values})
    model = sportsrisk.train(task, table, "hurt", method="base_rate")
    names = [factor.name for factor in model.factors]
    assert model.factors[names.index(header)].kind == kind
    assert not np.isnan(model.matrix(table)).any()
    assert not model.score(table)["note"].str.contains("left out").any()


def test_slips_and_codes_for_missing_leave_a_declared_variable_as_it_is():
    ages = np.where(np.arange(ROWS) % 2, RANDOM.integers(18, 35, ROWS), 999)
    dataset = prepare(get_task("injury"), squad(ROWS).assign(age=ages), "hurt")
    assert set(dataset.readings.problems["text"]) == {"999"}
    assert fields(dataset.remarks(), "more_cells_left_out") == {"counts": '57 in "age"'}


def test_a_mapped_column_stays_what_the_user_says():
    table = squad(ROWS).assign(age=RANDOM.integers(6000, 12000, ROWS))
    assert "age" not in kinds(prepare(get_task("injury"), table, "hurt", choices=Choices({"age": "age"})))


def test_an_ignored_date_is_not_read():
    table = squad(ROWS).assign(date="01/02/2024")
    with refused("which_date_order"):
        prepare(get_task("injury"), table, "hurt")
    assert np.isnat(prepare(get_task("injury"), table, "hurt", ignore="date").dates).all()


def test_answers_in_a_scored_file_are_never_learnt_from_or_read_as_factors():
    table = squad(ROWS).assign(probability=RANDOM.random(ROWS), blank=np.nan)
    model = sportsrisk.train("injury", table, "hurt", method="ridge")
    scored = model.score(table)
    assert model.score(scored)["probability"].equals(scored["probability"])

    again = prepare(get_task("injury"), model.score(table).drop(columns="probability (input)"), "hurt")
    assert list(kinds(again)) == list(squad().columns[1:-1])
    assert (again.left_out["probability"], again.left_out["blank"]) == ("an earlier answer", "empty")


@pytest.mark.parametrize(
    "labels", [("tested_negative", "tested_positive"), ("no-recurrence", "recurrence"), ("-1", "1")]
)
def test_a_plain_event_needs_no_option(labels):
    table = squad(ROWS).replace({"hurt": dict(zip(("no", "yes"), labels, strict=True))})
    assert prepare(get_task("injury"), table, "hurt").classes == labels


def test_one_and_two_are_never_guessed():
    table = squad(ROWS).assign(hurt=lambda rows: (rows["hurt"] == "yes") + 1)
    with refused("event_unclear", r"holds '1' and '2'\. Say which"):
        prepare(get_task("injury"), table, "hurt")
    with refused("event_unclear", "holds '1' and '2', not '3'"):
        prepare(get_task("injury"), table, "hurt", positive=3)
    assert prepare(get_task("injury"), table, "hurt", positive=2).classes == ("1", "2")


def test_columns_of_a_frame_may_be_numbered():
    table = pd.DataFrame(squad(ROWS).to_numpy())
    assert prepare(get_task("injury"), table, 6, id=0, ignore=None).label == "6"


def test_columns_that_cannot_serve_are_named():
    table = squad(ROWS).assign(urea=RANDOM.choice(["3-5", "5-7"], ROWS), pitch="grass")
    assert list(map(str, prepare(get_task("load"), table, "hurt").remarks())) == [
        "Not factors: urea (not in the form that the rules read), pitch (it does not vary)."
    ]


@pytest.mark.parametrize("name", ["Player", "key"])
def test_an_athlete_in_the_frames_index_keeps_their_rows_together_and_is_no_factor(name):
    table = squad(120).drop(columns="Player").set_axis(pd.Index(np.arange(120) % 40 * 7, name=name))
    dataset = prepare(get_task("injury"), table, "hurt")
    assert len(set(dataset.sample.groups)) == 40
    assert name not in [factor.name for factor in dataset.schema.factors]


def test_a_leak_is_among_the_remarks():
    table = squad(ROWS)
    (remark,) = prepare(
        get_task("injury"), table.assign(lay_off=9 * (table["hurt"] == "yes")), "hurt"
    ).remarks()
    assert (remark.code, remark.fields) == ("suspected_leaks", {"columns": "lay_off"})


def test_a_time_is_a_factor_and_a_note_says_how_to_use_a_pair():
    table = squad(ROWS).assign(
        run=[f"{11 + row % 3}:{row % 60:02}" if row else "DNF" for row in range(ROWS)],
        pressure=[f"{110 + row % 7 * 5}/{70 + row % 3 * 5}" for row in range(ROWS)],
    )
    slip, remark = prepare(get_task("injury"), table, "hurt").remarks()
    assert (slip.code, slip.fields["header"]) == ("unreadable", "run")
    assert (
        remark.fields["columns"] == "pressure (pairs such as 120/80: to use them, give each number a column)"
    )
