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
from sportsrisk.club.squad.athletes import list_athletes
from sportsrisk.dashboard.components import fields, widgets
from sportsrisk.dashboard.components.saving import confirm_names
from sportsrisk.dashboard.screens.blood.fields import Fields
from sportsrisk.dashboard.server import session
from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare.identity import ATHLETE
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.advice import BY_MODEL, BY_RULES, BY_SAFETY
from sportsrisk.tasks.blood.rules.limits import UNKNOWN_SEX

_PHONE_WIDTH = 358
_NOT_ASKED = "?"
_ANSWER, _ATHLETE, _TURN, _EXAMPLE = "load.answer", "load.athlete", "load.turn", "load.example"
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
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            athlete = _choose_athlete()
            form = _fields_for(athlete)
            day = form.day()
        if day is None:
            st.caption(fields.NO_DAY)
        matches = confirm_names([athlete], "load.typed", strangers=True) if athlete else {}
        cells, pressed = form.enter(ready=matches is not None and day is not None)
    with side_by_side.container(gap="xxsmall", width=_PHONE_WIDTH + 140, horizontal_alignment="center"):
        place = st.container(gap=None)
        if st.session_state.pop(_EXAMPLE, False) or (pressed and matches is not None and day):
            with st.spinner("Checking"):
                answer = _check(athlete, cells, checks.Reading(matches=matches or {}, day=day))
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


def _choose_athlete() -> str | None:
    names = [athlete.name for athlete in list_athletes(session.actor()) if athlete.left_on is None]
    invitation = "Athlete, or a new name" if names else "The athlete's name"
    return st.selectbox(
        "Athlete",
        names,
        index=None,
        key=_ATHLETE,
        placeholder="Choose an athlete" if session.in_demo() else invitation,
        accept_new_options=not session.in_demo(),
        label_visibility="collapsed",
    )


def _fields_for(athlete: str | None) -> Fields:
    """A change of athlete empties the form; choosing the first one keeps what has been typed."""
    last, turn = st.session_state.get(_TURN, (None, 0))
    turn += last not in (None, athlete)
    st.session_state[_TURN] = athlete, turn
    return Fields(turn)


def _fill_example() -> None:
    ck, urea, haemoglobin = next(st.session_state.setdefault("load.examples", cycle(_EXAMPLES)))
    values = {
        v.CK.name: ck,
        v.UREA.name: urea,
        v.BUN.name: urea / v.UREA_PER_BUN,
        v.HAEMOGLOBIN.name: haemoglobin,
    }
    _fields_for(None).fill(values)
    st.session_state[_EXAMPLE] = True


def _check(
    athlete: str | None, cells: Mapping[str, Any], reading: checks.Reading
) -> tuple[checks.ClubChecked, str]:
    """The answer, and whether it was saved. A refusal to save never hides the answer."""
    row = {ATHLETE.name: athlete, v.SYMPTOMS.label: _NOT_ASKED, **cells}
    sheet = replace(as_sheet(pd.DataFrame([row])), name="Typed")
    unsaved = "Not saved." if athlete else "Not saved, as no athlete is chosen."
    if athlete and cells:
        try:
            checked = checks.check_and_store(session.actor(), sheet, reading)
            saved = "Saved" if checked.receipt and checked.receipt.added else "Nothing new to save"
            return (
                checked,
                f"{saved}." if reading.day == date.today() else f"{saved} for {reading.day:%d %b %Y}.",
            )
        except InputError as error:
            unsaved = f"Not saved. {widgets.in_words(error)}"
    return checks.preview(session.actor(), sheet, reading), unsaved


def _show_answer(checked: checks.ClubChecked, saved: str) -> None:
    answer = checked.answers.iloc[0]
    described = f"Load gauge: {answer['status'] or 'no status'}"
    widgets.chart(gauge(answer["status"], answer["gauge"]), key="load.gauge", alt=described)
    with st.container(gap="xxsmall", key="load-advice"):
        st.markdown(f"**{answer['advice']}**", text_alignment="center")
        if checked.blood.reports.distinct[0].unknown:
            st.warning(
                "Tick No symptoms or any that apply, then press Check again.", icon=":material/checklist:"
            )
        if left_out := ", ".join(checked.blood.readings.problems["header"]):
            remedy = "Correct it or choose its unit under Units, then press Check again."
            st.warning(f"{widgets.plain(left_out)} was left out. {remedy}", icon=":material/edit:")
        if note := answer["note"]:
            hint = " Give the sex under More." if UNKNOWN_SEX in note else ""
            st.markdown(f":small[{widgets.plain(note + hint)}]", text_alignment="center")
        why_alone = checked.without_model or "The model added no caution."
        decided = [_DECIDERS.get(answer["decided_by"], ""), why_alone * (answer["decided_by"] == BY_RULES)]
        st.caption(widgets.plain(" ".join([*decided, saved])), text_alignment="center")
