"""The coach's home: raise, hold or reduce, for one athlete or for a squad's file."""

import streamlit as st

from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.screens.blood.file import show_file_check
from sportsrisk.dashboard.screens.blood.form import show_form

ONE, SQUAD = "One athlete", "A squad's file"

widgets.header("Load check")
if st.session_state.pop("blood.moved", False):
    st.session_state["blood.tab"] = SQUAD
one, squad = st.tabs([ONE, SQUAD], key="blood.tab", on_change="rerun")
with one:
    show_form()
if squad.open:
    with squad:
        show_file_check(moved_key="blood.moved")
