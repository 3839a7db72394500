"""The injury task's column on the Squad board."""

from sportsrisk.modelling.score.predictions import RISK_WORDS, UNDETERMINED
from sportsrisk.tasks.statuses import BoardColumn, Status, Urgency

LOWER_RISK, HIGH_RISK = RISK_WORDS

BOARD = BoardColumn(
    title="Injury",
    results_title="Injury screening",
    statuses=(
        Status(HIGH_RISK, "High risk", Urgency.ATTENTION, "Ask the doctor about a prevention programme."),
        Status(LOWER_RISK, "Lower risk", Urgency.CLEAR, "Keep to the usual injury prevention."),
        Status(UNDETERMINED, "Undetermined", Urgency.UNKNOWN, "Injury risk is not known.", decidable=False),
    ),
    fresh_days=274,  # The nine months that its models predict.
    status_column="risk",
)
