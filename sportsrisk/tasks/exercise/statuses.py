"""Exercise clearance's statuses and output columns."""

from enum import StrEnum

from sportsrisk.modelling.outputs import OutputColumns
from sportsrisk.tasks.statuses import BoardColumn, Status, Urgency


class ClearanceStatus(StrEnum):
    """The outcomes of screening, most urgent first."""

    STOP = "stop: no exercise until seen by a doctor"
    NEEDED = "medical clearance needed"
    UNCLEAR = "not screened: an unclear answer may be a warning sign"
    NOT_SCREENED = "not screened"
    UP_TO_MODERATE = "clearance not needed for light to moderate exercise"
    NOT_NEEDED = "clearance not needed"


OUTPUTS = OutputColumns(
    ("clearance", "clearance_advice", "likeliest_event_if_any", "share_among_events"),
    before_note="share_among_events",
)
BOARD = BoardColumn(
    title="Exercise",
    results_title="Exercise screening",
    statuses=(
        Status(
            ClearanceStatus.STOP.value,
            "Stop",
            Urgency.STOP,
            "Stop: no exercise until the doctor has decided.",
        ),
        Status(
            ClearanceStatus.NEEDED.value,
            "Needs clearance",
            Urgency.ATTENTION,
            "Wait for the doctor's clearance.",
            restricts=True,
        ),
        Status(
            ClearanceStatus.UNCLEAR.value,
            "Unclear",
            Urgency.ATTENTION,
            "Ask the doctor before any exercise.",
            decidable=False,
            restricts=True,
        ),
        Status(
            ClearanceStatus.NOT_SCREENED.value,
            "Not screened",
            Urgency.UNKNOWN,
            "Screening is not complete.",
            decidable=False,
        ),
        Status(
            ClearanceStatus.UP_TO_MODERATE.value,
            "Up to moderate",
            Urgency.STEADY,
            "Light to moderate exercise only.",
        ),
        Status(ClearanceStatus.NOT_NEEDED.value, "No limits", Urgency.CLEAR, "Exercise as planned."),
        Status("cleared by the doctor", "Cleared", Urgency.CLEAR, "Exercise as planned."),
    ),
    fresh_days=365,  # Our own default.
    decided_by="rules",
    status_column="clearance",
    note_column="clearance_advice",
    about_training=True,
)
