"""From a user's sheet to what the store keeps. A cell that cannot be used stops the whole import."""

from datetime import date, timedelta
from typing import Any

import pandas as pd

from sportsrisk.club.injury_log import REGIONS, SETTINGS, UNKNOWN_SETTING, Injury
from sportsrisk.club.inputs import input_records
from sportsrisk.club.results import Result
from sportsrisk.errors import InputError
from sportsrisk.tables import Choices, Sheet, Variable, describe, match_columns, read_variables
from sportsrisk.tables.exports import bookkeeping
from sportsrisk.tasks import get_task
from sportsrisk.tasks.answers import IN_SAMPLE, Policy
from sportsrisk.tasks.identity import ATHLETE, DATE, IDENTITY
from sportsrisk.tasks.intake import Intake
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.settling import with_body_unit

UNSCORED = "Stored without a model, so that the injury log can give it an outcome."

_REGION_WORDS = {
    "hamstring": "hamstrings, posterior thigh, biceps femoris, semitendinosus, semimembranosus",
    "quadriceps": "quad, quads, anterior thigh, rectus femoris",
    "adductor": "adductors, adductor longus",
    "calf": "calves, gastrocnemius, soleus, triceps surae",
    "hip and groin": "hip, groin, hip/groin, pelvis, glute, gluteal, hip flexor",
    "thigh, other": "thigh",
    "shin and Achilles": "shin, achilles, achilles tendon, lower leg",
    "foot": "toe, heel",
    "back and trunk": "back, lower back, lumbar, spine, trunk, abdomen, chest, ribs",
    "arm and hand": "arm, upper arm, elbow, forearm, wrist, hand, finger, thumb",
    "head and neck": "head, neck, face, head/neck, concussion",
}
INJURED_ON = Variable(
    "injured_on", "Date of injury", "date", aliases=("injury date", "date injured", "date", "from")
)
RETURNED_ON = Variable(
    "returned_on",
    "Date of return",
    "date",
    aliases=(
        "return date",
        "returned",
        "return",
        "date returned",
        "return to play",
        "rtp",
        "rtp date",
        "until",
        *("date recovered", "recovered", "recovery date", "date of recovery", "date of return to play"),
    ),
    help="The first day back in full training. Leave it empty while the athlete is out.",
)
DAYS_LOST = Variable(
    "days_lost",
    "Days lost",
    unit="days",
    possible=(0, 1500),
    aliases=("days out", "days missed", "time loss"),
    help="Only if the date of return is not known. Count neither the day of injury nor that of return.",
)
REGION = Variable(
    "region",
    "Body region",
    "category",
    aliases=("body part", "body area", "location", "site", "injury location"),
    levels=REGIONS,
    level_aliases={
        f"{side}{word}": region
        for region in REGIONS
        for word in (region, *_REGION_WORDS.get(region, "").split(", "))
        if word
        for side in ("", "left ", "right ", "L ", "R ")
    },
)
SETTING = Variable(
    "setting",
    "Training or match",
    "category",
    aliases=("session", "session type", "activity", "context"),
    levels=SETTINGS,
    level_aliases={"game": "match", "competition": "match", "race": "match", "practice": "training"},
)
DIAGNOSIS = Variable("diagnosis", "Diagnosis", "text", aliases=("injury", "description", "notes", "note"))

INJURY_COLUMNS = (ATHLETE, INJURED_ON, REGION, SETTING, RETURNED_ON, DAYS_LOST, DIAGNOSIS)


def read_injuries(sheet: Sheet, choices: Choices) -> list[Injury]:
    """One injury a row. A date of return outranks a count of days."""
    injuries = []
    for row in strict_rows(sheet, INJURY_COLUMNS, (ATHLETE, INJURED_ON, REGION), choices):
        began, back = row.injured_on.date(), row.returned_on and row.returned_on.date()
        if back is None and row.days_lost is not None:
            back = began + timedelta(row.days_lost + 1)
            back = back if back <= date.today() else None
        setting = row.setting or UNKNOWN_SETTING
        injuries.append(Injury(row.athlete, began, row.region, setting, back, row.diagnosis or ""))
    if not match_columns(sheet, (RETURNED_ON, DAYS_LOST), choices):
        raise InputError(
            f"{sheet.name} has no column “{RETURNED_ON.label}” or “{DAYS_LOST.label}”, so everyone would "
            "count as still out. Add one, or say which it is."
        )
    return injuries


def read_names(sheet: Sheet, choices: Choices) -> list[str]:
    return [row.athlete for row in strict_rows(sheet, (ATHLETE,), (ATHLETE,), choices)]


def read_screenings(
    task: str,
    sheet: Sheet,
    answers: pd.DataFrame | None,
    scored_by: tuple[int, Model] | None,
    choices: Choices,
    day: date | None = None,
    policy: Policy = Policy(),
) -> list[Result]:
    """An injury or exercise sheet and its answers as results. A `day` takes the place of a date column."""
    needed = (ATHLETE,) if day else (ATHLETE, DATE)
    rows = strict_rows(sheet, needed, needed, choices)
    if scored_by is None:
        model_id, kept = None, _possible_factors(task, sheet, choices)
    else:
        model_id, model = scored_by
        intake = model.intake(sheet, choices)
        kept = input_records(intake.readings, model.schema.readable(get_task(task)))
        if task == "injury" and answers is not None:
            answers = answers.assign(basis=flag_basis(model, intake, policy))
    said = [{} for _ in rows] if answers is None else _records(answers)
    return [
        Result(row.athlete, day or row.date, *_status_and_note(task, answer), "", inputs, answer, model_id)
        for row, answer, inputs in zip(rows, said, kept, strict=True)
    ]


def flag_basis(model: Model, intake: Intake, policy: Policy) -> str:
    """What must be read with a sheet's flags. It is kept with each, since one row cannot tell it."""
    return policy.in_words(model) + f" {IN_SAMPLE}" * model.was_trained_on(intake.X)


def _status_and_note(task: str, answer: dict[str, Any]) -> tuple[str, str]:
    if not answer:
        return "", UNSCORED
    if task == "exercise":
        return answer["clearance"], answer["clearance_advice"]
    return answer["risk"] or "", answer["note"] or ""


def _possible_factors(task_name: str, sheet: Sheet, choices: Choices) -> list[dict[str, Any]]:
    """Each row's values in every column that a later model could use."""
    task, stamped = get_task(task_name), bookkeeping(sheet)
    described = describe(sheet, (*IDENTITY, *task.variables, task.outcome), choices)
    kept = {
        header: with_body_unit(variable, header, sheet, choices)
        for header, variable in described.items()
        if variable.name != task.outcome.name and (variable in IDENTITY or header not in stamped)
    }
    exact = Choices({variable.name: header for header, variable in kept.items()}, choices.units)
    return input_records(read_variables(sheet, kept.values(), exact), kept.values())


def strict_rows(
    sheet: Sheet, variables: tuple[Variable, ...], required: tuple[Variable, ...], choices: Choices
) -> list[Any]:
    """The rows as named tuples, with None for an empty cell."""
    readings = read_variables(sheet, variables, choices)
    for problem in readings.problems.head(1).itertuples():
        others = f" {len(readings.problems) - 1} more cells need correcting." * (len(readings.problems) > 1)
        raise InputError(f"{sheet.name}: {problem.message}{others} Nothing was saved.")
    for variable in required:
        if variable.name not in readings.headers:
            raise InputError(f"{sheet.name} has no column “{variable.label}”. Add one, or say which it is.")
        for row in readings.values.index[readings.values[variable.name].isna()][:1]:
            address = sheet.address(row, readings.headers[variable.name])
            raise InputError(f"{sheet.name}, {address}: fill in “{variable.label}”. Nothing was saved.")
    return list(_with_none(readings.values).itertuples(index=False))


def _records(answers: pd.DataFrame) -> list[dict[str, Any]]:
    return _with_none(answers).to_dict("records")


def _with_none(table: pd.DataFrame) -> pd.DataFrame:
    return table.astype(object).where(table.notna(), None)
