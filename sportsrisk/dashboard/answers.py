"""A scored sheet in a page: whom to flag, the answers, and the reasons behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from sportsrisk.charts.performance import reliance_bars
from sportsrisk.charts.reasons import waterfall
from sportsrisk.club import load
from sportsrisk.club.ignored_columns import get_ignored
from sportsrisk.club.sheets import flag_basis
from sportsrisk.club.statuses import CHECKS, Level, Status
from sportsrisk.dashboard import jobs, session, uploads, widgets
from sportsrisk.tables import Choices, Sheet
from sportsrisk.tasks import get_task
from sportsrisk.tasks.answers import IN_SAMPLE, RISK_WORDS, Policy, answer_rows
from sportsrisk.tasks.identity import ATHLETE
from sportsrisk.tasks.intake import Intake
from sportsrisk.tasks.load.advice import RESTRICTED
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.reasons import contributions, reasons_for_row

ROWS_SHOWN = 2000
RULED_COLUMNS = {"load": "status", "exercise": "clearance"}
HOW_TO_READ = {
    "injury": "▲ marks a value that is linked to higher risk, and ▽ one that is linked to lower.",
    "load": "Act on the status, which includes the safety rules. The prediction is the model's alone.",
    "exercise": "Act on the clearance. The model says only which kind of event is likeliest if one occurs: its "
    "share is not the chance of an event.",
}
ARROWS = {r"(.*) \(linked to higher risk\)": r"▲ \1", r"(.*) \(linked to lower risk\)": r"▽ \1"}
OWN_RULE, BY_COST, BY_NUMBER = "The model's own rule", "By what a miss costs", "As many as I can follow up"


@dataclass(frozen=True)
class Scoring:
    """A sheet as a model scored it. `key` names all that went in; `basis` says by what rule it was judged.

    The `unread` columns withhold a safety rule's reassurance.
    """

    key: str
    model_id: int
    model: Model
    policy: Policy
    intake: Intake
    answers: pd.DataFrame
    basis: str
    unread: Sequence[str]

    @property
    def about(self) -> dict[str, str]:
        """What travels with the export."""
        thresholds = {"Thresholds": self.basis} if self.model.task == "load" else {}
        return self.model.about(self.policy) | thresholds


def score_sheet(
    model_id: int, model: Model, sheet: Sheet, choices: Choices, policy: Policy
) -> Scoring | None:
    """None while it is under way. Load is judged as the Load check would, by the club's present records."""
    by_club = model.task == "load"
    records = load.last_change(session.actor()) if by_club else ""
    if model.task in RULED_COLUMNS:
        choices = choices.ignoring(get_ignored(session.actor()))
    key = f"score:{model_id}:{uploads.identity(sheet)}:{choices}:{policy}:{records}"

    def work() -> Scoring:
        intake = model.intake(sheet, choices)
        for doubt in intake.doubts:  # Their own notes name a command-line option.
            intake.notes[doubt.rows] = f"Not scored until its unit is confirmed. {doubt.finding}"
        if by_club:
            answers, checked = load.score(session.actor(), model, intake, policy)
            return Scoring(key, model_id, model, policy, intake, answers, checked.basis, checked.blood.unread)
        answers, task = answer_rows(model, intake, policy), get_task(model.task)
        basis = flag_basis(model, intake, policy) if "risk" in answers else ""
        return Scoring(key, model_id, model, policy, intake, answers, basis, task.unread(intake, model))

    return jobs.run(key, work, "Scoring")


def ask_policy(model: Model) -> Policy:
    """With what each choice did on held-out rows."""
    if not get_task(model.task).binary:
        return Policy()
    with st.expander("Whom to flag"):
        rule = st.radio(
            "Flag athletes", (OWN_RULE, BY_COST, BY_NUMBER), key="policy", persist_state="session"
        )
        policy = Policy()
        if rule == BY_COST:
            label = "One missed injury is as bad as this many false alarms"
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


def show_answers(scoring: Scoring) -> None:
    """One sentence, then the rows, most urgent first."""
    model, answers = scoring.model, scoring.answers
    statuses = _statuses(model, answers)
    st.markdown(f"#### {_headline(scoring, statuses)}")
    if model.was_trained_on(scoring.intake.X):
        st.warning(IN_SAMPLE, icon=":material/history:")
    if model.task in HOW_TO_READ:
        st.caption(widgets.plain(f"{HOW_TO_READ[model.task]} {scoring.about.get('Thresholds', '')}"))

    shown = answers.drop(columns="verdict").assign(row=row_names(scoring.intake))
    # An export repeats the verdict in every row. Here it stands above the table, and would bury the notes.
    shown["note"] = shown["note"].str.removesuffix(model.caveat()).str.strip()
    if statuses is not None:
        shown = shown.loc[statuses.index]
    _show_rows(_by_risk(shown) if "risk" in shown else shown.head(ROWS_SHOWN))
    if len(shown) > ROWS_SHOWN:
        st.caption(f"The first {ROWS_SHOWN:,} rows. The download has them all.")


def show_reasons(scoring: Scoring) -> None:
    model, intake, key = scoring.model, scoring.intake, scoring.key
    rows = np.flatnonzero(intake.scoreable)
    if "risk" in scoring.answers:
        rows = rows[np.argsort(-scoring.answers["probability"].to_numpy()[rows], kind="stable")]
    if not len(rows):
        return
    st.markdown("#### Why")
    st.caption(
        "These factors are associated with the outcome in the training data. They are not shown to cause it."
    )
    exact = get_task(model.task).binary and model.predictor.has_exact_shapley
    names, (left, right) = row_names(intake), st.columns(2, gap="large")
    with left:
        row = st.selectbox(
            "Athlete", rows[:ROWS_SHOWN].tolist(), format_func=names.__getitem__, key=f"why:{key}"
        )
        if exact:
            reasons = reasons_for_row(model, intake, row)
        elif st.toggle("Work out the reasons"):
            explain = partial(model.explain, intake.sheet, row + 1, intake.choices)
            reasons = jobs.run(f"reasons:{key}:{row}", explain, "Finding the reasons")
        else:
            reasons = None
        if reasons:
            widgets.chart(waterfall(reasons), alt="What moved this athlete's score")
    if exact:
        with right:
            st.markdown("Across this sheet, the factors that move scores most")
            sizes = np.abs(contributions(model, intake.scored_X[:ROWS_SHOWN])[1]).sum(axis=0)
            labels = [factor.label for factor in model.factors]
            widgets.chart(reliance_bars(labels, sizes / (sizes.sum() or 1)), alt="Squad summary")


def row_names(intake: Intake) -> pd.Series:
    """Each row's athlete, with its row in the sheet wherever the name is absent or repeated."""
    names, rows = intake.readings.values[ATHLETE.name], pd.Series(intake.sheet.lines).astype("str")
    return names.mask(names.duplicated(keep=False), names + " · row " + rows).fillna("Row " + rows)


def _headline(scoring: Scoring, statuses: pd.DataFrame | None) -> str:
    answers, unscored = scoring.answers, int((~scoring.intake.scoreable).sum())
    if statuses is not None:
        return ", ".join(f"{label}: {n:,}" for label, n in statuses["label"].value_counts(sort=False).items())
    left = f" {unscored:,} could not be scored: their note says why." if unscored else ""
    if "risk" in answers and scoring.model.verdict.gives_answers:
        return f"{(answers['risk'] == RISK_WORDS[1]).sum():,} of {len(answers):,} are at high risk.{left}"
    return f"{len(answers) - unscored:,} of {len(answers):,} rows scored.{left}"


def _by_risk(answers: pd.DataFrame) -> pd.DataFrame:
    """Those without a score come first, with their note in view, or they would pass for the safest."""
    shown = answers.sort_values("probability", ascending=False, na_position="first").head(ROWS_SHOWN)
    reasons, notes = shown.filter(like="reason_").replace(ARROWS, regex=True), shown[["note"]]
    rest = [notes, reasons] if shown["probability"].hasnans else [reasons, notes]
    return shown[["row", "risk", "probability"]].join(rest)


def _show_rows(shown: pd.DataFrame) -> None:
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
    grounds = ("status", "doctor", "note") if "status" in shown else ("clearance", "clearance_advice")
    first = [name for name in ("row", *grounds) if name in shown]
    order = [*first, *shown.columns.drop(first)]
    st.dataframe(shown, column_order=order, column_config=config, hide_index=True)


def _statuses(model: Model, answers: pd.DataFrame) -> pd.DataFrame | None:
    """Where safety rules give each row a status: its `label` and `level`, most urgent first."""
    if model.task not in RULED_COLUMNS:
        return None
    restricted, codes = Status("Restricted", Level.STOP, ""), answers[RULED_COLUMNS[model.task]]
    found = [restricted if code == RESTRICTED else CHECKS[model.task].status(code) for code in codes]
    statuses = pd.DataFrame([(one.label, one.level) for one in found], answers.index, ["label", "level"])
    return statuses.sort_values("level", kind="stable")


def _heading(column: str) -> str:
    return column.replace("_", " ").capitalize()
