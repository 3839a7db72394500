"""Charts with a row for each name. The name sits above its row, so that a phone has room for both."""

from collections.abc import Sequence

import plotly.graph_objects as go

from sportsrisk.charts.common import theme

LABEL_LINE = 60


def ranked_bars(names: Sequence[str], sizes: Sequence[float], colours: object, title: str) -> go.Figure:
    """Draw horizontal bars, first at the top."""
    places, labels = list(range(len(names))), [wrap_label(name) for name in names]
    bars = go.Bar(
        x=list(sizes),
        y=places,
        orientation="h",
        width=0.28,
        marker_color=colours,
        hovertext=[theme.escape(name, 40) for name in names],
        hovertemplate="%{hovertext}<br>%{x:.3f}<extra></extra>",
    )
    return theme.figure(
        bars,
        height=80 + rows_height(labels),
        annotations=row_labels(labels),
        xaxis={"title": title, "showgrid": True, "rangemode": "tozero"},
        yaxis={"visible": False, "range": [len(places) - 0.6, -0.9]},
    )


def shorten(text: str, most: int) -> str:
    """Cut from the middle, since the end of a factor's name often says which leg it is."""
    return text if len(text) <= most else f"{text[: most // 2].rstrip()}…{text[1 - most // 2 :].lstrip()}"


def wrap_label(text: str) -> str:
    """Wrap a label into at most two lines that fit a phone."""
    return theme.escape(shorten(text, 2 * LABEL_LINE - 12), LABEL_LINE)


def rows_height(labels: Sequence[str]) -> int:
    return len(labels) * (56 if any("<br>" in label for label in labels) else 36)


def ruled_rows(last: float) -> dict[str, object]:
    """Return a y axis with a faint line along each row, which ties a label to a mark that lies far from it."""
    return {"showticklabels": False, "showgrid": True, "dtick": 1, "range": [last, -0.9]}


def row_labels(texts: Sequence[str]) -> list[dict[str, object]]:
    """Return a left-aligned label just above each row of a horizontal bar chart."""
    style = {
        "x": 0,
        "xref": "paper",
        "xanchor": "left",
        "yanchor": "bottom",
        "showarrow": False,
        "align": "left",
        "font": {"size": 12},
    }
    return [{**style, "y": place - 0.1, "text": text} for place, text in enumerate(texts)]
