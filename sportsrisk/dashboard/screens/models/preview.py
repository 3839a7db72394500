"""What was understood of a training table, with a control for each thing that can be corrected."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from sportsrisk.dashboard.components import uploads, widgets
from sportsrisk.dashboard.components.columns import confirm_columns, remembered_choices
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.prepare.dataset import Dataset, prepare
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE, IDENTITY
from sportsrisk.modelling.prepare.outcome import outcome_spellings
from sportsrisk.modelling.prepare.review import column_review, guess_label
from sportsrisk.modelling.prepare.roles import assign_columns
from sportsrisk.tables import Sheet
from sportsrisk.tables.variables import Kind
from sportsrisk.tasks.task import Task

KINDS: dict[Kind, str] = {
    "number": "Number",
    "category": "Category",
    "ordinal": "Ordered scale",
    "multi": "Several answers",
    "date": "Date",
    "id": "Id or name",
    "text": "Free text",
}
NONE = "None"
CELLS_LISTED, OUTCOMES_OFFERED = 200, 20


def review_table(task: Task, sheet: Sheet) -> Dataset | None:
    """Return the dataset as the user has settled it, or None until the outcome is known."""
    key = f"review:{task.name}:{uploads.table_identity(sheet)}"
    question = st.container()
    with uploads.asking(sheet):
        label, positive, identity = _ask_roles(task, sheet, key)
    if label is None:
        with question:
            _offer_outcomes(task, sheet, key)
        return None
    if task.flags_risk and positive is None and len(outcome_spellings(sheet, label, task.outcome)[0]) == 2:
        st.info(f"Say which value means {task.outcome.label.lower()}.", icon=":material/arrow_upward:")
        return None
    ignore = st.multiselect(
        "Leave out columns that were not known beforehand",
        [header for header in sheet.headers if header != label],
        key=f"{key}:ignore",
        placeholder="Such as days lost, minutes played or other outcomes",
        persist_state="session",
    )
    choices = confirm_columns(sheet, task.declared, f"train:{task.name}", all_optional=True)
    choices = replace(choices, mapping={**choices.mapping, **identity}, kinds=dict(_kinds(key)))
    settings = {"positive": positive, "ignore": ignore, "choices": choices}

    if _kinds(key):  # Shown first, because a wrong type can stop the table that corrects it from being drawn.
        st.button("Undo my changes of type", on_click=_kinds(key).clear, icon=":material/undo:")
    dataset, columns = _prepared("as given", task, sheet, label, settings)
    if real := _ask_about_codes(dataset, key):
        settings["choices"] = replace(choices, missing={**choices.missing, **real})
        dataset, columns = _prepared("with real numbers", task, sheet, label, settings)
    if suspects := [*dataset.leaks, *dataset.leak_parts]:
        keep = _ask_about_leaks(dataset, f"{key}:{label}")
        settings |= {"keep": keep, "ignore": [*ignore, *(one for one in suspects if one not in keep)]}
        dataset, columns = _prepared("without leaks", task, sheet, label, settings)
    _show_summary(dataset, columns, key)
    return dataset


def _prepared(
    stage: str, task: Task, sheet: Sheet, label: str, settings: dict[str, Any]
) -> tuple[Dataset, pd.DataFrame]:
    """Return the dataset and the review of its columns, which each stage keeps until its inputs change."""

    def work() -> tuple[Dataset, pd.DataFrame]:
        with uploads.asking(sheet), st.spinner("Checking the table"):
            dataset = prepare(task, sheet, label, **settings)
            return dataset, column_review(dataset, sheet)

    return session.cached(f"review:{stage}", (task.name, uploads.identity(sheet), label, settings), work)


def _offer_outcomes(task: Task, sheet: Sheet, key: str) -> None:
    """Offer a button for each column that could be the outcome, where they are few."""
    held = f"says who got {task.outcome.label.lower()}" if task.flags_risk else "holds the outcome"
    st.info(f"Choose the column that {held}.", icon=":material/help:")
    possible = [
        header
        for header, variable in sheet.inferred.items()
        if variable.kind == "category" and (len(variable.levels) == 2 or not task.flags_risk)
    ]
    with st.container(horizontal=True):
        for header in possible if len(possible) <= OUTCOMES_OFFERED else ():
            st.button(
                widgets.plain(header), on_click=st.session_state.update, args=[{f"{key}:label": header}]
            )


def _ask_roles(task: Task, sheet: Sheet, key: str) -> tuple[str | None, str | None, dict[str, str]]:
    choices = remembered_choices(sheet, (*IDENTITY, *task.declared), f"train:{task.name}")
    found, _ = assign_columns(task, sheet, choices, {})
    header_of = {variable.name: header for header, variable in found.items() if variable in IDENTITY}
    places = st.columns(4 if task.flags_risk else 3)
    with places[0]:
        label = _pick("Outcome", sheet.headers, guess_label(task, sheet), f"{key}:label")
    positive = None
    if task.flags_risk:
        values, event = outcome_spellings(sheet, label, task.outcome) if label else ([], None)
        with places[1]:
            positive = _pick(
                f"Value that means {task.outcome.label.lower()}",
                values if len(values) == 2 else [],
                event,
                f"{key}:{label}:event",
            )
    identity = {}
    for place, variable in zip(places[-2:], (ATHLETE, DATE), strict=True):
        with place:
            header = _pick(
                variable.label,
                [NONE, *sheet.headers],
                header_of.get(variable.name, NONE),
                f"{key}:{variable.name}",
            )
        identity[variable.name] = "" if header in (NONE, None) else header
    return label, positive, identity


def _pick(label: str, options: list[str], guess: str | None, key: str) -> str | None:
    index = options.index(guess) if guess in options else None
    return st.selectbox(label, options, index, key=key, disabled=not options, persist_state="session")


def _show_summary(dataset: Dataset, columns: pd.DataFrame, key: str) -> None:
    counts = pd.Series(dataset.sample.y).value_counts().reindex(range(len(dataset.classes)), fill_value=0)
    event = dataset.task.outcome.label.lower()
    names = (f"not {event}", event) if dataset.task.flags_risk else [f"“{name}”" for name in dataset.classes]
    outcomes = ", ".join(f"{count:,} {name}" for name, count in zip(names, counts, strict=True))
    st.markdown(
        f"**{len(dataset.sample.y):,} rows** of {dataset.sample.groups.max() + 1:,} people, and "
        f"**{len(dataset.schema.factors):,} factors**. Outcomes: {widgets.plain(outcomes)}."
    )
    for note in dataset.notes:
        st.caption(f":material/info: {widgets.plain(note)}")
    problems = dataset.readings.problems
    if len(problems):
        with st.expander(
            f"Impossible or unreadable cells, which count as missing: {len(problems):,}",
            icon=":material/warning:",
        ):
            st.dataframe(problems["message"].head(CELLS_LISTED).rename("Cell"), hide_index=True)
    with st.expander("What each column was taken for", expanded=True):
        st.caption("Double-click a type to correct it. Unusual values are possible, so they are kept.")
        editor = f"{key}:editor:{_kinds(key)}"
        st.data_editor(
            columns.assign(Type=columns["Type"].map(KINDS)),
            column_config={
                "Used as": st.column_config.TextColumn(width=260),
                "Unusual": st.column_config.TextColumn(width=220),
                "Type": st.column_config.SelectboxColumn(options=list(KINDS.values()), required=True),
            },
            column_order=["Column", "Type", *columns.columns.drop(["Column", "Type"])],
            disabled=list(columns.columns.drop("Type")),
            hide_index=True,
            height=min(290, 40 + 35 * len(columns)),
            key=editor,
            on_change=_retype,
            args=[key, editor, list(columns["Column"])],
        )


def _ask_about_codes(dataset: Dataset, key: str) -> dict[str, list[float]]:
    """Ask whether codes for missing are real values. Return the codes left in each such column."""
    codes = {dataset.readings.headers[one.name]: one.missing_codes for one in dataset.schema.inputs}
    offered = {f"{code:g} in {header}": (header, code) for header, found in codes.items() for code in found}
    if not offered:
        return {}
    chosen = st.multiselect(
        "Numbers that look like a code for missing count as missing. Are any of them real values?",
        list(offered),
        key=f"{key}:real",
        placeholder="None",
        persist_state="session",
    )
    real = [offered[one] for one in chosen]
    return {header: [code for code in codes[header] if (header, code) not in real] for header, _ in real}


def _ask_about_leaks(dataset: Dataset, key: str) -> list[str]:
    """Ask which suspect columns were known beforehand, and return those."""
    findings = (
        ("nearly give the outcome away", dataset.leaks),
        ("look like parts of it", dataset.leak_parts),
    )
    found = " ".join(
        f"These {what}: {widgets.plain(', '.join(headers))}." for what, headers in findings if headers
    )
    st.warning(
        f"**Some columns seem to have been filled in after the outcome, so they are left out.** {found}",
        icon=":material/block:",
    )
    return st.multiselect(
        "Use these after all: they were known beforehand",
        [*dataset.leaks, *dataset.leak_parts],
        key=f"{key}:keep",
        placeholder="None",
        persist_state="session",
    )


def _kinds(key: str) -> dict[str, Kind]:
    return st.session_state.setdefault(f"{key}:kinds", {})


def _retype(key: str, editor: str, headers: list[str]) -> None:
    kind_of = {words: kind for kind, words in KINDS.items()}
    for row, edit in st.session_state[editor]["edited_rows"].items():
        _kinds(key)[headers[int(row)]] = kind_of[edit["Type"]]
