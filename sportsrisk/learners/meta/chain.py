"""A fitted pipeline that needs no scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

_FORWARDED = ("predict", "predict_proba", "decision_function")


@dataclass(frozen=True, eq=False)
class Chain:
    """A fitted transformer, then a fitted classifier. It has those scoring methods that the classifier has."""

    transformer: Any
    classifier: Any

    @property
    def classes_(self) -> np.ndarray:
        return self.classifier.classes_

    def __getattr__(self, name: str) -> Any:
        if name not in _FORWARDED:
            raise AttributeError(name)
        method = getattr(self.classifier, name)
        return lambda X: method(self.transformer.transform(X))
