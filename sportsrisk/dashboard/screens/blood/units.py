"""The markers on the coach's form, and the unit in which the club types each."""

from typing import NamedTuple

import streamlit as st

from sportsrisk.club.blood.settings import get_form_units, set_form_units
from sportsrisk.dashboard.server import session
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.rules.amounts import SHORT_NAMES

# Each field with the variables that it can stand for.
_MAIN = ((v.CK,), (v.UREA, v.BUN), (v.HAEMOGLOBIN,))
_MORE = tuple(
    (marker,) for marker in (v.TESTOSTERONE, v.CORTISOL, v.LDH, *v.HEALTH_MARKERS) if marker is not v.TROPONIN
)
_SHORT_NAMES = SHORT_NAMES | {v.HAEMOGLOBIN.name: "Hb"}


class Measure(NamedTuple):
    variable: Variable
    unit: str

    @property
    def header(self) -> str:
        return f"{_SHORT_NAMES.get(self.variable.name, self.variable.label)} ({self.unit})"


def choose_units() -> tuple[list[Measure], list[Measure]]:
    """Offer each marker's units, and return the main measures and the others. The choice is remembered."""
    markers = (*_MAIN, *_MORE)

    def remember() -> None:
        set_form_units(session.actor(), {each[0].name: st.session_state[_key(each)] for each in markers})

    remembered = get_form_units(session.actor())
    for variables in markers:
        first, options = variables[0], _options(variables)
        st.session_state.setdefault(_key(variables), remembered.get(first.name, next(iter(options))))
        if len(options) > 1:
            st.selectbox(first.label, options, key=_key(variables), on_change=remember)
    return main_measures(), [_chosen(variables) for variables in _MORE]


def main_measures() -> list[Measure]:
    """Return CK, urea or BUN, and haemoglobin, as `choose_units` last had them."""
    return [_chosen(variables) for variables in _MAIN]


def _chosen(variables: tuple[Variable, ...]) -> Measure:
    return _options(variables)[st.session_state[_key(variables)]]


def _options(variables: tuple[Variable, ...]) -> dict[str, Measure]:
    measures = (Measure(one, unit) for one in variables for unit in v.distinct_units(one))
    return {measure.header: measure for measure in measures}


def _key(variables: tuple[Variable, ...]) -> str:
    return f"blood.unit.{variables[0].name}"
