"""A tree's test of a bin, put back into the factor's own words and unit."""

import math
from dataclasses import dataclass

import numpy as np

from sportsrisk.learners.trees.committee.preparation import Preparation
from sportsrisk.modelling.prepare.factors import value_in_words
from sportsrisk.tables.variables import Variable

DIGITS = 4
_MOST_DIGITS = 12


def points(value: float) -> str:
    """A score as the paper prints it: three decimals and a sign."""
    return f"{round(value, 3) + 0.0:+.3f}".replace("-", "−")


@dataclass(frozen=True)
class Question:
    """Whether one prepared column, which comes from `factor`, falls in `bin`."""

    factor: Variable
    preparation: Preparation
    column: int
    bin: int

    def condition(self, digits: int = DIGITS) -> str:
        """What makes the answer yes, such as "is over 60°"."""
        if self.factor.kind == "multi":
            return f"includes {self._level}"
        if self.factor.kind != "number":
            return f"is {self.factor.levels[self.bin]}"
        low, high = self._bounds
        start, end = _number(low, digits), _number(high, digits)
        if math.isinf(low):
            return f"is {'at most' if _means_over(high) else 'under'} {self._with_unit(end)}"
        if math.isinf(high):
            return f"is {'over' if _means_over(low) else 'at least'} {self._with_unit(start)}"
        opening, closing = "over " if _means_over(low) else "", "" if _means_over(high) else "under "
        return f"is {opening}{start} to {closing}{self._with_unit(end)}"

    def digits_for(self, value: float) -> int:
        """Enough that rounding never puts `value` on the wrong side of a limit."""
        limits = [limit for limit in self._bounds if not math.isclose(limit, value, rel_tol=1e-12)]
        for digits in range(DIGITS, _MOST_DIGITS):
            if all(_number(limit, digits) != _number(value, digits) for limit in limits):
                return digits
        return _MOST_DIGITS

    def own_value(self, cell: float, digits: int) -> str:
        """A cell of the model's matrix, with its unit."""
        if self.factor.kind == "number":
            return self._with_unit(_number(cell, digits))
        return value_in_words(self.factor, cell)

    def stand_in(self, filled: float, digits: int, stratum: str | None) -> str:
        """What the model uses in place of a missing value, and where that comes from."""
        origin = f"for {stratum}" if stratum else "in training"
        if self.factor.kind == "number":
            return f"the mean {origin}, {self.own_value(filled, digits)}"
        if self.factor.kind == "multi":
            return f"the usual answer {origin}, {'with' if filled else 'without'} {self._level}"
        return f"the usual answer {origin}, {self.own_value(filled, digits)}"

    @property
    def _level(self) -> str:
        return self.factor.levels[self.preparation.bit[self.column]]

    @property
    def _bounds(self) -> tuple[float, float]:
        edges = [-math.inf, *self.preparation.edges_of(self.column).tolist(), math.inf]
        return (
            (edges[self.bin], edges[self.bin + 1]) if self.factor.kind == "number" else (-math.inf, math.inf)
        )

    def _with_unit(self, number: str) -> str:
        unit = self.factor.unit
        return number + unit if unit in ("", "°", "%") else f"{number} {unit}"


def _means_over(edge: float) -> bool:
    """Whether an edge is the least float above a round limit, as `battery.over` makes them."""
    below = math.nextafter(edge, -math.inf)
    return below == round(below, 6) != edge


def _number(value: float, digits: int) -> str:
    """`digits` significant digits, but never a rounded whole part nor an exponent."""
    whole = len(f"{abs(value):.0f}")
    text = np.format_float_positional(value + 0.0, max(digits, whole), fractional=False, trim="-")
    return text.replace("-", "−")
