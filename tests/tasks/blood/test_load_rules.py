import numpy as np
import pandas as pd
import pytest

from sportsrisk import Choices, InputError, check_load
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.blood.advice import worst_first
from sportsrisk.tasks.blood.report import read_blood
from sportsrisk.tasks.blood.rules.baselines import baselines
from sportsrisk.tasks.blood.rules.samples import read_samples
from sportsrisk.tasks.blood.rules.thresholds import reference_change
from tests.messages import refused

CK, UREA, HB, LDH = "CK (U/L)", "Urea (mmol/L)", "Hb (g/L)", "LDH (U/L)"
WELL = {"sex": "male", CK: 200, UREA: 5, HB: 150}

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def check(changes, without=(), **options):
    row = {header: value for header, value in (WELL | changes).items() if header not in without}
    return check_load(pd.DataFrame([row]), **options).iloc[0]


def season(*changes):
    """One athlete, a week apart."""
    rows = [
        WELL | {"athlete": "A", "date": f"2025-03-{1 + 7 * week:02}"} | row
        for week, row in enumerate(changes)
    ]
    return check_load(pd.DataFrame(rows))


@pytest.mark.parametrize(
    ("header", "sex", "statuses"),
    [
        (
            CK,
            "male",
            {541: "raise", 542: "hold", 1083: "hold", 1084: "reduce", 4999: "reduce", 5000: "refer"},
        ),
        (CK, "female", {256: "raise", 257: "hold", 513: "hold", 514: "reduce", 1_200_000: "refer"}),
        (CK, None, {256: "raise", 257: "hold", 514: "reduce"}),
        (
            CK,
            "male",
            {">2000": "refer", "≥ 2000": "refer", "2000+": "refer", "off scale": "refer", "<25": "raise"},
        ),
        (
            CK,
            "male",
            {
                "6200 haemolysed": "refer",
                "ca. 12 000": "refer",
                "pending": "hold",
                "-5": "hold",
                None: "hold",
            },
        ),
        (
            CK,
            "male",
            {
                "100 µkat/L": "refer",
                "5 ukat/l": "raise",
                "450 high": "raise",
                "2450 haemolysed": "reduce",
                "99 ukat/L haemolysed": "refer",
                "3": "hold",
            },
        ),
        (
            UREA,
            "male",
            {6.9: "raise", 7: "hold", 7.9: "hold", 8: "reduce", 14.9: "reduce", 15: "refer", None: "hold"},
        ),
        (HB, "male", {130: "raise", 129: "reduce", 110: "reduce", 109: "refer", 79: "refer", None: "hold"}),
        (HB, "female", {120: "raise", 119: "reduce", "<50": "refer", "13.5 g/dL": "raise"}),
        (HB, None, {130: "raise", 129: "reduce"}),
        (LDH, "male", {225: "raise", 226: "hold", "clotted": "hold"}),
        (LDH, "female", {214: "raise", 215: "hold"}),
        (
            "Urine protein",
            "male",
            {"neg": "raise", "trace": "raise", "+": "hold", "2+": "hold", "cloudy": "hold"},
        ),
        ("Dark urine", "male", {"no": "raise", None: "raise", "YES": "refer", "since Tuesday": "refer"}),
        ("Severe muscle pain", "male", {"0": "raise", "1": "refer", "maybe": "refer"}),
        (
            "Symptoms",
            "male",
            {"none": "raise", "a cold": "hold", "no dark urine": "raise", "sore calves": "hold"},
        ),
        (
            "Symptoms",
            "male",
            {"Urine like cola": "refer", "no fever, dark urine": "refer", "no pain dark urine": "refer"},
        ),
        ("Symptoms", "male", {"severe thigh pain and swelling": "refer", "query rhabdo": "refer"}),
    ],
)
def test_the_rules_table(header, sex, statuses):
    table = pd.DataFrame([WELL | {"sex": sex, header: cell} for cell in statuses])
    assert dict(zip(statuses, check_load(table)["status"], strict=True)) == statuses


def test_advice_tells_today_from_soon_and_anaemia_from_overload():
    assert "today" in check({HB: 79})["advice"]
    assert "before the next hard training" in check({HB: 80})["advice"]
    assert "tell the doctor" in check({HB: 125})["advice"]
    assert "doctor" not in check({CK: 2000})["advice"]


def test_without_ck_or_urea_there_is_no_status_unless_something_is_wrong():
    empty = check({}, without=(CK, UREA))
    assert (empty["status"], empty["note"]) == ("", "Neither CK nor urea is known.")
    assert check({HB: 125}, without=(CK, UREA))["status"] == "reduce"


def test_the_needle_rests_mid_band_and_a_referral_has_none_and_comes_first():
    answers = check_load(pd.DataFrame([WELL | {CK: ck} for ck in (200, 6000, 600, 2000)]))
    np.testing.assert_array_equal(answers["gauge"], [0.75, np.nan, 0, -0.75])
    assert worst_first(answers).tolist() == [1, 3, 2, 0]


@pytest.mark.parametrize(
    ("cells", "marker", "expected"),
    [
        ({"BUN (mg/dL)": 20}, "urea", 7.14),
        ({"BUN (mmol/L)": 7.14}, "urea", 7.14),
        ({"Urea (mg/dL)": 40}, "urea", 6.66),
        ({"HGB (g/dL)": 14.5}, "haemoglobin", 145),
        ({"Hemoglobin mmol/L": 9}, "haemoglobin", 145),
        ({"Hb （g/dL）": 14.5}, "haemoglobin", 145),
        ({"CPK (µkat/L)": 5}, "ck", 300),
        ({"CK": 99, "Testosterone (ng/dL)": 600, "Cortisol (µg/dL)": 15}, "tc_hormones", 20.80 / 413.85),
    ],
)
def test_conversions_match_hand_calculations(cells, marker, expected):
    markers = read_samples(read_blood(as_sheet(pd.DataFrame([cells]))).readings).markers
    assert markers[marker].value[0] == pytest.approx(expected, rel=1e-3)


def test_bun_and_urea_together():
    assert check({"BUN (mg/dL)": 14})["status"] == "raise"
    assert check({"BUN": 14})["status"] == check({"BUN": 5})["status"] == "raise"
    assert check({"BUN (mg/dL)": 18})["status"] == "hold"
    conflict = check({"BUN (mg/dL)": 45})
    assert conflict["status"] == "refer" and "disagree" in conflict["note"]


@pytest.mark.parametrize(
    ("header", "value", "replaces", "status", "said"),
    [
        ("Hb", 14.5, HB, "hold", "g/dL"),
        (HB, 14.5, None, "hold", "g/dL"),
        ("Hb", 6.4, HB, "refer", "may be under 80"),
        (HB, 6.4, None, "refer", "may be under 80"),
        ("Hb", 150, HB, "raise", ""),
        ("BUN", 5, UREA, "hold", "no stated unit"),
        ("BUN", 20, UREA, "refer", "BUN may be 42 mg/dL"),
        ("Urea", 30, UREA, "refer", "no stated unit"),
        ("CK", 3, CK, "hold", "µkat/L"),
        ("CK (U/furlong)", 9000, CK, "refer", "not a unit"),
    ],
)
def test_a_doubt_about_a_unit_neither_raises_nor_hides_a_flag(header, value, replaces, status, said):
    answer = check({header: value}, without=(replaces,))
    assert answer["status"] == status and said in answer["note"]


def test_an_ordinary_looking_ck_among_microkatals_is_the_emergency():
    table = pd.DataFrame({"CK": [3.1, 4.0, 2.2, 110], UREA: 5, HB: 150})
    assert check_load(table)["status"].tolist() == ["hold", "hold", "hold", "refer"]
    assert check_load(table, choices=Choices(units={"CK": "µkat/L"}))["status"].tolist()[2:] == [
        "raise",
        "refer",
    ]


def test_an_impossible_value_does_not_hide_another_markers_flag():
    assert check({HB: 14.5, CK: 8000})["status"] == "refer"


def test_coded_sex_is_unknown_until_the_user_says():
    assert check({"sex": 1, CK: 520})["status"] == "reduce"
    assert check({"sex": 1, CK: 520}, sex_codes={1: "male", 2: "female"})["status"] == "raise"


def test_reference_change_matches_a_hand_calculation():
    assert reference_change(0.14, 0.03) == pytest.approx((48.4, 32.6), abs=0.05)


@pytest.mark.parametrize(
    ("last", "status"),
    [
        ({CK: 370}, "raise"),
        ({CK: 390}, "hold"),
        ({HB: 131}, "hold"),
        ({CK: 390, HB: 131}, "reduce"),
        ({CK: 40}, "raise"),
    ],
)
def test_changes_from_the_athletes_own_baseline(last, status):
    assert season({}, {}, {}, last)["status"].iloc[-1] == status
    assert season({}, {}, last)["status"].iloc[-1] == "raise"


@pytest.mark.parametrize(
    "odd", [{CK: "<25"}, {CK: 9000}, {"Dark urine": "yes"}, {"athlete": "B"}, {"date": "2025-03-01"}]
)
def test_what_does_not_count_towards_a_baseline(odd):
    assert season({}, odd, {}, {CK: 500})["status"].iloc[-1] == "raise"


def test_a_name_in_other_capitals_is_the_same_athlete():
    assert season({}, {"athlete": "a"}, {}, {CK: 500})["status"].iloc[-1] == "hold"


def test_a_fall_in_tc_asks_for_a_retest_but_only_on_the_same_scale():
    hormones = {"Testosterone (nmol/L)": 20, "Cortisol (nmol/L)": 400}
    assert "retest" in season(*[hormones] * 3, hormones | {"Testosterone (nmol/L)": 14})["note"].iloc[-1]
    assert "retest" in season(*[{"T/C": 5}] * 3, {"T/C": 3.4})["note"].iloc[-1]
    assert season(*[{"T/C": 5}] * 3, hormones)["status"].iloc[-1] == "raise"


def test_baselines_agree_with_a_naive_loop_on_shuffled_rows():
    rng = np.random.default_rng(0)
    days = pd.Timestamp("2025-01-01") + pd.to_timedelta(rng.integers(0, 12, 150), "D")
    results = pd.DataFrame(
        {"athlete": rng.choice(list("abcdefgh"), 150), "date": days, "ck": rng.lognormal(5, 1, 150)}
    )
    results = results.mask(rng.random(results.shape) < 0.1)

    def naive(row):
        earlier = results[(results["athlete"] == row["athlete"]) & (results["date"] < row["date"])].dropna()
        by_day = np.log(earlier["ck"]).groupby(earlier["date"]).mean()
        return np.exp(by_day.mean()) if len(by_day) >= 3 else np.nan

    np.testing.assert_allclose(baselines(results, 3)["ck"], results.apply(naive, axis="columns"))


def test_thresholds_can_be_changed():
    assert check({CK: 3000}, limits={"ck_refer": 3000})["status"] == "refer"


@pytest.mark.parametrize(
    "limits", [{"ck": 1}, {"haemoglobin_today": 8}, {"urea_hold": 9}, {"ck_refer": np.nan}]
)
def test_senseless_thresholds_are_refused(limits):
    with pytest.raises(InputError, match=next(iter(limits))):
        check({}, limits=limits)


def test_haemoglobin_alone_never_gives_raise(public_data):
    for units in ({}, {"hg": "g/dL"}):
        statuses = check_load(public_data / "ais_blood" / "ais.csv", choices=Choices(units=units))["status"]
        assert set(statuses) == {"", "reduce"}


def test_python_is_told_what_was_assumed_and_what_a_model_is():
    with pytest.warns(UserWarning, match="read as typed: Hb in g/L"):
        check({"Hb": 150}, without=[HB])
    with refused("not_a_model"):
        check({}, model="load.model")
