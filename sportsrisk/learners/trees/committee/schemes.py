"""The 17 ways of learning from imbalanced classes that the injury paper compares (Galar and others, 2012).

A scheme turns a `Trainer` into trees, each with its weight in the vote.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Protocol

import numpy as np

from sportsrisk.learners.trees.alternating.adtree import votes_positive
from sportsrisk.learners.trees.codes import Codes, from_bins
from sportsrisk.learners.trees.committee.sampling import Resample, Sampler
from sportsrisk.progress import report

MEMBERS = 10


class Tree(Protocol):
    """An `ADTree` or a `DecisionTree`."""

    def score(self, X: np.ndarray) -> np.ndarray: ...
    def probability(self, X: np.ndarray) -> np.ndarray: ...


Grower = Callable[[Codes, np.ndarray, np.ndarray, np.random.Generator], Tree]
Members = list[tuple[Tree, float]]


@dataclass(frozen=True)
class Trainer:
    """Grows one kind of tree on draws from the training rows. `costs[c]` is the cost of missing class `c`."""

    sampler: Sampler
    grow: Grower
    costs: np.ndarray

    def fit(self, draw: Resample, cost_sensitive: bool = False, y: np.ndarray | None = None) -> Tree:
        """One tree. If `cost_sensitive`, rows are reweighted by their class's cost, with the total unchanged."""
        report()
        sampler, weights = self.sampler, draw.weights
        data, y = self._data, sampler.y if y is None else y
        if draw.synthetic is not None:
            data = data._replace(codes=np.concatenate([data.codes, draw.synthetic.T.copy()], axis=1))
            y = np.append(y, np.full(len(draw.synthetic), sampler.rare_class))
            weights = np.append(weights, np.ones(len(draw.synthetic)))
        if cost_sensitive:
            weights = _scaled(weights * self.costs[y], weights.sum())
        return self.grow(data, y, weights, sampler.random)

    @cached_property
    def _data(self) -> Codes:
        """The rows as codes. As in the paper, a tree sees bins as unordered categories."""
        return from_bins(self.sampler.binned, self.sampler.bins, np.ones(len(self.sampler.bins), dtype=bool))


def _single(trainer: Trainer, draw: Callable[[Sampler], Resample], cost_sensitive: bool = False) -> Members:
    return [(trainer.fit(draw(trainer.sampler), cost_sensitive), 1.0)]


def _bagging(trainer: Trainer, draw: Callable[[Sampler], Resample], cost_sensitive: bool = False) -> Members:
    return [(trainer.fit(draw(trainer.sampler), cost_sensitive), 1.0) for _ in range(MEMBERS)]


def _smote_bagging(trainer: Trainer, cost_sensitive: bool = False) -> Members:
    """Wang and Yao (2009): bag i draws 10·i % of its rare rows by resampling, and the rest by SMOTE."""
    bags = (trainer.sampler.over_bag(synthetic_share=1 - bag / MEMBERS) for bag in range(1, MEMBERS + 1))
    return [(trainer.fit(bag, cost_sensitive), 1.0) for bag in bags]


def _metacost(trainer: Trainer) -> Members:
    """Domingos (1999): bagging gives each row the label of least expected cost, and one tree learns those."""
    bagged = _bagging(trainer, Sampler.bootstrap)
    probability = np.mean([tree.probability(trainer.sampler.binned) for tree, _ in bagged], axis=0)
    cheapest = probability * trainer.costs[1] >= (1 - probability) * trainer.costs[0]
    return [(trainer.fit(trainer.sampler.whole(), y=cheapest.astype(np.int64)), 1.0)]


def _boosting(trainer: Trainer, draw: Callable[[Sampler, np.ndarray], Resample], confident: bool) -> Members:
    """Freund and Schapire's AdaBoost; if `confident`, their M2, which judges probabilities and not votes.

    The committee always fills. A flawless tree is charged half a row, and one that is no better than
    chance gets no vote and restarts the row weights.
    """
    sampler, rows = trainer.sampler, len(trainer.sampler.y)
    weights, members = np.ones(rows), []
    for _ in range(MEMBERS):
        tree = trainer.fit(draw(sampler, weights))
        answer = tree.probability(sampler.binned) if confident else votes_positive(tree.score(sampler.binned))
        loss = abs(sampler.y - answer)
        error = (loss * weights).sum() / rows or 0.5 / rows
        vote_weight = max(float(np.log((1 - min(error, 0.5)) / error)), 0.0)
        weights = _scaled(weights * np.exp(vote_weight * loss), rows) if vote_weight else np.ones(rows)
        members.append((tree, vote_weight))
    return members


def _reweighted(sampler: Sampler, weights: np.ndarray) -> Resample:
    return Resample(weights)


def _resampled(sampler: Sampler, weights: np.ndarray) -> Resample:
    return Resample(sampler.random.multinomial(len(weights), weights / weights.sum()).astype(float))


def _with_smote(sampler: Sampler, weights: np.ndarray) -> Resample:
    return Resample(weights, sampler.smote().synthetic)


def _undersampled(sampler: Sampler, weights: np.ndarray) -> Resample:
    kept = sampler.under_bag(replace=False).weights
    return Resample(_scaled(weights * kept, kept.sum()))


def _scaled(weights: np.ndarray, total: float) -> np.ndarray:
    return weights * (total / weights.sum())


SCHEMES: dict[str, Callable[[Trainer], Members]] = {
    "plain": partial(_single, draw=Sampler.whole),
    "smote": partial(_single, draw=Sampler.smote),
    "oversampling": partial(_single, draw=Sampler.oversample),
    "undersampling": partial(_single, draw=Sampler.undersample),
    "adaboost": partial(_boosting, draw=_reweighted, confident=False),
    "adaboost_m1": partial(_boosting, draw=_resampled, confident=False),
    "bagging": partial(_bagging, draw=Sampler.bootstrap),
    "smote_boost": partial(_boosting, draw=_with_smote, confident=True),
    "rus_boost": partial(_boosting, draw=_undersampled, confident=True),
    "over_bagging": partial(_bagging, draw=Sampler.over_bag),
    "under_bagging": partial(_bagging, draw=Sampler.under_bag),
    "smote_bagging": _smote_bagging,
    "metacost": _metacost,
    "cost_sensitive": partial(_single, draw=Sampler.whole, cost_sensitive=True),
    "cs_smote_bagging": partial(_smote_bagging, cost_sensitive=True),
    "cs_over_bagging": partial(_bagging, draw=Sampler.over_bag, cost_sensitive=True),
    "cs_under_bagging": partial(_bagging, draw=Sampler.under_bag, cost_sensitive=True),
}
