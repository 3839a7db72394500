import pytest

from sportsrisk.tables import ChoiceNeededError, Choices, Variable, describe, read_table, read_variables
from tests.messages import refused
from tests.spreadsheets import CK, HB, WEIGHT, column_of, listed, readings_of, sheet_of

ANY = Variable("x", "X")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("72,5", 72.5),
        (" +72.5 ", 72.5),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("1'234", 1234),
        ("1,234,567", 1234567),
        ("0,123", 0.123),
        ("−3", -3),
        ("１２", 12),
        ("1,5E+03", 1500),
        (".5", 0.5),
        *((text, None) for text in ("n/a", "N/A", "-", "#DIV/0!", "NaN", " ")),
    ],
)
def test_spellings(text, value):
    readings = readings_of(ANY, [text, "7"])
    assert listed(readings.values["x"]) == [value, 7]
    assert readings.problems.empty


@pytest.mark.parametrize(
    "text", ["1O5", "12..5", "1,23,4", "12 5", "3-4", "about 5", "inf", "1e999", "5'11", "12/5"]
)
def test_one_typo_is_reported_by_its_cell_and_leaves_the_column_numeric(text):
    sheet = column_of("jump", ["41.5", text, "38", "45"])
    variable = describe(sheet, [])["jump"]
    readings = read_variables(sheet, [variable])
    assert listed(readings.values["jump"]) == [41.5, None, 38, 45]
    assert readings.problems[["row", "kind", "text"]].to_numpy().tolist() == [[1, "unreadable", text]]
    assert "cell B3" in readings.problems["message"][0]


def test_read_table_warns_of_a_typo():
    with pytest.warns(UserWarning, match='cell B3.*"1O5" is not a number'):
        assert listed(read_table(b"a,b\nx,2\ny,1O5\nz,3\n")["b"]) == [2, None, 3]


def test_bounds_stay_marked():
    readings = readings_of(CK, ["<5", "> 2000", "300", "≥2 000 U/L", ""])
    assert listed(readings.values["ck"]) == [5, 2000, 300, 2000, None]
    assert readings.bounds["ck"].tolist() == [-1, 1, 0, 1, 0]
    assert readings_of(CK, ["300"]).bounds == {}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('ck,urea\n"1,234",5.5\n', 1234),
        ("ck;urea\n1,234;5,5\n", 1.234),
        ("ck;urea\n1.234;5,5\n", 1234),
        ("ck;urea\n1.234;5.5\n", 1.234),
        ("ck,urea\n1.234,5\n", 1.234),
        ('ck,urea\n">2,000",5.5\n', 2000),
        ('ck,urea\n"1,234",5\n"1,234,567",6\n', 1234),
        ("ck;urea\n1.234;5,5\n1.5;6,5\n", 1.234),
    ],
)
def test_the_file_settles_a_doubtful_mark(text, value):
    assert read_variables(sheet_of(text), [CK]).values["ck"][0] == value


@pytest.mark.parametrize(
    "text",
    [
        'ck,urea\n"1,234",5\n',
        "ck;urea\n1.234;5\n",
        "ck\turea\n1,234\t5\n",
        'ck,urea\n1.234,"5,5"\n',
        "ck;day\n1.234;14.01.2019\n",
    ],
)
def test_a_mark_that_nothing_settles_is_asked_about_once_it_is_used(text):
    sheet = sheet_of(text)
    assert describe(sheet, [])["ck"].kind == "number"
    assert read_variables(sheet, [HB]).problems.empty
    with refused("which_decimal", r"squad\.csv.*cell A2", kind=ChoiceNeededError) as caught:
        read_variables(sheet, [CK])
    assert caught.value.option == "decimal"
    values = {
        read_variables(sheet_of(text, decimal=mark), [CK]).values["ck"][0] for mark in caught.value.candidates
    }
    assert values == {1.234, 1234}


def test_rows_taken_from_a_column_are_settled_by_all_of_it():
    sheet = sheet_of("ck;a;b\n1,234;1.5;1\n12,5;2.5;2\n")
    assert read_variables(sheet.take([0]), [CK]).values["ck"][0] == 1.234


@pytest.mark.parametrize(
    ("header", "cell", "chosen"),
    [
        ("Hb (g/dL)", "8.2", None),
        ("HGB [G/DL]", "8,2", None),
        ("hb_g_dl", "8.2", None),
        ("Haemoglobin, g/dL", "8.2", None),
        ("hb", "8.2 g/dl", None),
        ("hb", "8.2", "g/dL"),
        ("Hb (g/L)", "8.2", "g/dL"),
        ("Hb (g/L)", "8.2g/dL", None),
        ("Hb (mg/dL)", "8200", None),
    ],
)
def test_a_unit_comes_from_cell_choice_or_header(header, cell, chosen):
    readings = readings_of(HB, [cell], header, Choices(units={header.upper(): chosen} if chosen else {}))
    assert readings.values["hb"].tolist() == [82]
    assert "hb" in readings.units
    assert not readings.unstated


@pytest.mark.parametrize("unit", ["µkat/L", "μkat/l", "ukat/L", "UKAT/L"])
def test_micro_has_many_spellings(unit):
    readings = readings_of(CK, ["5"], f"CK ({unit})")
    assert (readings.values["ck"][0], readings.units) == (300, {"ck": "µkat/L"})


def test_an_impossible_value_is_left_out_and_its_likely_unit_named():
    readings = readings_of(HB, ["145", "19.5", "9999"])
    assert listed(readings.values["hb"]) == [145, None, None]
    assert readings.problems["kind"].tolist() == ["impossible"] * 2
    assert "may be in g/dL:" in readings.problems["message"][0]
    assert "may be in" not in readings.problems["message"][1]
    assert "may be in g/L:" in readings_of(HB, ["145"], "Hb (g/dL)").problems["message"][0]


def test_units_may_differ_from_cell_to_cell():
    readings = readings_of(WEIGHT, ["72 kg", "160lbs", "80", "75", "70 cm", "66"])
    assert listed(readings.values["weight"]) == pytest.approx([72, 72.5747792, 80, 75, None, 66])
    assert readings.unstated["weight"].tolist() == [False, False, True, True, False, True]
    assert readings.problems["kind"].tolist() == ["unknown_unit"]


def test_a_stray_unit_must_fit_a_column_that_names_none():
    sheet = column_of("w", ["70", "72 kg", "95", "81", "160 lb", "66"])
    readings = read_variables(sheet, describe(sheet, []).values())
    assert listed(readings.values["w"]) == listed(sheet.frame["w"]) == [70, 72, 95, 81, None, 66]
    assert readings.problems["kind"].tolist() == ["unknown_unit"]


def test_a_bare_number_among_pounds_is_not_taken_for_kilograms():
    readings = readings_of(WEIGHT, ["160 lb", "170 lb", "165"])
    assert readings.values["weight"].isna().tolist() == [False, False, True]
    assert "mostly in lb" in readings.problems["message"][0]


@pytest.mark.parametrize("header", ["Hb (%)", "Hb (grains/pint)"])
def test_a_foreign_unit_in_a_header_spoils_only_its_column(header):
    readings = read_variables(sheet_of(f"{header},ck\n45,9000\n"), [HB, CK])
    assert listed(readings.values.iloc[0]) == [None, 9000]
    assert readings.problems["kind"].tolist() == ["unknown_unit"]


def test_a_chosen_unit_must_fit():
    with refused("wrong_unit"):
        readings_of(HB, ["14"], choices=Choices(units={"hb": "kg"}))


def test_an_inferred_unit_converts_in_a_later_file():
    height = describe(column_of("Ht_m", ["1.8", "1.7"]), [])["Ht_m"]
    assert readings_of(height, ["180"], "Ht (cm)").values["Ht_m"][0] == 1.8
    assert readings_of(height, ["180"], choices=Choices(units={"Ht_m": "cm"})).values["Ht_m"][0] == 1.8


@pytest.mark.parametrize(
    "header", ["Hip (L)", "CLEI_S", "hr_min", "score (pre)", "check in", "Sprint 30 m", "T/C"]
)
def test_words_in_a_header_are_no_units(header):
    assert describe(column_of(header, ["3", "4"]), [])[header].unit == ""


def test_a_number_may_be_given_in_declared_words():
    bmi = Variable("bmi", "BMI", level_aliases={"[24,27]": "25.5"})
    readings = readings_of(bmi, ["[24, 27]", "22", "[1,2]"])
    assert listed(readings.values["bmi"]) == [25.5, 22, None]
    assert readings.problems["row"].tolist() == [2]


def test_yes_and_no_stand_for_one_and_zero_but_not_in_a_measurement():
    assert readings_of(ANY, ["yes", "N", "1"]).values["x"].tolist() == [1, 0, 1]
    assert readings_of(CK, ["yes", "no"]).values["ck"].isna().all()
