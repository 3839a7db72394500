"""The fields of the coach's form: three markers in sight, and the rest behind More and Units."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

import streamlit as st

from sportsrisk.club.blood.settings import get_form_units, set_form_units
from sportsrisk.dashboard.components import fields, widgets
from sportsrisk.dashboard.server import session
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.rules.amounts import SHORT_NAMES

Measure = tuple[Variable, str]

_FIELD_WIDTH, _WIDE_FIELD = 100, 140
_SHORT = SHORT_NAMES | {v.HAEMOGLOBIN.name: "Hb"}
_MAIN = ((v.CK,), (v.UREA, v.BUN), (v.HAEMOGLOBIN,))
_MORE = tuple(
    (marker,) for marker in (v.TESTOSTERONE, v.CORTISOL, v.LDH, *v.HEALTH_MARKERS) if marker is not v.TROPONIN
)


@dataclass(frozen=True)
class Fields:
    """Each `turn` starts with empty fields."""

    turn: int

    def day(self) -> date | None:
        return fields.day_field("Day of the sample", self._key("day"), label_visibility="collapsed")

    def enter(self, ready: bool) -> tuple[dict[str, Any], bool]:
        """The cells of a one-row table, and whether Check was pressed."""
        markers = st.container(horizontal=True, gap="xxsmall", horizontal_alignment="distribute")
        symptoms = self._symptoms()
        buttons = st.container(horizontal=True, wrap=False, gap="xsmall")
        pressed = buttons.button("Check", type="primary", width="stretch", disabled=not ready)
        more = buttons.popover("More")
        with buttons.popover("Units"):
            measures = _choose_units()
        with markers:
            cells = {v.SYMPTOMS.label: symptoms} | self._numbers(measures[: len(_MAIN)], _FIELD_WIDTH)
        with more.container(horizontal=True, gap="xsmall", width=2 * _WIDE_FIELD + 10):
            cells |= self._about_the_athlete() | self._numbers(measures[len(_MAIN) :], _WIDE_FIELD)
            cells |= self._other_markers()
            st.caption(
                "Type a result beyond the analyser's scale as >2000. Sex and years of training are remembered."
            )
        return {header: value for header, value in cells.items() if value is not None}, pressed

    def fill(self, values: Mapping[str, float]) -> None:
        """From a callback. `values` has the main markers in their own units, urea also as BUN."""
        for variables in _MAIN:
            variable, unit = _options(variables)[st.session_state[_unit_key(variables)]]
            typed = values[variable.name] / variable.units.get(unit, 1)
            st.session_state[self._key(variable.name)] = f"{round(typed, 1):g}"
        fields.fill_symptoms(self._key("symptoms"), fields.NONE)

    def _key(self, name: str) -> str:
        return f"load.{name}.{self.turn}"

    def _numbers(self, measures: list[Measure], width: int) -> dict[str, Any]:
        return {_header(*measure): self._number(measure[0], _header(*measure), width) for measure in measures}

    def _number(self, variable: Variable, label: str, width: int = _WIDE_FIELD) -> float | str | None:
        with st.container(width=width, gap="xxsmall"):
            return fields.number_field(label, self._key(variable.name))

    def _symptoms(self) -> str | None:
        key = self._key("symptoms")
        with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
            fields.deny_symptoms(key)
            with st.popover("Tick symptoms", icon=":material/checklist:"):
                fields.tick_symptoms(key)
        cell = fields.symptoms_cell(key)
        if cell not in (None, fields.NONE):
            st.caption(widgets.plain(f"Symptoms: {cell}"))
        fields.warn_of_emergency(cell)
        return cell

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
        if len(options) > 1:
            st.selectbox(first.label, options, key=key, on_change=remember)
        measures.append(options[st.session_state[key]])
    return measures
