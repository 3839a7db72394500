"""The load check's statuses and output columns."""

from sportsrisk.modelling.outputs import OutputColumns
from sportsrisk.tasks.statuses import BoardColumn, Status, Urgency

# What commands, stores and model files call this task.
NAME = "load"
REFER, REDUCE, HOLD, RAISE = "refer", "reduce", "hold", "raise"
# Shown in place of a status while the club's records bar training. It is never stored.
RESTRICTED = "restricted"

OUTPUTS = OutputColumns(
    ("status", "advice", "doctor", "decided_by", "gauge"), marker="decided_by", before_note="gauge"
)
BOARD = BoardColumn(
    title="Load",
    results_title="Blood results",
    statuses=(
        Status(REFER, "Refer", Urgency.STOP, "Stop: no training until the doctor has decided."),
        Status(RESTRICTED, "Restricted", Urgency.STOP, "", decidable=False),
        # A later report with no status, such as a ferritin by itself, does not end it.
        Status(
            REDUCE,
            "Reduce",
            Urgency.ATTENTION,
            "Reduce the load and allow more recovery.",
            outlasts_blank=True,
        ),
        Status(HOLD, "Hold", Urgency.STEADY, "Keep the load as it is."),
        Status(RAISE, "Raise", Urgency.CLEAR, "There is room for a planned increase."),
    ),
    fresh_days=14,  # Our own default.
    decided_by="both",
    status_column="status",
    about_training=True,
    always_told=True,
    while_waiting=HOLD,
)
