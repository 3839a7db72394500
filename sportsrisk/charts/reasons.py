"""Why one person's score is what it is."""

import numpy as np
import plotly.graph_objects as go

from sportsrisk.charts.common import theme
from sportsrisk.charts.common.rows import row_labels, rows_height, ruled_rows, shorten, wrap_label
from sportsrisk.modelling.score.reasons import Reasons, ScoreScale
from sportsrisk.modelling.summary import chance_in_words

FACTORS_SHOWN = 8


def waterfall(reasons: Reasons) -> go.Figure:
    """Draw the steps from the typical chance to this row's, by factor, in points out of 100."""
    top, rest = reasons.reasons[:FACTORS_SHOWN], reasons.reasons[FACTORS_SHOWN:]
    labels = [wrap_label(f"{one.factor}: {shorten(one.value, 30)}") for one in top]
    steps = [one.contribution for one in top]
    if rest:
        labels.append(f"{len(rest)} other factors together")
        steps.append(sum(one.contribution for one in rest))
    scores = reasons.base + np.cumsum([0, *steps])
    in_log_odds = reasons.scale in (ScoreScale.LOG_ODDS, ScoreScale.LOG_ODDS_AMONG_EVENTS)
    ends = 100 * (1 / (1 + np.exp(-scores)) if in_log_odds else scores)
    moves = np.diff(ends)
    bars = go.Bar(
        x=moves,
        base=ends[:-1],
        y=list(range(len(steps))),
        orientation="h",
        width=0.28,
        marker_color=[theme.RED if move > 0 else theme.BLUE for move in moves],
        text=[f"{move:+.1f}".replace("-", "−") for move in moves],
        textposition="outside",
        textfont_size=11,
        constraintext="none",
        hoverinfo="skip",
    )
    margin = 0.2 * float(np.ptp(ends)) or 1
    figure = theme.figure(
        bars,
        height=130 + rows_height(labels),
        annotations=row_labels(labels),
        xaxis={
            "title": _axis_title(reasons),
            "range": [ends.min() - margin, ends.max() + margin],
            "zeroline": False,
            "ticksuffix": "" if _among_events(reasons) else "%",
            "tickvals": _ticks(np.ptp(ends) + 2 * margin),
        },
        yaxis=ruled_rows(len(steps) - 0.05),
    )
    for score, name, place, dash in (
        (ends[0], f"Typical: {_in_words(reasons, ends[0])}", "top", "dot"),
        (ends[-1], f"<b>This person: {_in_words(reasons, ends[-1])}</b>", "bottom", "dash"),
    ):
        figure.add_vline(score, line={"dash": dash, "color": theme.tint(theme.GREY, 0.6), "width": 1})
        # The text runs towards the middle, so that a phone does not clip it.
        side = "right" if score > (ends.min() + ends.max()) / 2 else "left"
        figure.add_annotation(
            x=score,
            y=int(place == "top"),
            yref="paper",
            xanchor=side,
            yanchor="bottom",
            text=name,
            showarrow=False,
        )
    return figure


def _ticks(span: float) -> list[float]:
    """Return round ticks from 0 to 100 only, though the axis runs on to make room for labels."""
    step = next((step for step in (0.5, 1, 2, 5, 10, 20) if span < 6 * step), 25)
    return np.arange(0, 100 + step, step).tolist()


def _among_events(reasons: Reasons) -> bool:
    """Whether the score is a share among events, which must not read as the chance of one."""
    return reasons.scale in (ScoreScale.SHARE_AMONG_EVENTS, ScoreScale.LOG_ODDS_AMONG_EVENTS)


def _in_words(reasons: Reasons, points: float) -> str:
    return f"{points:.0f} of 100 events" if _among_events(reasons) else chance_in_words(points / 100)


def _axis_title(reasons: Reasons) -> str:
    if reasons.scale is ScoreScale.LOG_ODDS:
        return "← less likely · more likely →"
    return f"Share given to {theme.escape(shorten(reasons.target, 30))}"
