"""The injury paper's 68 methods: 17 schemes for imbalanced classes, each with four kinds of tree."""

from functools import partial
from itertools import product
from typing import Any

from sportsrisk.learners.trees.committee.classifier import TreeCommittee
from sportsrisk.modelling.spec import Method, Problem
from sportsrisk.tasks.injury.walk import PAPER_METHOD

# In the order of the paper's Tables 1 to 3.
SCHEME_TITLES = {
    "plain": "Single tree",
    "smote": "SMOTE",
    "oversampling": "Random oversampling",
    "undersampling": "Random undersampling",
    "adaboost": "AdaBoost",
    "adaboost_m1": "AdaBoost.M1",
    "bagging": "Bagging",
    "smote_boost": "SMOTEBoost",
    "rus_boost": "RUSBoost",
    "over_bagging": "OverBagging",
    "under_bagging": "UnderBagging",
    "smote_bagging": "SMOTEBagging",
    "metacost": "MetaCost",
    "cost_sensitive": "Cost-sensitive",
    "cs_smote_bagging": "Cost-sensitive SMOTEBagging",
    "cs_over_bagging": "Cost-sensitive OverBagging",
    "cs_under_bagging": "Cost-sensitive UnderBagging",
}
TREE_TITLES = {"c45": "C4.5", "cart": "CART", "adtree": "ADTree", "random_tree": "Random tree"}


def _committee(scheme: str, tree: str, problem: Problem) -> Any:
    return TreeCommittee(problem.columns, scheme, tree, random_state=problem.seed)


def _method(scheme: str, tree: str) -> Method:
    family = SCHEME_TITLES[scheme], TREE_TITLES[tree]
    name, title = tree if scheme == "plain" else f"{scheme}_{tree}", f"{family[0]} ({family[1]})"
    if (scheme, tree) == ("cs_smote_bagging", "adtree"):
        name, title = PAPER_METHOD, "The paper's model (ten trees that vote)"
    return Method(name, title, partial(_committee, scheme, tree), decides=True, family=family)


SCHEMES = {method.name: method for method in (_method(*pair) for pair in product(SCHEME_TITLES, TREE_TITLES))}
PAPER = SCHEMES[PAPER_METHOD]
