"""The coach's form: one athlete's markers in, and the gauge out, on one phone screen."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from itertools import cycle
from typing import Any

import pandas as pd
import streamlit as st

from sportsrisk.charts.blood import gauge
from sportsrisk.club.blood import checks
from sportsrisk.dashboard.components import fields, widgets
from sportsrisk.dashboard.components.form import Form
from sportsrisk.dashboard.components.saving import confirm_names
from sportsrisk.dashboard.screens.blood.units import choose_units, main_measures
from sportsrisk.dashboard.server import session
from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare.identity import ATHLETE
from sportsrisk.tables import Variable, as_sheet
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.advice import BY_MODEL, BY_RULES, BY_SAFETY

_FORM = Form("blood", compact=True)
_PHONE_WIDTH, _NARROW_FIELD, _WIDE_FIELD = 358, 100, 140
_NOT_ASKED = "?"
_ANSWER, _EXAMPLE = "blood.answer", "blood.example"
# CK, urea and haemoglobin, for which the default rules say raise, reduce, hold and refer.
_EXAMPLES = ((140, 4.2, 146), (1400, 8.4, 141), (240, 7.1, 144), (7200, 9.0, 143))
_DECIDERS = {
    BY_SAFETY: "A safety rule decided.",
    BY_MODEL: "The model decided.",
    BY_RULES: "The rules decided.",
}


@st.fragment
def show_form() -> None:
    side_by_side = st.container(horizontal=True, gap="small")
    with side_by_side.container(gap="xsmall", width=_PHONE_WIDTH):
        athlete, day = _FORM.athlete_and_day("Day of the sample")
        matches = confirm_names([athlete], "blood.typed", strangers=True) if athlete else {}
        cells, pressed = _ask_markers(ready=matches is not None and day is not None)
    with side_by_side.container(gap="xxsmall", width=_PHONE_WIDTH + 140, horizontal_alignment="center"):
        place = st.container(gap=None)
        if st.session_state.pop(_EXAMPLE, False) or (pressed and matches is not None and day):
            with st.spinner("Checking"):
                answer = _check(athlete, cells, checks.ClubRequest(matches=matches or {}, day=day))
            st.session_state[_ANSWER] = (athlete, matches, cells, day), answer
        # An answer is shown only beside the very values that gave it.
        asked, answer = st.session_state.get(_ANSWER, (None, None))
        with place:
            if asked == (athlete, matches, cells, day):
                _show_answer(*answer)
            else:
                hint = "Enter the morning's blood and press Check: the gauge says raise, hold or reduce."
                st.caption(hint, text_alignment="center")
        if session.in_demo() and not athlete:
            st.button("Try an example", icon=":material/science:", type="tertiary", on_click=_fill_example)


def _ask_markers(ready: bool) -> tuple[dict[str, Any], bool]:
    """Return the cells of a one-row table, and whether Check was pressed. Three markers are in sight."""
    in_sight = st.container(horizontal=True, gap="xxsmall", horizontal_alignment="distribute")
    cells = {v.SYMPTOMS.label: _ask_symptoms()}
    buttons = st.container(horizontal=True, wrap=False, gap="xsmall")
    pressed = buttons.button("Check", type="primary", width="stretch", disabled=not ready)
    more = buttons.popover("More")
    with buttons.popover("Units"):
        main, others = choose_units()
    with in_sight:
        cells |= {one.header: _field(one.variable, one.header, _NARROW_FIELD) for one in main}
    with more.container(horizontal=True, gap="xsmall", width=2 * _WIDE_FIELD + 10):
        cells |= {variable.name: _field(variable, variable.label) for variable in (v.SEX, v.TRAINING_YEARS)}
        cells |= {one.header: _field(one.variable, one.header) for one in others}
        cells[v.TC_RATIO.name] = _field(v.TC_RATIO, "T/C, if reported")
        cells[v.URINE_PROTEIN.name] = _field(v.URINE_PROTEIN, v.URINE_PROTEIN.label)
        st.caption(
            "Type a result beyond the analyser's scale as >2000. Sex and years of training are remembered."
        )
    return {header: value for header, value in cells.items() if value is not None}, pressed


def _field(variable: Variable, label: str, width: int = _WIDE_FIELD) -> Any:
    with st.container(width=width, gap="xxsmall"):
        return _FORM.field(variable, label)


def _ask_symptoms() -> str | None:
    key = _FORM.symptoms_key
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        fields.deny_symptoms(key)
        with st.popover("Tick symptoms", icon=":material/checklist:"):
            fields.tick_symptoms(key)
    cell = fields.symptoms_cell(key)
    if cell not in (None, fields.NONE):
        st.caption(widgets.plain(f"Symptoms: {cell}"))
    fields.warn_of_emergency(cell)
    return cell


def _fill_example() -> None:
    ck, urea, haemoglobin = next(st.session_state.setdefault("blood.examples", cycle(_EXAMPLES)))
    values = {
        v.CK.name: ck,
        v.UREA.name: urea,
        v.BUN.name: urea / v.UREA_PER_BUN,
        v.HAEMOGLOBIN.name: haemoglobin,
    }
    measures = main_measures()
    cells = {one.name: round(values[one.name] / one.units.get(unit, 1), 1) for one, unit in measures}
    _FORM.fill([measure.variable for measure in measures], cells | {v.SYMPTOMS.name: fields.NONE})
    st.session_state[_EXAMPLE] = True


def _check(
    athlete: str | None, cells: Mapping[str, Any], request: checks.ClubRequest
) -> tuple[checks.ClubChecked, str]:
    """Return the answer, and words on whether it was saved. A refusal to save never hides the answer."""
    row = {ATHLETE.name: athlete, v.SYMPTOMS.label: _NOT_ASKED, **cells}
    sheet = replace(as_sheet(pd.DataFrame([row])), name="Typed")
    unsaved = "Not saved." if athlete else "Not saved, as no athlete is chosen."
    if athlete and cells:
        try:
            checked = checks.check_and_store(session.actor(), sheet, request)
            saved = "Saved" if checked.receipt and checked.receipt.added else "Nothing new to save"
            return (
                checked,
                f"{saved}." if request.day == date.today() else f"{saved} for {request.day:%d %b %Y}.",
            )
        except InputError as error:
            unsaved = f"Not saved. {widgets.in_words(error)}"
    return checks.preview(session.actor(), sheet, request), unsaved


def _show_answer(checked: checks.ClubChecked, saved: str) -> None:
    answer = checked.answers.iloc[0]
    described = f"Load gauge: {answer['status'] or 'no status'}"
    widgets.chart(gauge(answer["status"], answer["gauge"]), key="blood.gauge", alt=described)
    with st.container(gap="xxsmall"):
        st.markdown(f"**{answer['advice']}**", text_alignment="center")
        if checked.blood.reports.distinct[0].unknown:
            st.warning(
                "Tick No symptoms or any that apply, then press Check again.", icon=":material/checklist:"
            )
        if left_out := ", ".join(checked.blood.readings.problems["header"]):
            remedy = "Correct it or choose its unit under Units, then press Check again."
            st.warning(f"{widgets.plain(left_out)} was left out. {remedy}", icon=":material/edit:")
        if note := answer["note"]:
            hint = " Give the sex under More." if checked.need_sex[0] else ""
            st.markdown(f":small[{widgets.plain(note + hint)}]", text_alignment="center")
        decided = [_DECIDERS.get(answer["decided_by"], "")]
        if answer["decided_by"] == BY_RULES:
            decided.append(widgets.in_words(checked.without_model or "The model added no caution."))
        st.caption(widgets.plain(" ".join([*decided, saved])), text_alignment="center")
