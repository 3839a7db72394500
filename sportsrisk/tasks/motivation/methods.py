"""The paper's three SVMs, ours, and the plain methods beside them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sportsrisk.modelling.spec import Method, Problem
from sportsrisk.modelling.train.reference_methods import BASELINES


def methods() -> Mapping[str, Method]:
    """An SVM calibrates itself in its search. It is personal: its support vectors are respondents."""
    svm_method = partial(Method, calibrated=True, personal=True)
    own = (
        svm_method("recommended", "Recommended model (SVM and regression)", _recommended),
        svm_method(
            "paper",
            "The paper's model (SVM, genetic search)",
            partial(_svm, strategy="genetic"),
            decides=True,
        ),
        svm_method("grid_svm", "SVM, grid search", _svm, decides=True),
        svm_method("plain_svm", "SVM, default C and γ", partial(_svm, strategy="none"), decides=True),
    )
    return {method.name: method for method in own} | BASELINES


def _svm(problem: Problem, **settings: Any) -> Any:
    from sportsrisk.learners.coding import OneHotCoder
    from sportsrisk.learners.svm import SVMSearchClassifier

    return SVMSearchClassifier(scaler=OneHotCoder(problem.columns), random_state=problem.seed, **settings)


def _recommended(problem: Problem) -> Any:
    from sportsrisk.learners.average import AverageClassifier
    from sportsrisk.learners.linear import RidgeClassifier

    return AverageClassifier([_svm(problem, cv=5, step=0.5), RidgeClassifier(problem.columns, problem.seed)])
