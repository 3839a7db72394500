"""The coach's form: one athlete's markers in, and the gauge out, on one phone screen."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

import pandas as pd
import streamlit as st

from sportsrisk.charts.load import gauge
from sportsrisk.club import load
from sportsrisk.club.athletes import list_athletes
from sportsrisk.club.load_settings import get_form_units, set_form_units
from sportsrisk.dashboard import session, widgets
from sportsrisk.dashboard.saving import confirm_names
from sportsrisk.errors import InputError
from sportsrisk.tables import as_sheet
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.identity import ATHLETE
from sportsrisk.tasks.load import variables as v
from sportsrisk.tasks.load.advice import BY_MODEL, BY_RULES, BY_SAFETY

_PHONE_WIDTH, _FIELD_WIDTH, _WIDE_FIELD = 358, 104, 140
_ANSWER = "load.answer"
_FLAGS = {v.DARK_URINE.name: "Dark urine", v.SEVERE_PAIN.name: "Severe pain + weakness or swelling"}
_SHORT = {
    v.CK.name: "CK",
    v.UREA.name: "Urea",
    v.BUN.name: "BUN",
    v.HAEMOGLOBIN.name: "Hb",
    v.LDH.name: "LDH",
}
_MAIN = ((v.CK,), (v.UREA, v.BUN), (v.HAEMOGLOBIN,))
_MORE = ((v.TESTOSTERONE,), (v.CORTISOL,), (v.LDH,))


@st.fragment
def show_form() -> None:
    side_by_side = st.container(horizontal=True, gap="small")
    with side_by_side.container(gap="xsmall", width=_PHONE_WIDTH):
        athlete = _choose_athlete()
        matches = confirm_names([athlete], "load.typed") if athlete else {}
        cells, day, pressed = _enter_markers(athlete, ready=matches is not None)
    if pressed:
        st.session_state[_ANSWER] = (
            (athlete, cells, day),
            _check(athlete, cells, load.Reading(matches=matches or {}, day=day)),
        )
    # An answer is shown only beside the very values that gave it.
    asked, answer = st.session_state.get(_ANSWER, (None, None))
    with side_by_side.container(gap=None, width=_PHONE_WIDTH + 100):
        if answer and asked == (athlete, cells, day):
            _show_answer(*answer)
        else:
            st.caption(
                "Enter CK, urea and haemoglobin, mark any red flag, and press Check.", text_alignment="center"
            )


def _choose_athlete() -> str | None:
    names = [athlete.name for athlete in list_athletes(session.actor()) if athlete.left_on is None]
    return st.selectbox(
        "Athlete",
        names,
        index=None,
        key="load.athlete",
        placeholder="Choose an athlete" if session.in_demo() else "Choose an athlete, or type a new name",
        accept_new_options=not session.in_demo(),
        label_visibility="collapsed",
    )


def _enter_markers(athlete: str | None, ready: bool) -> tuple[dict[str, Any], date, bool]:
    """The cells of a one-row table, the day of the sample, and whether Check was pressed."""
    # A change of athlete empties the form; choosing the first one keeps what has been typed.
    last, turn = st.session_state.get("load.turn", (None, 0))
    turn += last not in (None, athlete)
    st.session_state["load.turn"] = athlete, turn

    flags = st.pills(
        "Red flags",
        _FLAGS,
        format_func=_FLAGS.__getitem__,
        selection_mode="multi",
        key=f"load.flags.{turn}",
        label_visibility="collapsed",
    )
    markers = st.container(horizontal=True, gap="xxsmall", horizontal_alignment="distribute")
    buttons = st.container(horizontal=True, wrap=False, gap="xsmall")
    pressed = buttons.button("Check", type="primary", width="stretch", disabled=not ready)
    more = buttons.popover("More")
    with buttons.popover("Units"):
        measures = _choose_units()
    with markers:
        cells = dict.fromkeys(flags, "yes") | _numbers(measures[: len(_MAIN)], turn, _FIELD_WIDTH)
    with more.container(horizontal=True, gap="xsmall", width=2 * _WIDE_FIELD + 10):
        if st.checkbox("CK is above the analyser's scale", key=f"load.bound.{turn}"):
            header = _header(*measures[0])
            cells[header] = f">{cells[header]:g}" if header in cells else "off the scale"
        cells |= _numbers(measures[len(_MAIN) :], turn, _WIDE_FIELD) | _others(turn)
        day = st.date_input(
            "Day of the sample",
            max_value="today",
            key=f"load.day.{date.today()}",
            format="YYYY-MM-DD",
            width=_WIDE_FIELD,
        )
        st.caption("Sex and years of training are remembered.")
    return cells, day, pressed


def _header(variable: Variable, unit: str) -> str:
    return f"{_SHORT.get(variable.name, variable.label)} ({unit})"


def _choose_units() -> list[tuple[Variable, str]]:
    """Each marker's variable and unit. The club's choice is remembered."""
    keys = {variables[0].name: f"load.unit.{variables[0].name}" for variables in (*_MAIN, *_MORE)}

    def remember() -> None:
        set_form_units(session.actor(), {name: st.session_state[key] for name, key in keys.items()})

    remembered, measures = get_form_units(session.actor()), []
    for variables, (name, key) in zip((*_MAIN, *_MORE), keys.items(), strict=True):
        options = {
            _header(variable, unit): (variable, unit)
            for variable in variables
            for unit in v.distinct_units(variable)
        }
        st.session_state.setdefault(key, remembered.get(name, next(iter(options))))
        measures.append(options[st.selectbox(variables[0].label, options, key=key, on_change=remember)])
    return measures


def _numbers(measures: list[tuple[Variable, str]], turn: int, width: int) -> dict[str, Any]:
    return _given(
        {_header(*measure): _number(measure[0], _header(*measure), turn, width) for measure in measures}
    )


def _number(variable: Variable, label: str, turn: int, width: int) -> float | None:
    return st.number_input(
        label, value=None, step=1.0, format="%g", key=f"load.{variable.name}.{turn}", width=width
    )


def _others(turn: int) -> dict[str, Any]:
    cells: dict[str, Any] = {v.TC_RATIO.name: _number(v.TC_RATIO, "T/C, if reported", turn, _WIDE_FIELD)}
    for variable in (v.URINE_PROTEIN, v.SEX):
        key = f"load.{variable.name}.{turn}"
        cells[variable.name] = st.selectbox(
            variable.label, variable.levels, None, key=key, placeholder="", width=_WIDE_FIELD
        )
    cells[v.TRAINING_YEARS.name] = _number(v.TRAINING_YEARS, v.TRAINING_YEARS.label, turn, _WIDE_FIELD)
    return _given(cells)


def _given(cells: Mapping[str, Any]) -> dict[str, Any]:
    return {header: value for header, value in cells.items() if value is not None}


def _check(
    athlete: str | None, cells: Mapping[str, Any], reading: load.Reading
) -> tuple[load.ClubChecked, str]:
    """The answer, and why it was not stored, if it was not. A refusal to store never hides the answer."""
    # The empty symptoms column makes an empty form a result without a status, not a table without markers.
    sheet = replace(
        as_sheet(pd.DataFrame([{ATHLETE.name: athlete, v.SYMPTOMS.name: None, **cells}])), name="Typed"
    )
    unstored = "" if athlete and cells else "Not stored: choose an athlete and enter a result."
    if not unstored:
        try:
            return load.check_and_store(session.actor(), sheet, reading), ""
        except InputError as error:
            unstored = f"Not stored. {error}"
    return load.preview(session.actor(), sheet, reading), unstored


def _show_answer(checked: load.ClubChecked, unstored: str) -> None:
    answer = checked.answers.iloc[0]
    described = f"Load gauge: {answer['status'] or 'no status'}"
    widgets.chart(gauge(answer["status"], answer["gauge"]), key="load.gauge", alt=described)
    with st.container(gap="xxsmall", key="load-advice"):
        st.markdown(f"**{answer['advice']}**", text_alignment="center")
        why = f"{_who_decided(checked)} {answer['note']} {unstored or 'Stored.'}"
        st.caption(widgets.plain(why), text_alignment="center")


def _who_decided(checked: load.ClubChecked) -> str:
    return {
        BY_SAFETY: "A safety rule decided.",
        BY_MODEL: "The model decided.",
        BY_RULES: f"The rules decided. {checked.without_model or 'The model added no caution.'}",
    }.get(checked.answers["decided_by"].iloc[0], "")
