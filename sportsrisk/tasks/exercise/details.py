"""What a fitted exercise model records about itself, for the Results page and the model card."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.learners.contest import ContestClassifier
from sportsrisk.learners.networks.estimators import AECNNClassifier
from sportsrisk.modelling.spec import Fitted

# Resampling only to show its effect is not worth more than a few seconds.
_MOST_ROWS_TO_SHOW_BSL = 20_000


def details(fitted: Fitted) -> dict[str, pd.DataFrame]:
    """`summary`, `gain`, `counts`, and where they apply `curves` and `contest`. Empty without selection."""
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
    from sportsrisk.learners.bsl import BorderlineTomek
    from sportsrisk.learners.contest import NETWORK

    contest = fitted.estimator
    network = contest.network_.estimator_ if contest.network_ else None
    tables = {
        "summary": _summary(_why(contest, len(fitted.y)), network, NETWORK in contest.winner_.methods),
        "gain": _gain(fitted, contest.members_[0].selector_),
        "contest": pd.DataFrame(
            [
                (_title(entry.methods), entry.factors, entry.loss, entry == contest.winner_)
                for entry in contest.entries_
            ],
            columns=["method", "factors", "log_loss", "chosen"],
        ),
    }
    if len(fitted.y) <= _MOST_ROWS_TO_SHOW_BSL:
        sampler = BorderlineTomek(fitted.problem.columns, random_state=fitted.problem.seed)
        sampler.fit_resample(fitted.X, fitted.y)
        tables["counts"] = _counts(fitted, sampler, used=False)
    return tables | ({"curves": _curves(network)} if network else {})


def _why(contest: ContestClassifier, rows: int) -> str:
    from sportsrisk.learners.contest import NETWORK

    winner = contest.winner_
    choice = f"Uses {_title(winner.methods)} on {winner.factors} of {len(contest.columns or ())} factors."
    if not contest.network_:
        return (
            f"{choice} A table of {rows:,} rows is too small for a network to win; "
            f"one is tried from {contest.network_from:,} rows."
        )
    if winner.methods == (NETWORK,):
        return f"{choice} It had the least log loss on validation rows, {winner.loss:.3f}."
    alone = next(entry.loss for entry in contest.entries_ if entry.methods == (NETWORK,))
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
