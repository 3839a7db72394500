import pytest

from sportsrisk.tables import Variable, read_sheet, read_variables
from tests.messages import codes
from tests.spreadsheets import CK, HB, sheet_of, workbook_of

HEADER, ROWS = "name,ck,hb\n", "Ann,100,140\nBo,200,150\nCy,300,160\n"
CLEAN = {"name": ["Ann", "Bo", "Cy"], "ck": [100, 200, 300], "hb": [140, 150, 160]}


@pytest.mark.parametrize(
    "above",
    [
        "Blood results\n",
        "Blood results, spring\n\n",
        "Blood results,,\n,,\n",
        "Club,Rovers\nSeason,2024\n\n",
        "Club,Rovers\nSeason,2024\n",
        "Exported:,2024-05-01,by Kim\n",
        "Person,Blood,\n",
        "# made by the laboratory, version 2\n",
        "\n" * 70,
    ],
)
def test_what_stands_above_the_header_is_skipped(above):
    assert sheet_of(above + HEADER + ROWS).frame.to_dict("list") == CLEAN


@pytest.mark.parametrize(
    "below",
    [
        "Total,600,450\n",
        "\nMEAN:,200,150\nSD,100,10\nMin,100,140\nMax,300,160\n",
        ",600,450\n",
        "Total,3 samples,\n",
        "Team average,200,150\n\n* taken before breakfast\n",
        HEADER,
    ],
)
def test_totals_and_footnotes_are_skipped_with_a_note(below):
    sheet = sheet_of(HEADER + ROWS + below)
    assert sheet.frame.to_dict("list") == CLEAN
    assert set(codes(sheet.notes)) == {"row_skipped"}


@pytest.mark.parametrize(
    "last", ["Max,250,150", "Min,100,140", "Dee,,", ",250,150", "Total Li,1,2", "Maria de la Cruz Vega,,"]
)
def test_an_athlete_at_the_foot_is_kept(last):
    assert len(sheet_of(f"{HEADER}{ROWS}{last}\n")) == 4


def test_average_as_an_answer_is_kept():
    assert len(sheet_of("id,fitness,age\n1,Good,20\n2,Poor,21\n3,Average,22\n")) == 3
    assert len(sheet_of("id,fitness,age\n1,Strong,20\n2,Weak,21\n3,Average,22\n")) == 3


def test_a_subtotal_between_groups_is_skipped():
    assert sheet_of(HEADER + ROWS + "Subtotal,600,450\n" + ROWS).lines.tolist() == [2, 3, 4, 6, 7, 8]


@pytest.mark.parametrize(
    "header",
    [
        [["Name", "Hip flexion (°)", None, "Hop", None], [None, "Left", "Right", "Left", "Right"]],
        [[None, "Hip flexion (°)", None, "Hop", None], ["Name", "L", "R", "L", "R"]],
        [
            ["Name", "Hip flexion (°)", "Hip flexion (°)", "Hop", "Hop"],
            [None, "Left", "Right", "Left", "Right"],
        ],
    ],
)
def test_a_two_row_header_joins_test_and_side(header):
    rows = [["Screening"], [], *header, ["Ann", 110, 115, 150, 155], ["Bo", 100, 105, 140, 145]]
    sheet = read_sheet(workbook_of("B3:C3", "D3:E3", Data=rows))
    variables = [
        Variable("hip_flexion_right", "Right hip flexion", unit="°"),
        Variable("hop_left", "Left hop"),
    ]
    readings = read_variables(sheet, variables)
    assert readings.values.to_dict("list") == {"hip_flexion_right": [115, 105], "hop_left": [150, 140]}
    assert readings.units == {"hip_flexion_right": "°"}
    assert sheet.headers[0] == "Name"
    assert sheet.address(0, sheet.headers[2]).endswith("(cell C5)")


def test_a_two_row_header_over_a_single_athlete():
    assert sheet_of("Name,Hop,\n,Left,Right\nAnn,1,2\n").headers == ["Name", "Hop Left", "Hop Right"]


def test_dashes_for_units_are_no_record():
    assert sheet_of(HEADER + ",-,-\n" + ROWS).frame.to_dict("list") == CLEAN


def test_a_row_of_units_joins_the_header():
    sheet = sheet_of("name,ck,hb\n,U/L,g/dL\nAnn,100,14\nBo,200,15\n")
    assert read_variables(sheet, [CK, HB]).values.to_dict("list") == {"ck": [100, 200], "hb": [140, 150]}


@pytest.mark.parametrize(
    "text",
    [
        ",ck,hb\nAnn,n/a,-\nBo,1,2\nCy,3,4\n",
        ",ck,hb\nAnn,ill,ill\nBo,1,2\nCy,3,4\n",
        ",side,foot\nAnn,Left,Right\nBo,Left,Left\nCy,Right,Left\n",
        "name,ck,hb\n\nAnn,ill,ill\nBo,1,2\nCy,3,4\n",
        "name,1,2,3\nAnn,4,5,5\nBo,1,2,2\nCy,3,4,1\n",
        "name,sex,ck\nAnn,m,\nBo,f,1\nCy,m,3\n",
    ],
)
def test_a_first_record_is_not_taken_for_a_header(text):
    assert sheet_of(text).cells.iloc[:, 0].tolist() == ["Ann", "Bo", "Cy"]


def test_a_column_with_a_name_or_a_value_is_kept():
    assert sheet_of("a,,,d\n1,,x,\n2,,y,\n").headers == ["a", "[column C]", "d"]


def test_a_lone_rt_under_a_group_is_not_a_side():
    assert sheet_of("Person,Tests,\nname,jump,RT\nAnn,40,0.3\nBo,45,0.4\n").headers == ["name", "jump", "RT"]
