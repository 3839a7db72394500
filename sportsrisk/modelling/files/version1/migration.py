"""From a version 1 file to the stored fields of version 2, which are then checked like any others."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from sportsrisk.modelling.files.archive import MOST_JSON_VALUES, Archive
from sportsrisk.modelling.files.fields import require
from sportsrisk.modelling.files.version1.formats import SkopsObject, read_keras_weights, read_npz, read_skops

State = dict[str, Any]

# The earliest files lack these fields.
_VARIABLE_DEFAULTS = {"notation": "", "bare_unit": "", "missing_codes": []}
_PROFILE_DEFAULTS: State = {"extremes": {}, "unseen": {}, "complete": []}


def migrate(model: State, archive: Archive) -> State:
    """Return the description's `model` with its estimator, as version 2 stores them."""
    if "estimator.npz" in archive.namelist():
        convert = _FROM_ARRAYS[archive.unpack("estimator.txt").decode()]
        estimator = convert(read_npz(archive.unpack("estimator.npz")))
    else:
        with Archive(archive.unpack("estimator.skops")) as skops:
            estimator = _convert(read_skops(skops))
    return model | {
        "schema": {
            part: [_VARIABLE_DEFAULTS | variable for variable in variables]
            for part, variables in model["schema"].items()
        },
        "profile": _PROFILE_DEFAULTS | model["profile"],
        "predictor": model["predictor"] | {"estimator": estimator},
    }


def _scorecard(arrays: State) -> State:
    return {
        "kind": "scorecard",
        "classes": arrays["classes"],
        "n_features_in": arrays["factors"],
        "bins": arrays,
        "terms": arrays,
    }


def _ordinal(arrays: State) -> State:
    fields = {name.removesuffix("_"): array for name, array in arrays.items()}
    return fields | {"kind": "ordinal", "coder": {"kind": "one_hot", **_with_prefix("coder.", fields)}}


def _committee(arrays: State) -> State:
    require(len(arrays["about"]) < MOST_JSON_VALUES, "a short list of settings")
    about = json.loads(arrays["about"])
    settings, fields = about["settings"], _with_prefix("trees_", arrays)
    ends = {name: arrays[f"ends_{name}"] for name in fields}
    require(all(len(end) <= 10 for end in ends.values()), "ten trees at most")
    by_tree = zip(*(np.split(array, ends[name][:-1]) for name, array in fields.items()), strict=True)
    kind = "adtree" if settings["tree"] == "adtree" else "decision_tree"
    column_fields = ("name", "kind", "levels", "cutoffs", "stratum")
    return settings | {
        "kind": "committee",
        "columns": [dict(zip(column_fields, column, strict=True)) for column in settings["columns"]],
        "classes": about["classes"],
        "preparation": _with_prefix("preparation_", arrays),
        "trees": [dict(zip(fields, tree, strict=True), kind=kind) for tree in by_tree],
        "vote_weights": arrays["say"],
    }


def _with_prefix(prefix: str, fields: State) -> State:
    return {name.removeprefix(prefix): value for name, value in fields.items() if name.startswith(prefix)}


_FROM_ARRAYS = {
    "sportsrisk.learners.scorecard.Scorecard": _scorecard,
    "sportsrisk.learners.ordinal.MonotoneOrdinalClassifier": _ordinal,
    "sportsrisk.learners.trees.committee.TreeCommittee": _committee,
}


def _convert(value: Any) -> Any:
    if isinstance(value, list):
        return [_convert(item) for item in value]
    return _FROM_SKOPS[value.path](value) if isinstance(value, SkopsObject) else value


def _copy(kind: str, attributes: str, saved: SkopsObject, **renamed: str) -> State:
    """Return `kind` with these attributes, each under its own name or the one that `renamed` gives it."""
    names = {attribute.removesuffix("_"): attribute for attribute in attributes.split()} | renamed
    return {"kind": kind} | {name: _convert(saved[attribute]) for name, attribute in names.items()}


def _chain(steps: list[State]) -> State:
    first, *rest = steps
    return {"kind": "chain", "transformer": first, "classifier": _chain(rest)} if rest else first


def _steps(pipeline: SkopsObject) -> list[State]:
    return [_convert(step) for _, step in pipeline["steps"]]


def _svm_search(saved: SkopsObject) -> State:
    *transformers, svm = _steps(saved["best_estimator_"])
    calibration = {"slope": saved["slope_"], "offsets": saved["offsets_"]}
    return _chain([*transformers, {"kind": "calibrated_svm", "svm": svm, "calibration": calibration}])


def _backpropagation(kind: str, saved: SkopsObject) -> State:
    loss = float(saved["loss_curve_"][-1])
    return _copy(kind, "classes_ n_features_in_ hidden_ weights_", saved) | {"loss": loss}


def _network(saved: SkopsObject) -> State:
    layout = _copy("layout", "inputs dense linear_end classes channels dropout", saved["layout"])
    weights = read_keras_weights(saved["weights"], len(layout["dense"]), bool(layout["classes"]))
    return {"layout": layout, "weights": weights}


def _forest(saved: SkopsObject) -> State:
    def convert(tree: SkopsObject) -> State:
        nodes = tree["nodes"]
        return {
            "factor": np.maximum(nodes["feature"], 0),
            "threshold": nodes["threshold"],
            "left": nodes["left_child"],
            "right": nodes["right_child"],
            "value": tree["values"][:, 0],
        }

    trees = [convert(member["tree_"]) for member in saved["estimators_"]]
    return _copy("forest", "classes_", saved) | {"trees": trees}


def _boosting(saved: SkopsObject) -> State:
    trees = [
        {
            "factor": nodes["feature_idx"],
            "threshold": nodes["num_threshold"],
            "left": np.where(nodes["is_leaf"], -1, nodes["left"].astype(int)),
            "right": np.where(nodes["is_leaf"], -1, nodes["right"].astype(int)),
            "value": nodes["value"][:, None],
        }
        for nodes in (tree["nodes"] for iteration in saved["_predictors"] for tree in iteration)
    ]
    baseline = saved["_baseline_prediction"][0]
    return _copy("boosted_trees", "classes_", saved) | {"baseline": baseline, "trees": trees}


def _perceptron(saved: SkopsObject) -> State:
    names = ("hidden_weights", "output_weights", "hidden_biases", "output_biases")
    arrays = dict(zip(names, saved["coefs_"] + saved["intercepts_"], strict=True))
    return _copy("perceptron", "classes_", saved) | arrays


_OURS = "sportsrisk.learners"
_FROM_SKOPS: dict[str, Callable[[SkopsObject], State]] = {
    f"{_OURS}.coding.OneHotCoder": partial(
        _copy, "one_hot", "n_features_in_ source_ level_ is_category_ is_multi_ mean_ scale_"
    ),
    f"{_OURS}.linear.RidgeClassifier": partial(_copy, "ridge", "classes_ coder_ coef_ intercept_"),
    f"{_OURS}.average.AverageClassifier": partial(_copy, "average", "classes_ members_"),
    f"{_OURS}.selection.GainSelector": partial(_copy, "gain_selector", "kept_"),
    f"{_OURS}.selection.SelectingClassifier": partial(
        _copy, "feature_selection", "classes_ selector_ estimator_"
    ),
    f"{_OURS}.holdout.Temperature": partial(_copy, "calibration", "slope offsets"),
    f"{_OURS}.holdout.HoldoutCalibrated": partial(
        _copy, "holdout_calibration", "classes_ estimator_", calibration="temperature_"
    ),
    f"{_OURS}.contest.ContestClassifier": partial(
        _copy, "model_selection", "classes_ members_", calibration="temperature_"
    ),
    f"{_OURS}.networks.estimators.Autoencoder": partial(_copy, "autoencoder", "encoder_"),
    f"{_OURS}.networks.estimators.ConvClassifier": partial(_copy, "convolutional", "classes_ network_"),
    f"{_OURS}.networks.estimators.AECNNClassifier": partial(
        _copy, "ae_cnn", "classes_ fine_tune coder_ autoencoder_ classifier_"
    ),
    f"{_OURS}.networks.layout.Network": _network,
    f"{_OURS}.ant_network.classifiers.BackpropClassifier": partial(_backpropagation, "backpropagation"),
    f"{_OURS}.ant_network.classifiers.AntColonyClassifier": partial(_backpropagation, "ant_colony"),
    f"{_OURS}.svm.SVMSearchClassifier": _svm_search,
    f"{_OURS}.boosting.SerialBoosting": _boosting,
    "sklearn.pipeline.Pipeline": lambda saved: _chain(_steps(saved)),
    "sklearn.ensemble._forest.RandomForestClassifier": _forest,
    "sklearn.neural_network._multilayer_perceptron.MLPClassifier": _perceptron,
    "sklearn.decomposition._pca.PCA": partial(_copy, "projection", "mean_ components_"),
    "sklearn.dummy.DummyClassifier": partial(_copy, "base_rate", "classes_", shares="class_prior_"),
    "sklearn.naive_bayes.GaussianNB": partial(
        _copy, "naive_bayes", "classes_", priors="class_prior_", means="theta_", variances="var_"
    ),
    "sklearn.neighbors._classification.KNeighborsClassifier": partial(
        _copy, "neighbours", "classes_", neighbours="n_neighbors", rows="_fit_X", labels="_y"
    ),
    "sklearn.svm._classes.SVC": partial(
        _copy, "svm", "classes_ support_vectors_ dual_coef_ intercept_", gamma="_gamma", counts="_n_support"
    ),
}
