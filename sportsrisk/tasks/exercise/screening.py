"""From a table's readings to each row's clearance, without letting a bad cell hide a warning sign."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from sportsrisk.tasks.exercise import variables as v
from sportsrisk.tasks.exercise.clearance import DIASTOLIC_STOP, SYSTOLIC_STOP, Answers, screen

if TYPE_CHECKING:
    from sportsrisk.tables import Readings, Variable

SCREENED = {variable.name: variable for variable in (*v.QUESTIONS, v.MEDICAL_HISTORY, v.INTENSITY)}

# Cardiovascular, metabolic or renal disease. Hypertension, lipids and lung disease are not, to the ACSM.
_DISEASE = re.compile(
    r"heart|cardi|coronar|angina|infarct|atrial|arrhythm|stroke|\btia\b|arter(y|ial) disease|vascular"
    r"|diabet|kidney|\brenal|nephr|\bckd\b|^yes\b",
    re.IGNORECASE,
)
_SYMPTOM = re.compile(
    r"chest|angina|breath|dyspn|orthopn|dizz|faint|syncop|blackout|collaps|swollen ankle|o?edema|palpitat"
    r"|tachycard|claudicat|leg pain|murmur|unusual tired|warning symptom|^yes\b",
    re.IGNORECASE,
)
_BOTH_PRESSURES = re.compile(r"\s*(\d{2,3}) ?/ ?(\d{2,3})(?: ?mm ?hg)?\s*", re.IGNORECASE)
_LEAST_DIASTOLIC = 30
_DENIAL = re.compile(r"(no|not|never|denies|without)\b", re.IGNORECASE)


def clearances(readings: Readings) -> pd.DataFrame:
    """Each row's `clearance`, the text of a `Status`, and its `clearance_advice`."""
    bad_cells: dict[int, dict[str, str]] = defaultdict(dict)
    problems = readings.problems[readings.problems["variable"].isin(list(SCREENED))]
    for row, name, text in problems[["row", "variable", "text"]].itertuples(index=False):
        bad_cells[row][name] = text
    for name in (v.SYSTOLIC.name, v.DIASTOLIC.name):
        for row in (readings.bounds[name] > 0).nonzero()[0] if name in readings.bounds else ():
            bad_cells[int(row)][name] = f">{readings.values[name].iloc[row]:g}"
    rows = readings.values[list(SCREENED)].astype(object)
    results = [
        screen(_with_bad_cells(_answers(values), bad_cells.get(row, {})))
        for row, values in enumerate(rows.where(rows.notna(), None).to_dict("records"))
    ]
    return pd.DataFrame(
        [(result.status.value, result.advice) for result in results],
        columns=["clearance", "clearance_advice"],
    )


def _answers(values: Mapping[str, Any]) -> Answers:
    history = _chosen(v.MEDICAL_HISTORY, values) or ()
    diseases = tuple(condition for condition in history if _DISEASE.search(condition))
    known, habit, intensity = (values[q.name] for q in (v.KNOWN_DISEASE, v.EXERCISES_REGULARLY, v.INTENSITY))
    return Answers(
        symptoms=_chosen(v.SYMPTOMS, values),
        diseases=diseases or {"yes": ("cardiovascular, metabolic or renal",), "no": ()}.get(known),
        active=None if habit is None else habit == "yes",
        vigorous=None if intensity is None else intensity.endswith("vigorous"),
        systolic=values[v.SYSTOLIC.name],
        diastolic=values[v.DIASTOLIC.name],
        other_conditions=tuple(condition for condition in history if condition not in diseases),
    )


def _chosen(variable: Variable, values: Mapping[str, Any]) -> tuple[str, ...] | None:
    mask = values[variable.name]
    return None if mask is None else variable.levels_in(mask)


def _with_bad_cells(answers: Answers, cells: Mapping[str, str]) -> Answers:
    """Quote every unreadable answer, and take from it whatever looks like a warning sign."""
    if both := _both_pressures(cells.get(v.SYSTOLIC.name, "")):
        answers = replace(answers, systolic=both[0], diastolic=max(both[1], answers.diastolic or 0))
        cells = {name: text for name, text in cells.items() if name != v.SYSTOLIC.name}
    if not cells:
        return answers
    symptoms = _mentions(_SYMPTOM, cells.get(v.SYMPTOMS.name, ""))
    diseases = _mentions(
        _DISEASE, ";".join(cells.get(q.name, "") for q in (v.KNOWN_DISEASE, v.MEDICAL_HISTORY))
    )
    first, second = (_numbers(cells.get(q.name, "")) for q in (v.SYSTOLIC, v.DIASTOLIC))
    return replace(
        answers,
        symptoms=_with(answers.symptoms, symptoms),
        diseases=_with(answers.diseases, diseases),
        systolic=max((n for n in first if n >= SYSTOLIC_STOP), default=answers.systolic),
        diastolic=max((n for n in first[1:] + second if n >= DIASTOLIC_STOP), default=answers.diastolic),
        unclear=tuple(f"{SCREENED[name].label.lower()} reads “{text}”" for name, text in cells.items()),
    )


def _both_pressures(text: str) -> tuple[float, float] | None:
    """A reading as doctors write it, 120/80. In kPa or cmHg, as in 19/12, it is left unread."""
    found = _BOTH_PRESSURES.fullmatch(text)
    systolic, diastolic = map(float, found.groups()) if found else (0, 0)
    return (systolic, diastolic) if systolic > diastolic >= _LEAST_DIASTOLIC else None


def _with(answered: tuple[str, ...] | None, found: tuple[str, ...]) -> tuple[str, ...] | None:
    return tuple(dict.fromkeys((*(answered or ()), *found))) or answered


def _mentions(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    parts = (part.strip() for part in re.split(r"[;,|\n]|\bbut\b", text))
    return tuple(part for part in parts if pattern.search(part) and not _DENIAL.match(part))


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]
