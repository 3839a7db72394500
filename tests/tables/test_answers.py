from dataclasses import replace

import pytest

from sportsrisk.tables import Choices, Variable, describe, read_variables
from tests.spreadsheets import ATHLETE, HISTORY, INJURED, column_of, listed, readings_of


def described(cells, header="q", **choices):
    return describe(column_of(header, cells), [], Choices(**choices))[header]


def test_yes_and_no_in_any_spelling():
    cells = ["Yes", " y ", "TRUE", "1", "1.0", "no ", "N", "False", "0", "n/a", "perhaps"]
    readings = readings_of(INJURED, cells)
    assert listed(readings.values["injured"]) == ["yes"] * 5 + ["no"] * 4 + [None] * 2
    assert readings.problems[["row", "kind"]].to_numpy().tolist() == [[10, "unknown_level"]]


def test_inferred_yes_and_no_take_the_commonest_spelling():
    variable = described(["Y", "Y", "yes", "1", "N", "N", "FALSE"])
    assert variable.levels == ("N", "Y")
    assert listed(readings_of(variable, ["0", "true"]).values["q"]) == ["N", "Y"]


def test_yes_is_no_point_on_a_scale():
    scale = Variable("q", "Q", "ordinal", levels=("0", "1", "2"))
    assert listed(readings_of(scale, ["yes", "2.0"]).values["q"]) == [None, "2"]


def test_signs_keep_answers_apart():
    dipstick = Variable("q", "Q", "ordinal", levels=("-", "±", "1+", "2+", "-1"), level_aliases={"++": "2+"})
    assert listed(readings_of(dipstick, ["-", "±", "1+", "++", "−1", "1"]).values["q"]) == [
        *dipstick.levels,
        None,
    ]


def test_none_is_an_answer():
    assert described(["None", "asthma", "none", "None"]).levels == ("asthma", "None")
    assert listed(readings_of(HISTORY, ["None", "no", "0", "", "n/a"]).values["history"]) == [
        0,
        0,
        0,
        None,
        None,
    ]


def test_several_answers_are_bits():
    cells = ["Diabetes; asthma", "asthma, diabetes", "asthma and diabetes", "asthma, pain, chest"]
    assert readings_of(HISTORY, cells).values["history"].tolist() == [3, 3, 3, 5]


def test_an_unknown_answer_is_reported_and_hides_no_known_one():
    readings = readings_of(replace(HISTORY, open_levels=True), ["gout; diabetes", "gout"])
    assert listed(readings.values["history"]) == [2, None]
    assert readings.problems["text"].tolist() == ["gout; diabetes", "gout"]


def test_open_levels_are_completed_once():
    sport = Variable("sport", "Sport", "category", levels=("soccer",), open_levels=True)
    completed = describe(column_of("Sport", ["Rugby", "Soccer", "rugby ", "Rugby"]), [sport])["Sport"]
    assert completed.levels == ("soccer", "Rugby")
    assert listed(readings_of(completed, ["RUGBY", "golf"]).values["sport"]) == ["Rugby", None]


@pytest.mark.parametrize(
    "levels",
    [
        ("Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"),
        ("never", "sometimes", "often", "always"),
        ("Low", "Medium", "High"),
        ("under 18", "18-25", "26 to 40", "over 40"),
        ("Never", "1 to 2 times a week", "3 to 4 times a week", "Everyday"),
        ("I don't exercise", "30 minutes", "1 hour", "3 hours and above"),
        ("0", "1", "2", "3", "4", "5+"),
        ("negative", "trace", "1+", "2+"),
    ],
)
def test_scales_are_in_their_true_order(levels):
    variable = described(sorted(levels * 3))
    assert (variable.kind, variable.levels) == ("ordinal", levels)


def test_agreement_has_the_points_that_nobody_chose():
    assert described(["agree", "Neutral", "agree"]).levels[::2] == (
        "Strongly disagree",
        "Neutral",
        "Strongly agree",
    )


@pytest.mark.parametrize(
    ("header", "cells", "kind"),
    [
        *((header, ["7", "9", "7"], "id") for header in ("ID", "PlayerID", "shirt number", "Unnamed: 0")),
        ("Player", ["Ann", "Bo", "Ann"], "id"),
        ("q", ["007", "012", "130"], "id"),
        ("q", [f"Ann {letter}" for letter in "ABCDEFG"], "id"),
        ("q", [f"P{n % 20}" for n in range(100)], "id"),
        ("q", [str(n) for n in range(30)], "id"),
        ("Comments", ["fine", "fine"], "text"),
        ("q", [f"felt a twinge after drill {n}" for n in range(9)], "text"),
        ("q", ["", "n/a"], "text"),
        ("q", ["a;b", "a", "b", "a;c"], "multi"),
        ("q", ["Smith, A", "Jones, B", "Smith, A"], "category"),
        ("q", ["1", "0", "1"], "category"),
        ("q", ["72 kg", "80 kg", "-"], "number"),
        ("q", ["0", "1", "l", "1", "0", "2"], "number"),
        ("q", ["1", "2", "3-4", "2", "5"], "number"),
        ("Player load", ["310", "420"], "number"),
    ],
)
def test_kinds(header, cells, kind):
    assert described(cells, header).kind == kind


def test_the_user_can_correct_a_kind():
    assert described(["10", "9", "2.0"], kinds={"Q": "category"}).levels == ("2", "9", "10")


def test_ids_keep_their_digits_and_names_their_letters():
    cells = ["007", "12345678901234567890", "1E5", " Nan ", "Jose\u0301", "n/a"]
    sheet = column_of("ID", cells)
    expected = ["007", "12345678901234567890", "1E5", "Nan", "José", None]
    assert listed(read_variables(sheet, [ATHLETE]).values["athlete"]) == listed(sheet.frame["ID"]) == expected


def test_a_full_stop_or_wide_letters_do_not_make_another_answer():
    cells = ["turf", "turf", "Turf.", "\uff54\uff55\uff52\uff46", "studs"]
    assert describe(column_of("Boots", cells), [])["Boots"].levels == ("studs", "turf")
