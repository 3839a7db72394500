"""How a model did on held-out rows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sportsrisk.charts.common import theme
from sportsrisk.charts.common.rows import ranked_bars, shorten

FACTORS_SHOWN = 12


def information_bars(information: pd.DataFrame, chance_bits: float) -> go.Figure:
    """Draw the most informative factors, with a line for what shuffled labels reach."""
    top = information.nlargest(FACTORS_SHOWN, "bits")
    colours = np.where(top["bits"] > chance_bits, theme.TEAL, theme.tint(theme.GREY, 0.55))
    figure = ranked_bars(top["factor"], top["bits"], colours, "Information gain (bits)")
    figure.add_vline(
        chance_bits,
        line={"dash": "dot", "color": theme.tint(theme.AMBER, 0.8), "width": 1.5},
        annotation={"text": "Luck", "font": {"color": theme.AMBER}},
        annotation_position="top",
    )
    return figure.update_xaxes(range=[0, 1.08 * max(chance_bits, top["bits"].max())])


def reliance_bars(factors: Sequence[str], shares: Sequence[float]) -> go.Figure:
    top = pd.Series(shares, factors).nlargest(FACTORS_SHOWN)
    return ranked_bars(top.index, top, theme.TEAL, "Share").update_xaxes(tickformat=".0%")


def confusion_matrix(
    confusion: Sequence[Sequence[int]], actual: Sequence[str], called: Sequence[str]
) -> go.Figure:
    """Draw a confusion matrix, with each count's share of its actual class."""
    counts = np.array(confusion)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    cells = [
        [
            f"<b>{count:,}</b><br>{share:.0%}" if count or len(counts) < 4 else ""
            for count, share in zip(*row, strict=True)
        ]
        for row in zip(counts, shares, strict=True)
    ]
    heat = theme.heat_map(
        z=shares,
        text=cells,
        texttemplate="%{text}",
        textfont_size=15 if len(counts) < 4 else 11,
        zmin=0,
        zmax=1,
        hoverinfo="skip",
    )

    def axis(title: str, names: Sequence[str]) -> dict[str, object]:
        ticks = [theme.escape(shorten(name, 40), 14) for name in names]
        return {
            "title": title,
            "tickvals": list(range(len(names))),
            "ticktext": ticks,
            "showgrid": False,
            "zeroline": False,
        }

    return theme.figure(
        heat,
        height=max(320, 140 + 46 * len(counts)),
        xaxis=axis("The model said", called),
        yaxis=axis("What happened", actual) | {"autorange": "reversed"},
    )


def roc_curves(roc: pd.DataFrame, classes: Sequence[str]) -> go.Figure:
    """Draw one curve for the event, or one for each class against the rest."""
    curves = [
        go.Scatter(
            x=[0, *curve["false_alarm_rate"]],
            y=[0, *curve["sensitivity"]],
            mode="lines",
            name=theme.escape(shorten(classes[code], 30)) if len(classes) > 2 else "Model",
            line=theme.series_line(place),
        )
        for place, (code, curve) in enumerate(roc.groupby("class") if len(roc) else ())
    ]
    return _of_shares(
        [*curves, _diagonal("Chance")],
        "False alarms (1 − specificity)",
        "Sensitivity",
        320 + 12 * len(curves),
    )


def calibration_plot(bins: pd.DataFrame) -> go.Figure:
    points = go.Scatter(
        x=bins["predicted"],
        y=bins["observed"],
        error_y=theme.whiskers(bins["ci_low"], bins["observed"], bins["ci_high"]),
        mode="markers",
        marker={"size": 9, "color": theme.TEAL},
        name="Observed, with 95% interval",
    )
    return _of_shares(
        [points, _diagonal("Ideal")], "Probability that the model gave", "How often it happened"
    )


def decision_curve(thresholds: pd.DataFrame) -> go.Figure:
    """Draw net benefit per 100 athletes. The model helps only where it is above both other lines."""
    prevalence = thresholds["net_benefit_of_all"].max()
    shown = thresholds[thresholds["threshold"] <= min(0.95, 2 * prevalence + 0.15)]
    lines = [
        go.Scatter(
            x=shown["threshold"],
            y=100 * benefit,
            mode="lines",
            name=name,
            line={"color": colour, "dash": dash},
        )
        for name, benefit, colour, dash in (
            ("Model", shown["net_benefit"], theme.TEAL, "solid"),
            ("Flag everyone", shown["net_benefit_of_all"], theme.AMBER, "dash"),
            ("Flag nobody", shown["threshold"] * 0, theme.GREY, "dot"),
        )
    ]
    return theme.figure(
        *lines,
        xaxis={"title": "Risk at which you would act", "tickformat": ".0%"},
        yaxis={"title": "Net benefit per 100 athletes", "range": [-25 * prevalence, 110 * prevalence]},
    )


def _diagonal(name: str) -> go.Scatter:
    return go.Scatter(
        x=[0, 1], y=[0, 1], mode="lines", name=name, line={"color": theme.GREY, "dash": "dot", "width": 1}
    )


def _of_shares(traces: Sequence[go.Scatter], across: str, up: str, height: int = 320) -> go.Figure:
    axis = {"tickformat": ".0%", "range": [-0.02, 1.02]}
    return theme.figure(*traces, height=height, xaxis={"title": across, **axis}, yaxis={"title": up, **axis})
