import io
import pickle

import numpy as np
import pandas as pd
import pytest

from sportsrisk.tables import as_sheet, describe, read_table, read_variables
from tests.messages import refused
from tests.spreadsheets import ATHLETE, CK, DATE, HB, INJURED, listed


@pytest.fixture
def frame():
    text = "Title\nid,ck,hb,age\n001,2000,14 g/dL,20\n002,>2000,15 g/dL,30\n"
    text += "003,3OO,13 g/dL,25\n004,100,12 g/dL,22\n"
    with pytest.warns(UserWarning, match="3OO"):
        return read_table(text.encode(), name="blood.csv")


def bounded(frame):
    readings = read_variables(as_sheet(frame), [ATHLETE, CK])
    return readings.values["athlete"][readings.bounds.get("ck", np.zeros(len(frame))) > 0].tolist()


def test_an_untouched_frame_loses_nothing(frame):
    sheet = as_sheet(frame)
    readings = read_variables(sheet, [CK, HB])
    assert listed(frame["ck"]) == listed(readings.values["ck"]) == [2000, 2000, None, 100]
    assert readings.values["hb"].tolist() == [140, 150, 130, 120]
    assert (sheet.name, readings.problems["address"][0]) == ("blood.csv", 'row 5, column "ck" (cell B5)')


@pytest.mark.parametrize(
    "change",
    [
        lambda f: f,
        lambda f: f[f["age"] > 21],
        lambda f: f.sort_values("age", ascending=False),
        lambda f: f.sort_values("age", ascending=False, ignore_index=True),
        lambda f: f.iloc[1:].reset_index(drop=True).assign(age=40, hb=1.0),
        lambda f: f.set_index("id", drop=False),
        lambda f: f.rename(columns={"ck": "CPK"}).iloc[::-1].reset_index(drop=True),
        lambda f: f.assign(ck=f["ck"].fillna(300)),
        lambda f: f.astype({"ck": object, "id": "category"}),
        lambda f: pd.concat([f.iloc[2:], f.iloc[:2]], ignore_index=True),
        lambda f: f.merge(pd.DataFrame({"id": ["002", "001"], "sex": "m"})),
        lambda f: pickle.loads(pickle.dumps(f)),
    ],
)
def test_a_bound_follows_its_row(frame, change):
    assert bounded(change(frame)) == ["002"]


def test_edits_outrank_the_memory(frame):
    frame.loc[[1, 2, 3], "ck"] = [450, 300, 2000]
    frame.loc[0, "ck"] = np.nan
    readings = read_variables(as_sheet(frame), [CK])
    assert listed(readings.values["ck"]) == [None, 450, 300, 2000]
    assert not readings.bounds
    assert readings.problems.empty


def test_a_column_converted_by_hand_is_not_converted_again(frame):
    assert read_variables(as_sheet(frame.assign(hb=frame["hb"] * 10)), [HB]).values["hb"][0] == 140


def test_a_new_row_has_no_memory(frame):
    frame.loc[9] = ["005", 2000, 14, 50]
    assert bounded(frame) == ["002"]


def test_the_memory_does_not_trouble_other_libraries(frame):
    assert pd.read_parquet(io.BytesIO(frame.to_parquet()))["age"].tolist() == [20, 30, 25, 22]


def test_a_plain_frame_of_any_types():
    frame = pd.DataFrame(
        {
            "id": [2**60 + 1, 2, 3],
            "ck": [1.234, ">2000", None],
            "hb": pd.array([140, None, 150], "Int64"),
            "injured": pd.array([True, None, False], "boolean"),
            "date": pd.to_datetime(["2024-02-01", None, "2024-02-03"], utc=True),
            0: pd.Categorical(["b", "a", None], ["b", "a"], ordered=True),
            ("hop", "left"): np.float32([72.3, 1, 2]),
        }
    ).set_axis(["x", "x", "y"])
    sheet = as_sheet(frame)
    variables = describe(sheet, [ATHLETE, CK, HB, INJURED, DATE])
    values = read_variables(sheet, variables.values()).values
    assert {name: listed(values[name]) for name in values} == {
        "athlete": ["1152921504606846977", "2", "3"],
        "ck": [1.234, 2000, None],
        "hb": [140, None, 150],
        "injured": ["yes", None, "no"],
        "date": [pd.Timestamp("2024-02-01"), None, pd.Timestamp("2024-02-03")],
        "0": ["b", "a", None],
        "hop left": [72.3, 1, 2],
    }
    assert sheet.address(2, "ck") == 'row 3, column "ck"'


def test_a_frame_without_rows_gives_no_values(frame):
    assert read_variables(as_sheet(frame.iloc[:0]), [ATHLETE, CK, HB]).values.shape == (0, 3)


def test_what_is_no_table_is_refused():
    with refused("not_a_frame"):
        as_sheet([1, 2])
