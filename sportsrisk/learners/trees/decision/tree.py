"""A fitted C4.5, CART or random tree, as flat arrays."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from sportsrisk.learners.shared.compiled import compiled


@dataclass(frozen=True, eq=False)
class DecisionTree:
    """Node 0 is the root. A node's `children` are numbered on from `first_child`; a leaf has none.

    A category's level takes branch `routes[first_route + level]`, up to `levels`. Any other factor has
    no `levels`, and takes branch 0 if `x < threshold`. A row that lacks the value takes every branch,
    in proportion to the training weight there. `counts` is that weight, as (nodes, classes).
    """

    factor: np.ndarray
    threshold: np.ndarray
    first_child: np.ndarray
    children: np.ndarray
    first_route: np.ndarray
    levels: np.ndarray
    routes: np.ndarray
    counts: np.ndarray

    def probabilities(self, X: np.ndarray) -> np.ndarray:
        """The probability of each class, as (rows, classes)."""
        links = self.first_child, self.children, self.first_route, self.levels, self.routes
        return _follow(np.array(X, float, order="C"), self.factor, self.threshold, *links, self.counts)

    def probability(self, X: np.ndarray) -> np.ndarray:
        """The probability of the second of two classes."""
        return self.probabilities(X)[:, 1]

    def score(self, X: np.ndarray) -> np.ndarray:
        """From -2 to 2, and above 0 where the second class is likelier: near even odds, their logarithm.

        True log-odds would be infinite at a pure leaf, and one such tree would silence a whole committee.
        """
        return 4 * self.probability(X) - 2


@partial(compiled, boundscheck=True)
def _follow(
    X: np.ndarray,
    factor: np.ndarray,
    threshold: np.ndarray,
    first_child: np.ndarray,
    children: np.ndarray,
    first_route: np.ndarray,
    levels: np.ndarray,
    routes: np.ndarray,
    counts: np.ndarray,
) -> np.ndarray:
    """Pass each row's shares down in one sweep, as children always come after their parent."""
    nodes, classes = counts.shape
    found, share, weight = np.zeros((len(X), classes)), np.zeros(nodes), np.zeros(nodes)
    for node in range(nodes):
        weight[node] = counts[node].sum()
    for row in range(len(X)):
        share[0] = 1.0
        for node in range(nodes):
            if share[node] == 0:
                continue
            arriving, share[node] = share[node], 0.0
            if children[node]:
                x, first = X[row, factor[node]], first_child[node]
                if np.isnan(x) or (levels[node] and not 0 <= x < levels[node]):
                    for child in range(first, first + children[node]):
                        share[child] = arriving * weight[child] / weight[node]
                    continue
                branch = routes[first_route[node] + int(x)] if levels[node] else int(x >= threshold[node])
                # A branch that no training row took knows nothing, so its parent answers.
                if weight[first + branch] > 0:
                    share[first + branch] = arriving
                    continue
            for label in range(classes):
                found[row, label] += arriving * counts[node, label] / weight[node]
    return found
