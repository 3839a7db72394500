"""Figures for motivation: how a model was built, one respondent's types, and a group's mix."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.interpolate import griddata

from sportsrisk.charts.common import theme
from sportsrisk.tasks.model import Model

_KEPT_VARIANCE = 0.95
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "triangle-down", "cross", "star")


def detail_figures(model: Model) -> Iterator[tuple[str, str, go.Figure]]:
    """Yield a heading, a caption and a figure for each stage that the model went through."""
    details = model.details
    shares = details["scree"]["share"]
    caption = (
        f"{_components_kept(shares)} of {len(shares)} principal components hold {_KEPT_VARIANCE:.0%} of the "
        "variance in the answers. An SVM sees only those."
    )
    yield "Scree plot", caption, scree(shares)
    if "map" in details:
        caption = (
            f"The first two components hold {shares.iloc[:2].sum():.0%} of the variance, so types that "
            "overlap here may still differ in the others."
        )
        yield "Map of respondents", caption, respondent_map(details["map"], model.classes)
    if "surface" in details:
        tried = details["surface"]
        best = _chosen(tried)
        caption = (
            f"The model's {best['search']} search chose C = {2 ** best['log2_c']:.3g} and "
            f"γ = {2 ** best['log2_gamma']:.3g}. The other search ran on the same folds. These "
            "accuracies chose the settings, so they flatter the model; the held-out figures do not."
        )
        yield "C and γ surface", caption, surface(tried)
        caption = "It stops once its best has not improved for ten generations."
        grid_best = tried.loc[tried["search"] == "grid", "mean_test_score"].max()
        yield "Progress of the genetic search", caption, progress(details["generations"], grid_best)


def scree(shares: pd.Series) -> go.Figure:
    """Draw each component's share of the variance, and their running total."""
    numbers, kept = np.arange(len(shares)) + 1, _components_kept(shares)
    figure = theme.figure(
        go.Bar(
            x=numbers, y=shares, name="Each", marker_color=np.where(numbers <= kept, theme.TEAL, theme.GREY)
        ),
        go.Scatter(x=numbers, y=shares.cumsum(), name="Running total", mode="lines", line_color=theme.AMBER),
        xaxis_title="Principal component",
        yaxis={"title": "Share of variance", "tickformat": ".0%", "hoverformat": ".1%"},
    )
    return figure.add_vline(
        kept + 0.5,
        line={"dash": "dot", "color": theme.GREY},
        annotation={"text": f"{kept} kept"},
        annotation_position="left",
    )


def respondent_map(points: pd.DataFrame, classes: Sequence[str]) -> go.Figure:
    """Draw respondents on the first two components. Rarer types are drawn on top."""
    styles = dict(zip(classes, zip(cycle(theme.SERIES), cycle(_SYMBOLS)), strict=False))
    traces = [
        go.Scatter(
            x=members["first"].round(2),
            y=members["second"].round(2),
            name=theme.escape(name, 30),
            mode="markers",
            marker={"color": styles[name][0], "symbol": styles[name][1], "size": 5, "opacity": 0.65},
            hoverinfo="name",
        )
        for name, members in sorted(points.groupby("type"), key=lambda group: -len(group[1]))
    ]
    return theme.figure(
        *traces,
        height=440,
        xaxis_title="Component 1",
        yaxis_title="Component 2",
        legend_itemsizing="constant",
    )


def surface(tried: pd.DataFrame) -> go.Figure:
    """Draw cross-validated accuracy over C and γ, filled in between the points that the searches tried."""
    axes = [np.linspace(tried[name].min(), tried[name].max(), 41) for name in ("log2_gamma", "log2_c")]
    filled = griddata(tried[["log2_gamma", "log2_c"]], tried["mean_test_score"], tuple(np.meshgrid(*axes)))
    contour = go.Contour(
        x=axes[0],
        y=axes[1],
        z=filled,
        colorscale=theme.SEQUENTIAL,
        contours_coloring="heatmap",
        line={"color": theme.GRID},
        colorbar={"title": "Accuracy", "tickformat": ".0%", "thickness": 10},
        hoverinfo="skip",
    )

    def points(rows: pd.DataFrame, name: str, **marker: object) -> go.Scatter:
        return go.Scatter(
            x=rows["log2_gamma"],
            y=rows["log2_c"],
            customdata=rows["mean_test_score"],
            name=name,
            mode="markers",
            marker=marker,
            cliponaxis=False,
            hovertemplate="log₂ C %{y}, log₂ γ %{x}: %{customdata:.1%}<extra></extra>",
        )

    return theme.figure(
        contour,
        points(tried[tried["search"] == "grid"], "Grid", color=theme.TEXT, size=4),
        points(tried[tried["search"] == "genetic"], "Genetic", color=theme.VIOLET, size=6, symbol="x"),
        points(_chosen(tried).to_frame().T, "Chosen", color=theme.AMBER, size=16, symbol="star"),
        height=400,
        xaxis={"title": "log₂ γ", "range": axes[0][[0, -1]], "zeroline": False},
        yaxis={"title": "log₂ C", "range": axes[1][[0, -1]], "zeroline": False, "showgrid": False},
    )


def progress(generations: pd.DataFrame, grid_best: float) -> go.Figure:
    """Draw the best and the mean accuracy of each generation, against the best that the grid found."""
    x = np.arange(len(generations)) + 1
    return theme.figure(
        go.Scatter(x=x, y=generations["best"], name="Best", mode="lines+markers"),
        go.Scatter(x=x, y=generations["mean"], name="Mean", mode="lines", line_dash="dash"),
        go.Scatter(
            x=x,
            y=[grid_best] * len(x),
            name="Grid's best",
            mode="lines",
            line={"dash": "dot", "color": theme.GREY},
        ),
        xaxis_title="Generation",
        yaxis={"title": "Cross-validated accuracy", "tickformat": ".0%", "hoverformat": ".1%"},
    )


def type_bars(shares: pd.Series, labels: Sequence[str]) -> go.Figure:
    """Draw a bar for each type, in the order given, the first picked out."""
    bars = go.Bar(
        x=shares,
        y=[theme.escape(name, 24) for name in shares.index],
        text=list(labels),
        orientation="h",
        textposition="outside",
        cliponaxis=False,
        marker_color=[theme.TEAL] + [theme.tint(theme.TEAL, 0.45)] * (len(shares) - 1),
        hoverinfo="skip",
    )
    return theme.figure(
        bars,
        height=40 + 32 * len(shares),
        xaxis={"visible": False, "range": [0, 1.4 * shares.max()]},
        yaxis={"autorange": "reversed", "type": "category", "showgrid": False},
        margin_t=8,
    )


def _components_kept(shares: pd.Series) -> int:
    return min(int((shares.cumsum() <= _KEPT_VARIANCE).sum()) + 1, len(shares))


def _chosen(tried: pd.DataFrame) -> pd.Series:
    own = tried[tried["used"]]
    return own.loc[own["mean_test_score"].idxmax()]
