"""One athlete's injury result as the doctor was given it, to be explained without scoring it afresh."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from sportsrisk.charts.reasons import waterfall
from sportsrisk.club.squad.inputs import inputs_table
from sportsrisk.club.squad.models import get_model, list_models
from sportsrisk.dashboard.components import jobs, widgets
from sportsrisk.dashboard.components.scored_sheet import ScoredUpload, row_names
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.score.inputs import row_inputs
from sportsrisk.modelling.score.predictions import RISK_WORDS
from sportsrisk.modelling.score.reasons import Reasons, reasons_for_row
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, Sheet, as_sheet
from sportsrisk.tasks.injury.definition import TASK

MOST_LISTED = 1000


@dataclass(frozen=True)
class Case:
    """Row `row`, from 0, of a `table` that `source` names, with the model and the answer that it got."""

    source: str
    table: Sheet | pd.DataFrame
    choices: Choices
    row: int
    model_id: int
    model: TrainedModel
    risk: str
    probability: float
    basis: str


def with_model(results: pd.DataFrame) -> pd.DataFrame:
    """Return the stored results whose model has not been deleted."""
    return results[results["model_id"].isin([saved.id for saved in list_models(session.actor(), TASK.name)])]


def saved_case(result: pd.DataFrame) -> Case:
    """Return the case of one row of stored results."""
    (saved,) = result.itertuples()
    with st.spinner("Opening the model"):
        model = get_model(session.actor(), int(saved.model_id))
    return Case(
        source=f"result {saved.result_id}",
        table=inputs_table(result).reset_index(drop=True),
        # Stored values are in the variables' own units, and any doubt was settled before they were scored.
        choices=Choices(allow_absent=True, units_known=True, as_declared=True),
        row=0,
        model_id=int(saved.model_id),
        model=model,
        risk=saved.status,
        probability=saved.answers.get("probability"),
        basis=saved.answers.get("basis", ""),
    )


def pick_from_squad(results: pd.DataFrame) -> Case:
    """Let the user choose an athlete, at first the one whose page was last open."""
    chances = pd.Series([answers.get("probability") for answers in results["answers"]], results.index, float)
    opened = results.index[results["athlete_id"] == st.session_state.get("athlete_id")]
    return saved_case(results.loc[[_pick(results["athlete"], results["status"], chances, *opened)]])


def pick_from_sheet(upload: ScoredUpload) -> Case:
    scored, inputs = upload.scored, upload.scored.inputs
    names, risks, chances = row_names(inputs), scored.rows["risk"].fillna(""), scored.rows["probability"]
    if len(names) > MOST_LISTED:
        row = st.number_input("Data row", 1, len(names)) - 1
        st.text(names[row])
    else:
        row = _pick(names, risks, chances)
    answer = risks[row], chances[row], scored.flag_rule
    return Case(upload.key, inputs.sheet, inputs.choices, row, upload.model_id, scored.model, *answer)


def show_reasons(case: Case) -> None:
    if pd.isna(case.probability):
        st.caption("This athlete has no score, so there are no reasons.")
        return
    st.caption(
        "Red bars raise the chance of injury and blue bars lower it, in percentage points. They are "
        f"associations in the training data (SHAP values), not causes. {widgets.plain(case.model.caveat())}"
    )

    def work() -> Reasons:
        inputs = row_inputs(case.model, as_sheet(case.table), case.row + 1, case.choices)
        return reasons_for_row(case.model, inputs, case.row)

    if reasons := jobs.run(f"reasons:{case.source}:{case.row}", work, "Finding the reasons"):
        widgets.chart(waterfall(reasons), alt="What moved this athlete's injury risk", width=760)


def _pick(names: pd.Series, risks: pd.Series, chances: pd.Series, first: int | None = None) -> int:
    """Let the user choose a row, by risk. A model that gives no answers gives no order either."""
    ranked = chances.where(risks.isin(RISK_WORDS))
    order = ranked.sort_values(ascending=False, kind="stable").index.tolist()
    label = "Athlete, highest risk first" if ranked.notna().any() else "Athlete"
    return st.selectbox(label, order, 0 if first is None else order.index(first), names.__getitem__)
