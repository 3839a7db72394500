"""What a task declares to have a column on the Squad board."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

# How soon the doctor has to see a result: the values of an answer's `doctor` column.
NOW, TODAY, SOON = DOCTOR_DEADLINES = ("now", "today", "soon")


class Urgency(IntEnum):
    """Most urgent first. Not knowing is never as good as knowing that all is well."""

    STOP = 0
    ATTENTION = 1
    UNKNOWN = 2
    STEADY = 3
    CLEAR = 4


_COLOURS = dict(zip(Urgency, ("dark red", "red", "grey", "amber", "green"), strict=True))


@dataclass(frozen=True)
class Status:
    """One answer that a task can give.

    Attributes
    ----------
    code : what files and stores hold. Changing it needs a migration.
    advice : for the coach, so it names no marker, finding or diagnosis.
    decidable : a doctor can choose it.
    restricts : it outranks other tasks' advice on training, as a stop always does.
    outlasts_blank : a later result that has no status does not end it.
    """

    code: str
    label: str
    urgency: Urgency
    advice: str
    decidable: bool = True
    restricts: bool = False
    outlasts_blank: bool = False

    @property
    def colour(self) -> str:
        return _COLOURS[self.urgency]


NO_STATUS = Status("", "No status", Urgency.UNKNOWN, "The last result gave no status. Ask the doctor.", False)


@dataclass(frozen=True, kw_only=True)
class BoardColumn:
    """A task's statuses, and how the board treats them.

    Attributes
    ----------
    title, results_title : the column's heading, and the name of its results in the list of imports.
    fresh_days : how long a result stays current.
    status_column, note_column : the answers that hold a row's status, and its reason for the doctor.
    about_training : its advice gives way to a stop, an injury or a status that `restricts`.
    always_told : its current advice leads the coach's instructions, even when all is well.
    while_waiting : the status shown in place of a reassuring one while a result waits for the doctor.
    """

    title: str
    results_title: str
    statuses: tuple[Status, ...]
    fresh_days: int
    decided_by: Literal["rules", "model", "both"] = "model"
    status_column: str = "prediction"
    note_column: str = "note"
    about_training: bool = False
    always_told: bool = False
    while_waiting: str = ""

    @property
    def stop(self) -> str | None:
        """The status that only a doctor can lift, if there is one."""
        return next((status.code for status in self.statuses if status.urgency is Urgency.STOP), None)

    @property
    def colours(self) -> dict[str, str]:
        """Each word's colour in a scored workbook."""
        deadlines = {NOW: "dark red", TODAY: "dark red", SOON: "amber"}
        return deadlines | {status.code: status.colour for status in self.statuses}

    def status(self, code: str) -> Status:
        return next((status for status in self.statuses if status.code == code), NO_STATUS)
