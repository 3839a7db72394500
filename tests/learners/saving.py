"""An estimator's stored state, without a model around it."""

import numpy as np

from sportsrisk.modelling.files.estimators import ModelEstimator


def saved_and_opened(estimator, X):
    sizes = {"classes": len(estimator.classes_), "inputs": X.shape[1]}
    return ModelEstimator().read(ModelEstimator().write(estimator), sizes)


def stored_arrays(estimator):
    return [holder[name] for holder, name in array_places(ModelEstimator().write(estimator))]


def array_places(state):
    """Yield each array's list or dictionary, and its place there."""
    for name, value in state.items() if isinstance(state, dict) else enumerate(state):
        if isinstance(value, np.ndarray):
            yield state, name
        elif isinstance(value, dict | list):
            yield from array_places(value)
