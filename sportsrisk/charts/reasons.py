"""Why scores are what they are: for one athlete, and across a squad."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from sportsrisk.charts import theme
from sportsrisk.charts.rows import ranked_bars, row_labels, rows_height, ruled_rows, shorten, wrap_label
from sportsrisk.tasks.reasons import Reasons

FACTORS_SHOWN = 8
SQUAD_FACTORS_SHOWN = 10


def waterfall(reasons: Reasons) -> go.Figure:
    """From the typical score to this row's, a factor at a time. The bars add up exactly."""
    top, rest = reasons.reasons[:FACTORS_SHOWN], reasons.reasons[FACTORS_SHOWN:]
    labels = [wrap_label(f"{one.factor}: {shorten(one.value, 30)}") for one in top]
    steps = [one.contribution for one in top]
    if rest:
        labels.append(f"{len(rest)} other factors together")
        steps.append(sum(one.contribution for one in rest))
    ends = reasons.base + np.cumsum([0, *steps])
    bars = go.Bar(
        x=steps,
        base=ends[:-1],
        y=list(range(len(steps))),
        orientation="h",
        width=0.28,
        marker_color=[theme.RED if step > 0 else theme.BLUE for step in steps],
        text=[f"{step:+.2f}".replace("-", "−") for step in steps],
        textposition="outside",
        constraintext="none",
        hoverinfo="skip",
    )
    margin = 0.2 * float(np.ptp(ends)) or 0.1
    figure = theme.figure(
        bars,
        height=130 + rows_height(labels),
        annotations=row_labels(labels),
        xaxis={
            "title": _axis_title(reasons),
            "range": [ends.min() - margin, ends.max() + margin],
            "zeroline": False,
        },
        yaxis=ruled_rows(len(steps) - 0.05),
    )
    for score, name, place, dash in (
        (reasons.base, "Typical", "top", "dot"),
        (reasons.score, f"<b>This person: {_outcome(reasons)}</b>", "bottom", "dash"),
    ):
        figure.add_vline(score, line={"dash": dash, "color": theme.tint(theme.GREY, 0.6), "width": 1})
        figure.add_annotation(
            x=score, y=int(place == "top"), yref="paper", yanchor="bottom", text=name, showarrow=False
        )
    return figure


def squad_summary(factors: Sequence[str], values: np.ndarray) -> go.Figure:
    """The factors that move this squad's scores most, either way."""
    sizes = np.abs(values).mean(axis=0)
    top = np.argsort(-sizes)[:SQUAD_FACTORS_SHOWN]
    return ranked_bars(
        [factors[index] for index in top], sizes[top], theme.TEAL, "Average push on the score (log-odds)"
    )


def _outcome(reasons: Reasons) -> str:
    """A share among events must not read as the chance of one."""
    if reasons.scale.endswith("among events"):
        return f"{100 * reasons.probability:.0f} of 100 events"
    return {"0%": "under 1%", "100%": "over 99%"}.get(chance := f"{reasons.probability:.0%}", chance)


def _axis_title(reasons: Reasons) -> str:
    if reasons.scale.startswith("log-odds"):
        return "← less likely · more likely → (log-odds)"
    return f"Share given to {theme.escape(shorten(reasons.target, 30))}"
