"""The methods that the injury task offers, the default first."""

from typing import Any

from sportsrisk.modelling.spec import Method, Problem
from sportsrisk.modelling.train.reference_methods import BASELINES
from sportsrisk.tasks.injury.schemes import PAPER, SCHEMES


def _recommended(problem: Problem) -> Any:
    from sportsrisk.learners.blend import BlendClassifier

    return BlendClassifier(problem.columns, random_state=problem.seed)


RECOMMENDED = Method("recommended", "Recommended model (trees and regression)", _recommended, calibrated=True)
METHODS = {RECOMMENDED.name: RECOMMENDED, PAPER.name: PAPER, **BASELINES, **SCHEMES}
