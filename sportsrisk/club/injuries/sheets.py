"""Injuries from a user's sheet, in the words that physiotherapists use."""

from datetime import date, timedelta

from sportsrisk.club.complete_rows import complete_rows
from sportsrisk.club.injuries.log import REGIONS, SETTINGS, UNKNOWN_SETTING, Injury
from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare.identity import ATHLETE
from sportsrisk.tables import Choices, Sheet, Variable, match_columns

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
        "date recovered",
        "recovered",
        "recovery date",
        "date of recovery",
        "date of return to play",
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
    """Return one injury a row. A date of return outranks a count of days."""
    injuries = []
    for row in complete_rows(sheet, INJURY_COLUMNS, (ATHLETE, INJURED_ON, REGION), choices):
        began, back = row.injured_on.date(), row.returned_on and row.returned_on.date()
        if back is None and row.days_lost is not None:
            back = began + timedelta(row.days_lost + 1)
            back = back if back <= date.today() else None
        setting = row.setting or UNKNOWN_SETTING
        injuries.append(Injury(row.athlete, began, row.region, setting, back, row.diagnosis or ""))
    if not match_columns(sheet, (RETURNED_ON, DAYS_LOST), choices):
        raise InputError(
            "no_return_column",
            "{file} has no column “{returned}” or “{days_lost}”, so everyone would count as still out. Add "
            "one, or say which it is.",
            file=sheet.name,
            returned=RETURNED_ON.label,
            days_lost=DAYS_LOST.label,
        )
    return injuries
