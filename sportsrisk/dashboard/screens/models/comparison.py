"""The Results page's comparison of methods. It is slow, so it runs on request and its figures are stored."""

from dataclasses import asdict
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from sportsrisk.charts.comparison import auc_heat_map, auc_intervals
from sportsrisk.charts.performance import confusion_matrix
from sportsrisk.club.store.settings import get_setting, set_setting
from sportsrisk.dashboard.components import jobs, widgets
from sportsrisk.dashboard.components.training import training_dataset_of
from sportsrisk.dashboard.screens.models.evidence import Panel, show_panels
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.prepare.dataset import Dataset
from sportsrisk.modelling.spec import BASE_RATE
from sportsrisk.modelling.summary import class_names
from sportsrisk.modelling.train.reference_methods import REFERENCE_METHODS
from sportsrisk.modelling.train.training import compare_methods
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.registry import get_task
from sportsrisk.validation.comparison import Winner

COLUMNS = {
    "title": "Method",
    "auc": "AUC",
    "auc_low": "AUC from",
    "auc_high": "AUC to",
    "brier": "Brier score",
    "accuracy": "Accuracy",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "precision": "Precision",
    "f1": "F1",
    "kappa": "Kappa",
}
BEST_OF_FAMILY_SHOWN = 4


def show_comparison(model: Model) -> None:
    key = f"comparison:{model.task}:{model.data_digest}:{model.seed}"
    if stored := get_setting(session.actor(), key):
        _show(model, stored)
        return
    jobs.watch(key)
    if jobs.state(key) == "running":
        return
    count, dataset = len(get_task(model.task).all_methods()), training_dataset_of(model)
    if dataset is None:
        st.info(
            f"Comparing the {count} methods needs the training table, which a model does not keep. Open it again "
            "under Upload and train, with the same settings, then come back here.",
            icon=":material/info:",
        )
        widgets.link("train")
        return
    st.caption("Each method is trained and tested afresh. That can take minutes; you may leave this page.")
    if st.button(f"Compare all {count} methods", type="primary"):
        jobs.start(key, partial(_compare_and_store, dataset, model.seed, key), "Comparing methods")
        st.rerun()


def _compare_and_store(dataset: Dataset, seed: int, key: str) -> None:
    comparison = compare_methods(dataset, seed=seed)
    table = comparison.table.astype(object)
    stored = {
        "table": table.where(table.notna(), None).to_dict("list"),
        "confusions": comparison.confusions,
        "winner": comparison.winner and asdict(comparison.winner),
    }
    set_setting(session.actor(), key, stored)


def _show(model: Model, stored: dict[str, Any]) -> None:
    table = pd.DataFrame(stored["table"])
    titles = dict(zip(table["name"], table["title"], strict=True))
    if winner := stored["winner"]:
        st.info(widgets.plain(Winner(**winner | {"name": titles[winner["name"]]})), icon=":material/balance:")
    in_family = table["scheme"].notna()
    listed = table[~in_family | (in_family.cumsum() <= BEST_OF_FAMILY_SHOWN) | (table["name"] == "paper")]
    caption = "Every method is tested once on the same rows, so figures may differ a little from those above."
    panels: list[Panel] = [("Side by side", caption, auc_intervals(listed))]
    if in_family.any():
        panels.append(("The paper's methods", "AUC of each scheme with each tree.", auc_heat_map(table)))
    show_panels(panels)

    numbers = {title: st.column_config.NumberColumn(format="%.3f") for title in list(COLUMNS.values())[1:]}
    st.dataframe(table[list(COLUMNS)].rename(columns=COLUMNS), hide_index=True, column_config=numbers)
    # The best two of a family of methods; otherwise the task's own, in its order, beside the base rate.
    own = [
        name for name in get_task(model.task).methods() if name in titles and name not in REFERENCE_METHODS
    ]
    first = list(titles)[:2] if in_family.any() else [*own, BASE_RATE.name]
    chosen = st.multiselect("Confusion matrices", titles, first, titles.__getitem__)
    show_panels(
        [
            (titles[name], "", confusion_matrix(stored["confusions"][name], *class_names(model)))
            for name in chosen
        ]
    )
