"""The doctor's view of the load rules' thresholds."""

import math

import streamlit as st

from sportsrisk.club.blood.settings import get_limits, set_limits
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.components.fields import number_field
from sportsrisk.dashboard.server import session
from sportsrisk.errors import InputError
from sportsrisk.tasks.blood.rules.thresholds import SECTIONS, Limits, Threshold

_COLUMNS = 2


def edit_thresholds() -> None:
    """Show every threshold with its default and source, to change or to restore."""
    limits = get_limits(session.actor())
    st.caption(
        "These decide each load check from now on; stored results keep their status. No clinician has "
        "reviewed the defaults, which are for adults, so set them for your squad and your laboratory. "
        "A warning symptom, a critical flag from the laboratory and a CK off the scale always refer."
    )
    with st.form("blood.thresholds", border=False):
        typed = {}
        for title, thresholds in SECTIONS.items():
            with st.container(border=True):
                st.markdown(f"**{title}**")
                for start in range(0, len(thresholds), _COLUMNS):
                    for column, threshold in zip(st.columns(_COLUMNS), thresholds[start:], strict=False):
                        with column.container(gap="xxsmall"):
                            typed[threshold.name] = _enter(threshold, limits[threshold.name])
        with st.container(horizontal=True):
            save, restore = (
                st.form_submit_button("Save thresholds", type="primary"),
                st.form_submit_button("Restore the defaults"),
            )
    if save or restore:
        _save(typed if save else {})


def _enter(threshold: Threshold, value: float) -> float:
    key = f"blood.limit.{threshold.name}.{st.session_state.get('blood.saves', 0)}"
    typed = number_field(f"{threshold.label} ({threshold.unit})", key, value=f"{value:g}")
    changed = "" if value == threshold.default else f":orange-badge[Changed from {threshold.default:,g}] "
    st.caption(changed + threshold.source)
    return typed if isinstance(typed, float) else math.nan


def _save(limits: Limits) -> None:
    try:
        set_limits(session.actor(), limits)
    except InputError as error:
        widgets.show_error(error)
        return
    # New keys make the fields start again from what is stored.
    st.session_state["blood.saves"] = st.session_state.get("blood.saves", 0) + 1
    st.toast("The thresholds are saved.")
    st.rerun()
