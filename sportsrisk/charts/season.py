"""The injury log's chart, and the printable reports of the squad and of one athlete."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from sportsrisk.charts.common import report, theme
from sportsrisk.charts.common.standing import shown_cells
from sportsrisk.club.dossier import Dossier
from sportsrisk.club.injuries.surveillance import SEVERITY
from sportsrisk.club.squad.board import COLUMNS, Standing, headline
from sportsrisk.tasks.blood.rules.ruling import TRACKED
from sportsrisk.tasks.statuses import Urgency

# A sign beside each colour, so that a report reads in black and white.
LOOKS = {
    Urgency.STOP: ("■", theme.RED),
    Urgency.ATTENTION: ("▲", theme.AMBER),
    Urgency.UNKNOWN: ("?", theme.GREY),
    Urgency.STEADY: ("=", theme.BLUE),
    Urgency.CLEAR: ("✓", theme.GREEN),
}
REPORTED_SAMPLES, REPORTED_ROWS = 6, 4


def severity_bars(by_region: pd.DataFrame) -> go.Figure:
    """Injuries by region, split by severity, from `severity_by_region`."""
    shades = (theme.tint(theme.GREY, 0.3), theme.tint(theme.AMBER, 0.4), theme.AMBER, theme.RED)
    regions = [region[0].upper() + region[1:] for region in by_region.index]
    bars = [
        go.Bar(x=by_region[band], y=regions, name=band, orientation="h", marker_color=shade)
        for band, shade in zip(SEVERITY, shades, strict=True)
    ]
    return theme.figure(
        *bars,
        height=110 + 30 * len(regions),
        barmode="stack",
        legend_traceorder="normal",
        xaxis={"title": "Injuries", "showgrid": True, "dtick": 1 + by_region["injuries"].max() // 8},
        yaxis={"autorange": "reversed", "showgrid": False},
    )


def squad_report(board: Sequence[Standing], simulated: bool) -> bytes:
    """The board on paper. Like the board, it holds nothing that a coach may not see."""
    return report.render(
        "squad.html",
        title="Squad report",
        subtitle=headline(board),
        simulated=simulated,
        board=[(standing, shown_cells(standing)) for standing in board],
        checks=COLUMNS,
        looks=LOOKS,
    )


def athlete_report(dossier: Dossier, trends: pd.DataFrame) -> bytes:
    """One page for the medical file: statuses and why, then the latest markers, injuries and decisions."""
    return report.render(
        "athlete.html",
        title=dossier.athlete.name,
        subtitle="Athlete report. Medical information: for the doctor and the athlete.",
        simulated=dossier.simulated,
        dossier=dossier,
        cells=shown_cells(dossier.standing),
        checks=COLUMNS,
        looks=LOOKS,
        markers=_latest_markers(trends),
        injuries=injury_table(dossier.injuries).drop(columns="Athlete"),
        decisions=decision_table(dossier.decisions).drop(columns="Coach told"),
        most=REPORTED_ROWS,
    )


def injury_table(injuries: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Athlete": injuries["athlete"],
            "Injured": _days(injuries["injured_on"]),
            "Region": injuries["region"],
            "In": injuries["setting"],
            "Returned": _days(injuries["returned_on"]).fillna("still out"),
            "Days lost": injuries["days_lost"],
            "Diagnosis": injuries["diagnosis"],
        }
    )


def decision_table(decisions: pd.DataFrame) -> pd.DataFrame:
    """Newest first."""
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
    """Every result of every check, newest first."""
    rows = [
        (
            f"{one.date:%Y-%m-%d}",
            check.title,
            check.status(one.status).label,
            one.note,
            one.model,
            one.result_id,
        )
        for task, check in COLUMNS.items()
        for one in dossier.results[task].fillna({"model": ""}).itertuples()
    ]
    return pd.DataFrame(rows[::-1], columns=["Date", "Check", "Status", "Why", "Model", "No."]).sort_values(
        "Date", ascending=False, kind="stable", ignore_index=True
    )


def _latest_markers(trends: pd.DataFrame) -> pd.DataFrame:
    """A row a marker: its last samples, and the athlete's own range as it stood before the last of them."""
    days = trends["date"].drop_duplicates().nlargest(REPORTED_SAMPLES).sort_values()
    rows = []
    for name, samples in trends.groupby("marker", sort=False):
        values, last = samples.groupby("date")["value"].last(), samples.iloc[-1]
        usual = "–" if pd.isna(last["baseline"]) else f"{_number(last['low'])} to {_number(last['high'])}"
        by_day = {f"{day:%d %b %y}": _number(values[day]) if day in values else "–" for day in days}
        rows.append({"Marker": f"{TRACKED[name].label} ({TRACKED[name].unit})", **by_day, "Own range": usual})
    return pd.DataFrame(rows)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _days(dates: pd.Series) -> pd.Series:
    return dates.dt.strftime("%Y-%m-%d")
