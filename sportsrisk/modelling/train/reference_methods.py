"""The plain methods that stand beside every task's own."""

from typing import Any

from sportsrisk.modelling.spec import Method, Problem


def _ridge(problem: Problem) -> Any:
    from sportsrisk.learners.linear import RidgeClassifier

    return RidgeClassifier(problem.columns)


def _random_forest(problem: Problem) -> Any:
    from sklearn.ensemble import RandomForestClassifier

    return on_coded_factors(problem, RandomForestClassifier(random_state=problem.seed))


def _gradient_boosting(problem: Problem) -> Any:
    from sportsrisk.learners.boosting import SerialBoosting

    # Early stopping splits by class, which fails on a class of one row.
    return on_coded_factors(problem, SerialBoosting(early_stopping=False, random_state=problem.seed))


def on_coded_factors(problem: Problem, classifier: Any) -> Any:
    from sklearn.pipeline import make_pipeline

    from sportsrisk.learners.coding import OneHotCoder

    return make_pipeline(OneHotCoder(problem.columns), classifier)


BASELINES = {
    method.name: method
    for method in (
        Method("ridge", "Logistic regression (ridge)", _ridge),
        Method("random_forest", "Random forest", _random_forest),
        Method("gradient_boosting", "Gradient boosting", _gradient_boosting),
    )
}
