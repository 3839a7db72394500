"""A doctor's own file, from upload to download."""

import pandas as pd
from playwright.sync_api import expect

from tests.squad import screening


def test_a_real_file_leaves_the_demo_for_club(demo, tmp_path):
    screening(60).to_csv(tmp_path / "screening.csv", index=False)
    demo.open("train").upload(tmp_path / "screening.csv")
    expect(demo.main).to_contain_text("60 rows", timeout=60_000)
    assert "Your club's own data" in demo.text


def test_the_college_file_is_trained_on_scored_and_downloaded(public_data, club, tmp_path):
    college = public_data / "football_screening" / "college.csv"
    tab = club.open("train").upload(college)
    tab.click("CLEI_PreS_or_S")
    assert "give the outcome away: CLEI_S, AnyInj_PreS_or_S" in tab.text
    tab.choose("Leave out columns", "GameExposure")
    assert "73 rows" in tab.text
    assert "53 factors" in tab.text

    tab.click("Train and test").settle()
    assert "Sensitivity" in tab.text
    assert 0.55 < float(tab.main.get_by_test_id("stMetricValue").first.inner_text()) < 0.78
    assert "TRIPOD+AI" in tab.download("Model card").path().read_text()

    typed = pd.read_csv(college, dtype=str)
    in_pounds = typed.assign(Wt_kg=(typed["Wt_kg"].astype(float) / 0.45359237).round(3))
    in_pounds.rename(columns={"SFI_Score": "SFI total"}).to_csv(tmp_path / "squad.csv", sep=";", index=False)
    tab.click("Score a spreadsheet").upload(tmp_path / "squad.csv")
    assert "does not seem to have" in tab.text
    tab.choose("SFI", "SFI total")
    assert "73 could not be scored" in tab.text
    tab.choose("Unit of Wt", "lb")
    assert "could not be scored" not in tab.text

    scored = pd.read_csv(tab.download("Download CSV").path(), dtype=str)
    assert scored["ID"].tolist() == typed["ID"].tolist()
    assert scored["probability"].astype(float).between(0, 1).all()
    assert scored["reason_1"].str.contains("linked to").all()
