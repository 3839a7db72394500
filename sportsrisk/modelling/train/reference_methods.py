"""The standard methods that every task's own are compared with."""

from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline

from sportsrisk.learners.linear.ridge import RidgeClassifier
from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.learners.standard.boosting import SerialBoosting
from sportsrisk.modelling.spec import Method, Problem


def _ridge(problem: Problem) -> Any:
    return RidgeClassifier(problem.columns)


def _random_forest(problem: Problem) -> Any:
    return on_coded_factors(problem, RandomForestClassifier(random_state=problem.seed))


def _gradient_boosting(problem: Problem) -> Any:
    # Early stopping splits by class, which fails on a class of one row.
    return on_coded_factors(problem, SerialBoosting(early_stopping=False, random_state=problem.seed))


def on_coded_factors(problem: Problem, classifier: Any) -> Any:
    return make_pipeline(OneHotCoder(problem.columns), classifier)


REFERENCE_METHODS = {
    method.name: method
    for method in (
        Method("ridge", "Logistic regression (ridge)", _ridge),
        Method("random_forest", "Random forest", _random_forest),
        Method("gradient_boosting", "Gradient boosting", _gradient_boosting),
    )
}
