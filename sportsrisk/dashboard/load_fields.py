"""The fields of the coach's form: three markers in sight, and the rest behind More and Units."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

import streamlit as st

from sportsrisk.club.load_settings import get_form_units, set_form_units
from sportsrisk.dashboard import session
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.load import variables as v

Measure = tuple[Variable, str]

_FIELD_WIDTH, _WIDE_FIELD = 112, 140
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


@dataclass(frozen=True)
class Fields:
    """Each `turn` starts with empty fields."""

    turn: int

    def enter(self, ready: bool) -> tuple[dict[str, Any], date, bool]:
        """The cells of a one-row table, the day of the sample, and whether Check was pressed."""
        markers = st.container(horizontal=True, gap="xxsmall", horizontal_alignment="distribute")
        flags = st.pills(
            "Red flags: tap any that apply",
            _FLAGS,
            format_func=_FLAGS.__getitem__,
            selection_mode="multi",
            key=self._key("flags"),
        )
        buttons = st.container(horizontal=True, wrap=False, gap="xsmall")
        pressed = buttons.button("Check", type="primary", width="stretch", disabled=not ready)
        more = buttons.popover("More")
        with buttons.popover("Units"):
            measures = _choose_units()
        with markers:
            cells = dict.fromkeys(flags, "yes") | self._numbers(measures[: len(_MAIN)], _FIELD_WIDTH)
        with more.container(horizontal=True, gap="xsmall", width=2 * _WIDE_FIELD + 10):
            cells |= self._about_the_athlete() | self._numbers(measures[len(_MAIN) :], _WIDE_FIELD)
            cells |= self._other_markers()
            day = st.date_input(
                "Day of the sample",
                max_value="today",
                key=f"load.day.{date.today()}",
                format="YYYY-MM-DD",
                width=_WIDE_FIELD,
            )
            if st.checkbox("CK is above the analyser's scale", key=self._key("bound")):
                header = _header(*measures[0])
                cells[header] = f">{cells[header]:g}" if cells[header] else "off the scale"
            st.caption("Sex and years of training are remembered.")
        return {header: value for header, value in cells.items() if value is not None}, day, pressed

    def fill(self, values: Mapping[str, float]) -> None:
        """From a callback. `values` has the main markers in their own units, urea also as BUN."""
        for variables in _MAIN:
            variable, unit = _options(variables)[st.session_state[_unit_key(variables)]]
            typed = values[variable.name] / variable.units.get(unit, 1)
            st.session_state[self._key(variable.name)] = round(typed, 1)

    def _key(self, name: str) -> str:
        return f"load.{name}.{self.turn}"

    def _numbers(self, measures: list[Measure], width: int) -> dict[str, Any]:
        return {_header(*measure): self._number(measure[0], _header(*measure), width) for measure in measures}

    def _number(self, variable: Variable, label: str, width: int = _WIDE_FIELD) -> float | None:
        key = self._key(variable.name)
        return st.number_input(label, value=None, step=1.0, format="%g", key=key, width=width)

    def _choice(self, variable: Variable) -> str | None:
        key = self._key(variable.name)
        return st.selectbox(variable.label, variable.levels, None, key=key, placeholder="", width=_WIDE_FIELD)

    def _about_the_athlete(self) -> dict[str, Any]:
        years = v.TRAINING_YEARS
        return {v.SEX.name: self._choice(v.SEX), years.name: self._number(years, years.label)}

    def _other_markers(self) -> dict[str, Any]:
        return {
            v.TC_RATIO.name: self._number(v.TC_RATIO, "T/C, if reported"),
            v.URINE_PROTEIN.name: self._choice(v.URINE_PROTEIN),
        }


def _header(variable: Variable, unit: str) -> str:
    return f"{_SHORT.get(variable.name, variable.label)} ({unit})"


def _options(variables: tuple[Variable, ...]) -> dict[str, Measure]:
    return {_header(one, unit): (one, unit) for one in variables for unit in v.distinct_units(one)}


def _unit_key(variables: tuple[Variable, ...]) -> str:
    return f"load.unit.{variables[0].name}"


def _choose_units() -> list[Measure]:
    """Each marker's variable and unit. The club's choice is remembered."""
    markers = (*_MAIN, *_MORE)

    def remember() -> None:
        set_form_units(session.actor(), {each[0].name: st.session_state[_unit_key(each)] for each in markers})

    remembered, measures = get_form_units(session.actor()), []
    for variables in markers:
        first, options, key = variables[0], _options(variables), _unit_key(variables)
        st.session_state.setdefault(key, remembered.get(first.name, next(iter(options))))
        measures.append(options[st.selectbox(first.label, options, key=key, on_change=remember)])
    return measures
