"""The list of past imports, where any can be undone."""

from typing import Any

import pandas as pd
import streamlit as st

from sportsrisk.club.imports import Import, list_imports, undo_import
from sportsrisk.dashboard import session

_COLUMNS: dict[str, Any] = {
    "id": "No.",
    "saved_at": st.column_config.DatetimeColumn("Saved (UTC)", format="D MMM YYYY, HH:mm"),
    "name": "From",
    "kind": "Kind",
    "rows": "Rows",
    "account": "By",
}


def show_imports() -> None:
    past = {entry.id: entry for entry in list_imports(session.actor())}
    if not past:
        st.info("Nothing has been imported yet. What you save from a file or type in will be listed here.")
        return
    st.dataframe(pd.DataFrame(past.values()), hide_index=True, column_order=_COLUMNS, column_config=_COLUMNS)
    chosen = st.selectbox("Import to undo", past, index=None, format_func=lambda key: _in_words(past[key]))
    if chosen is None:
        return
    decisions = f", and the {past[chosen].decisions:,} decisions made on them" * bool(past[chosen].decisions)
    st.warning(f"This removes for good the {past[chosen].rows:,} rows that it added{decisions}.")
    if st.button("Undo this import", type="primary", icon=":material/undo:"):
        undo_import(session.actor(), chosen)
        st.rerun()


def _in_words(entry: Import) -> str:
    return f"{entry.id}: {entry.name} ({entry.kind}, {entry.saved_at:%d %b %Y})"
