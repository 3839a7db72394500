"""Every public table has the shape and types of its description, and the numbers that pandas reads."""

import numpy as np
import pandas as pd
import pytest

from sportsrisk.tables import describe, read_sheet, read_variables

WIDE = {"acwr": "Date", "daily_load": "Date", "fatigue": "Fatigue Data", "soreness": "Soreness Data"}
WIDE |= {"readiness": "Readiness Data", "sleep_duration": "SleepDurH Data"}
NORWAY = "football_load_norway/norwegian_premier_league_football_rpe_anon.csv"
# The shape, the columns of dates, and the columns of text. All others hold numbers.
TABLES = {
    "football_screening/college.csv": ((73, 61), [], []),
    "body_performance/bodyPerformance.csv": ((13393, 12), [], ["gender", "class"]),
    "sailing_regatta/mv-2024-07-16-1.csv": ((3109, 18), ["time", "time [column R]"], []),
    **{f"soccermon/{name}.csv": ((731, 51), [date], []) for name, date in WIDE.items()},
    "soccermon/injury.csv": ((162, 3), ["timestamp"], ["player_name", "type"]),
    "ais_blood/ais.csv": ((202, 14), [], ["sex", "sport"]),
    "nhanes_blood/BIOPRO_H.csv": ((6979, 38), [], []),
    "nhanes_blood/CBC_H.csv": ((9422, 21), [], []),
    "nhanes_blood/TST_H.csv": ((8291, 7), [], []),
    "nhanes_blood/DEMO_H.csv": ((10175, 47), [], []),
    "nhanes_blood/markers_joined.csv": ((6979, 9), [], []),
    NORWAY: ((5435, 7), ["training_date"], ["day_of_week", "mc_day"]),
}


@pytest.mark.parametrize("name", TABLES)
def test_shape_types_and_numbers(public_data, name):
    shape, dates, texts = TABLES[name]
    frame = read_sheet(public_data / name).frame
    assert frame.shape == shape
    assert list(frame.select_dtypes("datetime")) == dates
    assert list(frame.select_dtypes("str")) == texts
    theirs = pd.read_csv(public_data / name, sep=";" if name == NORWAY else ",").select_dtypes("number")
    np.testing.assert_allclose(frame.select_dtypes("number"), theirs, rtol=1e-12)


def test_days_follow_one_another(public_data):
    dates = read_sheet(public_data / "soccermon/fatigue.csv").frame["Fatigue Data"]
    assert dates.tolist() == pd.date_range("2020-01-01", "2021-12-31").tolist()


def test_the_sailing_log_with_its_banner_and_odd_line_ends(public_data):
    frame = read_sheet(public_data / "sailing_anemomind/log1Hz20170311_1212.txt", day_first=True).frame
    assert frame.shape == (10348, 14)
    assert list(frame.select_dtypes("str")) == ["Latitudine", "Longitudine"]
    assert (frame["Date"] == "2017-03-11").all()
    assert (frame["Ts"].diff()[1:] == 1).all()


def test_the_survey_with_several_answers_to_a_question(public_data):
    sheet = read_sheet(public_data / "fitness_survey/fitness_analysis.csv")
    variables = describe(sheet, [])
    assert (len(sheet), len(variables), variables["Timestamp"].kind) == (545, 17, "date")
    assert variables["Your age"].levels == ("15 to 18", "19 to 25", "26 to 30", "30 to 40", "40 and above")
    motives = variables[sheet.headers[-1]]
    masks = read_variables(sheet, [motives]).values[motives.name].to_numpy(int)
    counts = sorted((masks >> bit & 1).sum() for bit in range(len(motives.levels)))
    assert counts[-7:] == [42, 54, 89, 173, 173, 198, 341]
