"""Figures for the exercise task: how a model was built, and what it says of one person."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import pandas as pd
import plotly.graph_objects as go

from sportsrisk.charts.common import theme
from sportsrisk.tasks.exercise.variables import PAPER_FACTORS
from sportsrisk.tasks.model import Model

_MOST_BARS = 40


def detail_figures(model: Model) -> Iterator[tuple[str, str, go.Figure]]:
    """Yield a heading, a caption and a figure for each stage that the model went through."""
    details = model.details
    if "contest" in details:
        caption = f"{details['summary']['choice'].iloc[0]} Factors are dropped only for a clear gain."
        yield "Which method was chosen", caption, contest(details["contest"])
    if "gain" in details:
        gain = details["gain"]
        caption = f"The model uses {gain['kept'].sum()} of {len(gain)} factors, ranked by information gain."
        yield "Factors kept", caption, gain_with_cut(gain, {f.name: f.label for f in model.factors})
    if "counts" in details:
        yield "Classes before and after BSL", _bsl_caption(details["counts"]), class_counts(details["counts"])
    if "curves" in details:
        device = details["summary"]["trained_on"].iloc[0]
        for stage, curves in details["curves"].groupby("stage"):
            caption = f"Trained on {device}."
            if "validation" in set(curves["rows"]):
                caption += " The weights of the epoch with the least validation loss were kept."
            yield f"Loss of the {stage}", caption, loss_curves(curves, str(stage))


def _bsl_caption(counts: pd.DataFrame) -> str:
    if counts["used"].all():
        return (
            "Borderline-SMOTE and Tomek links, on the training rows only. Held-out rows are never resampled."
        )
    return (
        "What the paper's resampling would make of these rows. The recommended method does without it, "
        "because it overstates rare classes."
    )


def contest(entries: pd.DataFrame) -> go.Figure:
    """Draw each method's validation loss, with the winner marked."""
    entries = entries.sort_values("log_loss")
    bars = go.Bar(
        x=entries["log_loss"],
        y=[theme.escape(f"{row.method}, {row.factors} factors", 26) for row in entries.itertuples()],
        text=[f"{row.log_loss:.3f}{' · chosen' if row.chosen else ''}" for row in entries.itertuples()],
        marker_color=[theme.TEAL if chosen else theme.tint(theme.GREY, 0.5) for chosen in entries["chosen"]],
    )
    return _ranking(bars, row_height=46, xaxis_title="Log loss (less is better)")


def gain_with_cut(gain: pd.DataFrame, labels: Mapping[str, str]) -> go.Figure:
    """Draw factors by information gain, with a line at the cut, or at the paper's if all are kept."""
    gain = gain.sort_values(["kept", "bits"], ascending=False).head(_MOST_BARS)
    bars = go.Bar(
        x=gain["bits"],
        y=[theme.escape(labels[name]) for name in gain["factor"]],
        marker_color=[theme.TEAL if kept else theme.tint(theme.GREY, 0.5) for kept in gain["kept"]],
        hovertemplate="%{y}: %{x:.3f} bits<extra></extra>",
    )
    figure = _ranking(bars, row_height=22, xaxis_title="Information gain (bits)")
    kept = int(gain["kept"].sum())
    cut, name = (kept, "Kept above this line") if kept < len(gain) else (PAPER_FACTORS, "The paper's cut")
    if cut < len(gain):
        figure.add_hline(
            cut - 0.5, line={"color": theme.TEXT, "dash": "dash", "width": 1}, annotation_text=name
        )
    return figure


def class_counts(counts: pd.DataFrame) -> go.Figure:
    """Draw rows of each class before and after resampling."""
    names = [theme.escape(name, 14) for name in counts["class"]]
    bars = [
        go.Bar(
            x=counts[when],
            y=names,
            name=f"{when.capitalize()} resampling",
            texttemplate="%{x:,}",
            marker=marker,
        )
        for when, marker in (
            ("before", {"color": theme.TEAL}),
            (
                "after",
                {
                    "color": theme.tint(theme.AMBER, 0.55),
                    "pattern": {"shape": "/", "solidity": 0.08, "fillmode": "overlay"},
                },
            ),
        )
    ]
    return _ranking(*bars, row_height=48, xaxis_title="Rows")


def loss_curves(curves: pd.DataFrame, stage: str) -> go.Figure:
    """Draw training and validation loss by epoch."""
    lines = [
        go.Scatter(
            x=part["epoch"],
            y=part["loss"],
            name=f"{rows} rows".capitalize(),
            mode="lines",
            line=theme.series_line(place),
        )
        for place, (rows, part) in enumerate(curves.groupby("rows"))
    ]
    loss = "Mean squared error" if stage == "autoencoder" else "Cross-entropy"
    ticks = {"title": "Epoch", "dtick": 1 + curves["epoch"].max() // 11}
    return theme.figure(*lines, height=260, showlegend=True, xaxis=ticks, yaxis_title=loss)


def shares(person: pd.Series, class_rows: Sequence[int], unit: str) -> go.Figure:
    """Draw one person's share of each class, out of 100 `unit`, beside its share of the training rows."""
    usual = pd.Series(class_rows, person.index) / sum(class_rows)
    order = person.sort_values(ascending=False).index
    names = [theme.escape(f"{name}: {_of_hundred(person[name])}", 24) for name in order]
    bars = go.Bar(
        x=100 * person[order], y=names, name="People like this", marker_color=theme.TEAL, hoverinfo="skip"
    )
    figure = _ranking(bars, row_height=36, xaxis_title=f"Out of 100 {unit}", showlegend=True)
    marker = {"symbol": "diamond", "size": 9, "color": theme.AMBER}
    return figure.add_scatter(
        x=100 * usual[order], y=names, name="Everyone", mode="markers", marker=marker, hoverinfo="skip"
    )


def shares_by_plan(table: pd.DataFrame, planned: object, unit: str = "") -> go.Figure:
    """Draw each class's share out of 100 under each option, which are the rows of `table`."""
    options = [
        theme.escape(f"{option:g} {unit}" if unit else option, 8)
        + ("<br><b>planned</b>" if option == planned else "")
        for option in table.index
    ]
    cells = theme.heat_map(
        z=table.T,
        x=options,
        y=[theme.escape(name, 12) for name in table.columns],
        text=table.T.map(_of_hundred).map(theme.escape),
        texttemplate="%{text}",
        zmin=0,
        zmax=1,
        hoverinfo="skip",
    )
    return theme.figure(
        cells,
        height=80 + 36 * table.shape[1],
        xaxis={"type": "category", "side": "top", "tickangle": 0, "tickfont": {"size": 11}},
        yaxis={"type": "category", "autorange": "reversed", "showgrid": False},
    )


def _of_hundred(share: float) -> str:
    """Write a share out of 100, but never as 0 or 100, which would read as certain."""
    return "<1" if share < 0.005 else ">99" if share >= 0.995 else f"{100 * share:.0f}"


def _ranking(*bars: go.Bar, row_height: int, **layout: object) -> go.Figure:
    figure = theme.figure(
        *bars,
        height=100 + row_height * len(bars[0].y),
        xaxis_showgrid=True,
        yaxis={"type": "category", "autorange": "reversed", "showgrid": False, "dtick": 1},
        **layout,
    )
    return figure.update_traces(orientation="h", cliponaxis=False, textfont_color=theme.TEXT)
