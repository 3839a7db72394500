"""What the Results page shows of a motivation model: its components, its respondents and its searches."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.decomposition import PCA

from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.learners.svm.search import SVMSearchClassifier
from sportsrisk.modelling.spec import Fitted
from sportsrisk.progress import report

MAPPED_RESPONDENTS = 2500


def details(fitted: Fitted) -> Mapping[str, pd.DataFrame]:
    """`scree` for any method. An SVM keeps respondents anyway, so it adds `map` and its searches."""
    pca = PCA(svd_solver="covariance_eigh")
    components = pca.fit_transform(OneHotCoder(fitted.problem.columns).fit_transform(fitted.X))
    shares = pca.explained_variance_ratio_
    tables = {"scree": pd.DataFrame({"component": np.arange(len(shares)) + 1, "share": shares})}

    search = getattr(fitted.estimator, "members_", [fitted.estimator])[0]
    if not isinstance(search, SVMSearchClassifier):
        return tables
    if len(shares) > 1:
        tables["map"] = _map(components, fitted)
    if search.strategy != "none":
        tables |= _searches(search, fitted)
    return tables


def _map(components: np.ndarray, fitted: Fitted) -> pd.DataFrame:
    """Return respondents' first two components, shuffled so that none can be traced to a row of the survey."""
    rows = np.random.default_rng(fitted.problem.seed).permutation(len(components))[:MAPPED_RESPONDENTS]
    types = np.take(fitted.problem.classes, fitted.y[rows])
    return pd.DataFrame({"first": components[rows, 0], "second": components[rows, 1], "type": types})


def _searches(own: SVMSearchClassifier, fitted: Fitted) -> dict[str, pd.DataFrame]:
    """The model's own search beside the other kind, run on the same folds."""
    report("Comparing the grid and genetic searches")
    other = clone(own).set_params(strategy="coarse_to_fine" if own.strategy == "genetic" else "genetic")
    other.fit(fitted.X, fitted.y, groups=fitted.groups)
    grid, genetic = (other, own) if own.strategy == "genetic" else (own, other)
    surface = pd.concat(
        [
            pd.DataFrame(search.cv_results_).assign(search=name, used=search is own)
            for name, search in (("grid", grid), ("genetic", genetic))
        ],
        ignore_index=True,
    )
    generations = pd.DataFrame(genetic.generations_, columns=["best", "mean"])
    return {"surface": surface, "generations": generations}
