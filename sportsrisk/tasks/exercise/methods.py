"""`recommended`, the paper's AE-CNN, and the methods that the paper compares it with."""

from typing import Any

from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from sportsrisk.learners.meta.bsl import BorderlineTomek
from sportsrisk.learners.meta.feature_selection import GainSelector, SelectingClassifier
from sportsrisk.learners.meta.holdout import HoldoutCalibrated
from sportsrisk.learners.meta.model_selection import ModelSelectionClassifier
from sportsrisk.learners.networks.estimators import AECNNClassifier, Autoencoder, ConvClassifier
from sportsrisk.learners.standard.neighbours import NeighboursClassifier
from sportsrisk.modelling.spec import Method, Problem
from sportsrisk.modelling.train.reference_methods import REFERENCE_METHODS, on_coded_factors
from sportsrisk.tasks.exercise.variables import PAPER_FACTORS


def _recommended(problem: Problem) -> Any:
    return ModelSelectionClassifier(problem.columns, random_state=problem.seed)


def _paper(problem: Problem) -> Any:
    return _papers_pipeline(problem, Autoencoder(random_state=problem.seed))


def _cnn(problem: Problem) -> Any:
    return _papers_pipeline(problem, autoencoder=None)


def _papers_pipeline(problem: Problem, autoencoder: Any) -> Any:
    pipeline = SelectingClassifier(
        GainSelector(problem.columns, PAPER_FACTORS),
        AECNNClassifier(autoencoder, ConvClassifier(random_state=problem.seed)),
        BorderlineTomek(problem.columns, random_state=problem.seed),
    )
    return HoldoutCalibrated(pipeline, random_state=problem.seed)


def _naive_bayes(problem: Problem) -> Any:
    # With the default smoothing, a level that a class never showed would rule that class out.
    return on_coded_factors(problem, GaussianNB(var_smoothing=0.05))


def _knn(problem: Problem) -> Any:
    return on_coded_factors(problem, NeighboursClassifier(min(15, max(1, problem.rows // 8))))


def _svm(problem: Problem) -> Any:
    return HoldoutCalibrated(on_coded_factors(problem, SVC()), most_per_class=5000, random_state=problem.seed)


def _mlp(problem: Problem) -> Any:
    # Its own early stopping fails on a class of one row, so a firm penalty keeps it from overfitting.
    network = MLPClassifier(
        alpha=0.1, learning_rate_init=0.003, max_iter=500, tol=2e-3, random_state=problem.seed
    )
    return HoldoutCalibrated(on_coded_factors(problem, network), random_state=problem.seed)


def methods() -> dict[str, Method]:
    listed = (
        Method("recommended", "Recommended model", _recommended, calibrated=True),
        Method("paper", "The paper's model (AE-CNN)", _paper, calibrated=True, decides=True),
        Method("cnn", "CNN without the autoencoder", _cnn, calibrated=True, decides=True),
        Method("naive_bayes", "Naive Bayes", _naive_bayes),
        Method("knn", "Nearest neighbours (KNN)", _knn, personal=True),
        Method("svm", "Support vector machine", _svm, calibrated=True, personal=True),
        Method("mlp", "Multilayer perceptron", _mlp, calibrated=True),
        REFERENCE_METHODS["gradient_boosting"],
        REFERENCE_METHODS["ridge"],
    )
    return {method.name: method for method in listed}
