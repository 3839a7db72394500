import io
from types import SimpleNamespace

import pandas as pd
import pytest

from sportsrisk.cli import main
from sportsrisk.club.blood.checks import check_and_store
from sportsrisk.club.blood.settings import set_limits
from tests.squad import CLUB, ago, store

NHANES = (
    *("--map", "athlete=SEQN", "--map", "sex=RIAGENDR", "--sex-code", "1=male", "--sex-code", "2=female"),
    *("--map", "ck=LBXSCK", "--map", "ldh=LBXSLDSI", "--map", "bun=LBXSBU", "--unit", "LBXSBU=mg/dL"),
    *("--map", "haemoglobin=LBXHGB", "--unit", "LBXHGB=g/dL"),
)


@pytest.fixture
def check_load(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main(["check-load", *map(str, arguments)])
        stdout, stderr = capsys.readouterr()
        return SimpleNamespace(returncode=end.value.code, stdout=stdout, stderr=stderr)

    return run


@pytest.fixture
def blood(tmp_path):
    file = tmp_path / "blood.csv"
    file.write_text(
        "Name;Sex;CPK;BUN (mg/dL);Hb (g/dL);Kit\n007;2;120;14;13,5;red\n008;1;>2000;14;15,0;blue\n"
    )
    return file


def test_the_sheet_comes_back_with_statuses_and_the_notes_go_to_standard_error(check_load, blood):
    done = check_load(blood, "--limit", "urea_hold=4.5")
    answers = pd.read_csv(io.StringIO(done.stdout), dtype=str)
    assert answers[["Name", "CPK", "status"]].to_numpy().tolist() == [
        ["007", "120", "hold"],
        ["008", ">2000", "refer"],
    ]
    for said in ("--sex-code 1=male", "CPK in U/L", '--ignore "Kit"', "1 refer, 1 hold."):
        assert said in done.stderr


def test_an_unknown_column_withholds_raise_until_it_is_ignored(check_load, blood):
    def first(*options):
        return pd.read_csv(io.StringIO(check_load(blood, "--sex-code", "2=female", *options).stdout)).iloc[0]

    assert first()["status"] == "hold" and "Kit" in first()["note"]
    assert first("--ignore", "kit")["status"] == "raise"


def test_a_checked_sheet_gets_the_same_answers_again_and_again(check_load, tmp_path):
    (file := tmp_path / "blood.csv").write_text("Name,CK,Urea,Hb,note\nA,200,5,150,\nB,200,5,150,fainted\n")
    for _ in range(3):
        file.write_text(check_load(file).stdout)
        assert pd.read_csv(file)["status"].tolist() == ["raise", "refer"]
    file.write_text(file.read_text().replace(",fainted,", ",,"))
    assert "2 raise." in check_load(file).stderr


def test_without_a_store_none_is_made_and_the_output_names_the_defaults(check_load, blood, home):
    assert "The default thresholds were used" in check_load(blood).stderr
    assert not home.exists()


def test_the_clubs_thresholds_referrals_and_baselines_apply_but_no_stored_value_shows(check_load, tmp_path):
    well = {"ck": 120, "urea": 5.0, "hb": 150}
    set_limits(CLUB, {"urea_hold": 6})
    store("Referred", "refer", days_ago=3)
    check_and_store(CLUB, pd.DataFrame({"athlete": "Tracked", "date": [ago(7), ago(14), ago(21)], **well}))
    table = pd.DataFrame({"athlete": ["Strict", "Referred", "Tracked"], **well})
    table.assign(urea=[6.5, 5, 5], ck=[120, 120, 250]).to_csv(file := tmp_path / "blood.csv", index=False)

    done = check_load(file)
    answers = pd.read_csv(io.StringIO(done.stdout))
    assert answers["status"].tolist() == ["hold", "refer", "hold"]
    assert answers["note"][2] == "Earlier results decided this; the doctor can see why."
    assert "The club's thresholds were used (the doctor has changed 1)" in done.stderr
    assert "3 raise." in check_load(file, "--no-club").stderr


def test_a_table_with_haemoglobin_alone_is_told_why_it_has_no_status(check_load, tmp_path):
    (file := tmp_path / "counts.csv").write_text("Name,Hb (g/dL)\nA,14.2\nB,9.1\n")
    said = check_load(file).stderr
    assert "No column holds CK, urea or BUN" in said and "1 refer, 1 no status." in said


def test_a_slip_in_a_mapping_is_refused(check_load, blood):
    done = check_load(blood, "--map", "hemoglobn=Kit")
    assert done.returncode == 2 and "haemoglobin" in done.stderr and not done.stdout


def test_nhanes_refers_its_severe_anaemia_and_planted_ck_today(check_load, public_data, tmp_path):
    table = pd.read_csv(public_data / "nhanes_blood" / "markers_joined.csv")
    planted = [10, 2000, 6000]
    table.loc[planted, "LBXSCK"] = [5000, 21_000, 350_000]
    table.to_csv(file := tmp_path / "nhanes.csv", index=False)
    assert "--map" in check_load(file).stderr

    answers = pd.read_csv(io.StringIO(check_load(file, *NHANES).stdout))
    anaemic = table["LBXHGB"] < 8
    assert anaemic.sum() == 6
    # The survey's own urea in mmol/L, which was not mapped, checks the conversion from BUN.
    today = anaemic | table.index.isin(planted) | (table["LBDSBUSI"] >= 15)
    assert answers["doctor"].isin(["now", "today"]).equals(today)
    assert answers.index[answers["doctor"] == "now"].tolist() == planted[1:]
    assert (answers["status"] == "refer").equals(today | (table["LBXHGB"] < 11))
