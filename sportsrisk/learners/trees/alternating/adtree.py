"""A fitted alternating decision tree, as flat arrays. Scoring one needs no compiled code."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit


class Rule(NamedTuple):
    """Test `number` (from 0, in order of discovery), asked of every row that reaches node `parent`."""

    number: int
    parent: int
    factor: int
    is_category: bool
    threshold: float
    yes_value: float
    no_value: float


class Step(NamedTuple):
    """One addition to a row's score. The root has no `rule`. A missing value has no `answer` or `node`."""

    rule: Rule | None
    answer: bool | None
    node: int | None
    value: float
    total: float


@dataclass(frozen=True, eq=False)
class ADTree:
    """A row's score is the sum of the values of all the nodes that it reaches; above 0 is the positive class.

    Node 0 is the root. Test `t` hangs under node `parent[t]`, and leads to node `2t + 1` if it holds and
    to node `2t + 2` if not. It asks `x == threshold` of a category and `x < threshold` of anything else.
    """

    parent: np.ndarray
    factor: np.ndarray
    is_category: np.ndarray
    threshold: np.ndarray
    value: np.ndarray

    def reached(self, X: np.ndarray) -> np.ndarray:
        """Whether each row reaches each node, as (nodes, rows)."""
        asked, threshold = X.T[self.factor], self.threshold[:, None]
        reached = np.ones((len(self.value), len(X)), dtype=bool)
        reached[1::2] = np.where(self.is_category[:, None], asked == threshold, asked < threshold)
        reached[2::2] = ~reached[1::2] & ~np.isnan(asked)
        for test, parent in enumerate(self.parent.tolist()):
            if parent:
                reached[2 * test + 1 : 2 * test + 3] &= reached[parent]
        return reached

    def score(self, X: np.ndarray) -> np.ndarray:
        """The log-odds of the positive class for each row."""
        return (self.value[:, None] * self.reached(X)).sum(axis=0)

    def probability(self, X: np.ndarray) -> np.ndarray:
        """The probability of the positive class for each row."""
        return expit(self.score(X))

    def rules(self) -> list[Rule]:
        """The tests, in order of discovery."""
        fields = (
            self.parent,
            self.factor,
            self.is_category,
            self.threshold,
            self.value[1::2],
            self.value[2::2],
        )
        rows = zip(*(field.tolist() for field in fields), strict=True)
        return [Rule(number, *row) for number, row in enumerate(rows)]

    def steps(self, row: np.ndarray) -> list[Step]:
        """The root, then each test that one row meets, following every path to its end before the next."""
        reached, rules = self.reached(row[None, :])[:, 0], self.rules()
        steps = [Step(None, None, 0, float(self.value[0]), float(self.value[0]))]

        def follow(node: int) -> None:
            for rule in (rule for rule in rules if rule.parent == node):
                yes, no = 2 * rule.number + 1, 2 * rule.number + 2
                if not (reached[yes] or reached[no]):
                    steps.append(Step(rule, None, None, 0.0, steps[-1].total))
                    continue
                child, value = (yes, rule.yes_value) if reached[yes] else (no, rule.no_value)
                steps.append(Step(rule, child == yes, child, value, steps[-1].total + value))
                follow(child)

        follow(0)
        return steps


def votes_positive(score: np.ndarray) -> np.ndarray:
    """Whether a tree with this score votes for the positive class. At exactly 0 it does, out of caution."""
    return score >= 0
