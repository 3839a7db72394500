"""An SVM's one-against-one contests: a decision for each pair of classes, positive for the pair's first."""

import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC
from sklearn.utils import gen_batches

_ROWS_AT_ONCE = 512


def pair_decisions(machine: SVC, points: np.ndarray) -> np.ndarray:
    """A fitted RBF machine's decisions, as (rows, pairs). Matrix products are far quicker than LIBSVM's loops."""
    classes = len(machine.classes_)
    owner = np.repeat(np.arange(classes), machine.n_support_)[:, None]
    first, second = np.triu_indices(classes, 1)
    duals = machine.dual_coef_.T
    weights = (owner == first) * duals[:, second - 1] + (owner == second) * duals[:, first]
    decisions = machine.intercept_ + np.vstack(
        [
            rbf_kernel(points[rows], machine.support_vectors_, gamma=machine.gamma) @ weights
            for rows in gen_batches(len(points), _ROWS_AT_ONCE)
        ]
    )
    # With two classes scikit-learn turns the signs to favour the second.
    return -decisions if classes == 2 else decisions


def votes(decisions: np.ndarray, classes: int) -> np.ndarray:
    """How many of its contests each class wins. LIBSVM answers with the first that has most."""
    return (_contests(decisions, classes) > 0).sum(axis=-1)


def margins(decisions: np.ndarray, classes: int) -> np.ndarray:
    """Each class's worst result against any other: positive only for one that beats them all."""
    return _contests(decisions, classes).min(axis=-1)


def _contests(decisions: np.ndarray, classes: int) -> np.ndarray:
    first, second = np.triu_indices(classes, 1)
    contests = np.full((*decisions.shape[:-1], classes, classes), np.inf)
    contests[..., first, second] = decisions
    contests[..., second, first] = -decisions
    return contests
