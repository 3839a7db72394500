"""What a stored estimator must satisfy beyond its arrays' shapes. Compiled loops check no index themselves."""

from typing import Any

import numpy as np

from sportsrisk.learners.trees.alternating.adtree import ADTree
from sportsrisk.modelling.files.fields import Sizes, require, set_size


def bins(binning: Any, sizes: Sizes) -> None:
    has_edges = np.isfinite(binning.edges).sum(axis=1)
    require((has_edges < binning.bins).all(), "a bin on each side of every edge")


def scorecard(model: Any, sizes: Sizes) -> None:
    set_size(sizes, "classes", 2)
    start = model.terms_.start
    require(start[0] == 0 and start[-1] == sizes["parts"], "terms that cover the parts")
    require(np.isin(np.diff(start), range(1, sizes["columns"] + 1)).all(), "one part a column in a term")
    require(model.bins_.bins.max() < sizes["slots"], "a table entry for each bin")


def adtree(tree: Any, sizes: Sizes) -> None:
    set_size(sizes, "nodes", 2 * sizes["tests"] + 1)
    require((tree.parent <= 2 * np.arange(sizes["tests"])).all(), "each test under an earlier node")


def decision_tree(tree: Any, sizes: Sizes) -> None:
    require(tree.counts[0].sum() > 0, "rows at the root")
    for node in np.flatnonzero(tree.children).tolist():
        first, children = int(tree.first_child[node]), int(tree.children[node])
        require(node < first <= sizes["nodes"] - children, "children after their parent")
        routes = tree.routes[tree.first_route[node] :][: tree.levels[node]]
        require(len(routes) == tree.levels[node] and (routes < children).all(), "a branch for each level")
        require(len(routes) or children == 2, "two branches at a threshold")


def binary_tree(tree: Any, sizes: Sizes) -> None:
    require(sizes["nodes"], "a root")
    splits = np.flatnonzero(tree.left >= 0)
    require((np.minimum(tree.left, tree.right)[splits] > splits).all(), "children after their parent")


def boosted_trees(model: Any, sizes: Sizes) -> None:
    require(sizes["trees"] % sizes["scores"] == 0, "as many trees for each class")
    require(all(tree.value.shape[1] == 1 for tree in model.trees), "one value at each leaf")


def preparation(prepared: Any, sizes: Sizes) -> None:
    bins(prepared, sizes)
    require(prepared.bins.max() <= sizes["bins"], "a share for each bin")
    require(len(prepared.stratum) <= 1 and not prepared.is_number[prepared.stratum].any(), "one stratum")
    set_size(sizes, "strata", 1 + int(prepared.bins[prepared.stratum].sum()))
    is_level = (prepared.fills >= 0) & (prepared.fills < prepared.bins)
    require((is_level | prepared.is_number).all(), "levels in place of missing ones")


def committee(model: Any, sizes: Sizes) -> None:
    set_size(sizes, "classes", 2)
    require(np.isclose(model.vote_weights_.sum(), 1), "vote weights that add up to 1")
    for tree in model.trees_:
        require(isinstance(tree, ADTree) == (model.tree == "adtree"), "trees of the kind named")
        if isinstance(tree, ADTree):
            is_bin = (tree.threshold >= 0) & (tree.threshold < model.preparation_.bins[tree.factor])
            require(is_bin.all(), "tests of bins")


def ordinal(model: Any, sizes: Sizes) -> None:
    require((model.gaps_[1:] >= 0).all(), "cut points in order")


def backpropagation(model: Any, sizes: Sizes) -> None:
    set_size(sizes, "weights", sizes["hidden"] * (sizes["inputs"] + 2) + 1)


def svm(model: Any, sizes: Sizes) -> None:
    set_size(sizes, "support_vectors", sum(model.counts.tolist()))


def neighbours(model: Any, sizes: Sizes) -> None:
    require(0 < model.neighbours <= sizes["rows"], "a row for each neighbour")
    set_size(sizes, "classes", len(np.unique(model.labels_)))


def network(trained: Any, sizes: Sizes) -> None:
    require(
        [array.shape for array in trained.weights] == trained.layout.weight_shapes(), "the layout's weights"
    )
    require(all(array.size for array in trained.weights), "no empty layer")


def autoencoder(model: Any, sizes: Sizes) -> None:
    require(not model.encoder_.layout.classes, "an encoder without a classifier")
    set_size(sizes, "outputs", model.encoder_.layout.code_size)


def convolutional(model: Any, sizes: Sizes) -> None:
    set_size(sizes, "classes", model.network_.layout.classes)


def ae_cnn(model: Any, sizes: Sizes) -> None:
    is_frozen = model.autoencoder_ is not None and not model.fine_tune
    set_size(sizes, "classifier_inputs", sizes["encoded" if is_frozen else "coded"])


def holdout_calibration(model: Any, sizes: Sizes) -> None:
    require(model.estimator_.classes_.max() < sizes["classes"], "indices of classes")
