"""An athlete's statuses as the board and the reports show them."""

from sportsrisk.club.squad.board import Cell, Standing
from sportsrisk.tasks.statuses import Urgency


def shown_cells(standing: Standing) -> dict[str, Cell]:
    """A green "Raise" beside a stop or an injury would read as leave to train, so it turns grey."""
    return {
        task: cell._replace(label=f"Restricted (else {cell.label.lower()})", urgency=Urgency.UNKNOWN)
        if cell.urgency >= Urgency.STEADY and standing.advice(task) != cell.advice
        else cell
        for task, cell in standing.cells.items()
    }
