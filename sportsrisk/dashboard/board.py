"""The Squad board's pieces: a status as a badge, one athlete's row, and training on decisions."""

import streamlit as st

import sportsrisk
from sportsrisk.club.board import Cell, Standing
from sportsrisk.club.decisions import load_training_table
from sportsrisk.club.models import choose_model, save_model
from sportsrisk.club.statuses import CHECKS, Level
from sportsrisk.dashboard import jobs, session, widgets
from sportsrisk.validation.verdict import ENOUGH_CASES, Verdict

_BADGES = {
    Level.STOP: ("red", "front_hand"),
    Level.ATTENTION: ("orange", "warning"),
    Level.UNKNOWN: ("gray", "help"),
    Level.STEADY: ("blue", "equal"),
    Level.CLEAR: ("green", "check"),
}
_TRAINING = "load-from-decisions"


def status_text(cell: Cell) -> str:
    """Markdown for a status: its badge, and beneath it all that qualifies it."""
    colour, icon = _BADGES[cell.level]
    badge = f":{colour}-badge[:material/{'history' if cell.stale else icon}: {cell.label}]"
    waiting = " :violet-badge[Needs a decision]" * cell.waiting
    remarks = f"  \n:small[:gray[{' · '.join(cell.remarks)}]]" if cell.remarks else ""
    return f"{badge}{waiting}{remarks}"


def show_row(standing: Standing, is_doctor: bool) -> None:
    """A doctor's row opens the athlete's page. A coach's carries the advice instead."""
    name = f"**{widgets.plain(standing.name)}**"
    if standing.out_since:
        name += "  \n:red-badge[Out injured]"
    with st.container(border=True, horizontal=True, gap="xsmall", key=f"athlete-{standing.athlete_id}"):
        if not is_doctor:
            st.markdown(name, width=140)
        elif st.button(name, key=f"open:{standing.athlete_id}", width=140, wrap=True):
            st.session_state["athlete_id"] = standing.athlete_id
            widgets.go_to("athlete")
        for task, cell in standing.cells.items():
            advice = "" if is_doctor else f"  \n{widgets.plain(cell.advice)}"
            st.markdown(f":small[{CHECKS[task].title}] {status_text(cell)}{advice}", width="stretch")


def offer_load_training() -> None:
    table = load_training_table(session.actor())
    labels = table.iloc[:, -1].value_counts()
    tally = ", ".join(f"{labels.get(status, 0)} {status}" for status in ("raise", "hold", "reduce"))
    st.markdown(f"Your load decisions so far: **{tally}**.")
    st.caption(
        f"A model joins the rules only once it has {ENOUGH_CASES} of each, and beats the rules on athletes "
        "whom it has not seen. Even then it can only make a status more cautious."
    )

    def train() -> Verdict:
        model = sportsrisk.train("load", table, table.columns[-1])
        model_id = save_model(session.actor(), model, f"From {len(table):,} decisions")
        choose_model(session.actor(), model_id)
        return model.verdict

    if st.button("Train on my decisions", icon=":material/model_training:", disabled=len(labels) < 2):
        jobs.start(_TRAINING, train, "Training the club's load model")
    if verdict := jobs.watch(_TRAINING):
        show = st.success if verdict.code == "supported" else st.warning
        show(f"**{widgets.plain(verdict.headline)}.** {widgets.plain(verdict.detail)}")
        widgets.link("results", "See its results")
