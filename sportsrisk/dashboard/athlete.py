"""The Athlete page's pieces: statuses with their decisions, the injury model's reasons, and the record."""

from datetime import date

import pandas as pd
import streamlit as st

from sportsrisk.charts.reasons import waterfall
from sportsrisk.charts.season import decision_table, result_table
from sportsrisk.charts.standing import shown_cells
from sportsrisk.club.athletes import Athlete, set_left
from sportsrisk.club.backup import delete_kept_copies, kept_copies
from sportsrisk.club.board import Cell
from sportsrisk.club.decisions import decide
from sportsrisk.club.dossier import Dossier
from sportsrisk.club.inputs import spread_inputs
from sportsrisk.club.models import get_model, list_models
from sportsrisk.club.privacy import erase_athlete, export_athlete
from sportsrisk.club.statuses import CHECKS, Level
from sportsrisk.dashboard import jobs, session, widgets
from sportsrisk.dashboard.board import status_text
from sportsrisk.dashboard.walk import show_walk_through
from sportsrisk.errors import InputError
from sportsrisk.tables import Choices
from sportsrisk.tasks import get_task
from sportsrisk.tasks.model import Model

_AS_STORED = Choices(allow_absent=True)
_WHERE_TO_GET_ONE = {"injury": "score", "load": "load_check", "exercise": "exercise"}


def show_status(dossier: Dossier, task: str) -> None:
    cell = dossier.standing.cells[task]
    st.markdown(f"**{CHECKS[task].title}** {status_text(shown_cells(dossier.standing)[task])}")
    if cell.result_id is None:
        widgets.link(_WHERE_TO_GET_ONE[task])
        return
    st.markdown("\n".join(f"- :small[{widgets.plain(ground)}]" for ground in dossier.why(task)))
    st.caption(f"The coach is told: {widgets.plain(dossier.standing.advice(task))}")
    with st.expander("Confirm or override", icon=":material/gavel:", key=f"deciding:{cell.result_id}"):
        _ask_for_decision(task, cell, cell.result_id)


def show_reasons(dossier: Dossier) -> None:
    if scoring := _injury_scoring(dossier):
        model_id, model, table = scoring
        st.caption(
            f"{widgets.plain(model.caveat())} These are associations in the training data, not causes."
        )
        key = f"reasons:{model_id}:{dossier.standing.cells['injury'].result_id}"
        if reasons := jobs.run(key, lambda: model.reasons(table, 1, _AS_STORED), "Finding the reasons"):
            widgets.chart(waterfall(reasons), alt="What moved this athlete's injury risk")


def show_trees(dossier: Dossier) -> None:
    if scoring := _injury_scoring(dossier):
        show_walk_through(*scoring, 1, _AS_STORED, key=f"walk:{dossier.athlete.id}")


def show_history(dossier: Dossier) -> None:
    results = result_table(dossier)
    st.markdown("**Results**")
    widths = {"Why": st.column_config.Column(width="large"), "No.": None}
    st.dataframe(results, hide_index=True, column_config=widths)
    names = {row[-1]: " · ".join(row[:3]) for row in results.itertuples(index=False)}
    if chosen := st.selectbox(
        "See the inputs behind a result", names, index=None, format_func=names.__getitem__
    ):
        st.dataframe(_inputs_of(dossier, chosen), hide_index=True)
    if len(dossier.decisions):
        st.markdown("**Decisions**")
        st.dataframe(decision_table(dossier.decisions), hide_index=True)


def show_record(athlete: Athlete) -> None:
    actor = session.actor()
    with st.form(f"left:{athlete.id}"):
        left_on = st.date_input("Left the club on", athlete.left_on, date(1990, 1, 1), "today")
        st.caption("Empty while in the squad. Someone who leaves goes off the board and keeps their record.")
        if st.form_submit_button("Save"):
            set_left(actor, athlete.id, left_on)
            st.rerun()
    widgets.download(
        "Export all their data", lambda: export_athlete(actor, athlete.id), f"{athlete.name}.json"
    )
    with st.expander("Erase this athlete", icon=":material/delete_forever:"):
        _ask_to_erase(athlete)


def _ask_for_decision(task: str, cell: Cell, result_id: int) -> None:
    choices = {code: status for code, status in CHECKS[task].statuses.items() if status.decidable}
    # A form that was filled in for one state of affairs is never applied to another.
    with st.form(f"decide:{result_id}:{cell.status}:{cell.held_since}", border=False):
        if cell.level is Level.STOP:
            st.caption("This stop stands, whatever later results say, until you choose another status.")
        status = st.selectbox(
            f"{CHECKS[task].title} status",
            choices,
            index=list(choices).index(cell.status) if cell.status in choices else None,
            format_func=lambda code: choices[code].label,
        )
        reason = st.text_area(
            "Reason (doctors only)", placeholder="Needed if you change the status", height=68
        )
        advice = st.text_input("What the coach is told", placeholder="Empty: the status's usual advice")
        if st.form_submit_button("Save decision", type="primary"):
            try:
                decide(session.actor(), result_id, status or "", reason, advice)
            except InputError as error:
                widgets.show_error(error)
            else:
                st.rerun()


def _ask_to_erase(athlete: Athlete) -> None:
    actor = session.actor()
    st.markdown(
        "Their results, decisions, injuries and hours are destroyed for good. The audit log keeps only their "
        "number. **Backups and exports that were made earlier still hold them.**"
    )
    personal = [f"{saved.name} ({saved.task})" for saved in list_models(actor) if saved.personal]
    with_models = bool(personal) and st.checkbox(
        "Also delete the models that keep training rows, which may be theirs: "
        + widgets.plain("; ".join(personal)),
        value=True,
    )
    with_copies = bool(kept_copies(actor)) and st.checkbox(
        "Also delete the copies of the whole store that were kept from before a restore", value=True
    )
    typed = st.text_input("Type their name to confirm", key=f"erase:{athlete.id}")
    if st.button("Erase for good", type="primary", disabled=typed.strip() != athlete.name):
        erase_athlete(actor, athlete.id, personal_models=with_models)
        if with_copies:
            delete_kept_copies(actor)
        st.session_state.clear()
        widgets.go_to("squad")


def _injury_scoring(dossier: Dossier) -> tuple[int, Model, pd.DataFrame] | None:
    """The model that scored the latest screening, with that screening. If there is none, this says why."""
    latest, actor = dossier.results["injury"].tail(1), session.actor()
    if latest.empty or latest["status"].iloc[0] == "":
        st.info("This athlete has no scored screening.")
        widgets.link("score")
        return None
    model_id = int(latest["model_id"].fillna(0).iloc[0])
    if model_id not in [saved.id for saved in list_models(actor, "injury")]:
        st.info("The model that scored this screening has been deleted. Score the screening again.")
        return None
    return model_id, get_model(actor, model_id), spread_inputs(latest).reset_index(drop=True)


def _inputs_of(dossier: Dossier, result_id: int) -> pd.DataFrame:
    rows = [
        (titles.get(name, name), "missing" if value is None else str(value))
        for task, results in dossier.results.items()
        for inputs in results.loc[results["result_id"] == result_id, "inputs"]
        for titles in [{variable.name: variable.title for variable in get_task(task).variables}]
        for name, value in inputs.items()
    ]
    return pd.DataFrame(rows, columns=["Input", "Value"])
