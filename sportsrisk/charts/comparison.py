"""Methods side by side."""

import pandas as pd
import plotly.graph_objects as go

from sportsrisk.charts.common import theme
from sportsrisk.charts.common.rows import row_labels, rows_height, ruled_rows, wrap_label


def auc_intervals(table: pd.DataFrame) -> go.Figure:
    """Draw each method's AUC with its interval. Where intervals overlap widely, the order means little."""
    points = go.Scatter(
        x=table["auc"],
        y=list(range(len(table))),
        error_x=theme.whiskers(table["auc_low"], table["auc"], table["auc_high"]),
        mode="markers",
        marker={"size": 9, "color": theme.TEAL},
        hovertemplate="AUC %{x:.3f}<extra></extra>",
    )
    labels = [wrap_label(f"{row.title}: {row.auc:.2f}") for row in table.itertuples()]
    figure = theme.figure(
        points,
        height=100 + rows_height(labels),
        annotations=row_labels(labels),
        xaxis={"title": "AUC, with 95% interval", "showgrid": True},
        yaxis=ruled_rows(len(table) - 0.6),
    )
    return figure.add_vline(0.5, line={"dash": "dot", "color": theme.GREY, "width": 1})


def auc_heat_map(table: pd.DataFrame) -> go.Figure:
    """Draw AUC by sampling scheme and kind of tree, for the methods that have both."""
    grid = table.dropna(subset="scheme").pivot_table("auc", index="scheme", columns="tree")
    grid = grid.loc[grid.mean(axis="columns").sort_values().index]
    heat = theme.heat_map(
        z=grid.to_numpy(),
        x=list(grid.columns),
        y=[theme.escape(scheme, 18) for scheme in grid.index],
        texttemplate="%{z:.2f}",
        hovertemplate="%{y}, %{x}: AUC %{z:.3f}<extra></extra>",
    )
    return theme.figure(heat, height=80 + 36 * len(grid), xaxis_side="top", yaxis_showgrid=False)
