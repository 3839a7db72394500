"""Small real two-class tables, the size of a club's screening, for judging the injury models."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets

from benchmarks import weka
from sportsrisk.learners.shared.columns import Column
from sportsrisk.learners.trees.frames import find_levels, frame_columns, frame_matrix

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@dataclass(frozen=True)
class SmallSet:
    """A whole table, and how many of its rows a study should draw."""

    name: str
    X: np.ndarray
    y: np.ndarray
    columns: tuple[Column, ...]
    rows: int


def small_set(name: str, factors: pd.DataFrame, event: pd.Series, rows: int) -> SmallSet:
    """Text and `Categorical` columns become categories."""
    levels = find_levels(factors)
    columns = frame_columns(factors, levels)
    X = frame_matrix(factors, levels, columns)
    return SmallSet(name, X, np.asarray(event, dtype=int), columns, min(rows, len(X)))


def development_sets() -> Iterator[SmallSet]:
    """Tables that were looked at while `recommended` was designed."""
    college = pd.read_csv(DATA / "football_screening" / "college.csv")
    yield small_set("college injuries", college.loc[:, "Cx_Hx":], college["CLEI_PreS_or_S"], 73)
    for name, rows in zip(weka.TWO_CLASS_EXAMPLES, (200, 100, 150, 57, 300, 286), strict=True):
        factors, label = weka.example(name)
        yield small_set(f"Weka {name}", factors, label != label.mode()[0], rows)
    body = _body()
    yield small_set("fitness grade A", body.drop(columns="class"), body["class"] == "A", 150)
    yield _top_quarter("systolic pressure", body, "systolic", 250, "diastolic")
    markers, counts = _nhanes()
    yield _top_quarter("creatine kinase", markers, "LBXSCK", 120)
    yield _top_quarter("glucose", markers, "LBXSGL", 200, "LBXSOSSI")
    yield _top_quarter("platelets", counts, "LBXPLTSI", 100)


def untouched_sets() -> Iterator[SmallSet]:
    """Outcomes that were first scored after its design was fixed."""
    body = _body()
    yield small_set("fitness grade D", body.drop(columns="class"), body["class"] == "D", 100)
    yield small_set("fitness grade B", body.drop(columns="class"), body["class"] == "B", 300)
    yield _top_quarter("body fat", body, "body fat_%", 70, "gender")
    markers, counts = _nhanes()
    yield _top_quarter("lactate dehydrogenase", markers, "LBXSLDSI", 150)
    yield _top_quarter("uric acid", markers, "LBXSUA", 120)
    yield _top_quarter("triglycerides", markers, "LBXSTR", 250)
    yield _top_quarter("red cell width", counts, "LBXRDW", 200)
    athletes = pd.read_csv(DATA / "ais_blood" / "ais.csv", index_col=0)
    yield _top_quarter("athletes' ferritin", athletes, "ferr", 202)
    tumours = datasets.load_breast_cancer(as_frame=True)
    yield small_set("Wisconsin tumours", tumours.data, tumours.target == 0, 100)
    yield _top_quarter("diabetes progression", datasets.load_diabetes(as_frame=True).frame, "target", 150)
    glass, kind = weka.example("glass")
    yield small_set("Weka glass", glass, kind == kind.mode()[0], 214)
    survey = pd.read_csv(DATA / "fitness_survey" / "fitness_analysis.csv")
    single = survey.drop(columns=["Timestamp", *survey.filter(like="select all")])
    yield small_set("exercises to lose weight", single, survey.iloc[:, -1].str.contains("lose weight"), 300)


def _top_quarter(name: str, table: pd.DataFrame, target: str, rows: int, *too_close: str) -> SmallSet:
    known = table.dropna(subset=target)
    event = known[target] > known[target].quantile(0.75)
    return small_set(f"high {name}", known.drop(columns=[target, *too_close]), event, rows)


def _body() -> pd.DataFrame:
    return pd.read_csv(DATA / "body_performance" / "bodyPerformance.csv")


def _nhanes() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Biochemistry, each marker in one unit only, and the blood count; both with sex and age."""
    people, markers, counts = (
        pd.read_csv(DATA / "nhanes_blood" / f"{name}_H.csv", index_col="SEQN")
        for name in ("DEMO", "BIOPRO", "CBC")
    )
    people = people[["RIAGENDR", "RIDAGEYR"]]
    return markers.filter(regex="^LBX").join(people), counts.join(people)
