"""A scored sheet in a page: whom to flag, the answers, and the reasons behind them."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from sportsrisk.charts.reasons import squad_summary, waterfall
from sportsrisk.club.statuses import CHECKS
from sportsrisk.dashboard import jobs, widgets
from sportsrisk.tables import Choices, Sheet
from sportsrisk.tasks import get_task
from sportsrisk.tasks.answers import IN_SAMPLE, RISK_WORDS, Policy, answer_rows
from sportsrisk.tasks.identity import ATHLETE
from sportsrisk.tasks.intake import Intake
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.reasons import contributions, reasons_for_row

ROWS_SHOWN = 2000
RULED_COLUMNS = {"load": "status", "exercise": "clearance"}
OWN_RULE, BY_COST, BY_NUMBER = "The model's own rule", "By what a miss costs", "As many as I can follow up"


@dataclass(frozen=True)
class Scoring:
    intake: Intake
    answers: pd.DataFrame


def score_sheet(model: Model, sheet: Sheet, choices: Choices, policy: Policy) -> Scoring:
    intake = model.intake(sheet, choices)
    for doubt in intake.doubts:  # Their own notes name a command-line option.
        intake.notes[doubt.rows] = f"Not scored until its unit is confirmed. {doubt.finding}"
    return Scoring(intake, answer_rows(model, intake, policy))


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


def show_answers(model: Model, scoring: Scoring) -> None:
    """One sentence, then the rows, most urgent first."""
    answers, unscored = scoring.answers, int((~scoring.intake.scoreable).sum())
    left = f" {unscored:,} could not be scored: their note says why." if unscored else ""
    statuses = _statuses(model, answers)
    if statuses is not None:
        counts = statuses["label"].value_counts(sort=False)
        st.markdown("#### " + ", ".join(f"{label}: {count:,}" for label, count in counts.items()))
    elif "risk" in answers and model.verdict.gives_answers:
        st.markdown(
            f"#### {(answers['risk'] == RISK_WORDS[1]).sum():,} of {len(answers):,} are at high risk.{left}"
        )
    else:
        st.markdown(f"#### {len(answers) - unscored:,} of {len(answers):,} rows scored.{left}")

    if model.was_trained_on(scoring.intake.X):
        st.warning(IN_SAMPLE, icon=":material/history:")
    if "status" in answers:
        st.caption(
            "Act on the status, which includes the safety rules. The prediction is the model's alone. These "
            "statuses use the default thresholds: the Load check adds the club's own, and each athlete's baseline."
        )
        widgets.link("load_check")
    if "share_among_events" in answers:
        st.caption(
            "Act on the clearance. The model says only which kind of event is likeliest if one occurs: its "
            "share is not the chance of an event."
        )

    shown = answers.drop(columns="verdict").assign(row=row_names(scoring.intake))
    # An export repeats the verdict in every row. Here it stands above the table, and would bury the notes.
    shown["note"] = shown["note"].str.removesuffix(model.caveat()).str.strip()
    if statuses is not None:
        shown = shown.loc[statuses.index]
    elif "risk" in shown:
        shown = shown.sort_values("probability", ascending=False)
        shown = shown[["row", "risk", "probability", "reason_1", "reason_2", "reason_3", "note"]]
    shares = {
        name: st.column_config.ProgressColumn(
            _heading(name), format="percent", min_value=0, max_value=1, width=130
        )
        for name in shown.select_dtypes("float")
    }
    shown[list(shares)] = shown[list(shares)].clip(
        0.01, 0.99
    )  # Rounding must not make anything look certain.
    first = [name for name in ("row", "clearance", "clearance_advice") if name in shown]
    texts = shown.select_dtypes(exclude="number").columns
    st.dataframe(
        shown.head(ROWS_SHOWN).round(2).fillna(dict.fromkeys(texts, "")),
        column_order=[*first, *shown.columns.drop(first)],
        column_config={name: _heading(name) for name in shown}
        | shares
        | {"row": st.column_config.TextColumn("Athlete", pinned=True)},
        hide_index=True,
    )
    if len(shown) > ROWS_SHOWN:
        st.caption(f"The first {ROWS_SHOWN:,} rows. The download has them all.")


def show_reasons(model: Model, scoring: Scoring, key: str) -> None:
    intake = scoring.intake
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
            reasons = reasons_for_row(model, intake.X[row])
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
            values = contributions(model, intake.scored_X[:ROWS_SHOWN])[1]
            widgets.chart(
                squad_summary([factor.label for factor in model.factors], values), alt="Squad summary"
            )


def row_names(intake: Intake) -> pd.Series:
    """Each row's athlete, with its row in the sheet wherever the name is absent or repeated."""
    names, rows = intake.readings.values[ATHLETE.name], pd.Series(intake.sheet.lines).astype("str")
    return names.mask(names.duplicated(keep=False), names + " · row " + rows).fillna("Row " + rows)


def _statuses(model: Model, answers: pd.DataFrame) -> pd.DataFrame | None:
    """Where safety rules give each row a status: its `label` and `level`, most urgent first."""
    if model.task not in RULED_COLUMNS:
        return None
    found = map(CHECKS[model.task].status, answers[RULED_COLUMNS[model.task]])
    statuses = pd.DataFrame([(one.label, one.level) for one in found], answers.index, ["label", "level"])
    return statuses.sort_values("level", kind="stable")


def _heading(column: str) -> str:
    return column.replace("_", " ").capitalize()
