"""Keeping a sheet's rows in the store: whose they are, of which day, and how to take them back."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date

import streamlit as st

from sportsrisk.club.rules import save_sheet
from sportsrisk.club.squad.athletes import MOST_IN_ONE_IMPORT, list_athletes, similar_names, unknown_names
from sportsrisk.club.squad.cells import COLUMNS
from sportsrisk.club.squad.imports import ImportSource, Receipt, undo_import
from sportsrisk.club.squad.origin import check_athletes, is_simulated
from sportsrisk.club.squad.screenings import read_names
from sportsrisk.club.store.access import Permission
from sportsrisk.dashboard.components import uploads, widgets
from sportsrisk.dashboard.components.scored_sheet import ScoredUpload
from sportsrisk.dashboard.server import session
from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tables import ChoiceNeededError, Choices, Sheet, describe, read_variables

MOST_QUESTIONS = 100


def save_to_squad(task: str, sheet: Sheet, choices: Choices, upload: ScoredUpload | None = None) -> None:
    """Offer to put an uploaded sheet on the Squad board. Without a scored `upload`, its inputs alone are kept."""
    if task not in COLUMNS:
        return
    key = f"save:{task}:{upload and upload.model_id}:{uploads.identity(sheet)}"
    # A sheet too long to be a squad's is not examined until the user asks.
    section = st.expander(
        "**Keep these results**", len(sheet) <= MOST_IN_ONE_IMPORT, key=key, on_change="rerun"
    )
    if not section.open:
        return
    with section:
        choices, day = _ask_whose_and_when(sheet, choices, f"save:{uploads.table_identity(sheet)}")
        if not choices.mapping[ATHLETE.name]:
            st.caption("To keep results, the sheet needs a column that names each athlete.")
            return

        def save(source: ImportSource) -> Receipt | None:
            actor = session.actor()
            if not choices.mapping[DATE.name] and day is None:
                raise InputError("no_date", "Give the date on which these were measured.")
            scored = (upload.model_id, upload.scored) if upload else None
            return save_sheet(actor, task, sheet, choices, source, day, scored)

        with uploads.asking(sheet):
            read_variables(sheet, (DATE,), replace(choices, mapping={DATE.name: choices.mapping[DATE.name]}))
            offer_import("Save to the squad", sheet, choices, save, key, strangers=bool(COLUMNS[task].stop))


def offer_import(
    label: str,
    sheet: Sheet,
    choices: Choices,
    save: Callable[[ImportSource], Receipt | None],
    key: str,
    strangers: bool = False,
) -> None:
    """Settle the sheet's names, then a button that calls `save`, then its receipt with Undo."""
    try:
        names, marked = read_names(sheet, choices), is_simulated(sheet, choices)
        check_athletes(session.actor().workspace, names, marked)
        matches = confirm_names(names, key, strangers)
    except InputError as error:
        st.info(widgets.plain(error), icon=":material/info:")
        return
    if st.button(
        label, key=f"{key}:button", type="primary", icon=":material/save:", disabled=matches is None
    ):
        keep_receipt(lambda: save(ImportSource(sheet.name, marked, matches or {})), key)
    show_receipt(key)


def confirm_names(names: Iterable[str], key: str, strangers: bool = False) -> dict[str, str] | None:
    """Ask about each new name that resembles another, or with `strangers` about every new one.

    None until every question has its answer.
    """
    actor, names = session.actor(), list(names)
    unknown = unknown_names(actor, names) if strangers else []
    alike: dict[str, list[str]] = {name: [] for name in unknown} | similar_names(actor, names)
    if not alike:
        return {}
    if unknown:
        st.warning("The club does not know every name here. Say who is who, since one may be misspelt.")
    else:
        st.warning("Some new names resemble others. Say who is who: nothing is merged without your word.")
    squad = [athlete.name for athlete in list_athletes(actor)] if unknown else []
    all_new = len(alike) > 1 and st.checkbox("All that I do not answer are new people", key=f"{key}:all new")
    with st.container(horizontal=True):
        answers = {name: _ask_who(name, alike[name], squad, key) for name in list(alike)[:MOST_QUESTIONS]}
    matches = {name: answer for name, answer in answers.items() if answer}
    if all_new:
        return {name: matches.get(name, name) for name in alike}
    return matches if len(matches) == len(alike) else None


def keep_receipt(save: Callable[[], Receipt | None], key: str) -> None:
    """Run an import and keep its receipt for `show_receipt`, or show why it was refused.

    A question about the file is left to `uploads.asking`.
    """
    try:
        st.session_state[f"{key}:receipt"] = save()
    except ChoiceNeededError:
        raise
    except InputError as error:
        st.session_state.pop(f"{key}:receipt", None)
        widgets.show_error(error)


def show_receipt(key: str) -> None:
    if receipt := st.session_state.get(f"{key}:receipt"):
        offer_undo(receipt, key)


def offer_undo(receipt: Receipt, key: str) -> None:
    """Say what an import did, and let a doctor take it back."""
    undone = f"{key}:undone"
    if receipt.import_id is None:
        st.info("All of this was saved before, so nothing was added.", icon=":material/done_all:")
    elif st.session_state.get(undone) == receipt.import_id:
        st.info("Undone. Nothing of it is kept.", icon=":material/undo:")
    else:
        st.success(_in_words(receipt), icon=":material/check_circle:")
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.link("squad")
            may_undo = session.may(Permission.EDIT_RECORDS)
            if may_undo and st.button("Undo", key=f"{key}:undo", icon=":material/undo:"):
                with widgets.errors_shown():
                    undo_import(session.actor(), receipt.import_id)
                    st.session_state[undone] = receipt.import_id
                    st.rerun()


def _ask_who(name: str, alike: list[str], squad: list[str], key: str) -> str | None:
    answers = {other: f"The same as {other}" for other in (*alike, name, *squad)} | {name: "Someone new"}
    label = f"Who is “{widgets.plain(name)}”?"
    return st.selectbox(label, answers, None, answers.__getitem__, f"{key}:who:{name}", width=330)


def _ask_whose_and_when(sheet: Sheet, choices: Choices, key: str) -> tuple[Choices, date | None]:
    described = describe(sheet, (ATHLETE, DATE), choices)
    matched = {variable.name: header for header, variable in described.items() if variable in (ATHLETE, DATE)}
    ids = [header for header, variable in described.items() if variable.kind == "id"]
    likeliest = matched.get(ATHLETE.name) or next(iter(ids), None)
    dates = [header for header, variable in described.items() if variable.kind == "date"]
    whose, when = st.columns(2)
    athlete = whose.selectbox(
        "Column that names the athlete",
        sheet.headers,
        index=sheet.headers.index(likeliest) if likeliest else None,
        key=f"{key}:athlete",
    )
    # Any other date column may hold birthdays, so only the user can choose it.
    dated = None
    if dates:
        dated = when.selectbox(
            "Column with the date of measurement",
            dates,
            index=dates.index(matched[DATE.name]) if DATE.name in matched else None,
            placeholder="None: one date for all",
            key=f"{key}:dated",
        )
    day = None if dated else when.date_input("Measured on", None, max_value="today", key=f"{key}:day")
    mapping = {**choices.mapping, ATHLETE.name: athlete or "", DATE.name: dated or ""}
    return replace(choices, mapping=mapping), day


def _in_words(receipt: Receipt) -> str:
    parts = {"new": receipt.added, "saved before": receipt.repeated}
    counts = ", ".join(f"{count:,} {what}" for what, count in parts.items() if count)
    joined = f" New in the squad: {receipt.new_athletes:,}." if receipt.new_athletes else ""
    return f"Saved: {counts}.{joined}"
