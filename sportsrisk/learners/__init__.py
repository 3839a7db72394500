"""scikit-learn estimators and samplers that know nothing of sport."""

from sportsrisk.lazy import lazy_names

_MODULES = {
    "Column": "columns",
    "BlendClassifier": "blend",
    "AECNNClassifier": "networks.estimators",
    "Autoencoder": "networks.estimators",
    "ConvClassifier": "networks.estimators",
    "BorderlineTomek": "bsl",
    "GainSelector": "selection",
    "SVMSearchClassifier": "svm",
    "SVMSearchRegressor": "svm",
    "AntColonyClassifier": "ant_network.classifiers",
    "BackpropClassifier": "ant_network.classifiers",
    "MonotoneOrdinalClassifier": "ordinal",
    "RidgeClassifier": "linear",
    "ADTreeClassifier": "trees.classifiers",
    "C45Classifier": "trees.decision_classifiers",
    "CARTClassifier": "trees.decision_classifiers",
    "RandomTreeClassifier": "trees.decision_classifiers",
    "TreeCommittee": "trees.committee",
}
__all__ = list(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)
