"""The Athlete page's pieces: statuses with their decisions, and the record."""

from datetime import date

import pandas as pd
import streamlit as st

from sportsrisk.charts.squad import athlete_report, decision_table, result_table, shown_cells
from sportsrisk.club.dossier import Dossier, get_dossier
from sportsrisk.club.privacy import erase_athlete, export_athlete
from sportsrisk.club.squad.athletes import Athlete, set_left
from sportsrisk.club.squad.board import squad_board
from sportsrisk.club.squad.cells import COLUMNS, BoardCell
from sportsrisk.club.squad.decisions import decide
from sportsrisk.club.squad.models import list_models
from sportsrisk.club.store.backup import delete_kept_copies, kept_copies
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.screens.features import FEATURES, feature_of
from sportsrisk.dashboard.screens.injury_log.entry import show_entries
from sportsrisk.dashboard.screens.squad.board import status_text
from sportsrisk.dashboard.server import session
from sportsrisk.tasks.registry import get_task
from sportsrisk.tasks.statuses import Urgency


def show_status(dossier: Dossier, task: str) -> None:
    cell = dossier.board_row.cells[task]
    st.markdown(f"**{COLUMNS[task].title}** {status_text(shown_cells(dossier.board_row)[task])}")
    if cell.result_id is None:
        widgets.link(feature_of(task).entry_page)
        return
    st.markdown("\n".join(f"- :small[{widgets.plain(ground)}]" for ground in dossier.why(task)))
    st.caption(f"The coach is told: {widgets.plain(dossier.board_row.advice(task))}")
    if cell.waiting and COLUMNS[task].status(cell.status).decidable:
        key = f"confirm:{cell.result_id}:{cell.status}"
        if st.button(f"Confirm: {cell.label.lower()}", key, type="primary", icon=":material/check:"):
            decide(session.actor(), cell.result_id, cell.status)
            st.rerun()
    with st.expander("Override or add advice", icon=":material/gavel:", key=f"deciding:{cell.result_id}"):
        _ask_for_decision(task, cell, cell.result_id)


def offer_next(athlete_id: int) -> None:
    """Offer a button to the next athlete who waits for a decision."""
    ids = [one.athlete_id for one in squad_board(session.actor()) if one.waiting]
    after = ids.index(athlete_id) + 1 if athlete_id in ids else 0
    if others := ids[after:] + ids[: max(after - 1, 0)]:
        label, icon = f"Next to decide ({len(others)} more)", ":material/arrow_forward:"
        st.button(
            label,
            "next athlete",
            icon=icon,
            on_click=st.session_state.update,
            args=[{"athlete_id": others[0]}],
        )


def report(athlete_id: int) -> bytes:
    """Return the athlete's report, from the store as it is now."""
    tables: dict[str, pd.DataFrame] = {}
    for feature in FEATURES.values():
        tables |= feature.report_tables(athlete_id)
    return athlete_report(get_dossier(session.actor(), athlete_id), tables)


def show_history(dossier: Dossier) -> None:
    results = result_table(dossier)
    st.markdown("**Results**")
    widths = {"Why": st.column_config.Column(width=640), "No.": None}
    st.dataframe(results, hide_index=True, column_config=widths)
    names = {row[-1]: " · ".join(row[:3]) for row in results.itertuples(index=False)}
    if chosen := st.selectbox("See a result in full", names, index=None, format_func=names.__getitem__):
        st.text(results.set_index("No.")["Why"][chosen])
        st.dataframe(_inputs_of(dossier, chosen), hide_index=True)
    if len(dossier.decisions):
        st.markdown("**Decisions**")
        st.dataframe(decision_table(dossier.decisions), hide_index=True)


def show_injuries(dossier: Dossier) -> None:
    if dossier.injuries.empty:
        st.info("No injury is logged for this athlete.")
    else:
        show_entries(dossier.injuries)
    widgets.link("injury_log")


def show_record(athlete: Athlete) -> None:
    actor = session.actor()
    with st.form(f"left:{athlete.id}"):
        left_on = st.date_input("Left the club on", athlete.left_on, date(1990, 1, 1), "today", width=220)
        st.caption("Empty while in the squad. Someone who leaves goes off the board and keeps their record.")
        if st.form_submit_button("Save"):
            set_left(actor, athlete.id, left_on)
            st.rerun()
    widgets.download(
        "Export all their data", lambda: export_athlete(actor, athlete.id), f"{athlete.name}.json"
    )
    with st.expander("Erase this athlete", icon=":material/delete_forever:"):
        _ask_to_erase(athlete)


def _ask_for_decision(task: str, cell: BoardCell, result_id: int) -> None:
    choices = {status.code: status for status in COLUMNS[task].statuses if status.decidable}
    # A form that was filled in for one state of affairs is never applied to another.
    with st.form(f"decide:{result_id}:{cell.status}:{cell.stopped_since}", border=False):
        if cell.urgency is Urgency.STOP:
            st.caption("This stop stands, whatever later results say, until you choose another status.")
        status = st.selectbox(
            f"{COLUMNS[task].title} status",
            choices,
            index=list(choices).index(cell.status) if cell.status in choices else None,
            format_func=lambda code: choices[code].label,
        )
        reason = st.text_area(
            "Reason (doctors only)", placeholder="Needed if you change the status", height=68
        )
        advice = st.text_input("What the coach is told", placeholder="Empty: the status's usual advice")
        if st.form_submit_button("Save decision", type="primary"):
            with widgets.errors_shown():
                decide(session.actor(), result_id, status or "", reason, advice)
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


def _inputs_of(dossier: Dossier, result_id: int) -> pd.DataFrame:
    rows = []
    for task, results in dossier.results.items():
        titles = {variable.name: variable.title for variable in get_task(task).variables}
        for inputs in results.loc[results["result_id"] == result_id, "inputs"]:
            rows += [(titles.get(name, name), _in_words(value)) for name, value in inputs.items()]
    return pd.DataFrame(rows, columns=["Input", "Value"])


def _in_words(value: object) -> str:
    if value is None:
        return "missing"
    return f"{value:g}" if isinstance(value, float) else str(value)
