"""The methods that the injury task offers, the default first."""

from typing import Any

from sportsrisk.learners.blend.classifier import BlendClassifier
from sportsrisk.modelling.spec import Method, Problem
from sportsrisk.modelling.train.reference_methods import REFERENCE_METHODS
from sportsrisk.tasks.injury.schemes import PAPER, SCHEMES


def _recommended(problem: Problem) -> Any:
    return BlendClassifier(problem.columns, random_state=problem.seed)


def methods() -> dict[str, Method]:
    recommended = Method(
        "recommended", "Recommended model (trees and regression)", _recommended, calibrated=True
    )
    return {recommended.name: recommended, PAPER.name: PAPER, **REFERENCE_METHODS, **SCHEMES}
