import pytest

from sportsrisk.tables import (
    ChoiceNeededError,
    Choices,
    Variable,
    check_mapping,
    describe,
    find_header,
    match_columns,
    read_table,
    read_variables,
)
from tests.messages import refused
from tests.spreadsheets import ATHLETE, CK, DATE, HB, HISTORY, INJURED, column_of, sheet_of


@pytest.mark.parametrize(
    "header", ["CK", "c.k.", "CPK (IU/L)", "creatine_kinase", "CreatineKinase U/L", "Creatine kinase (CK)"]
)
def test_spellings_of_a_header(header):
    assert match_columns(column_of(header, ["1"]), [CK]) == {"ck": header}


@pytest.mark.parametrize("header", ["CK-MB", "CK (last season)", "HbA1c", "Urine Hb", "kick"])
def test_other_things_do_not_match(header):
    assert match_columns(column_of(header, ["1"]), [CK, HB]) == {}


def test_a_measurement_is_not_the_rating_of_the_same_name():
    assert match_columns(column_of("Sleep (h)", ["8"]), [Variable("sleep", "Sleep", "ordinal")]) == {}


def test_a_hint_in_a_header_is_passed_over():
    assert match_columns(column_of("Injured? (Y/N)", ["Y"]), [INJURED]) == {"injured": "Injured? (Y/N)"}


def test_an_id_beside_a_name_is_no_conflict():
    assert match_columns(sheet_of("Name,ID\nAnn,7\n"), [ATHLETE]) == {"athlete": "ID"}


@pytest.mark.parametrize("headers", ["ck,ck", "ck,CK", "CK,CPK", "CK (U/L),CK (µkat/L)"])
def test_two_columns_for_one_variable_are_asked_about(headers):
    sheet = sheet_of(f"{headers},hb\n300,5,140\n")
    assert read_variables(sheet, [HB]).values["hb"][0] == 140
    with refused("which_column", kind=ChoiceNeededError) as caught:
        match_columns(sheet, [CK])
    choices = Choices(mapping={caught.value.variable: next(iter(caught.value.candidates))})
    assert read_variables(sheet, [CK], choices).values["ck"][0] == 300


def test_undeclared_columns_of_one_name_that_differ_are_refused_when_used():
    text = "jump,jump\n30,31\n32,33\n"
    sheet = sheet_of(text)
    with refused("which_column"):
        read_variables(sheet, describe(sheet, []).values())
    with refused("which_column"):
        read_table(text.encode())
    with refused("ambiguous_header"):
        find_header(sheet, "jump")


def test_a_copy_of_a_column_is_harmless_and_no_second_factor():
    assert [v.kind for v in describe(sheet_of("ck,ck\n3,3\n4,4\n"), [CK]).values()] == ["number", "text"]


def test_a_mapping_outranks_names():
    sheet = sheet_of("ck,LBXSCK,hb\n1,2,140\n")
    choices = Choices(mapping={"Creatine Kinase": "lbxsck", "hb": ""})
    assert match_columns(sheet, [CK, HB], choices) == {"ck": "LBXSCK"}


def test_a_slip_gets_the_nearest_name():
    with refused("unknown_header", r'squad\.csv has no column "injurd". Did you mean "Injured"'):
        find_header(sheet_of("Age,Injured\n20,no\n"), "injurd")
    with refused("unknown_variable", 'Did you mean "injured"'):
        check_mapping([CK, INJURED], Choices(mapping={"injurd": "Age"}))


def test_bands_are_not_the_declared_number():
    sheet = column_of("age", ["40-49", "50-59", "40-49"])
    assert describe(sheet, [Variable("age", "Age", unit="years")])["age"].levels == ("40-49", "50-59")


def test_absent_variables_are_missing_in_their_own_types():
    values = read_variables(sheet_of("x,y\n1,a\n"), [CK, INJURED, HISTORY, DATE, ATHLETE]).values
    assert values.isna().all(axis=None)
    assert values.dtypes.astype(str).tolist() == ["float64", "category", "float64", "datetime64[us]", "str"]
