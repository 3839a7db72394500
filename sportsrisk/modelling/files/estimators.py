"""Every estimator that a model file can hold, by its stable id. Nothing else is ever built from a file.

A class is imported only when a file names its id. Ids and stored names are part of the format.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from sportsrisk.modelling.files import checks
from sportsrisk.modelling.files.conversions import CONVERSIONS
from sportsrisk.modelling.files.fields import (
    COUNT,
    FINITE,
    FLAG,
    NUMBER,
    POSITIVE,
    TEXT,
    Array,
    Field,
    Many,
    Optional,
    Record,
    Sizes,
    Value,
    counts,
    flags,
    indices,
    one_of,
    require,
    set_size,
    size,
)


@dataclass(frozen=True)
class Estimator:
    """Any of `ESTIMATORS` that has the method `needs`. Its owner calls its widths `takes` and `gives`."""

    needs: str = "predict_proba"
    takes: str = "inputs"
    gives: str = ""

    def write(self, value: Any) -> dict[str, Any]:
        cls = type(value)
        if cls.__name__ in CONVERSIONS:
            value = CONVERSIONS[cls.__name__](value)
        kind = value["kind"] if isinstance(value, dict) else _kind_of(cls)
        return {"kind": kind, **ESTIMATORS[kind].write(value)}

    def read(self, stored: Any, sizes: Sizes) -> Any:
        own = {"model_classes": sizes["model_classes"]}
        if "classes" in sizes:
            set_size(own, "classes", sizes["classes"])
        if self.takes in sizes:
            own["inputs"] = sizes[self.takes]
        estimator = ESTIMATORS[stored["kind"]].read(stored, own)
        require(hasattr(estimator, self.needs), f"an estimator with {self.needs}")
        set_size(sizes, self.takes, own["inputs"])
        if "classes" in own:
            set_size(sizes, "classes", own["classes"])
        if self.gives:
            set_size(sizes, self.gives, own["outputs"])
        return estimator


class ModelEstimator(Estimator):
    """A model's outermost estimator. It lacks any class of the model whose rows were all unusable."""

    def read(self, stored: Any, sizes: Sizes) -> Any:
        estimator = super().read(stored, {"inputs": sizes["inputs"], "model_classes": sizes["classes"]})
        require(len(estimator.classes_) > 1 and (np.diff(estimator.classes_) > 0).all(), "classes in order")
        return estimator


def _kind_of(cls: type) -> str:
    for kind, record in ESTIMATORS.items():
        if record.path == f"{cls.__module__}:{cls.__name__}":
            return kind
    raise TypeError(
        f"{cls.__name__} cannot be saved. Add it to ESTIMATORS or to CONVERSIONS in modelling/files."
    )


def _learner(path: str, check: Callable[[Any, Sizes], None] | None = None, **fields: Field) -> Record:
    return Record(f"sportsrisk.learners.{path}", fields, check)


def calibration(offsets: str) -> Record:
    return _learner("shared.calibration:Calibration", slope=FINITE, offsets=Array(offsets))


def _binary_trees(outputs: str) -> Many:
    tree = _learner(
        "standard.tree_ensembles:BinaryTree",
        checks.binary_tree,
        factor=indices("nodes", "inputs"),
        threshold=Array("nodes"),
        left=indices("nodes", "nodes", least=-1),
        right=indices("nodes", "nodes", least=-1),
        value=Array(f"nodes {outputs}"),
    )
    return Many(tree, size="trees")


_CLASSES = indices("classes", "model_classes")
_CODER = Estimator("transform", gives="coded")
_BINNING: dict[str, Any] = {
    "source": indices("columns", "inputs"),
    "bit": counts("columns", least=-1),
    "bins": counts("columns", least=1),
    "edges": Array("columns edges", also=(np.inf,)),
}
_FINE_BINS = _learner("blend.fine_bins:FineBins", checks.bins, is_category=flags("columns"), **_BINNING)
_TERMS = _learner(
    "trees.alternating.terms:Terms",
    constant=FINITE,
    start=counts("starts"),
    factor=indices("parts", "columns"),
    table=Array("parts slots"),
    mean=Array("parts"),
)
_COLUMN = _learner(
    "shared.columns:Column",
    name=TEXT,
    kind=one_of("number", "ordinal", "category", "multi"),
    levels=COUNT,
    cutoffs=Many(NUMBER),
    stratum=FLAG,
)
_PREPARATION = _learner(
    "trees.committee.preparation:Preparation",
    checks.preparation,
    **_BINNING,
    is_number=flags("columns"),
    is_ordered=flags("columns"),
    shares=Array("columns bins", least=0),
    fills=Array("strata columns"),
    stratum=indices("stratum", "columns"),
)
_BACKPROPAGATION: dict[str, Any] = {
    "classes_": _CLASSES,
    "n_features_in_": size("inputs"),
    "hidden_": size("hidden"),
    "weights_": Array("weights"),
    "loss_": FINITE,
}
_LAYOUT = _learner(
    "networks.layout:Layout",
    inputs=size("inputs"),
    dense=Many(COUNT),
    linear_end=FLAG,
    classes=COUNT,
    channels=COUNT,
    dropout=Value((float, int), lambda share: 0 <= share < 1),
)
_NETWORK = _learner(
    "networks.layout:Network", checks.network, layout=_LAYOUT, weights=Many(Array(None, np.float32))
)
_SVM = _learner(
    "svm.pairwise:PairwiseSVM",
    checks.svm,
    classes_=_CLASSES,
    gamma=POSITIVE,
    support_vectors=Array("support_vectors inputs"),
    counts=counts("classes"),
    dual_coef=Array("classes-1 support_vectors"),
    intercept=Array("class_pairs"),
)

ESTIMATORS: dict[str, Record] = {
    # Transformers
    "one_hot": _learner(
        "shared.coding:OneHotCoder",
        n_features_in_=size("inputs"),
        source_=indices("outputs", "inputs"),
        level_=counts("outputs"),
        is_category_=flags("outputs"),
        is_multi_=flags("outputs"),
        mean_=Array("outputs"),
        scale_=Array("outputs", least=np.finfo(float).tiny),
    ),
    "gain_selector": _learner("meta.feature_selection:GainSelector", kept_=indices("outputs", "inputs")),
    "projection": _learner(
        "standard.formulas:Projection", mean=Array("inputs"), components=Array("outputs inputs")
    ),
    "autoencoder": _learner("networks.estimators:Autoencoder", checks.autoencoder, encoder_=_NETWORK),
    # Trees
    "scorecard": _learner(
        "blend.scorecard:Scorecard",
        checks.scorecard,
        classes_=_CLASSES,
        n_features_in_=size("inputs"),
        bins_=_FINE_BINS,
        terms_=_TERMS,
    ),
    "committee": _learner(
        "trees.committee.classifier:TreeCommittee",
        checks.committee,
        columns=Many(_COLUMN, size="inputs"),
        scheme=TEXT,
        tree=TEXT,
        classes_=_CLASSES,
        preparation_=_PREPARATION,
        trees_=Many(Estimator("probability", takes="columns"), list, size="trees"),
        vote_weights_=Array("trees", least=0),
    ),
    "adtree": _learner(
        "trees.alternating.adtree:ADTree",
        checks.adtree,
        parent=counts("tests"),
        factor=indices("tests", "inputs"),
        is_category=flags("tests"),
        threshold=Array("tests"),
        value=Array("nodes"),
    ),
    "decision_tree": _learner(
        "trees.decision.tree:DecisionTree",
        checks.decision_tree,
        factor=indices("nodes", "inputs"),
        threshold=Array("nodes"),
        first_child=counts("nodes"),
        children=counts("nodes"),
        first_route=counts("nodes"),
        levels=counts("nodes"),
        routes=counts("routes"),
        counts=Array("nodes classes", least=0),
    ),
    "forest": _learner("standard.tree_ensembles:Forest", classes_=_CLASSES, trees=_binary_trees("classes")),
    "boosted_trees": _learner(
        "standard.tree_ensembles:BoostedTrees",
        checks.boosted_trees,
        classes_=_CLASSES,
        baseline=Array("scores"),
        trees=_binary_trees("outputs"),
    ),
    # Regressions and networks
    "ridge": _learner(
        "linear.ridge:RidgeClassifier",
        classes_=_CLASSES,
        coder_=_CODER,
        coef_=Array("coded classes"),
        intercept_=Array("classes"),
    ),
    "ordinal": _learner(
        "linear.ordinal:MonotoneOrdinalClassifier",
        checks.ordinal,
        classes_=_CLASSES,
        n_features_in_=size("inputs"),
        floor_=Array("inputs", also=(np.nan,)),
        coder_=_CODER,
        linear_=Array("coded"),
        inner_=Array("coded hidden"),
        biases_=Array("hidden"),
        outer_=Array("hidden"),
        gaps_=Array("classes-1"),
    ),
    "backpropagation": _learner(
        "ant.classifiers:BackpropClassifier", checks.backpropagation, **_BACKPROPAGATION
    ),
    "ant_colony": _learner("ant.classifiers:AntColonyClassifier", checks.backpropagation, **_BACKPROPAGATION),
    "perceptron": _learner(
        "standard.formulas:Perceptron",
        classes_=_CLASSES,
        hidden_weights=Array("inputs hidden"),
        hidden_biases=Array("hidden"),
        output_weights=Array("hidden scores"),
        output_biases=Array("scores"),
    ),
    "convolutional": _learner(
        "networks.estimators:ConvClassifier", checks.convolutional, classes_=_CLASSES, network_=_NETWORK
    ),
    "ae_cnn": _learner(
        "networks.estimators:AECNNClassifier",
        checks.ae_cnn,
        classes_=_CLASSES,
        fine_tune=FLAG,
        coder_=_CODER,
        autoencoder_=Optional(Estimator("transform", takes="coded", gives="encoded")),
        classifier_=Estimator(takes="classifier_inputs"),
    ),
    # Other classifiers
    "svm": _SVM,
    "calibrated_svm": _learner("svm.pairwise:CalibratedSVM", svm=_SVM, calibration=calibration("classes")),
    "naive_bayes": _learner(
        "standard.formulas:NaiveBayes",
        classes_=_CLASSES,
        priors=Array("classes", least=0),
        means=Array("classes inputs"),
        variances=Array("classes inputs", least=np.finfo(float).tiny),
    ),
    "neighbours": _learner(
        "standard.neighbours:NeighboursClassifier",
        checks.neighbours,
        neighbours=COUNT,
        classes_=_CLASSES,
        rows_=Array("rows inputs"),
        labels_=indices("rows", "classes"),
    ),
    "base_rate": _learner(
        "standard.base_rate:BaseRateClassifier", classes_=_CLASSES, shares_=Array("classes", least=0)
    ),
    # Estimators built from others
    "chain": _learner("meta.chain:Chain", transformer=_CODER, classifier=Estimator("predict", takes="coded")),
    "average": _learner(
        "meta.average:AverageClassifier", classes_=_CLASSES, members_=Many(Estimator(), list, size="members")
    ),
    "feature_selection": _learner(
        "meta.feature_selection:SelectingClassifier",
        classes_=_CLASSES,
        selector_=Estimator("transform", gives="kept"),
        estimator_=Estimator(takes="kept"),
    ),
    "holdout_calibration": _learner(
        "meta.holdout:HoldoutCalibrated",
        checks.holdout_calibration,
        classes_=_CLASSES,
        estimator_=Estimator("predict"),
        calibration_=calibration("classes"),
    ),
    "model_selection": _learner(
        "meta.model_selection:ModelSelectionClassifier",
        classes_=_CLASSES,
        members_=Many(Estimator(), list, size="members"),
        calibration_=calibration("classes"),
    ),
}
