"""Estimators that are saved in another form than they were fitted in, by the name of their class.

Only here is a fitted scikit-learn model read, and only on saving. Each function returns a `kind` of
`estimators.ESTIMATORS` with its fields.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

State = dict[str, Any]


def _chain(steps: Sequence[Any]) -> Any:
    first, *rest = steps
    return {"kind": "chain", "transformer": first, "classifier": _chain(rest)} if rest else first


def _pipeline(pipeline: Any) -> State:
    return _chain([step for _, step in pipeline.steps])


def _svm_search(search: Any) -> State:
    return _chain([*(step for _, step in search.best_estimator_.steps[:-1]), search.svm_])


def _blend(blend: Any) -> State:
    return {
        "kind": "scorecard",
        "classes": blend.classes_,
        "n_features_in": blend.n_features_in_,
        "bins": blend.bins_,
        "terms": blend.terms_,
    }


def _forest(forest: Any) -> State:
    trees = [
        {
            "factor": np.maximum(tree.feature, 0),
            "threshold": tree.threshold,
            "left": tree.children_left,
            "right": tree.children_right,
            "value": tree.value[:, 0],
        }
        for tree in (member.tree_ for member in forest.estimators_)
    ]
    return {"kind": "forest", "classes": forest.classes_, "trees": trees}


def _boosting(boosting: Any) -> State:
    """scikit-learn has no public way to these trees."""
    trees = [
        {
            "factor": nodes["feature_idx"],
            "threshold": nodes["num_threshold"],
            "left": np.where(nodes["is_leaf"], -1, nodes["left"].astype(int)),
            "right": np.where(nodes["is_leaf"], -1, nodes["right"].astype(int)),
            "value": nodes["value"][:, None],
        }
        for nodes in (tree.nodes for iteration in boosting._predictors for tree in iteration)
    ]
    baseline = boosting._baseline_prediction[0]
    return {"kind": "boosted_trees", "classes": boosting.classes_, "baseline": baseline, "trees": trees}


def _svc(svc: Any) -> State:
    """The value that `gamma="scale"` came to has no public name."""
    return {
        "kind": "svm",
        "classes": svc.classes_,
        "gamma": svc._gamma,
        "support_vectors": svc.support_vectors_,
        "counts": svc.n_support_,
        "dual_coef": svc.dual_coef_,
        "intercept": svc.intercept_,
    }


def _naive_bayes(model: Any) -> State:
    return {
        "kind": "naive_bayes",
        "classes": model.classes_,
        "priors": model.class_prior_,
        "means": model.theta_,
        "variances": model.var_,
    }


def _perceptron(model: Any) -> State:
    (hidden_weights, output_weights), (hidden_biases, output_biases) = model.coefs_, model.intercepts_
    return {
        "kind": "perceptron",
        "classes": model.classes_,
        "hidden_weights": hidden_weights,
        "hidden_biases": hidden_biases,
        "output_weights": output_weights,
        "output_biases": output_biases,
    }


def _projection(pca: Any) -> State:
    return {"kind": "projection", "mean": pca.mean_, "components": pca.components_}


CONVERSIONS: dict[str, Callable[[Any], State]] = {
    "Pipeline": _pipeline,
    "SVMSearchClassifier": _svm_search,
    "BlendClassifier": _blend,
    "RandomForestClassifier": _forest,
    "SerialBoosting": _boosting,
    "SVC": _svc,
    "GaussianNB": _naive_bayes,
    "MLPClassifier": _perceptron,
    "PCA": _projection,
}
