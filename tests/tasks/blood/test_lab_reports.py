import io

import openpyxl
import pytest

from benchmarks.study_reassurance import NHANES, nhanes
from sportsrisk import Choices, check_load
from sportsrisk.tables import read_sheet
from sportsrisk.tasks.blood.lab.names import marker_named
from tests.blood import WELL_CELLS, WELL_HEADERS, beside_normal_blood, checked, outcomes
from tests.messages import refused

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

REPORT = "Patient Name,Sex,Collected,Test,Result,Units,Reference Range,Flag"
PANEL = ("CK,200,U/L,30-190,H", "Urea,5,mmol/L,2.5-7.8,", "Haemoglobin,15,g/dL,13-17,")


def report(*tests, who="A,M,2026-03-02 08:00"):
    return [f"{who},{test}" for test in tests]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Ferritin", {5: "hold soon", 29: "hold soon", 30: "raise", 900: "hold soon"}),
        ("CRP (mg/L)", {5: "raise", "<10": "raise", 6: "hold soon", 120: "refer today"}),
        ("CRP (mg/dL)", {0.4: "raise", 0.6: "hold soon"}),
        ("CRP", {3: "hold", 120: "refer today"}),
        ("Vitamin D (ng/mL)", {19: "hold soon", 20: "raise", 60: "hold soon"}),
        ("Troponin T (ng/L)", {14: "raise", 15: "refer today", 400: "refer today"}),
        ("Troponin I (ng/mL)", {"<0.04": "raise", 0.03: "raise", 0.4: "refer today"}),
        (
            "Troponin",
            {400: "refer today", 0.4: "refer today", 5: "hold", "negative": "raise", "POS": "refer today"},
        ),
        (
            "Sodium (mEq/L)",
            {120: "refer now", 124: "refer today", 134: "hold soon", 140: "raise", 151: "refer today"},
        ),
        ("K", {2.7: "refer today", 4.2: "raise", 5.5: "hold soon", 6.1: "refer today", 6.5: "refer now"}),
        ("Creatinine (mg/dL)", {1.1: "raise", 1.5: "hold soon", 2.3: "refer today"}),
        ("Creatinine", {90: "raise", 1.1: "hold", 3.5: "refer today"}),
    ],
)
def test_health_markers_beside_normal_blood(header, expected):
    assert dict(zip(expected, outcomes(beside_normal_blood(header, *expected)), strict=True)) == expected


def test_high_haemoglobin_and_a_ck_that_is_an_emergency():
    answers = checked(
        WELL_HEADERS, "m,200,5,165", "m,200,5,198", "f,200,5,161", "m,200,5,201", "m,90000,5,150"
    )
    assert outcomes(answers) == ["raise", "hold soon", "hold soon", "refer today", "refer now"]
    assert answers["advice"][4].startswith("Emergency")


@pytest.mark.parametrize(
    ("name", "marker"),
    [
        ("Creatine Kinase, Total (U/L)", "ck"),
        ("Creatine kinase [Enzymatic activity/volume] in Serum or Plasma", "ck"),
        ("Urea Nitrogen (BUN) (mg/dL)", "bun"),
        ("Hemoglobin (HGB) (g/dL)", "haemoglobin"),
        ("B-Hb", "haemoglobin"),
        ("718-7^HGB^LN", "haemoglobin"),
        ("Vitamin D, 25-Hydroxy", "vitamin_d"),
        ("25(OH)D", "vitamin_d"),
        ("C-Reactive Protein, High Sensitivity", "crp"),
        ("hs-cTnI", "troponin_i"),
        ("Troponin T.cardiac [Mass/volume] in Serum or Plasma by High sensitivity method", "troponin_t"),
        *((other, None) for other in ("CK-MB", "Hemoglobin A1c", "Mean corpuscular hemoglobin", "Hb S")),
        *((other, None) for other in ("Creatinine, urine", "BUN/Creatinine ratio", "Free testosterone")),
        *((other, None) for other in ("1,25-dihydroxy vitamin D", "Vitamin K", "Creatinine clearance")),
    ],
)
def test_laboratories_names(name, marker):
    assert getattr(marker_named(name), "name", None) == marker


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Sex;CK (U/L);Urea;Hb", "m;31,200;5,9;150", "m;210;5,1;150"], ["refer now", "raise"]),
        (
            ["Sex,CK,CK unit,Urea,Hb,Hb unit", "m,95,µkat/L,5,15,g/dL", "m,95,U/L,5,150,g/L"],
            ["refer today", "raise"],
        ),
        (["Sex,CK,Unit,Flag,Urea,Unit,Hb,Unit", "m,4,ukat/L,,30,mg/dL,15,g/dL"], ["raise"]),
        (
            ["Sex,CK,BUN (mg/dL),Hb (g/dL)", "M,3100 H,15,15", "F,150,14,11.4 L", "M,150,29 H,15"],
            ["reduce", *["reduce soon"] * 2],
        ),
        (["Sex,CK (UI/L),Urea (mg%),Hb (g%)", "m,200,30,7.4", "m,200,30,15"], ["refer today", "raise"]),
        (["Sex,CK,Urea,Hb (gm/dL)", "m,200,5,7.4", "m,200,5,15"], ["refer today", "raise"]),
        (
            [
                '"Creatine Kinase, Total (U/L)",Urea Nitrogen (BUN) (mg/dL),718-7 (g/dL)',
                "6100,14,15",
                "150,14,15",
            ],
            ["refer today", "raise"],
        ),
        (
            [
                f"{WELL_HEADERS},WBC,WBC range",
                f"{WELL_CELLS},6,4-11",
                f"{WELL_CELLS},16,4-11",
                f"{WELL_CELLS},6,",
            ],
            ["raise", "hold soon", "hold"],
        ),
        (
            [f"{WELL_HEADERS},Platelets", f"{WELL_CELLS},12 LL", f"{WELL_CELLS},480 H", f"{WELL_CELLS},250"],
            ["refer today", "hold soon", "hold"],
        ),
    ],
)
def test_a_column_for_each_test(lines, expected):
    assert outcomes(checked(*lines)) == expected


def test_a_unit_that_only_the_number_format_shows():
    book = openpyxl.Workbook()
    for row in (["Sex", "CK", "Urea", "Hb"], ["male", 95, 5, 150], ["male", 4, 5, 150]):
        book.active.append(row)
    book.active["B2"].number_format, book.active["B3"].number_format = '0.0 "µkat/L"', r"0\ \µ\k\a\t\/\L"
    book.save(file := io.BytesIO())
    assert check_load(read_sheet(file.getvalue()))["status"].tolist() == ["refer", "raise"]


def test_reasons_are_in_the_tables_own_units():
    (note,) = checked("Sex,CK (µkat/L),BUN (mg/dL),Hb (g/dL)", "f,10,25,11.5")["note"]
    # 513 U/L / 60, 8 mmol/L / 0.357 and 120 g/L / 10
    assert all(said in note for said in ("over 8.55 µkat/L", "BUN is 22.4 mg/dL or more", "under 12 g/dL"))


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ("WBC,6.1,10^9/L,4.0 - 11.0,", "raise"),
        ("WBC,14,10^9/L,4.0 - 11.0,", "hold soon"),
        ("WBC,14,10^9/L,4.0 - 11.0,N", "hold soon"),
        ('WBC,"6,1",10^9/L,4.0 - 11.0,', "raise"),
        ("WBC,6.1E+00,10^9/L,4.0 - 11.0,", "raise"),
        ("WBC,#DIV/0!,10^9/L,4.0 - 11.0,", "hold"),
        ("WBC,14,10^9/L,,H", "hold soon"),
        ("WBC,0.4,10^9/L,4.0 - 11.0,LL", "refer today"),
        ("Glucose,31,mmol/L,,Critical high", "refer today"),
        ("WBC,6.1,10^9/L,,", "hold"),
        ("WBC,clotted,10^9/L,4-11,", "hold"),
        ("WBC,6.1,10^9/L,4-11,Q7", "hold soon"),
        ("Mono,0.5,10*9/L,0.2-0.8,", "raise"),
        ("Urine red cells,2,/HPF,0-3,", "raise"),
        ("Influenza A PCR,Not detected,,,", "raise"),
        ("ALT,<7,U/L,<45,<", "raise"),
        ("Troponin T,,ng/L,<14,", "hold"),
        ("Troponin T Gen 5,400,ng/L,,", "refer today"),
        ("Troponin by some new assay,400,ng/L,,H", "refer today"),
        ("POC troponin kit,400,ng/L,,H", "refer today"),
        ("Potassium (ISE),7.2,mmol/L,,", "refer now"),
        ("Creatinine Kinase,90000,U/L,,H", "refer now"),
        ("CK,45,,0.8-6.7,H", "reduce"),
        ("eGFR,>90,mL/min,>60,", "raise"),
        ("ALT,40,U/L,<40,", "hold soon"),
        ('D-dimer,"1,200",ng/mL,<500,', "hold soon"),
        ('Platelets,"250,000",/µL,"150,000-400,000",', "raise"),
        ("Glucose,5,mmol/L,3-99 mg/dL,", "hold"),
        ("HBsAg,Negative,,Negative,", "raise"),
        ("HBsAg,Reactive,,Negative,", "hold soon"),
        ("Potassium,5.2,mmol/L,3.5-5.0,", "hold soon"),
        ("Temperature,39.5,C,,", "refer today"),
        ("Body temperature,103,[degF],,", "refer today"),
        ("Temperature (oral),40.2,Cel,,", "refer now"),
        ("Temperature,36.6,C,36.1-37.2,", "raise"),
        ("Troponin I,30,ng/L,<26,", "refer today"),
        ("Creatine kinase,6200,U/L,30-190,H", "refer today"),
    ],
)
def test_one_test_a_row(test, expected):
    answers = checked(REPORT, *report(*PANEL, test), *report(*PANEL, who="B,M,2026-03-02 08:00"))
    assert outcomes(answers) == [expected] * 4 + ["raise"] * 3


def test_tubes_of_one_visit_are_one_sample_and_a_second_draw_is_another():
    visit = [*report(*PANEL[:2]), *report(PANEL[2], who="A,M,2026-03-02 08:03")]
    assert outcomes(checked(REPORT, *visit)) == ["raise"] * 3
    later = report("CK,2400,U/L,,", *PANEL[1:], who="A,M,2026-03-02 16:30")
    assert outcomes(checked(REPORT, *report(*PANEL), *later)) == ["raise"] * 3 + ["reduce"] * 3


def test_a_name_given_once_holds_for_the_rows_below_and_a_bad_date_is_not_hidden():
    assert outcomes(checked(REPORT, *report(PANEL[0]), *report(*PANEL[1:], who=",,"))) == ["raise"] * 3
    assert (
        outcomes(checked(REPORT, *report(*PANEL), *report("Na,140,,,", who="A,M,2026-13-45"))) == ["hold"] * 4
    )


def test_codes_outrank_names_and_urine_is_not_blood():
    lines = [
        "Name,LOINC,Test,Value,Unit,Specimen",
        "A,2157-6,Kreatinkinas,6200,U/L,serum",
        "B,,Creatinine,9000,umol/L,urine",
    ]
    assert outcomes(checked(*lines)) == ["refer today", ""]


def test_an_empty_flag_vouches_for_nothing_and_namesakes_stay_apart():
    assert outcomes(checked(f"{WELL_HEADERS},Lactate,Flag", f"{WELL_CELLS},14,")) == ["hold"]
    lines = ["Patient Name,Patient ID,Test,Result", "A,1,CK,100", "A,1,Urea,5", "A,2,Hb,150", "A,2,Na,140"]
    assert outcomes(checked(*lines)) == ["hold", "hold", "", ""]


def test_no_remedy_reads_every_test_as_one_marker():
    with refused("result_column_mapped"):
        checked(REPORT, *report(*PANEL), choices=Choices({"haemoglobin": "Result"}))
    lines = ["Name,What,Reading", "A,CK,6200", "A,Urea,5"]
    with refused("no_result_column"):
        checked(*lines)
    assert outcomes(checked(*lines, choices=Choices({"result": "Reading"}))) == ["refer today"] * 2


def test_nhanes_gives_the_same_answers_with_one_test_a_row(public_data):
    wide, choices = nhanes(public_data), NHANES
    long = wide.melt("SEQN", var_name="Test", value_name="Result").dropna().sample(frac=1, random_state=0)
    answers, by_test = (check_load(table, choices=choices).set_index("SEQN") for table in (wide, long))
    for column in ("status", "doctor"):
        assert by_test[column].equals(answers[column].loc[by_test.index])
    assert "raise" not in set(answers["status"])
    potassium, sodium, creatinine, hb = (
        answers[code] for code in ("LBXSKSI", "LBXSNASI", "LBDSCRSI", "LBXHGB")
    )
    grave = (potassium < 2.8) | (potassium > 6) | (sodium < 125) | (sodium > 150) | (creatinine > 200)
    assert (answers["status"] == "refer").equals(
        grave | (hb < 11) | (answers["LBDSBUSI"] >= 15) | (answers["LBXSCK"] >= 5000)
    )


def test_the_low_ferritins_of_the_ais_reach_the_doctor(public_data):
    answers = check_load(public_data / "ais_blood" / "ais.csv", choices=Choices(units={"hg": "g/dL"}))
    low = answers["ferr"] < 30
    assert low.sum() == 19 and (answers["doctor"][low] == "soon").all()
    assert answers["note"].str.contains("Ferritin is under 30").equals(low)
