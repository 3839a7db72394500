"""The injury log as a chart and as a table."""

import pandas as pd
import plotly.graph_objects as go

from sportsrisk.charts.common import theme
from sportsrisk.club.injuries.surveillance import SEVERITY


def severity_bars(by_region: pd.DataFrame) -> go.Figure:
    """Draw injuries by region, split by severity, from `severity_by_region`."""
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


def _days(dates: pd.Series) -> pd.Series:
    return dates.dt.strftime("%Y-%m-%d")
