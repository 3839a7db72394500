"""From a table to each row's clearance, without letting a bad cell or an unread column hide a warning sign."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity import IDENTITY
from sportsrisk.tables import Choices, Sheet, Variable, match_columns, read_variables
from sportsrisk.tables.parse.levels import LevelFinder
from sportsrisk.tasks.exercise import variables as v
from sportsrisk.tasks.exercise.clearance import DIASTOLIC_STOP, SYSTOLIC_STOP, Screening, screen
from sportsrisk.tasks.exercise.statuses import OUTPUTS
from sportsrisk.tasks.symptoms.answers import Report
from sportsrisk.tasks.symptoms.catalogue import Symptom
from sportsrisk.tasks.symptoms.columns import read_reports
from sportsrisk.tasks.symptoms.text import read_text
from sportsrisk.tasks.unread_columns import doubtful_cells, ignored_headers, not_understood, unclaimed_headers

SCREENED = {variable.name: variable for variable in (*v.QUESTIONS, v.MEDICAL_HISTORY, v.INTENSITY)}

# Cardiovascular, metabolic or renal disease. Hypertension, lipids and lung disease are not, to the ACSM.
_DISEASE = re.compile(
    r"heart (disease|failure|attack|surgery|condition|problem|valve)|cardi(ac|omyo|ovasc|tis)|coronar|angina|infarct"
    r"|atrial|arrhythm|(?<!heat )(?<!sun )\bstroke|\btia\b|arter(y|ial) disease|vascular disease"
    r"|(?<!pre)(?<!pre-)diabet|kidney (disease|failure|transplant)|\brenal|nephr|\bckd\b|^yes\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"(no|not|never|denies|without)\b", re.IGNORECASE)
_RELATIVE = re.compile(
    r"\b(family|fhx?|father|mother|dad|mum|mom|parent|brother|sister|uncle|aunt|grand\w+)\b", re.I
)
_LONG_AGO = re.compile(
    r"\b((19|20)\d\d|years? ago|last (year|season)|child(hood)?|previous|history of)\b", re.IGNORECASE
)
_BOTH_PRESSURES = re.compile(r"\s*(\d{2,3}) ?/ ?(\d{2,3})(?: ?mm ?hg)?\s*", re.IGNORECASE)
_LEAST_DIASTOLIC = 30
_MAY_HOLD_A_SYMPTOM = ("state", "vision")  # factors that take any answer
_HISTORY = LevelFinder(v.MEDICAL_HISTORY)


class Questionnaires:
    """A table of screening answers. `outcomes` are the headers of what befell people, which is no answer."""

    def __init__(self, sheet: Sheet, choices: Choices = Choices(), outcomes: Collection[str] = ()) -> None:
        self.sheet, self.readings = sheet, read_variables(sheet, v.VARIABLES, choices)
        headers, ignored = self.readings.headers, ignored_headers(sheet, choices)
        known = [*headers.values(), *outcomes, *match_columns(sheet, (*IDENTITY, v.EVENT), choices).values()]
        spare = unclaimed_headers(sheet, known, OUTPUTS)
        self.factors = [h for name, h in headers.items() if name not in SCREENED and h not in ignored]
        searched = [headers[name] for name in _MAY_HOLD_A_SYMPTOM if name in headers]
        listed = {headers[v.SYMPTOMS.name]: None} if v.SYMPTOMS.name in headers else {}
        self.reports = read_reports(sheet, spare, ignored, listed, searched)
        filled = {h: sheet.columns[h].filled for h in spare if h not in ignored | self.reports.headers}
        self.unjudged = {header: rows for header, rows in filled.items() if rows.any()}

    @property
    def unread(self) -> list[str]:
        """The columns that withhold clearance until the user says that they hold nothing medical."""
        return [h for h in self.sheet.headers if h in self.unjudged or h in self.reports.unread]

    def clearances(self) -> pd.DataFrame:
        """Each row's `clearance`, the text of a `Status`, and its `clearance_advice`."""
        doubts = doubtful_cells(self.sheet, self.readings, self.factors)
        doubts += " " + not_understood(self.reports.unread_rows() | self.unjudged, len(self.sheet))
        bad_cells, rows = self._bad_cells(), self.readings.values[list(SCREENED)].astype(object)
        results = []
        for row, values in enumerate(rows.where(rows.notna(), None).to_dict("records")):
            report = self.reports.distinct[self.reports.codes[row]]
            answers = replace(_answers(values), symptoms=report, doubts=doubts[row].strip())
            results.append(screen(_with_bad_cells(answers, bad_cells.get(row, {}))))
        return pd.DataFrame(
            [(result.status.value, result.advice) for result in results],
            columns=["clearance", "clearance_advice"],
        )

    def _bad_cells(self) -> dict[int, dict[str, str]]:
        readings, bad_cells = self.readings, defaultdict[int, dict[str, str]](dict)
        problems = readings.problems[readings.problems["variable"].isin(SCREENED.keys() - {v.SYMPTOMS.name})]
        for row, name, text in problems[["row", "variable", "text"]].itertuples(index=False):
            bad_cells[row][name] = text
        for name in readings.bounds.keys() & {v.SYSTOLIC.name, v.DIASTOLIC.name}:
            for row in np.flatnonzero(readings.bounds[name]).tolist():
                bad_cells[row][name] = self.sheet.columns[readings.headers[name]].text_at(row)
        if header := readings.headers.get(v.MEDICAL_HISTORY.name):
            cells = self.sheet.columns[header]
            for row in np.flatnonzero(cells.filled & readings.values[v.MEDICAL_HISTORY.name].isna()).tolist():
                bad_cells[row][v.MEDICAL_HISTORY.name] = cells.text_at(row)
        return bad_cells


def clearances(sheet: Sheet, choices: Choices = Choices()) -> pd.DataFrame:
    return Questionnaires(sheet, choices).clearances()


def unlisted_conditions(history: str) -> tuple[str, ...]:
    """The parts of a medical history of which the rules cannot tell whether they count as known disease."""
    mask, unlisted = _HISTORY.mask(history)
    return tuple(unlisted) or ((history,) if history.strip() and np.isnan(mask) else ())


def _answers(values: Mapping[str, Any]) -> Screening:
    history = _chosen(v.MEDICAL_HISTORY, values)
    diseases = tuple(condition for condition in history if _DISEASE.search(condition))
    known, habit, intensity = (values[q.name] for q in (v.KNOWN_DISEASE, v.EXERCISES_REGULARLY, v.INTENSITY))
    counts = values[v.UNLISTED_COUNTS.name]
    return Screening(
        diseases=diseases or {"yes": ("cardiovascular, metabolic or renal",), "no": ()}.get(known),
        active=None if habit is None else habit == "yes",
        vigorous=None if intensity is None else intensity.endswith("vigorous"),
        systolic=values[v.SYSTOLIC.name],
        diastolic=values[v.DIASTOLIC.name],
        other_conditions=tuple(condition for condition in history if condition not in diseases),
        unlisted_count=None if counts is None else counts == "yes",
    )


def _chosen(variable: Variable, values: Mapping[str, Any]) -> tuple[str, ...]:
    mask = values[variable.name]
    return () if mask is None else variable.levels_in(mask)


def _with_bad_cells(answers: Screening, cells: Mapping[str, str]) -> Screening:
    """Quote every unreadable answer, and take from it whatever looks like a warning sign."""
    cells = dict(cells)
    if both := _both_pressures(cells.get(v.SYSTOLIC.name, "")):
        answers = replace(answers, systolic=both[0], diastolic=max(both[1], answers.diastolic or 0))
        del cells[v.SYSTOLIC.name]
    if history := cells.pop(v.MEDICAL_HISTORY.name, ""):
        answers = _with_unlisted(answers, history)
    if not cells:
        return answers
    first, second = (_numbers(cells.get(q.name, "")) for q in (v.SYSTOLIC, v.DIASTOLIC))
    return replace(
        answers,
        diseases=_with(answers.diseases, _diseases_in(cells.get(v.KNOWN_DISEASE.name, ""))),
        systolic=max((n for n in first if n >= SYSTOLIC_STOP), default=answers.systolic),
        diastolic=max((n for n in first[1:] + second if n >= DIASTOLIC_STOP), default=answers.diastolic),
        unclear=tuple(f"{SCREENED[name].label.lower()} reads “{text}”" for name, text in cells.items()),
    )


def _with_unlisted(answers: Screening, history: str) -> Screening:
    """The doctor says whether they count. Until then, one that plainly names such a disease does.

    A symptom that is written here stops exercise, unless it is plainly of long ago.
    """
    unlisted = unlisted_conditions(history)
    recent = [text for text in unlisted if not (_LONG_AGO.search(text) or _RELATIVE.search(text))]
    warnings = (Symptom(f"“{text}” in the medical history") for text in recent if read_text(text).symptoms)
    answers = replace(answers, symptoms=answers.symptoms + Report(tuple(warnings)))
    if answers.unlisted_count is None:
        diseases = _with(answers.diseases, _diseases_in(";".join(unlisted)))
        return replace(answers, diseases=diseases, unlisted=unlisted)
    if answers.unlisted_count:
        return replace(answers, diseases=_with(answers.diseases, unlisted))
    return replace(answers, other_conditions=(*answers.other_conditions, *unlisted))


def _both_pressures(text: str) -> tuple[float, float] | None:
    """A reading as doctors write it, 120/80. In kPa or cmHg, as in 19/12, it is left unread."""
    found = _BOTH_PRESSURES.fullmatch(text)
    systolic, diastolic = map(float, found.groups()) if found else (0, 0)
    return (systolic, diastolic) if systolic > diastolic >= _LEAST_DIASTOLIC else None


def _with(answered: tuple[str, ...] | None, found: tuple[str, ...]) -> tuple[str, ...] | None:
    return tuple(dict.fromkeys((*(answered or ()), *found))) or answered


def _diseases_in(text: str) -> tuple[str, ...]:
    parts = (part.strip() for part in re.split(r"[;,|\n]|\bbut\b", text))
    return tuple(
        part
        for part in parts
        if _DISEASE.search(part) and not (_DENIAL.match(part) or _RELATIVE.search(part))
    )


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]
