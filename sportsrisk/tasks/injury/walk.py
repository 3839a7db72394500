"""One athlete's way through the paper's ten trees. As the paper prints scores, negative means injured."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.learners.trees.alternating import adtree
from sportsrisk.learners.trees.alternating.adtree import votes_positive
from sportsrisk.modelling.score.inputs import row_inputs
from sportsrisk.modelling.score.predictions import RISK_WORDS, UNDETERMINED
from sportsrisk.modelling.spec import Fitted
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, as_sheet
from sportsrisk.tasks.injury.statuses import HIGH_RISK, LOWER_RISK
from sportsrisk.tasks.injury.wording import Question, points

PAPER_METHOD = "paper"
FACTOR_USE = "factor_use"


@dataclass(frozen=True)
class Splitter:
    """One rectangle of the paper's Figure 1. Tests are numbered from 1, in order of discovery.

    It hangs under node `parent`. Node 0 is the root; test `n` leads to node `2n - 1` for yes and `2n` for no.
    """

    number: int
    parent: int
    factor: str
    condition: str
    yes_value: float
    no_value: float


@dataclass(frozen=True)
class Step:
    """One addition, `value`, to the running `total`. The first is the root's, and has no `test`.

    Where the athlete's own value is `missing`, the answer rests on the stand-in that `sentence` names.
    """

    test: int | None
    node: int
    value: float
    total: float
    sentence: str
    answer: bool | None = None
    athlete_value: str | None = None
    missing: bool = False


@dataclass(frozen=True)
class TreeWalk:
    """One tree, numbered from 1, and the steps that add up to its `score`."""

    number: int
    steps: tuple[Step, ...]
    score: float
    vote: str
    tests: tuple[Splitter, ...]

    def conclusion(self) -> str:
        side = "above zero" if self.vote == LOWER_RISK else "below zero" if self.score else "exactly zero"
        return f"Tree {self.number} ends at {points(self.score)}, {side}, so it votes {self.vote}."


@dataclass(frozen=True)
class WalkThrough:
    """The trees' votes decide `vote`, and a tie is high risk. `score` is the mean of their scores.

    Where the model's `verdict` gives no answers, the vote is `undetermined` and must not be acted on.
    """

    trees: tuple[TreeWalk, ...]
    score: float
    vote: str
    high_risk_votes: int
    verdict: str
    caveat: str
    undetermined: bool = False

    @property
    def is_tie(self) -> bool:
        return 2 * self.high_risk_votes == len(self.trees)

    def count(self) -> str:
        return f"{self.high_risk_votes} of {len(self.trees)} trees vote {HIGH_RISK}"

    def tally(self) -> str:
        if self.undetermined:
            return f"{self.count()}, but do not act on it: the result is {UNDETERMINED}."
        return f"{self.count()}, {'and a tie counts as' if self.is_tie else 'so the result is'} {self.vote}."

    def __str__(self) -> str:
        lines = []
        for tree in self.trees:
            lines += [f"Tree {tree.number}", *(f"  {step.sentence}" for step in tree.steps)]
            lines += [f"  {tree.conclusion()}", ""]
        return "\n".join([*lines, self.tally(), self.caveat])

    __repr__ = __str__


@dataclass(frozen=True)
class Reading:
    """A test as it was put to one athlete. A missing `value` has a `stand_in`."""

    condition: str
    value: str | None
    stand_in: str = ""


def walk_through(model: TrainedModel, table: object, row: int, choices: Choices = Choices()) -> WalkThrough:
    """Follow data row `row`, counted from 1, through every tree of a `paper` model."""
    if model.method != PAPER_METHOD:
        raise InputError(
            "not_the_papers_model",
            "Only the {method} method has ten trees to walk through. Train that one.",
            method=PAPER_METHOD,
        )
    return walk_cells(model, row_inputs(model, as_sheet(table), row, choices).X[row - 1])


def walk_cells(model: TrainedModel, cells: np.ndarray) -> WalkThrough:
    """`walk_through` for one row of the model's matrix."""
    committee, preparation = model.estimator, model.estimator.preparation_
    filled, binned = preparation.impute(cells[None])[0], preparation.transform(cells[None])[0]

    def question(rule: adtree.Rule) -> Question:
        factor = model.factors[preparation.source[rule.factor]]
        return Question(factor, preparation, rule.factor, int(rule.threshold))

    def read(rule: adtree.Rule) -> Reading:
        asked, cell = question(rule), cells[preparation.source[rule.factor]]
        digits = asked.digits_for(filled[rule.factor])
        if not np.isnan(cell):
            return Reading(asked.condition(digits), asked.own_value(cell, digits))
        is_general = filled[rule.factor] == preparation.fills[-1, rule.factor]
        stratum = None if is_general else _stratum(model, cells)
        return Reading(asked.condition(digits), None, asked.stand_in(filled[rule.factor], digits, stratum))

    def name(tree: adtree.ADTree) -> list[tuple[str, str]]:
        return [(asked.factor.label, asked.condition()) for asked in map(question, tree.rules())]

    two_levels = (preparation.bins == 2) & ~preparation.is_number
    drawn = [_asking_second_level(tree, two_levels) for tree in committee.trees_]
    trees = tuple(walk_tree(number, tree, binned, name(tree), read) for number, tree in enumerate(drawn, 1))
    return WalkThrough(
        trees=trees,
        score=-float(committee.decision_function(cells[None])[0]),
        vote=RISK_WORDS[committee.predict(cells[None])[0]],
        high_risk_votes=sum(tree.vote == HIGH_RISK for tree in trees),
        verdict=model.verdict.code,
        caveat=model.caveat(),
        undetermined=not model.verdict.gives_answers,
    )


def walk_tree(
    number: int,
    tree: adtree.ADTree,
    binned: np.ndarray,
    names: Sequence[tuple[str, str]],
    read: Callable[[adtree.Rule], Reading],
) -> TreeWalk:
    """One row's steps through a tree. `names` gives each test's factor and condition."""
    tests = tuple(
        Splitter(rule.number + 1, rule.parent, *names[rule.number], -rule.yes_value, -rule.no_value)
        for rule in tree.rules()
    )
    root, *rest = tree.steps(binned)
    steps = [Step(None, 0, -root.value, -root.value, f"Every athlete starts at {points(-root.value)}.")]
    for step in rest:
        if step.rule and step.node:
            steps.append(_step(tests[step.rule.number], step, step.node, read(step.rule)))
    score = steps[-1].total
    return TreeWalk(number, tuple(steps), score, RISK_WORDS[int(votes_positive(np.array(-score)))], tests)


def _asking_second_level(tree: adtree.ADTree, two_levels: np.ndarray) -> adtree.ADTree:
    """The same tree, asking "is it yes?" where it asked "is it no?", to spare a double negative."""
    flipped = two_levels[tree.factor] & (tree.threshold == 0)
    node = np.arange(len(tree.value))
    node[1::2] += flipped
    node[2::2] -= flipped
    return replace(tree, parent=node[tree.parent], threshold=tree.threshold + flipped, value=tree.value[node])


def _step(test: Splitter, step: adtree.Step, node: int, reading: Reading) -> Step:
    value, total, missing = -step.value, -step.total, reading.value is None
    own = f"missing and the model uses {reading.stand_in}" if missing else reading.value
    sentence = (
        f"Test {test.number} asks whether “{test.factor}” {reading.condition}: "
        f"this athlete’s value is {own}, so the answer is {'yes' if step.answer else 'no'}, "
        f"which adds {points(value)} for a total of {points(total)}."
    )
    return Step(test.number, node, value, total, sentence, step.answer, reading.value, missing)


def _stratum(model: TrainedModel, cells: np.ndarray) -> str:
    """The athlete's sport."""
    preparation = model.estimator.preparation_
    factor = preparation.source[preparation.stratum[0]]
    return model.factors[factor].levels[int(cells[factor])]


def factor_use(fitted: Fitted) -> pd.DataFrame:
    """How many of the paper's trees use each factor, most first, as in its Appendix 10."""
    source, columns = fitted.estimator.preparation_.source, fitted.problem.columns
    counts = Counter(
        columns[factor].name for tree in fitted.estimator.trees_ for factor in np.unique(source[tree.factor])
    )
    return pd.DataFrame(counts.most_common(), columns=["factor", "trees"])
