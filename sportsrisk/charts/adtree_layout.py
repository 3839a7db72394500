"""Where each part of an alternating decision tree goes, in pixels, so that nothing overlaps.

Tests that hang under the same rectangle stand side by side while they fit, and then wrap onto further
shelves. Lines to those run down a gutter: the left one from "yes", the right one from "no".
"""

from __future__ import annotations

import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sportsrisk.tasks.injury.walk import Splitter

FONT_SIZE = 13
LINE_HEIGHT = 17
ELLIPSE_WIDTH, ELLIPSE_HEIGHT = 62, 28
_FORK = 40  # From the middle of a rectangle to the middle of each ellipse.
_LEAST_BOX = 2 * _FORK + ELLIPSE_WIDTH
_PADDING, _GAP, _GUTTER, _BRANCH_DROP, _SHELF_DROP = 6, 12, 12, 22, 30
_MOST_LINES = 5

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """A test's rectangle, keyed by its number, or a node's ellipse. `x` is its middle and `y` its top."""

    key: int
    x: float
    y: float
    width: float
    height: float
    lines: tuple[str, ...] = ()
    condition_lines: int = 0


@dataclass
class Layout:
    """`links` lead to each test from its parent node. The line from above enters at `entry` along the top."""

    width: float
    height: float
    entry: float
    boxes: list[Shape] = field(default_factory=list)
    ellipses: list[Shape] = field(default_factory=list)
    links: dict[int, list[Point]] = field(default_factory=dict)

    def add(self, other: Layout, left: float, top: float) -> None:
        """Take in another layout, with its top left corner at this place."""
        self.boxes += [replace(box, x=box.x + left, y=box.y + top) for box in other.boxes]
        self.ellipses += [replace(node, x=node.x + left, y=node.y + top) for node in other.ellipses]
        self.links |= {test: [(x + left, y + top) for x, y in line] for test, line in other.links.items()}
        self.height = max(self.height, top + other.height)


def lay_out(tests: Sequence[Splitter], width: float, box_width: float) -> Layout:
    """Return the whole tree, within `width` unless its tests are nested too deeply for that."""
    root = Layout(
        ELLIPSE_WIDTH, ELLIPSE_HEIGHT, ELLIPSE_WIDTH / 2, ellipses=[_ellipse(0, ELLIPSE_WIDTH / 2, 0)]
    )
    return _with_children(root, tests, width, box_width)


def text_width(text: str) -> float:
    """Return a generous estimate, in pixels, for the fonts of `theme.FONT`."""
    return FONT_SIZE * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in "MWmw@%…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.3 if letter in " iljtfr.,:;'/()-" else 0.7 if letter.isupper() else 0.56


def _wrap(text: str, width: float) -> list[str]:
    for letters in range(int(width / 5), 3, -1):
        lines = textwrap.wrap(text, letters, max_lines=_MOST_LINES, placeholder="…")
        if all(text_width(line) <= width for line in lines):
            break
    return lines


def _ellipse(node: int, x: float, y: float) -> Shape:
    return Shape(node, x, y, ELLIPSE_WIDTH, ELLIPSE_HEIGHT)


def _subtree(test: Splitter, tests: Sequence[Splitter], budget: float, box_width: float) -> Layout:
    """Return a rectangle, its two ellipses, and all that hangs under them."""
    width = max(min(box_width, budget), _LEAST_BOX)
    factor, condition = (
        _wrap(text, width - 2 * _PADDING) for text in (f"{test.number}. {test.factor}", test.condition)
    )
    lines, middle = (*factor, *condition), width / 2
    box = Shape(test.number, middle, 0, width, LINE_HEIGHT * len(lines) + 2 * _PADDING, lines, len(condition))
    top = box.height + _BRANCH_DROP
    ellipses = [
        _ellipse(2 * test.number - 1, middle - _FORK, top),
        _ellipse(2 * test.number, middle + _FORK, top),
    ]
    return _with_children(
        Layout(width, top + ELLIPSE_HEIGHT, middle, [box], ellipses), tests, budget, box_width
    )


def _with_children(head: Layout, tests: Sequence[Splitter], budget: float, box_width: float) -> Layout:
    children = [test for node in head.ellipses for test in tests if test.parent == node.key]
    room = budget - 2 * _GUTTER if len(children) > 1 else budget
    shelves = _shelve([(test, _subtree(test, tests, room, box_width)) for test in children], room)
    gutter = _GUTTER if len(shelves) > 1 else 0
    width = max([head.width, *(_shelf_width(shelf) + 2 * gutter for shelf in shelves)])
    whole = Layout(width, 0, width / 2)
    whole.add(head, (width - head.width) / 2, 0)
    parents = {node.key: node for node in whole.ellipses}
    for number, shelf in enumerate(shelves):
        left, top = (width - _shelf_width(shelf)) / 2, whole.height + _SHELF_DROP
        for test, child in shelf:
            whole.add(child, left, top)
            parent, end = parents[test.parent], (left + child.entry, top)
            whole.links[test.number] = (
                _gutter_line(parent, end, width) if number else [(parent.x, parent.y + parent.height), end]
            )
            left += child.width + _GAP
    return whole


def _gutter_line(parent: Shape, end: Point, width: float) -> list[Point]:
    """Return a line from the side of an ellipse, down its gutter and across to the top of a test."""
    side = 1 if parent.key > 0 and parent.key % 2 == 0 else -1
    gutter, leaves, arrives = width / 2 + side * (width / 2 - 2), parent.y + parent.height / 2, end[1] - 12
    return [
        (parent.x + side * parent.width / 2, leaves),
        (gutter, leaves),
        (gutter, arrives),
        (end[0], arrives),
        end,
    ]


def _shelve(children: list[tuple[Splitter, Layout]], room: float) -> list[list[tuple[Splitter, Layout]]]:
    shelves: list[list[tuple[Splitter, Layout]]] = []
    for child in children:
        if not shelves or _shelf_width([*shelves[-1], child]) > room:
            shelves.append([])
        shelves[-1].append(child)
    return shelves


def _shelf_width(shelf: list[tuple[Splitter, Layout]]) -> float:
    return sum(child.width + _GAP for _, child in shelf) - _GAP
