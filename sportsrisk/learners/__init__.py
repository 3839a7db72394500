"""scikit-learn estimators and samplers that know nothing of sport."""

from sportsrisk.lazy import lazy_names

_MODULES = {
    "Column": "columns",
    "AntColonyClassifier": "ant_network.classifiers",
    "BackpropClassifier": "ant_network.classifiers",
    "MonotoneOrdinalClassifier": "ordinal",
    "RidgeClassifier": "linear",
    "ADTreeClassifier": "trees.classifiers",
}
__all__ = list(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)
