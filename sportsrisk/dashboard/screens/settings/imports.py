"""The list of past imports, where any can be undone."""

import streamlit as st

from sportsrisk.club.squad.imports import KINDS, Import, list_imports, undo_import
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.server import session


def show_imports() -> None:
    past = {entry.id: entry for entry in list_imports(session.actor())}
    if not past:
        st.info("Nothing has been imported yet. What you save from a file or type in will be listed here.")
        return
    rows = [
        {
            "No.": entry.id,
            "Saved": widgets.local_time(entry.saved_at),
            "What": KINDS[entry.kind],
            "From": entry.name,
            "Rows": entry.rows,
            "By": entry.account,
        }
        for entry in past.values()
    ]
    st.dataframe(rows, hide_index=True)
    chosen = st.selectbox("Import to undo", past, index=None, format_func=lambda key: _in_words(past[key]))
    if chosen is None:
        return
    entry = past[chosen]
    decisions = f" and the decisions made on them ({entry.decisions:,})" if entry.decisions else ""
    st.warning(f"This removes for good the rows that it added ({entry.rows:,}){decisions}.")
    if st.button("Undo this import", type="primary", icon=":material/undo:"):
        undo_import(session.actor(), chosen, with_decisions=True)
        st.rerun()


def _in_words(entry: Import) -> str:
    return f"{entry.id}: {KINDS[entry.kind]} · {entry.name} · {widgets.local_time(entry.saved_at)}"
