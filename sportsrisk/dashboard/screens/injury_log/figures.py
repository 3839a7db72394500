"""What the injury log adds up to: rates, severity, labels for next season, and how the flags turned out."""

from dataclasses import replace
from datetime import date, timedelta

import pandas as pd
import streamlit as st

from sportsrisk.charts.injury_log import severity_bars
from sportsrisk.club.injuries.log import REGIONS, InjuryLog
from sportsrisk.club.injuries.outcomes import (
    INJURED,
    UNINJURED,
    FollowUp,
    OutcomeDefinition,
    define_outcome,
    injury_training_table,
)
from sportsrisk.club.injuries.surveillance import SEVERITY, rates, severity_by_region
from sportsrisk.dashboard.components import uploads, widgets
from sportsrisk.dashboard.components.model_picker import go_to_training
from sportsrisk.dashboard.components.training import TRAIN_UPLOAD
from sportsrisk.dashboard.server import session
from sportsrisk.errors import InputError
from sportsrisk.tables import table_bytes
from sportsrisk.tasks.injury.definition import TASK

_SETTINGS = {"all": "Overall", "match": "In matches", "training": "In training"}


def show_rates(log: InjuryLog) -> None:
    today = date.today()
    with st.container(horizontal=True):
        first = st.date_input("From", today - timedelta(days=365), date(1990, 1, 1), today, width=160)
        last = st.date_input("To", today, date(1990, 1, 1), today, width=160)
    if first > last:
        raise InputError("period_reversed", "The period ends before it begins. Correct From or To.")
    period = log.between(first, last)
    table = rates(period.injuries, period.exposure)
    if table.loc["all", "hours"]:
        for column, (setting, row) in zip(st.columns(3, border=True), table.iterrows(), strict=True):
            with column:
                _show_setting(_SETTINGS[setting], row)
        if left_out := int(table.loc["all", "left_out"]):
            st.warning(
                f"Injuries left out of the rates, as their athlete has no hours in this period: {left_out}."
            )
    else:
        st.info("Rates need exposure hours, and this period has none. Add them under Add or Import.")
    if len(period.injuries):
        _show_severity(period.injuries)
    with st.expander("How these are worked out"):
        st.markdown(
            "- **Incidence** is injuries per 1,000 hours, with an exact 95% Poisson interval.\n"
            "- **Burden** is days lost per 1,000 hours. Its interval resamples players, at least five.\n"
            "- **Days lost** count neither the day of injury nor that of return. They belong to the "
            "period in which the injury began, and go on growing while an athlete is out."
        )


def show_flags(follow_up: FollowUp) -> None:
    st.subheader("How last season's flags turned out")
    flags = follow_up.flags()
    if flags.empty:
        st.info(f"This appears {follow_up.definition.months} months after a scored screening was saved.")
        return
    for column, row in zip(st.columns(len(flags), border=True), flags.itertuples(), strict=True):
        column.metric(f"Marked {row.flag}", f"{row.injured} of {row.athletes} injured")
        column.caption(f"{row.share:.0%} (95% interval {row.ci_low:.0%} to {row.ci_high:.0%})")
    st.caption(
        f"Screenings from {flags['since'].min():%B %Y}, as the model flagged them at the time. Prevention "
        "that followed a flag may have spared some of those athletes."
    )


def show_labels(follow_up: FollowUp) -> None:
    st.subheader("Outcomes for the next model")
    st.markdown(f"An athlete counts as injured after {widgets.plain(follow_up.definition)}.")
    counts = follow_up.screenings["outcome"].value_counts()
    if counts.empty:
        st.info("No screening is stored yet. Save a scored one, or add one under Import.")
    else:
        others = counts.drop([INJURED, UNINJURED], errors="ignore")
        st.markdown(f"Known: **{counts.get(INJURED, 0)} injured and {counts.get(UNINJURED, 0)} uninjured.**")
        if len(others):
            st.caption(
                "Not counted either way: " + ", ".join(f"{why} ({n})" for why, n in others.items()) + "."
            )
    if len(follow_up.settled):
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.download(
                "Screenings with outcomes",
                lambda: table_bytes(follow_up.training_table(), ".xlsx"),
                "screenings-with-outcomes.xlsx",
            )
            if st.button("Train on them", type="primary", icon=":material/model_training:"):
                use_injury_log()
                go_to_training(TASK.name)
    with st.expander("Change what counts as an injury"):
        _ask_for_definition(follow_up.definition)


def use_injury_log() -> None:
    """Have Upload and train open on the club's own screenings, with their outcomes from the injury log."""
    table = injury_training_table(session.actor())
    if table.empty:
        raise InputError(
            "no_known_outcomes",
            "No stored screening has a known outcome yet. See Outcomes on the Injury log page.",
        )
    uploads.provide(TRAIN_UPLOAD, "screenings-and-injury-log.csv", table_bytes(table, ".csv"))


def _show_setting(title: str, row: pd.Series) -> None:
    if not row["hours"]:
        st.metric(title, "No hours")
        return
    st.metric(f"{title}: injuries per 1,000 h", f"{row['incidence']:.1f}")
    interval = (
        "" if pd.isna(row["burden_low"]) else f" ({row['burden_low']:,.0f} to {row['burden_high']:,.0f})"
    )
    st.markdown(
        f"95% interval {row['incidence_low']:.1f} to {row['incidence_high']:.1f}  \n"
        f"**{row['burden']:,.0f} days lost** per 1,000 h{interval}"
    )
    st.caption(
        f"Injuries: {row['injuries']:,.0f} · days lost: {row['days_lost']:,.0f} · hours: {row['hours']:,.0f}"
    )


def _show_severity(injuries: pd.DataFrame) -> None:
    st.subheader("Severity by body region")
    table = severity_by_region(injuries)
    if still_out := int(injuries["returned_on"].isna().sum()):
        st.caption(f"Athletes still out: {still_out}. Their days are counted up to today, and will grow.")
    widgets.chart(severity_bars(table), alt="Injuries by body region and days lost")
    typical = [
        f"{row.median:g} ({row.lower_quartile:.0f} to {row.upper_quartile:.0f})" for row in table.itertuples()
    ]
    shown = table[["injuries", "days_lost"]].set_axis(["Injuries", "Days lost"], axis="columns")
    shown = shown.assign(**{"Median days (quartiles)": typical}).join(table[list(SEVERITY)])
    st.dataframe(shown.reset_index(names="Region"), height="content", hide_index=True)


def _ask_for_definition(now: OutcomeDefinition) -> None:
    with st.form("outcome", border=False):
        asked = replace(
            now,
            regions=st.multiselect("Body regions", REGIONS, now.regions),
            over_days=st.number_input("Over this many days lost", 0, 365, now.over_days),
            months=st.number_input("Within this many months of the screening", 1, 24, now.months),
        )
        if st.form_submit_button("Save definition"):
            define_outcome(session.actor(), asked)
            st.rerun()
