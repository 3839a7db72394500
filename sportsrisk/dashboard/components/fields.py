"""Input fields that guard against slips: a number, a day, symptoms and other multiple choices."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

import streamlit as st

from sportsrisk.dashboard.components import widgets
from sportsrisk.tables.parse.numbers import parse_number
from sportsrisk.tasks.symptoms.catalogue import EMERGENCY, SYMPTOMS, Triage
from sportsrisk.tasks.symptoms.text import read_text

NONE = "none"
NO_DAY = ":red[That day cannot be right. Give today or an earlier day.]"
_EARLIEST_DAY, _DAY_WIDTH = date(1990, 1, 1), 140
_EITHER_MARK = re.compile(r"[<>≤≥]?\s*[1-9]\d{0,2}[.,]\d{3}")
_KEPT: dict[str, Any] = {"persist_state": "session"}


def number_field(label: str, key: str, **options: Any) -> float | str | None:
    """Ask for a number with either decimal mark. Other text is returned for the table reader to judge.

    A browser's own number box drops the comma of 5,2 without a word.
    """
    text = st.text_input(label, key=key, autocomplete="off", **options)
    if _EITHER_MARK.fullmatch((text or "").strip()):
        st.caption(":orange[Thousands or decimals? Type it without the mark, or with fewer decimals.]")
    return read_number(text)


def read_number(typed: str | None) -> float | str | None:
    """Parse typed text. An ambiguous number is marked unreadable, so that rules take it at its worst."""
    text = (typed or "").strip()
    if _EITHER_MARK.fullmatch(text):
        return f"{text} ?"
    number = parse_number(text)
    return number[0] if number and not (number[1] or number[2]) else text or None


def day_field(label: str, key: str, **options: Any) -> date | None:
    """Ask for a day, by default today. Return None if it is empty or impossible: see `NO_DAY`.

    The box has no narrower limits, since it would refuse a day and go on reporting the one before.
    """
    key, limits = f"{key}.{date.today()}", (date(1000, 1, 1), date(9999, 1, 1))
    day = st.date_input(label, "today", *limits, key, format="YYYY-MM-DD", width=_DAY_WIDTH, **options)
    return day if day and _EARLIEST_DAY <= day <= date.today() else None


def deny_symptoms(key: str) -> None:
    """Draw the No symptoms box. It goes with `tick_symptoms`, under the same `key`."""

    def untick() -> None:
        st.session_state.update(
            {f"{key}.{symptom.label}": False for symptom in SYMPTOMS} | {f"{key}.other": ""}
        )

    st.checkbox("No symptoms", key=f"{key}.{NONE}", on_change=untick, **_KEPT)


def tick_symptoms(key: str, columns: int = 1) -> None:
    """Draw a box for each listed symptom, and a line for any other."""

    def undeny() -> None:
        st.session_state[f"{key}.{NONE}"] = False

    groups = list(dict.fromkeys(symptom.group for symptom in SYMPTOMS))
    places = st.columns(columns)
    for number, group in enumerate(groups):
        with places[min(number, columns - 1)].container(gap="xxsmall"):
            st.caption(group)
            for symptom in (one for one in SYMPTOMS if one.group == group):
                label = widgets.capitalised(symptom.label)
                st.checkbox(label, key=f"{key}.{symptom.label}", on_change=undeny, wrap=True, **_KEPT)
    st.text_input(
        "Any other symptom, in words", key=f"{key}.other", on_change=undeny, autocomplete="off", **_KEPT
    )


def symptoms_cell(key: str) -> str | None:
    """Return the symptoms as a spreadsheet's cell would hold them, or None while unanswered."""
    state = st.session_state
    said = [one.label for one in SYMPTOMS if state.get(f"{key}.{one.label}")] + [
        state.get(f"{key}.other", "")
    ]
    return "; ".join(filter(str.strip, said)) or (NONE if state.get(f"{key}.{NONE}") else None)


def warn_of_emergency(cell: str | None) -> None:
    """Warn at once of a symptom that is an emergency, whatever else the form lacks."""
    if any(symptom.urgency is Triage.NOW for symptom in read_text(cell or "").symptoms):
        st.error(EMERGENCY, icon=":material/emergency:")


def fill_symptoms(key: str, cell: object) -> None:
    """Tick the symptoms in `cell`. Call it from a callback, on fields that are empty."""
    for answer in cell.split("; ") if isinstance(cell, str) else ():
        st.session_state[f"{key}.{answer}"] = True


def multi_field(label: str, levels: Sequence[str], key: str, **options: Any) -> None:
    """Ask for any of `levels`, or none, as pills. In a drop-down, Enter would pick the nearest word."""

    def keep_apart() -> None:
        chosen = st.session_state[key]
        denied = NONE in chosen and NONE not in st.session_state.get(f"{key}.before", ())
        st.session_state[key] = [NONE] if denied else [one for one in chosen if one != NONE]

    chosen = st.pills(
        label,
        (NONE, *levels),
        selection_mode="multi",
        format_func=lambda level: widgets.plain(widgets.capitalised(level)),
        key=key,
        on_change=keep_apart,
        wrap=True,
        **options,
    )
    st.session_state[f"{key}.before"] = chosen
