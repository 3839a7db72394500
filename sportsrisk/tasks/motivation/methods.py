"""The paper's three SVMs, ours, and the plain methods beside them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sportsrisk.learners.linear.ridge import RidgeClassifier
from sportsrisk.learners.meta.average import AverageClassifier
from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.learners.svm.search import SVMSearchClassifier
from sportsrisk.modelling.spec import Method, Problem
from sportsrisk.modelling.train.reference_methods import REFERENCE_METHODS


def methods() -> Mapping[str, Method]:
    """Return the methods by name. An SVM calibrates itself, and is personal: its support vectors are respondents."""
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
    return {method.name: method for method in own} | REFERENCE_METHODS


def _svm(problem: Problem, **settings: Any) -> Any:
    return SVMSearchClassifier(scaler=OneHotCoder(problem.columns), random_state=problem.seed, **settings)


def _recommended(problem: Problem) -> Any:
    return AverageClassifier([_svm(problem, cv=5, step=0.5), RidgeClassifier(problem.columns, problem.seed)])
