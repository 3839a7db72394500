"""The colours and the base figure. Every colour reads on both a light and a dark page."""

import html
import textwrap
from typing import Any

import plotly.graph_objects as go

TEAL = "#14919b"
BLUE = "#2f7de1"
GREEN = "#2e9960"
AMBER = "#d18a12"
RED = "#d9483f"
VIOLET = "#8b67d8"
GREY = "#808b98"
# Near black on paper. Streamlit swaps this very value for the page's own text colour, light or dark.
TEXT = "#000037"
FONT = '"Source Sans", "Segoe UI", system-ui, sans-serif'

SERIES = (TEAL, AMBER, VIOLET, BLUE, RED, GREEN, GREY)
DASHES = ("solid", "dash", "dot", "dashdot")


def tint(colour: str, opacity: float = 0.15) -> str:
    """Return a see-through fill of a `#rrggbb` colour, on which `TEXT` stays readable."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity})"


GRID = tint(GREY, 0.2)
CLEAR = tint(GREY, 0)
SEQUENTIAL = ((0.0, tint(TEAL, 0.06)), (1.0, tint(TEAL, 0.7)))

_AXIS = {"gridcolor": GRID, "zerolinecolor": GRID, "automargin": True}
_TEMPLATE = {"layout": {"xaxis": {**_AXIS, "showgrid": False}, "yaxis": _AXIS}}


def figure(*traces: Any, height: int = 320, **layout: Any) -> go.Figure:
    """Return a figure in the house style. `layout` takes Plotly's own names, such as `xaxis_title`.

    Dragging is off, so that a finger scrolls the page; a 3D figure passes `dragmode="turntable"`.
    """
    base: dict[str, Any] = {
        "template": _TEMPLATE,
        "height": height,
        "colorway": SERIES,
        "font": {"family": FONT, "size": 13, "color": TEXT},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "margin": {"l": 8, "r": 8, "t": 28, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "bgcolor": CLEAR},
        "dragmode": False,
    }
    # Merged here, because Plotly's `update_layout` takes longer than building the figure.
    both = {name: base[name] | layout[name] for name in ("font", "margin", "legend") if name in layout}
    return go.Figure(traces, base | layout | both)


def series_line(place: int) -> dict[str, str]:
    """Return the line of a chart's first, second or later series. Its dashes tell it apart without colour."""
    return {"color": SERIES[place % len(SERIES)], "dash": DASHES[place % len(DASHES)]}


def heat_map(**options: Any) -> go.Heatmap:
    """Return a heat map whose tiles carry their figures, so that it needs no colour bar."""
    style = {"colorscale": SEQUENTIAL, "showscale": False, "textfont_color": TEXT, "xgap": 2, "ygap": 2}
    return go.Heatmap(**style | options)


def whiskers(low: Any, middle: Any, high: Any) -> dict[str, Any]:
    """Return intervals, as a trace's `error_x` or `error_y`."""
    return {"array": high - middle, "arrayminus": middle - low, "width": 0}


def escape(text: object, wrap: int | None = None) -> str:
    """Return text that Plotly shows as it is, never as markup; with `wrap`, in lines of about that many letters."""
    lines = textwrap.wrap(str(text), wrap) if wrap else [str(text)]
    return "<br>".join(html.escape(line, quote=False).replace("%{", "%&#123;") for line in lines)
