"""What a fitted exercise model records about itself, for the Results page and the model card."""

from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.learners.meta.bsl import BorderlineTomek
from sportsrisk.learners.meta.model_selection import NETWORK, ModelSelectionClassifier
from sportsrisk.learners.networks.estimators import AECNNClassifier
from sportsrisk.modelling.spec import Fitted

# Resampling only to show its effect is not worth more than a few seconds.
_MOST_ROWS_TO_SHOW_BSL = 20_000


def details(fitted: Fitted) -> dict[str, pd.DataFrame]:
    """Return `summary`, `gain`, `counts`, and where they apply `curves` and `contest`, the candidates tried."""
    if fitted.method == "recommended":
        return _recommended(fitted)
    if fitted.method in ("paper", "cnn"):
        pipeline = fitted.estimator.estimator_
        return {
            "summary": _summary(
                "The paper's pipeline, as published.", pipeline.estimator_, uses_network=True
            ),
            "gain": _gain(fitted, pipeline.selector_),
            "counts": _counts(fitted, pipeline.sampler_, used=True),
            "curves": _curves(pipeline.estimator_),
        }
    return {}


def _recommended(fitted: Fitted) -> dict[str, pd.DataFrame]:
    selection = fitted.estimator
    network = selection.network_.estimator_ if selection.network_ else None
    tables = {
        "summary": _summary(_why(selection, len(fitted.y)), network, NETWORK in selection.best_.methods),
        "gain": _gain(fitted, selection.members_[0].selector_),
        "contest": pd.DataFrame(
            [
                (_title(candidate.methods), candidate.factors, candidate.loss, candidate == selection.best_)
                for candidate in selection.candidates_
            ],
            columns=["method", "factors", "log_loss", "chosen"],
        ),
    }
    if len(fitted.y) <= _MOST_ROWS_TO_SHOW_BSL:
        sampler = BorderlineTomek(fitted.problem.columns, random_state=fitted.problem.seed)
        sampler.fit_resample(fitted.X, fitted.y)
        tables["counts"] = _counts(fitted, sampler, used=False)
    return tables | ({"curves": _curves(network)} if network else {})


def _why(selection: ModelSelectionClassifier, rows: int) -> str:
    winner = selection.best_
    choice = f"Uses {_title(winner.methods)} on {winner.factors} of {len(selection.columns or ())} factors."
    if not selection.network_:
        return (
            f"{choice} A table of {rows:,} rows is too small for a network to win; "
            f"one is tried from {selection.network_from:,} rows."
        )
    if winner.methods == (NETWORK,):
        return f"{choice} It had the least log loss on validation rows, {winner.loss:.3f}."
    alone = next(candidate.loss for candidate in selection.candidates_ if candidate.methods == (NETWORK,))
    return (
        f"{choice} Its log loss on validation rows was {winner.loss:.3f}, "
        f"against {alone:.3f} for the {NETWORK} alone (less is better)."
    )


def _title(methods: tuple[str, ...]) -> str:
    return " averaged with ".join(methods)


def _summary(choice: str, network: AECNNClassifier | None, uses_network: bool) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "choice": [choice],
            "uses_network": uses_network,
            "trained_on": network.device_ if network else "CPU",
        }
    )


def _gain(fitted: Fitted, selector: Any) -> pd.DataFrame:
    names = [column.name for column in fitted.problem.columns]
    kept = np.isin(np.arange(len(names)), selector.kept_)
    return pd.DataFrame({"factor": names, "bits": selector.gains_, "kept": kept})


def _counts(fitted: Fitted, sampler: Any, used: bool) -> pd.DataFrame:
    classes = np.take(fitted.problem.classes, np.unique(fitted.y))
    return pd.DataFrame(
        {"class": classes, "before": sampler.counts_before_, "after": sampler.counts_after_, "used": used}
    )


def _curves(network: AECNNClassifier) -> pd.DataFrame:
    stages = {"autoencoder": network.autoencoder_, "classifier": network.classifier_}
    return pd.DataFrame(
        [
            (stage, rows, epoch, loss)
            for stage, estimator in stages.items()
            for rows, losses in (estimator.curves_ if estimator else {}).items()
            for epoch, loss in enumerate(losses, start=1)
        ],
        columns=["stage", "rows", "epoch", "loss"],
    )
