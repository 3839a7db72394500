"""scikit-learn estimators and samplers that know nothing of sport."""

from sportsrisk.lazy import lazy_names

_MODULES = {
    "Column": "columns",
    "RidgeClassifier": "linear",
    "ADTreeClassifier": "trees.classifiers",
}
__all__ = list(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)
