"""Whom the load check stops or sends to the doctor: symptom phrases, and two public tables of blood.

Run with `python -m benchmarks.study_reassurance FOLDER`, where FOLDER holds `nhanes_blood` and `ais_blood`.
"""

import sys
import warnings
from pathlib import Path

import pandas as pd

from sportsrisk import Choices, check_load

PHRASES = Path(__file__).resolve().parents[1] / "tests" / "tasks"
NORMAL_BLOOD = {"Sex": "male", "CK (U/L)": 200, "Urea (mmol/L)": 5, "Hb (g/L)": 150}
NHANES = Choices(
    {"athlete": "SEQN", "ck": "LBXSCK", "bun": "LBXSBU", "haemoglobin": "LBXHGB", "ldh": "LBXSLDSI"}
    | {"sodium": "LBXSNASI", "potassium": "LBXSKSI", "creatinine": "LBXSCR"},
    {"LBXSBU": "mg/dL", "LBXHGB": "g/dL", "LBXSCR": "mg/dL"},
)


def nhanes(folder: Path) -> pd.DataFrame:
    """The 2013-2014 biochemistry joined with the blood count."""
    biochemistry, count = (
        pd.read_csv(folder / "nhanes_blood" / name) for name in ("BIOPRO_H.csv", "CBC_H.csv")
    )
    return biochemistry.merge(count, on="SEQN")


def outcomes(answers: pd.DataFrame) -> pd.Series:
    return (answers["status"].replace("", "no status") + " " + answers["doctor"]).str.strip()


def main(folder: Path) -> None:
    for file in sorted(PHRASES.glob("symptom_phrases*.csv")):
        phrases = pd.read_csv(file, keep_default_na=False)
        answers = check_load(pd.DataFrame({**NORMAL_BLOOD, "Symptoms": phrases["phrase"]}))
        print(f"\n{file.name}\n{pd.crosstab(phrases['label'], outcomes(answers))}")
    survey = nhanes(folder)
    for title, answers in {
        "NHANES": check_load(survey, choices=NHANES),
        "NHANES, its other tests ignored": check_load(survey, choices=NHANES, ignore=list(survey)),
        "AIS": check_load(folder / "ais_blood" / "ais.csv", choices=Choices(units={"hg": "g/dL"})),
    }.items():
        print(
            f"\n{title}, {len(answers):,} rows\n{outcomes(answers).value_counts().sort_index().to_string()}"
        )


if __name__ == "__main__":
    with warnings.catch_warnings(action="ignore"):
        main(Path(sys.argv[1]))
