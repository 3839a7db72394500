"""Figures for a boat's log and its forecast."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sportsrisk.charts.common import theme
from sportsrisk.tasks.race.geometry import turn
from sportsrisk.tasks.race.results import COVERAGE, METHODS, Forecast, Outlook

_MOST_POINTS = 3000
_MINUTES = "Minutes from the start"


def track(result: Forecast) -> go.Figure:
    """Draw the course in metres, north up, with the held-out part picked out. No map is fetched."""
    readings, first = result.log.readings.dropna(subset=["east", "north"]), result.speed.tested.index[0]
    parts = {
        "Learnt from": (_thinned(readings.loc[:first]), {"color": theme.GREY, "width": 1.5}),
        "Tested on": (_thinned(readings.loc[first:]), {"color": theme.TEAL, "width": 3}),
    }
    lines = [
        go.Scatter(
            x=shown["east"],
            y=shown["north"],
            customdata=shown[["speed", "heading"]],
            name=name,
            mode="lines",
            line=line,
            hovertemplate="%{customdata[0]:.1f} kn, %{customdata[1]:.0f}°<extra></extra>",
        )
        for name, (shown, line) in parts.items()
    ]
    ends = go.Scatter(
        x=readings["east"].iloc[[0, -1]],
        y=readings["north"].iloc[[0, -1]],
        text=["Start", "End"],
        textposition=["bottom center", "top center"],
        mode="markers+text",
        marker={"color": theme.TEXT, "size": 9, "symbol": ["circle-open", "circle"]},
        showlegend=False,
        hoverinfo="skip",
        cliponaxis=False,
    )
    return theme.figure(
        *lines,
        ends,
        height=380,
        xaxis={"title": "Metres east", "showgrid": True, "tickformat": ",d"},
        yaxis={"title": "Metres north", "scaleanchor": "x", "tickformat": ",d"},
    )


def against_actual(outlook: Outlook, minutes: tuple[float, float]) -> go.Figure:
    """Draw forecast, interval and reading between two times. A heading is drawn through north without a jump."""
    tested = _thinned(outlook.tested[outlook.tested["seconds"].between(minutes[0] * 60, minutes[1] * 60)])
    x, actual = tested["seconds"] / 60, tested["actual"].to_numpy()
    axis: dict[str, object] = {"title": f"{outlook.name.capitalize()} ({outlook.unit})"}
    if outlook.name == "heading" and len(actual):
        actual = actual[0] + np.r_[0, turn(np.diff(actual)).cumsum()]
        axis |= _compass_ticks(actual)
    predicted = actual + tested["error"].to_numpy()

    def line(values: np.ndarray, name: str, column: str, **style: object) -> go.Scatter:
        hover = f"{name} %{{customdata:.2f}} {outlook.unit}<extra></extra>"
        return go.Scatter(
            x=x, y=values, name=name, customdata=tested[column], hovertemplate=hover, line=style
        )

    traces = [
        line(actual, "Actual", "actual", color=theme.TEXT, width=1.3),
        line(predicted, "Forecast", "predicted", color=theme.AMBER, width=2, dash="dot"),
    ]
    if tested["margin"].notna().any():
        margin = tested["margin"].to_numpy()
        band = go.Scatter(
            x=np.r_[x, x[::-1]],
            y=np.r_[predicted + margin, (predicted - margin)[::-1]],
            name=f"{COVERAGE:.0%} interval",
            fill="toself",
            fillcolor=theme.tint(theme.AMBER, 0.22),
            line_width=0,
            hoverinfo="skip",
            legendrank=2000,
        )
        traces.insert(0, band)
    figure = theme.figure(*traces, height=300, xaxis_title=_MINUTES, yaxis=axis, hovermode="x unified")
    return figure.update_traces(mode="lines").update_layout(legend_traceorder="normal")


def errors(results: Sequence[Forecast], target: str) -> go.Figure:
    """Draw how often each method comes within a given error, beside repeating the last reading."""
    outlooks = {METHODS[result.method]: getattr(result, target) for result in results}
    first = next(iter(outlooks.values()))
    curves = {"Same as last reading": first.tested["persistence_error"]}
    curves |= {name: outlook.tested["error"] for name, outlook in outlooks.items()}
    styles = ({"color": theme.GREY, "dash": "dot"}, theme.series_line(0), theme.series_line(1))
    shares = np.linspace(0, 0.99, 199)
    lines = [
        go.Scatter(
            x=error.abs().quantile(shares),
            y=shares,
            name=name,
            mode="lines",
            line=style,
            hovertemplate=f"%{{y:.0%}} within %{{x:.2f}} {first.unit}<extra></extra>",
        )
        for (name, error), style in zip(curves.items(), styles, strict=False)
    ]
    return theme.figure(
        *lines,
        height=280,
        xaxis_title=f"Error in {target} ({first.unit})",
        yaxis={"title": "Forecasts within it", "tickformat": ".0%", "range": [0, 1]},
    )


def vmg(result: Forecast) -> go.Figure:
    """Draw speed made good over the whole log: above the line upwind, below it downwind."""
    shown = _thinned(
        pd.DataFrame({"minutes": result.log.readings["seconds"] / 60, "vmg": result.vmg}).dropna()
    )
    line = go.Scatter(
        x=shown["minutes"],
        y=shown["vmg"],
        mode="lines",
        line={"color": theme.BLUE, "width": 1.3},
        hovertemplate="%{y:.1f} kn at %{x:.1f} min<extra></extra>",
    )
    axis = {"title": "VMG (kn), upwind positive", "zerolinecolor": theme.GREY, "rangemode": "tozero"}
    return theme.figure(line, height=380, xaxis_title=_MINUTES, yaxis=axis)


def _thinned(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.iloc[:: len(rows) // _MOST_POINTS + 1]


def _compass_ticks(bearings: np.ndarray) -> dict[str, object]:
    span = np.ptp(bearings)
    step = next((step for step in (2, 5, 10, 30, 90) if span <= 7 * step), 180 * np.ceil(span / 1260))
    ticks = np.arange(bearings.min() // step - 3, bearings.max() // step + 4) * step
    return {"tickvals": ticks, "ticktext": [f"{tick % 360:03.0f}" for tick in ticks]}
