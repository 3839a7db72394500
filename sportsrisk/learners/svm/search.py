"""Choose an RBF support vector machine's C and γ by cross-validation, for classes or for numbers."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone, is_classifier
from sklearn.decomposition import PCA
from sklearn.model_selection import PredefinedSplit, check_cv
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from sportsrisk.errors import InputError
from sportsrisk.learners.shared.calibration import Calibration
from sportsrisk.learners.shared.folds import assign_folds
from sportsrisk.learners.svm.distances import FoldDistances
from sportsrisk.learners.svm.pairwise import CalibratedSVM, PairwiseSVM, margins, votes
from sportsrisk.learners.svm.strategies import STRATEGIES, Lattice
from sportsrisk.progress import parallel_map, report


class _SVMSearch(BaseEstimator, ABC):
    """Scale, reduce by PCA, and fit the RBF machine that scores best on held-out folds.

    Scaling and PCA are fitted inside each fold. Candidates share each fold's distances, those of one γ
    share its kernel, and each C starts from the solution for the C below it. The winner is fitted by LIBSVM.

    Parameters
    ----------
    strategy : "coarse_to_fine", "grid" (every point), "genetic", or "none" (C = 1, γ = 1 / columns).
    log2_c, log2_gamma, step : the box to search, and the spacing of its points.
    cv : a number of folds, or a scikit-learn splitter.
    scaler : an unfitted transformer that may also impute; by default `StandardScaler`.
    variance : the share that PCA keeps, or None for no PCA.
    epsilon : for numbers, the error that costs nothing.
    max_rows : the search sees at most this many rows, so it holds at most `4 * cv * max_rows**2` bytes
        of distances. The winner is fitted on every row.

    Attributes
    ----------
    best_estimator_, best_params_, best_score_ : as in `GridSearchCV`; scores are accuracy or negative MSE.
    cv_results_ : `log2_c`, `log2_gamma` and `mean_test_score` of each candidate tried.
    generations_ : the best and the mean score of each generation of a genetic search.
    """

    def __init__(
        self,
        strategy: str = "coarse_to_fine",
        *,
        log2_c: tuple[float, float] = (-5, 5),
        log2_gamma: tuple[float, float] = (-10, 5),
        step: float = 0.1,
        cv: Any = 10,
        scaler: Any = None,
        variance: float | None = 0.95,
        epsilon: float = 0.1,
        tol: float = 1e-3,
        max_rows: int = 1500,
        n_jobs: int = -1,
        random_state: int | None = 0,
    ) -> None:
        self.strategy = strategy
        self.log2_c = log2_c
        self.log2_gamma = log2_gamma
        self.step = step
        self.cv = cv
        self.scaler = scaler
        self.variance = variance
        self.epsilon = epsilon
        self.tol = tol
        self.max_rows = max_rows
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> Self:
        """Search, then fit the winner. Rows that share a group are never split across a fold."""
        self._check_settings()
        X, y = validate_data(self, X, y, ensure_min_samples=2, dtype=float, ensure_all_finite=self._finite)
        y = self._encode(y)
        rows = self._search_rows(y)
        splits = self._splits(X[rows], y[rows], None if groups is None else np.asarray(groups)[rows])
        folds = parallel_map(
            lambda split: FoldDistances.measure(self._preparation(), X, rows[split[0]], rows[split[1]]),
            splits,
            workers=self.n_jobs,
        )
        self._search(folds, X, y)
        report("Fitting the best SVM")
        self.best_estimator_ = Pipeline([*self._preparation().steps, ("svm", self._machine())]).fit(X, y)
        self._finish(folds, y)
        return self

    def _check_settings(self) -> None:
        if self.strategy not in (*STRATEGIES, "none"):
            raise InputError(
                "unknown_strategy",
                "Unknown strategy {strategy!r}. Use {known} or none.",
                strategy=self.strategy,
                known=", ".join(STRATEGIES),
            )
        if self.step <= 0 or any(low > high for low, high in (self.log2_c, self.log2_gamma)):
            raise InputError(
                "bad_search_range", "Give each range as (lowest, highest), and a step above zero."
            )

    @property
    def _seed(self) -> int:
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    @property
    def _finite(self) -> bool | str:
        return True if self.scaler is None else "allow-nan"

    def _preparation(self) -> Pipeline:
        steps = [("scale", StandardScaler() if self.scaler is None else clone(self.scaler))]
        if self.variance is not None:
            steps.append(("pca", PCA(self.variance, svd_solver="covariance_eigh")))
        return Pipeline(steps)

    def _splits(self, X: np.ndarray, y: np.ndarray, groups: np.ndarray | None) -> list[Any]:
        """Return scikit-learn's folds, or our grouped ones for repeated people or very rare classes."""
        labels = y if is_classifier(self) else np.zeros(len(y), int)
        repeated = groups is not None and 1 < len(np.unique(groups)) < len(y)
        if isinstance(self.cv, int) and (repeated or np.bincount(labels).min() < self.cv):
            fold = assign_folds(
                labels, groups if repeated else None, self.cv, np.random.default_rng(self._seed)
            )
            return list(PredefinedSplit(fold).split())
        splitter = check_cv(self.cv, y, classifier=is_classifier(self))
        return list(splitter.split(X, y, groups if repeated else None))

    def _search(self, folds: list[FoldDistances], X: np.ndarray, y: np.ndarray) -> None:
        box, walk = (self.log2_c, self.log2_gamma), STRATEGIES.get(self.strategy, STRATEGIES["grid"])
        if self.strategy == "none":
            gamma = -np.log2(self._preparation()[:1].fit_transform(X).shape[1])
            box = (0.0, 0.0), (gamma, gamma)
        lattice = Lattice(*box, self.step, lambda candidates: self._cross_validate(folds, y, candidates))
        walk(lattice, self._seed)

        tried, best = sorted(lattice.scores), lattice.best()
        log2_c, log2_gamma = lattice.values(tried).T
        scores = np.array([lattice.scores[point] for point in tried])
        self.cv_results_ = {"log2_c": log2_c, "log2_gamma": log2_gamma, "mean_test_score": scores}
        self.generations_ = np.array(lattice.generations).reshape(-1, 2)
        self.best_params_ = dict(zip(("C", "gamma"), np.exp2(lattice.values(best)[0]).tolist(), strict=True))
        self.best_score_ = float(lattice.scores[best[0]])

    def _cross_validate(
        self, folds: list[FoldDistances], y: np.ndarray, candidates: np.ndarray
    ) -> np.ndarray:
        """The mean score over folds of each (log2 C, log2 γ), which come in order of C."""
        costs, gammas = np.exp2(candidates.T)
        scores = np.empty((len(folds), len(candidates)))

        def score(job: tuple[float, int]) -> None:
            gamma, fold = job
            scores[fold, gammas == gamma] = self._score(folds[fold], y, gamma, costs[gammas == gamma])

        jobs = [(gamma, fold) for gamma in np.unique(gammas) for fold in range(len(folds))]
        parallel_map(score, jobs, workers=self.n_jobs)
        return scores.mean(axis=0)

    def _checked(self, X: np.ndarray) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, dtype=float, ensure_all_finite=self._finite)

    def _finish(self, folds: list[FoldDistances], y: np.ndarray) -> None:
        """Fit whatever else needs the folds, once the best machine is known."""

    @abstractmethod
    def _encode(self, y: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _search_rows(self, y: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _score(self, fold: FoldDistances, y: np.ndarray, gamma: float, costs: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _machine(self) -> SVC | SVR: ...


class SVMSearchClassifier(ClassifierMixin, _SVMSearch):
    __doc__ = _SVMSearch.__doc__

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return the class that wins most of its one-against-one decisions."""
        points = self._points(X)
        return self.svm_.predict(points)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """Probabilities, calibrated on the winner's held-out decisions in the search."""
        points = self._points(X)
        return self.svm_.predict_proba(points)

    def _points(self, X: np.ndarray) -> np.ndarray:
        X = self._checked(X)
        return self.best_estimator_[:-1].transform(X)

    def _encode(self, y: np.ndarray) -> np.ndarray:
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("one_class", "The rows hold one class only. An SVM needs at least two.")
        return codes

    def _search_rows(self, y: np.ndarray) -> np.ndarray:
        """A random sample in which each class keeps its share, and at least one row."""
        place = np.empty(len(y))
        shuffle = check_random_state(self.random_state).permutation
        for label, count in enumerate(np.bincount(y)):
            place[y == label] = shuffle(count) / count
        return np.sort(np.argsort(place, kind="stable")[: self.max_rows])

    def _score(self, fold: FoldDistances, y: np.ndarray, gamma: float, costs: np.ndarray) -> np.ndarray:
        decisions = fold.classify(y, len(self.classes_), gamma, costs, float(self.tol))
        return (votes(decisions, len(self.classes_)).argmax(axis=-1) == y[fold.test]).mean(axis=1)

    def _machine(self) -> SVC:
        return SVC(**self.best_params_, tol=self.tol, decision_function_shape="ovo")

    def _finish(self, folds: list[FoldDistances], y: np.ndarray) -> None:
        classes = len(self.classes_)
        gamma, costs = self.best_params_["gamma"], np.array([self.best_params_["C"]])
        decisions = np.vstack([fold.classify(y, classes, gamma, costs, float(self.tol))[0] for fold in folds])
        truth = np.concatenate([y[fold.test] for fold in folds])
        svm = replace(PairwiseSVM.of(self.best_estimator_[-1], gamma), classes_=self.classes_)
        self.svm_ = CalibratedSVM(svm, Calibration.fit(margins(decisions, classes), truth))


class SVMSearchRegressor(RegressorMixin, _SVMSearch):
    __doc__ = _SVMSearch.__doc__

    def predict(self, X: np.ndarray) -> np.ndarray:
        X = self._checked(X)
        return self.best_estimator_.predict(X)

    def _encode(self, y: np.ndarray) -> np.ndarray:
        return y.astype(float)

    def _search_rows(self, y: np.ndarray) -> np.ndarray:
        """Evenly spaced rows, so that a series keeps its order and its span."""
        return np.linspace(0, len(y) - 1, min(len(y), self.max_rows)).round().astype(int)

    def _score(self, fold: FoldDistances, y: np.ndarray, gamma: float, costs: np.ndarray) -> np.ndarray:
        predictions = fold.regress(y, gamma, costs, float(self.epsilon), float(self.tol))
        return -np.square(predictions - y[fold.test]).mean(axis=1)

    def _machine(self) -> SVR:
        return SVR(**self.best_params_, epsilon=self.epsilon, tol=self.tol)
