"""The printable reports of the squad and of one athlete, and the tables that pages share with them."""

from collections.abc import Mapping, Sequence

import pandas as pd

from sportsrisk.charts.common import report, theme
from sportsrisk.charts.injury_log import injury_table
from sportsrisk.club.dossier import Dossier
from sportsrisk.club.squad.board import BoardRow, headline
from sportsrisk.club.squad.cells import COLUMNS, BoardCell
from sportsrisk.tasks.statuses import Urgency

# A sign beside each colour, so that a report reads in black and white.
LOOKS = {
    Urgency.STOP: ("■", theme.RED),
    Urgency.ATTENTION: ("▲", theme.AMBER),
    Urgency.UNKNOWN: ("?", theme.GREY),
    Urgency.STEADY: ("=", theme.BLUE),
    Urgency.CLEAR: ("✓", theme.GREEN),
}
REPORTED_ROWS = 4


def shown_cells(row: BoardRow) -> dict[str, BoardCell]:
    """Return a row's cells as shown. Beside a stop or an injury, green would read as leave to train."""
    return {
        task: cell._replace(label=f"Restricted (else {cell.label.lower()})", urgency=Urgency.UNKNOWN)
        if cell.urgency >= Urgency.STEADY and row.is_overruled(task)
        else cell
        for task, cell in row.cells.items()
    }


def squad_report(board: Sequence[BoardRow], simulated: bool) -> bytes:
    """Return the board as a page to print. Like the board, it holds nothing that a coach may not see."""
    return report.render(
        "squad.html",
        title="Squad report",
        subtitle=headline(board),
        simulated=simulated,
        board=[(row, shown_cells(row)) for row in board],
        columns=COLUMNS,
        looks=LOOKS,
    )


def athlete_report(dossier: Dossier, tables: Mapping[str, pd.DataFrame]) -> bytes:
    """Return a page for the medical file: statuses and why, `tables` by heading, injuries and decisions."""
    return report.render(
        "athlete.html",
        title=dossier.athlete.name,
        subtitle="Athlete report. Medical information: for the doctor and the athlete.",
        simulated=dossier.simulated,
        dossier=dossier,
        cells=shown_cells(dossier.board_row),
        columns=COLUMNS,
        looks=LOOKS,
        tables=tables,
        injuries=injury_table(dossier.injuries).drop(columns="Athlete"),
        decisions=decision_table(dossier.decisions).drop(columns="Coach told"),
        most=REPORTED_ROWS,
    )


def decision_table(decisions: pd.DataFrame) -> pd.DataFrame:
    """Return the decisions in words, newest first."""
    rows = [
        (
            f"{made.decided_at:%Y-%m-%d}",
            COLUMNS[made.task].title,
            COLUMNS[made.task].status(made.scored).label,
            COLUMNS[made.task].status(made.status).label,
            made.reason,
            made.advice,
            made.account,
        )
        for made in decisions.iloc[::-1].itertuples()
    ]
    return pd.DataFrame(
        rows, columns=["Decided", "Check", "Result", "Decision", "Reason", "Coach told", "By"]
    )


def result_table(dossier: Dossier) -> pd.DataFrame:
    """Return every result of every task, newest first."""
    rows = [
        (
            f"{one.date:%Y-%m-%d}",
            column.title,
            column.status(one.status).label,
            one.note,
            one.model,
            one.result_id,
        )
        for task, column in COLUMNS.items()
        for one in dossier.results[task].fillna({"model": ""}).itertuples()
    ]
    return pd.DataFrame(rows[::-1], columns=["Date", "Check", "Status", "Why", "Model", "No."]).sort_values(
        "Date", ascending=False, kind="stable", ignore_index=True
    )
