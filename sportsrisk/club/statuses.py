"""The statuses on the board: how urgent each is, how long it holds, and what a coach is told by default."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

HIGH_RISK, LOWER_RISK = "high risk", "lower risk"
HOLD = "hold"
URGENCIES = ("now", "today", "soon")


class Level(IntEnum):
    """Most urgent first. Not knowing is never as good as knowing that all is well."""

    STOP = 0
    ATTENTION = 1
    UNKNOWN = 2
    STEADY = 3
    CLEAR = 4


@dataclass(frozen=True)
class Status:
    """`advice` is for the coach, so it names no marker, finding or diagnosis."""

    label: str
    level: Level
    advice: str
    decidable: bool = True


@dataclass(frozen=True)
class Check:
    """One column of the board. Its statuses come from rules, from a model, or from both."""

    title: str
    fresh_days: int
    decided_by: Literal["rules", "model", "both"]
    statuses: Mapping[str, Status]

    @property
    def stop(self) -> str | None:
        """The status that only a doctor can lift, if this check has one."""
        return next((code for code, status in self.statuses.items() if status.level is Level.STOP), None)

    def status(self, code: str) -> Status:
        return self.statuses.get(code, NO_STATUS)


NO_STATUS = Status("No status", Level.UNKNOWN, "The last result gave no status. Ask the doctor.", False)
NO_RESULT = Status("No result", Level.UNKNOWN, "", False)
VERDICTS = {
    "supported": "model beats chance",
    "too_few_cases": "provisional model",
    "no_skill": "model no better than chance",
    "suspected_leak": "model with a suspected leak",
}
OUT_ADVICE = "Out injured: keep to the doctor's plan for their return."
WITH_THE_DOCTOR = "No increase until the doctor has seen the results."
STALE_ADVICE = "This is out of date, so do not rely on it. A new check is due."

# The keys are the tasks' own answers, spelt out because stores hold them: changing one needs a migration.
# Injury's freshness is the nine months that its models predict; the other two are our own defaults.
CHECKS = {
    "injury": Check(
        "Injury",
        fresh_days=274,
        decided_by="model",
        statuses={
            HIGH_RISK: Status("High risk", Level.ATTENTION, "Ask the doctor about a prevention programme."),
            LOWER_RISK: Status("Lower risk", Level.CLEAR, "Keep to the usual injury prevention."),
            "undetermined": Status("Undetermined", Level.UNKNOWN, "Injury risk is not known.", False),
        },
    ),
    "load": Check(
        "Load",
        fresh_days=14,
        decided_by="both",
        statuses={
            "refer": Status("Refer", Level.STOP, "Stop: no training until the doctor has decided."),
            "reduce": Status("Reduce", Level.ATTENTION, "Reduce the load and allow more recovery."),
            HOLD: Status("Hold", Level.STEADY, "Keep the load as it is."),
            "raise": Status("Raise", Level.CLEAR, "There is room for a planned increase."),
        },
    ),
    "exercise": Check(
        "Exercise",
        fresh_days=365,
        decided_by="rules",
        statuses={
            "stop: no exercise until seen by a doctor": Status(
                "Stop", Level.STOP, "Stop: no exercise until the doctor has decided."
            ),
            "medical clearance needed": Status(
                "Needs clearance", Level.ATTENTION, "Wait for the doctor's clearance."
            ),
            "not screened: an unclear answer may be a warning sign": Status(
                "Unclear", Level.ATTENTION, "Ask the doctor before any exercise.", False
            ),
            "not screened": Status("Not screened", Level.UNKNOWN, "Screening is not complete.", False),
            "clearance not needed for light to moderate exercise": Status(
                "Up to moderate", Level.STEADY, "Light to moderate exercise only."
            ),
            "clearance not needed": Status("No limits", Level.CLEAR, "Exercise as planned."),
            "cleared by the doctor": Status("Cleared", Level.CLEAR, "Exercise as planned."),
        },
    ),
}


def chance_in_words(probability: float) -> str:
    """Rounding must not make anything look certain."""
    return {"0%": "under 1%", "100%": "over 99%"}.get(rounded := f"{probability:.0%}", rounded)
