from itertools import combinations, pairwise

import numpy as np
import pytest

from sportsrisk.charts.adtree import NARROW, WIDE, tally_figure, tree_figure
from sportsrisk.charts.adtree_layout import lay_out, text_width
from sportsrisk.charts.common import theme
from sportsrisk.tasks.injury.walk import Splitter, Step, TreeWalk, WalkThrough

NAMES = ("Age", "Hamstrings eccentric angle of peak torque at 180°/s, non-dominant leg", "W" * 300, "腿" * 40)


def random_tests(seed):
    """From flat to deep, as the seed goes."""
    rng = np.random.default_rng(seed)
    parents = [rng.integers(0, 1 + round(2 * test * (seed % 5) / 4)) for test in range(10)]
    return [
        Splitter(number, int(parent), rng.choice(NAMES), "is 158.3 to under 198.1 Nm", -0.5, 0.25)
        for number, parent in enumerate(parents, 1)
    ]


def chain_of_tests():
    return [Splitter(n, max(2 * n - 3 + n % 2, 0), NAMES[1], "is yes", 1, -1) for n in range(1, 11)]


def extent(shape, inset=0.0):
    half = shape.width / 2 - inset
    return shape.x - half, shape.x + half, shape.y + inset, shape.y + shape.height - inset


def overlap(first, second):
    return first[0] < second[1] and second[0] < first[1] and first[2] < second[3] and second[2] < first[3]


@pytest.mark.parametrize("size", [WIDE, NARROW])
def test_no_tree_has_an_overlap_or_outgrows_its_width(size):
    for tests in [[], chain_of_tests(), *map(random_tests, range(60))]:
        layout = lay_out(tests, *size)
        shapes = [*layout.boxes, *layout.ellipses]
        assert len(shapes) == 3 * len(tests) + 1
        assert layout.width <= size[0]
        assert not any(overlap(extent(first), extent(second)) for first, second in combinations(shapes, 2))
        assert all(0 <= extent(shape)[0] < extent(shape)[1] <= layout.width for shape in shapes)
        assert all(text_width(line) < box.width for box in layout.boxes for line in box.lines)
        for line in layout.links.values():
            for (x0, y0), (x1, y1) in pairwise(line):
                span = min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1)
                assert not any(overlap(span, extent(shape, inset=1)) for shape in shapes)


def test_yes_goes_left_and_each_test_hangs_from_its_node():
    tests = random_tests(3)
    layout = lay_out(tests, *WIDE)
    nodes, boxes = ({shape.key: shape for shape in shapes} for shapes in (layout.ellipses, layout.boxes))
    for test in tests:
        box, parent, (start, *_, end) = boxes[test.number], nodes[test.parent], layout.links[test.number]
        assert nodes[2 * test.number - 1].x < box.x < nodes[2 * test.number].x
        assert end == pytest.approx((box.x, box.y))
        assert np.hypot(start[0] - parent.x, start[1] - parent.y) < parent.width


def small_tree(number=1, vote="high risk"):
    tests = (
        Splitter(1, 0, "<a href='x'>Age</a>", "is 30", -0.5, 0.25),
        Splitter(2, 1, "B", "is 1", 0.125, 2),
    )
    steps = (Step(None, 0, -1, -1, ""), Step(1, 1, -0.5, -1.5, ""), Step(2, 3, 0.125, -1.375, ""))
    return TreeWalk(number, steps, -1.375, vote, tests)


@pytest.mark.parametrize("shown", [1, 2, 3])
def test_the_path_turns_blue_one_step_at_a_time(shown):
    figure = tree_figure(small_tree(), shown)
    (blue_ellipses,) = [trace for trace in figure.data if trace.fillcolor == theme.BLUE]
    assert blue_ellipses.x.count(None) == shown
    assert list(figure.data[-1].text) == ["<b>−1.000</b>", "<b>−0.500</b>", "<b>+0.125</b>"][:shown]


def test_a_factors_name_stays_text():
    texts = " ".join(
        text for trace in tree_figure(small_tree(), size=NARROW).data for text in trace.text or ()
    )
    assert "&lt;a href" in texts
    assert "<a" not in texts


def test_the_tally_tells_votes_apart_by_shape_and_count():
    trees = tuple(small_tree(n, "high risk" if n in (2, 7, 9) else "lower risk") for n in range(1, 11))
    high, lower = tally_figure(WalkThrough(trees, 0.4, "lower risk", 3, "supported", "")).data
    assert (high.name, lower.name) == ("High risk: 3", "Lower risk: 7")
    assert high.text == ("<b>2</b>", "<b>7</b>", "<b>9</b>")
    assert high.marker.symbol != lower.marker.symbol
