import json
import math
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest

import sportsrisk
from sportsrisk.charts.injury import detail_figures
from sportsrisk.errors import InputError
from sportsrisk.learners import Column
from sportsrisk.learners.trees.alternating.adtree import ADTree
from sportsrisk.learners.trees.committee.preparation import Preparation
from sportsrisk.tables import Choices, Variable
from sportsrisk.tasks.injury.battery import middle_band
from sportsrisk.tasks.injury.simulator import simulate
from sportsrisk.tasks.injury.walk import Reading, walk_cells, walk_through, walk_tree
from sportsrisk.tasks.injury.wording import Question

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def table():
    return simulate(122, 0)


@pytest.fixture(scope="module")
def model(table):
    return sportsrisk.train("injury", table, "injured", method="paper")


def test_the_papers_worked_example():
    # Parent node, the athlete's answer and the points that the text gives for it, in the order of the text.
    path = [
        (0, True, -0.497),
        (1, True, -0.755),
        (1, True, -1.027),
        (5, True, 0.939),
        (0, False, -0.246),
        (10, False, 0.689),
        (0, False, 0.46),
        (14, False, 0.682),
    ]
    parents, answers, _ = (np.array(part) for part in zip(*path, strict=True))
    printed = [-1.252, *(v for _, yes, value in path for v in ((value, 9) if yes else (9, value)))]
    tree = ADTree(parents, np.arange(8), np.ones(8, bool), np.ones(8), -np.array(printed))
    names = [("Angle of peak torque", "is over 60°")] * 8

    walk = walk_tree(1, tree, answers.astype(int), names, lambda rule: Reading("is over 60°", "63°"))

    totals = [-1.252, -1.749, -2.504, -3.531, -2.592, -2.838, -2.149, -1.689, -1.007]
    assert [step.total for step in walk.steps] == pytest.approx(totals)
    assert walk.steps[1].sentence == (
        "Test 1 asks whether “Angle of peak torque” is over 60°: this athlete’s value is 63°, "
        "so the answer is yes, which adds −0.497 for a total of −1.749."
    )
    assert walk.conclusion() == "Tree 1 ends at −1.007, below zero, so it votes high risk."


def test_steps_add_up_to_the_models_own_score_for_every_row(model, table):
    X = model.matrix(table)
    scores, risks = model.estimator.tree_scores(X), model.score(table)["risk"]
    for cells, own_scores, risk in zip(X, scores, risks, strict=True):
        walk = walk_cells(model, cells)
        sums = [sum(step.value for step in tree.steps) for tree in walk.trees]
        assert sums == pytest.approx(-own_scores)
        assert [tree.score for tree in walk.trees] == pytest.approx(sums)
        assert [tree.vote == "high risk" for tree in walk.trees] == [total <= 0 for total in sums]
        assert walk.vote == risk == ("high risk" if walk.high_risk_votes >= 5 else "lower risk")
        assert walk.score == pytest.approx(np.mean(sums))


def test_a_missing_value_is_a_step_that_says_so(model, table):
    by_label = {factor.label: factor for factor in model.schema.inputs if factor.kind == "number"}
    tree, test = next(
        (tree, test)
        for tree in walk_through(model, table, 1).trees
        for test in tree.tests
        if test.parent == 0 and test.factor in by_label
    )
    name, sport = by_label[test.factor].name, table.loc[0, "sport"]
    gapped = table.assign(**{name: table[name].mask(table.index == 0)})

    steps = walk_through(model, gapped, 1).trees[tree.number - 1].steps

    (step,) = [step for step in steps if step.test == test.number]
    mean = table.loc[table["sport"] == sport, name].mean()
    assert step.missing
    assert step.athlete_value is None
    assert f"missing and the model uses the mean for {sport}, {mean:.4g}" in step.sentence


def test_explain_gives_the_walk_for_paper_alone(model, table):
    walk = model.explain(table, 2)
    first = json.loads(json.dumps(asdict(walk)))["trees"][0]
    assert {"steps", "score", "vote"} <= set(first)
    assert str(walk).count("so it votes") == 10
    assert "simulated" in str(walk)
    other = replace(model, method="cs_over_bagging_adtree")
    assert hasattr(other.explain(table, 2), "reasons")
    with pytest.raises(InputError, match="Only the paper method"):
        walk_through(other, table, 2)
    with pytest.raises(InputError, match="no data row 123"):
        walk_through(model, table, 123)


def test_a_tie_is_worded_as_high_risk(model, table):
    tied = next(
        walk
        for cells in model.matrix(simulate(300, 1))
        if (walk := walk_cells(model, cells)).high_risk_votes == 5
    )
    assert tied.vote == "high risk"
    assert tied.tally() == "5 of 10 trees vote high risk, and a tie counts as high risk."


def test_factor_use_counts_each_tree_once(model, table):
    labels = {factor.name: factor.label for factor in model.factors}
    used = [
        label
        for tree in walk_through(model, table, 1).trees
        for label in {test.factor for test in tree.tests}
    ]
    use = model.details["factor_use"]
    assert (
        dict(zip(use["factor"].map(labels), use["trees"], strict=True))
        == pd.Series(used).value_counts().to_dict()
    )
    ((_, _, figure),) = detail_figures(model)
    assert figure.data[0].x[0] == use["trees"].max()


def questions(factor):
    column = Column(factor.name, factor.kind, len(factor.levels), factor.cutoffs)
    preparation = Preparation.learn(np.zeros((5, 1)), [column])
    return [Question(factor, preparation, 0, number) for number in range(preparation.bins[0])]


@pytest.mark.parametrize(
    ("factor", "conditions"),
    [
        (
            Variable("a", "A", unit="°", cutoffs=middle_band(45, 60)),
            ["is under 45°", "is 45 to 60°", "is over 60°"],
        ),
        (Variable("a", "A", unit="%", cutoffs=middle_band(5, 10)[1:]), ["is at most 10%", "is over 10%"]),
        (
            Variable("a", "A", unit="Nm", cutoffs=(-0.00012, 123456.7)),
            ["is under −0.00012 Nm", "is −0.00012 to under 123457 Nm", "is at least 123457 Nm"],
        ),
        (Variable("a", "A", "category", levels=("left", "right")), ["is left", "is right"]),
    ],
)
def test_conditions_say_which_side_a_limit_is_on(factor, conditions):
    assert [question.condition() for question in questions(factor)] == conditions


def test_rounding_never_contradicts_the_answer():
    under, _ = questions(Variable("a", "A", cutoffs=(23.5525,)))
    digits = under.digits_for(23.552)
    assert (under.own_value(23.552, digits), under.condition(digits)) == ("23.552", "is under 23.5525")
    at_most, _ = questions(Variable("a", "A", cutoffs=(math.nextafter(0.6, 1),)))
    assert at_most.condition(at_most.digits_for(0.6)) == "is at most 0.6"


def test_yes_no_and_multiple_answers_are_asked_without_a_double_negative():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "Smoker": rng.choice(["no", "yes"], 80),
            "Pain": rng.choice(["knee", "hip", "knee; hip", "none"], 80),
        }
    )
    table["injured"] = (table["Smoker"] == "yes") & table["Pain"].str.contains("knee")
    model = sportsrisk.train(
        "injury", table, "injured", method="paper", choices=Choices(kinds={"Pain": "multi"})
    )
    for row in range(1, 9):
        smokes, pain, _ = table.iloc[row - 1]
        truth = {"is yes": smokes == "yes", "includes knee": "knee" in pain, "includes hip": "hip" in pain}
        for tree in walk_through(model, table, row).trees:
            asked = [tree.tests[step.test - 1].condition for step in tree.steps[1:]]
            assert [step.answer for step in tree.steps[1:]] == [truth[condition] for condition in asked]
