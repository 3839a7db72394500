"""A scored sheet in a page: whom to flag, the answers, and the reasons behind them."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from sportsrisk.charts.performance import reliance_bars
from sportsrisk.charts.reasons import waterfall
from sportsrisk.club import scoring as club_scoring
from sportsrisk.club.accounts.audit import last_change
from sportsrisk.dashboard.components import jobs, uploads, widgets
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.prepare.identity import ATHLETE
from sportsrisk.modelling.score.inputs import Inputs
from sportsrisk.modelling.score.predictions import IN_SAMPLE, RISK_WORDS, Policy
from sportsrisk.modelling.score.reasons import TopReason, TopReasons, contributions, reasons_for_row
from sportsrisk.tables import Choices, Sheet
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.registry import get_task
from sportsrisk.tasks.scoring import ScoredSheet
from sportsrisk.tasks.statuses import BoardColumn
from sportsrisk.tasks.task import Task

ROWS_SHOWN = 2000
HOW_TO_READ_REASONS = "▲ marks a value that is linked to higher risk, and ▽ one that is linked to lower."
OWN_RULE, BY_COST, BY_NUMBER = "The model's own rule", "By what a miss costs", "As many as I can follow up"


@dataclass(frozen=True)
class ScoredUpload:
    """An uploaded sheet as a saved model scored it. `key` differs whenever any of the inputs does."""

    key: str
    model_id: int
    scored: ScoredSheet


def score_upload(
    model_id: int, model: Model, sheet: Sheet, choices: Choices, policy: Policy
) -> ScoredUpload | None:
    """Score in a job, and return None while it runs. Safety rules judge by the club's present records."""
    records = last_change(session.actor()) if model.spec.has_safety_rules else ""
    key = f"score:{model_id}:{uploads.identity(sheet)}:{choices}:{policy}:{records}"

    def work() -> ScoredUpload:
        return ScoredUpload(
            key, model_id, club_scoring.score_sheet(session.actor(), model, sheet, choices, policy, None)
        )

    with uploads.asking(sheet):
        return jobs.run(key, work, "Scoring")


def ask_policy(model: Model, event: str) -> Policy:
    """Ask whom to flag for an `event`, and say what that choice did on held-out rows."""
    if not model.spec.flags_risk:
        return Policy()
    with st.expander("Whom to flag"):
        rule = st.radio(
            "Flag athletes", (OWN_RULE, BY_COST, BY_NUMBER), key="policy", persist_state="session"
        )
        policy = Policy()
        if rule == BY_COST:
            label = f"One missed {event} is as bad as this many false alarms"
            policy = Policy(
                cost_ratio=st.number_input(
                    label, 0.1, 99.0, 3.0, 1.0, key="policy.cost", persist_state="session"
                )
            )
        elif rule == BY_NUMBER:
            label = "I can follow up this many athletes"
            policy = Policy(
                follow_up=st.number_input(label, 1, value=5, key="policy.count", persist_state="session")
            )
        st.caption(policy.in_words(model))
        if policy.cost_ratio:
            table = model.evidence.held_out.thresholds
            row = table.iloc[(table["threshold"] - 1 / (1 + policy.cost_ratio)).abs().argmin()]
            st.caption(
                f"On held-out rows this flagged {row['flagged']:.0%} of athletes, with sensitivity "
                f"{row['sensitivity']:.0%} and specificity {row['specificity']:.0%}."
            )
    return policy


def show_answers(scored: ScoredSheet) -> None:
    """Show one sentence, then the rows, most urgent first."""
    task = get_task(scored.model.task)
    statuses = _statuses(task, scored.rows)
    st.markdown(f"#### {_headline(scored, statuses)}")
    if scored.is_in_sample:
        st.warning(widgets.plain(IN_SAMPLE), icon=":material/history:")
    if guide := HOW_TO_READ_REASONS if scored.reasons else task.reading_guide:
        st.caption(widgets.plain(f"{guide} {scored.thresholds}"))

    shown = scored.rows.drop(columns="verdict").assign(row=row_names(scored.inputs))
    if statuses is not None:
        shown = shown.loc[statuses.index]
    _show_rows(_by_risk(shown, scored.reasons) if scored.reasons else shown.head(ROWS_SHOWN), task.board)
    if len(shown) > ROWS_SHOWN:
        st.caption(f"The first {ROWS_SHOWN:,} rows. The download has them all.")


def show_reasons(upload: ScoredUpload) -> None:
    model, inputs, key = upload.scored.model, upload.scored.inputs, upload.key
    rows = np.flatnonzero(inputs.scoreable)
    if model.spec.flags_risk:
        rows = rows[np.argsort(-upload.scored.rows["probability"].to_numpy()[rows], kind="stable")]
    if not len(rows):
        return
    st.markdown("#### Why")
    st.caption(
        "These factors are associated with the outcome in the training data. They are not shown to cause it."
    )
    exact = model.spec.flags_risk and model.predictor.has_exact_shapley
    names, (left, right) = row_names(inputs), st.columns(2, gap="large")
    with left:
        row = st.selectbox(
            "Athlete", rows[:ROWS_SHOWN].tolist(), format_func=names.__getitem__, key=f"why:{key}"
        )
        if exact:
            reasons = reasons_for_row(model, inputs, row)
        elif st.toggle("Work out the reasons"):
            explain = partial(get_task(model.task).explain, model, inputs, row)
            reasons = jobs.run(f"reasons:{key}:{row}", explain, "Finding the reasons")
        else:
            reasons = None
        if reasons:
            widgets.chart(waterfall(reasons), alt="What moved this athlete's score")
    if exact:
        with right:
            st.markdown("Across this sheet, the factors that move scores most")
            sizes = np.abs(contributions(model, inputs.scored_X[:ROWS_SHOWN])[1]).sum(axis=0)
            labels = [factor.label for factor in model.factors]
            widgets.chart(reliance_bars(labels, sizes / (sizes.sum() or 1)), alt="Squad summary")


def row_names(inputs: Inputs) -> pd.Series:
    """Return each row's athlete, with its row number wherever the name is absent or repeated."""
    names, rows = inputs.readings.values[ATHLETE.name], pd.Series(inputs.sheet.lines).astype("str")
    return names.mask(names.duplicated(keep=False), names + " · row " + rows).fillna("Row " + rows)


def _headline(scored: ScoredSheet, statuses: pd.DataFrame | None) -> str:
    answers, unscored = scored.rows, int((~scored.inputs.scoreable).sum())
    if statuses is not None:
        return ", ".join(f"{label}: {n:,}" for label, n in statuses["label"].value_counts(sort=False).items())
    left = f" {unscored:,} could not be scored: their note says why." if unscored else ""
    if scored.model.spec.flags_risk and scored.model.verdict.gives_answers:
        return f"{(answers['risk'] == RISK_WORDS[1]).sum():,} of {len(answers):,} are at high risk.{left}"
    return f"{len(answers) - unscored:,} of {len(answers):,} rows scored.{left}"


def _by_risk(answers: pd.DataFrame, top: TopReasons) -> pd.DataFrame:
    """Sort by risk. Rows without a score lead, with their note in view, or they would pass for the safest."""
    shown = answers.sort_values("probability", ascending=False, na_position="first").head(ROWS_SHOWN)
    reasons, notes = pd.DataFrame(top.columns(_with_arrow)), shown[["note"]]
    rest = [notes, reasons] if shown["probability"].hasnans else [reasons, notes]
    return shown[["row", "risk", "probability"]].join(rest)


def _show_rows(shown: pd.DataFrame, board: BoardColumn | None) -> None:
    shares, texts = shown.select_dtypes("float").columns, shown.select_dtypes(exclude="number").columns
    shown[shares] = shown[shares].clip(0.01, 0.99).round(2)  # Rounding must not make anything look certain.
    shown[texts] = shown[texts].fillna("")
    config: dict[str, Any] = {name: _heading(name) if (shown[name] != "").any() else None for name in shown}
    for name in shares:
        config[name] = st.column_config.ProgressColumn(
            _heading(name), format="percent", min_value=0, max_value=1, width=130
        )
    if config["note"]:
        config["note"] = st.column_config.TextColumn("Note", width=520)
    config["row"] = st.column_config.TextColumn("Athlete", pinned=True)
    grounds = (
        (board.status_column, "doctor", board.note_column) if board and board.decided_by != "model" else ()
    )
    first = [name for name in ("row", *grounds) if name in shown]
    order = [*first, *shown.columns.drop(first)]
    st.dataframe(shown, column_order=order, column_config=config, hide_index=True)


def _statuses(task: Task, answers: pd.DataFrame) -> pd.DataFrame | None:
    """Return each row's `label` and `urgency`, most urgent first, where safety rules give it a status."""
    if not (task.has_safety_rules and task.board):
        return None
    found = map(task.board.status, answers[task.board.status_column])
    statuses = pd.DataFrame([(one.label, one.urgency) for one in found], answers.index, ["label", "urgency"])
    return statuses.sort_values("urgency", kind="stable")


def _with_arrow(reason: TopReason) -> str:
    return f"{'▲' if reason.raises_risk else '▽'} {reason.factor}: {reason.value}"


def _heading(column: str) -> str:
    return column.replace("_", " ").capitalize()
