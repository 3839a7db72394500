"""The load gauge, an athlete's marker trends, and the paper's convergence curves."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sportsrisk.charts.common import theme
from sportsrisk.tasks.blood.advice import BANDS
from sportsrisk.tasks.blood.networks import NETWORKS
from sportsrisk.tasks.blood.rules.ruling import TRACKED
from sportsrisk.tasks.blood.statuses import HOLD, RAISE, REDUCE, REFER
from sportsrisk.tasks.model import Model

_COLOURS = {REDUCE: theme.AMBER, HOLD: theme.BLUE, RAISE: theme.GREEN}
_INNER_RADIUS = 0.68
_REPORTED_SAMPLES = 6


def gauge(status: str, needle: float) -> go.Figure:
    """Draw a dial from -1 to +1 with the status's word. `refer` is a stop sign, and has no needle."""
    figure = theme.figure(
        height=150,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        showlegend=False,
        hovermode=False,
        xaxis={"visible": False, "range": [-1.6, 1.6]},
        yaxis={"visible": False, "range": [-0.52, 1.06], "scaleanchor": "x"},
    )
    if status == REFER:
        corners = np.exp(1j * np.pi * (np.arange(8) + 0.5) / 4) * 0.58 + 0.5j
        figure.add_trace(_shape(corners, theme.RED))
        figure.add_annotation(x=0, y=0.5, text="<b>STOP</b>", font={"size": 25, "color": "white"})
    else:
        _draw_dial(figure, status, needle)
    figure.add_annotation(x=0, y=-0.3, text=f"<b>{status.title() or 'No status'}</b>", font_size=27)
    return figure.update_annotations(showarrow=False)


def _bearing(value: float | np.ndarray) -> np.ndarray:
    """Return a place on the dial, as a point on the complex unit circle."""
    return np.exp(1j * np.pi * (1 - np.asarray(value)) / 2)


def _shape(points: np.ndarray, colour: str) -> go.Scatter:
    return go.Scatter(x=points.real, y=points.imag, fill="toself", fillcolor=colour, mode="none")


def _draw_dial(figure: go.Figure, status: str, needle: float) -> None:
    for band, (low, high) in BANDS.items():
        arc = _bearing(np.linspace(low + 0.008, high - 0.008, 24))
        colour = _COLOURS[band] if band == status else theme.tint(_COLOURS[band], 0.25)
        figure.add_trace(_shape(np.concatenate([arc, _INNER_RADIUS * arc[::-1]]), colour))
    figure.add_annotation(x=-1.04, y=0.2, text="−1<br>reduce", xanchor="right", align="right")
    figure.add_annotation(x=1.04, y=0.2, text="+1<br>raise", xanchor="left", align="left")
    if status in BANDS:
        tip = 0.92 * _bearing(needle)
        line, hub = {"color": theme.TEXT, "width": 4}, {"color": theme.TEXT, "size": [13, 0], "opacity": 1}
        figure.add_scatter(x=[0, tip.real], y=[0, tip.imag], line=line, marker=hub, name="needle")


def trend_figures(trends: pd.DataFrame) -> Iterator[tuple[str, go.Figure]]:
    """Yield a heading and a figure for each marker of `marker_trends`."""
    for name, results in trends.groupby("marker", sort=False):
        tracked = TRACKED[str(name)]
        yield f"{tracked.label} ({tracked.unit})", _trend(results, tracked.worse)


def _trend(results: pd.DataFrame, worse: int) -> go.Figure:
    banded = results.dropna(subset="baseline")
    beyond = results["value"] > results["high"] if worse > 0 else results["value"] < results["low"]
    referred = results["status"] == REFER
    # One very high CK would flatten the rest of the season.
    spread = results["value"].max() / results["value"].min()
    scale = {"type": "log", "dtick": "D2" if spread < 100 else 1, "tickformat": ",~r"} if spread > 10 else {}
    figure = theme.figure(
        *_band(banded["date"], banded["low"], banded["high"], theme.TEAL),
        height=230,
        xaxis={"tickformat": "%d %b<br>%Y", "nticks": 6},
        yaxis={"hoverformat": ",.3~r", **scale},
        showlegend=True,
    )
    line = {"color": theme.TEAL, "dash": "dot", "width": 1.5}
    figure.add_scatter(x=banded["date"], y=banded["baseline"], mode="lines", line=line, name="Baseline")
    line = {"color": theme.GREY, "width": 1.5}
    figure.add_scatter(
        x=results["date"],
        y=results["value"],
        mode="lines+markers",
        line=line,
        name="Result",
        showlegend=False,
    )
    for name, rows, colour, symbol in (
        ("Worse", beyond & ~referred, theme.AMBER, "diamond"),
        ("Referred", referred, theme.RED, "x"),
    ):
        marker = {"color": colour, "symbol": symbol, "size": 11}
        figure.add_scatter(
            x=results["date"][rows], y=results["value"][rows], mode="markers", marker=marker, name=name
        )
    return figure


def _band(x: pd.Series, low: pd.Series, high: pd.Series, colour: str) -> tuple[go.Scatter, go.Scatter]:
    edge = {"x": x, "mode": "lines", "line_width": 0, "showlegend": False, "hoverinfo": "skip"}
    return go.Scatter(y=low, **edge), go.Scatter(y=high, fill="tonexty", fillcolor=theme.tint(colour), **edge)


def marker_table(trends: pd.DataFrame) -> pd.DataFrame:
    """Return each marker's latest samples, and the athlete's own range before the last of them."""
    days = trends["date"].drop_duplicates().nlargest(_REPORTED_SAMPLES).sort_values()
    rows = []
    for name, samples in trends.groupby("marker", sort=False):
        values, last = samples.groupby("date")["value"].last(), samples.iloc[-1]
        usual = "–" if pd.isna(last["baseline"]) else f"{_number(last['low'])} to {_number(last['high'])}"
        by_day = {f"{day:%d %b %y}": _number(values[day]) if day in values else "–" for day in days}
        rows.append({"Marker": f"{TRACKED[name].label} ({TRACKED[name].unit})", **by_day, "Own range": usual})
    return pd.DataFrame(rows)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def convergence(curves: pd.DataFrame) -> go.Figure:
    """Draw each network's median training error by epoch, within the range of its seeds."""
    figure = theme.figure(
        height=380,
        xaxis={"type": "log", "title": "Epoch", "dtick": 1, "tickformat": ","},
        yaxis={"type": "log", "title": "Training error", "dtick": "D2", "tickformat": "~r"},
    )
    for place, (name, title) in enumerate(NETWORKS.items()):
        errors = curves[curves["method"] == name].groupby("epoch")["error"].agg(["min", "median", "max"])
        line = theme.series_line(place)
        figure.add_traces(_band(errors.index, errors["min"], errors["max"], line["color"]))
        figure.add_scatter(x=errors.index, y=errors["median"], mode="lines", line=line, name=title)
    return figure


def detail_figures(model: Model) -> Iterator[tuple[str, str, go.Figure]]:
    curves = model.details["convergence"]
    finals = curves.groupby(["method", "seed"])["error"].last().groupby("method").median()
    lowest = NETWORKS[finals.idxmin()].lower()
    yield (
        "How the paper's three networks converge",
        f"Lines are medians and bands the range over {curves['seed'].nunique()} seeds, on up to 170 of the "
        f"training rows. Here {lowest} ends lowest. This is the error in training, so lower does not mean "
        "better advice: the comparison on unseen athletes says that.",
        convergence(curves),
    )
