"""An alternating decision tree drawn as in the injury paper's Figure 1, and the ten trees' votes."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import plotly.graph_objects as go

from sportsrisk.charts.adtree_layout import FONT_SIZE, LINE_HEIGHT, Layout, Point, Shape, lay_out
from sportsrisk.charts.common import theme
from sportsrisk.tasks.injury.walk import HIGH_RISK, TreeWalk, WalkThrough
from sportsrisk.tasks.injury.wording import points

# The width of a figure and of its rectangles, in pixels.
WIDE, NARROW = (900, 164), (320, 272)
_MARGIN = 4
_AROUND = [2 * math.pi * step / 32 for step in range(33)]
_OFF_PATH = {"color": theme.GREY, "width": 1}
_ON_PATH = {"color": theme.BLUE, "width": 2.5}


def tree_figure(tree: TreeWalk, shown: int | None = None, size: tuple[int, int] = WIDE) -> go.Figure:
    """Draw a tree, with its first `shown` steps in blue. Ellipses add points and rectangles are tests.

    The figure is drawn for the width in `size`. It may be stretched wider, but not squeezed.
    """
    steps = tree.steps[:shown]
    layout = lay_out(tree.tests, size[0] - 2 * _MARGIN, size[1])
    nodes, tests = {step.node for step in steps}, {step.test for step in steps}
    latest = steps[-1].test if len(steps) < len(tree.steps) else None
    traces = [
        *_parts(
            layout, {node.key for node in layout.ellipses} - nodes, {t.number for t in tree.tests} - tests
        ),
        _outlines([_rectangle(box) for box in layout.boxes if box.key == latest], {**_ON_PATH, "width": 5}),
        *_parts(layout, nodes, tests, on_path=True),
        *_labels(tree, layout, nodes),
    ]
    half, height = max(size[0] / 2, layout.width / 2 + _MARGIN), layout.height + 2 * _MARGIN
    return theme.figure(
        *(trace for trace in traces if trace["x"]),
        height=round(height),
        showlegend=False,
        hovermode=False,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis={"visible": False, "range": [layout.entry - half, layout.entry + half], "fixedrange": True},
        yaxis={"visible": False, "range": [height - _MARGIN, -_MARGIN], "fixedrange": True},
    )


def tally_figure(walk: WalkThrough, chosen: int | None = None) -> go.Figure:
    """Draw a token for each tree, high-risk votes first, with a line at the half that they must reach."""
    trees = sorted(walk.trees, key=lambda tree: tree.vote != HIGH_RISK)
    traces = []
    for vote in dict.fromkeys(tree.vote for tree in trees):
        places = [place for place, tree in enumerate(trees) if tree.vote == vote]
        colour, symbol = (theme.RED, "square") if vote == HIGH_RISK else (theme.TEAL, "circle")
        ring = {"color": theme.TEXT, "width": [3 if trees[place].number == chosen else 0 for place in places]}
        traces.append(
            go.Scatter(
                x=places,
                y=[0] * len(places),
                name=f"{vote.capitalize()}: {len(places)}",
                mode="markers+text",
                marker={"color": colour, "symbol": symbol, "size": 26, "line": ring},
                text=[f"<b>{trees[place].number}</b>" for place in places],
                textfont={"color": "white"},
                hovertext=[trees[place].conclusion() for place in places],
                hoverinfo="text",
            )
        )
    half = (len(trees) - 1) / 2
    return theme.figure(
        *traces,
        height=96,
        showlegend=True,
        legend={"itemclick": False, "itemdoubleclick": False},
        margin={"l": 0, "r": 0, "t": 36, "b": 0},
        xaxis={"visible": False, "range": [-0.5, len(trees) - 0.5]},
        yaxis={"visible": False, "range": [-1, 1]},
        shapes=[
            {"type": "line", "x0": half, "x1": half, "y0": -1, "y1": 1, "line": {**_OFF_PATH, "dash": "dot"}}
        ],
    )


def _parts(layout: Layout, nodes: set[int], tests: set[Any], on_path: bool = False) -> list[dict]:
    """Return the lines, rectangles and ellipses of some nodes and tests, all in one style."""
    line, boxes = _ON_PATH if on_path else _OFF_PATH, {box.key: box for box in layout.boxes}
    ellipses = [node for node in layout.ellipses if node.key in nodes]
    box_fill = theme.tint(theme.BLUE, 0.12) if on_path else theme.tint(theme.GREY, 0.07)
    return [
        _outlines(
            [link for test, link in layout.links.items() if test in tests], {**line, "dash": "4px,3px"}
        ),
        _outlines([_branch(boxes[(node.key + 1) // 2], node) for node in ellipses if node.key], line),
        _outlines([_rectangle(box) for box in layout.boxes if box.key in tests], line, box_fill),
        _outlines(map(_oval, ellipses), line, theme.BLUE if on_path else theme.CLEAR),
    ]


def _labels(tree: TreeWalk, layout: Layout, reached: set[int]) -> list[dict]:
    values = [
        tree.steps[0].value,
        *(value for test in tree.tests for value in (test.yes_value, test.no_value)),
    ]
    plain: list[tuple[float, float, str]] = []
    for box in layout.boxes:
        for place, line in enumerate(box.lines):
            y = box.y + box.height / 2 + LINE_HEIGHT * (place - (len(box.lines) - 1) / 2)
            is_condition = place >= len(box.lines) - box.condition_lines
            plain.append((box.x, y, f"<b>{theme.escape(line)}</b>" if is_condition else theme.escape(line)))
    on_blue = []
    for node in layout.ellipses:
        middle, value = node.y + node.height / 2, points(values[node.key])
        if node.key in reached:
            on_blue.append((node.x, middle, f"<b>{value}</b>"))
        else:
            plain.append((node.x, middle, value))
        if node.key:
            is_yes = node.key % 2
            plain.append(
                (node.x + (-12 if is_yes else 12), node.y - 12, "<i>yes</i>" if is_yes else "<i>no</i>")
            )
    return [_texts(plain, theme.TEXT), _texts(on_blue, "white")]


def _branch(box: Shape, node: Shape) -> list[Point]:
    return [((2 * box.x + node.x) / 3, box.y + box.height), (node.x, node.y)]


def _rectangle(box: Shape) -> list[Point]:
    left, right, bottom = box.x - box.width / 2, box.x + box.width / 2, box.y + box.height
    return [(box.x, box.y), (right, box.y), (right, bottom), (left, bottom), (left, box.y), (box.x, box.y)]


def _oval(node: Shape) -> list[Point]:
    across, down = node.width / 2, node.height / 2
    return [(node.x + across * math.cos(angle), node.y + down * (1 + math.sin(angle))) for angle in _AROUND]


def _outlines(lines: Iterable[list[Point]], style: dict, fill: str | None = None) -> dict:
    """Return many lines as one trace, which is far quicker to draw than a shape for each."""
    x: list[float | None] = []
    y: list[float | None] = []
    for line in lines:
        x += [*(round(point[0], 1) for point in line), None]
        y += [*(round(point[1], 1) for point in line), None]
    filling = {"fill": "toself", "fillcolor": fill} if fill else {}
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "line": {**style, "simplify": False},
        **filling,
    }


def _texts(labels: Sequence[tuple[float, float, str]], colour: str) -> dict:
    x, y, text = ([label[part] for label in labels] for part in range(3))
    font = {"color": colour, "size": FONT_SIZE}
    return {"type": "scatter", "mode": "text", "x": x, "y": y, "text": text, "textfont": font}
