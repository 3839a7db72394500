"""A squad's load statuses, grouped by what the coach is to do, with the worst first."""

from datetime import date, timedelta

import pandas as pd
import streamlit as st

from sportsrisk.club.blood.checks import ClubChecked
from sportsrisk.club.squad.cells import STALE_ADVICE
from sportsrisk.dashboard.components import widgets
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.tasks.blood.advice import standing_rows, tally, worst_first
from sportsrisk.tasks.blood.statuses import BOARD, HOLD, RAISE, REDUCE, REFER, RESTRICTED

_MOST_IN_A_GROUP = 40
_BADGES = {
    REFER: ":red-badge[:material/front_hand: Refer]",
    RESTRICTED: ":gray-badge[:material/block: Restricted]",
    REDUCE: ":orange-badge[:material/arrow_downward: Reduce]",
    HOLD: ":blue-badge[:material/equal: Hold]",
    RAISE: ":green-badge[:material/arrow_upward: Raise]",
    "": ":gray-badge[:material/help: No status]",
}


@st.fragment
def show_list(checked: ClubChecked) -> None:
    """Show each athlete's latest result. Reasons for routine statuses are shown on request."""
    blood = checked.blood
    answers = (
        blood.readings.values[[ATHLETE.name, DATE.name]]
        .join(checked.answers)
        .assign(line=blood.sheet.lines, in_doubt=checked.in_doubt)
    )
    current = standing_rows(answers)
    old = current[DATE.name] < pd.Timestamp(date.today() - timedelta(BOARD.fresh_days))
    lapsed = old & current["status"].isin([HOLD, RAISE]) & (current["doctor"] == "")
    current.loc[lapsed, ["status", "advice"]] = "", STALE_ADVICE
    settled = current["status"].eq(HOLD) & ~current["in_doubt"] | current["status"].isin([REDUCE, RAISE])
    routine = lapsed | (settled & (current["doctor"] == ""))
    st.subheader(tally(current), anchor=False)
    if len(current) < len(answers):
        st.caption("Each athlete's latest result. The download has every row.")
    with_reasons = st.toggle("Show every reason", key="blood.reasons", persist_state="session")
    dated = current[DATE.name].dt.normalize().nunique() > 1 or old.any()
    for (status, advice), rows in current.loc[worst_first(current)].groupby(["status", "advice"], sort=False):
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"{_BADGES[status]} {widgets.plain(advice)}")
            st.markdown(
                _athletes(rows.head(_MOST_IN_A_GROUP), dated, with_reasons or not routine[rows.index].all())
            )
            if len(rows) > _MOST_IN_A_GROUP:
                st.caption(f"And {len(rows) - _MOST_IN_A_GROUP:,} more, who are in the download.")
    remarks = (checked.basis, checked.without_model, *checked.assumptions)
    st.caption(" ".join(widgets.plain(remark) for remark in remarks if remark))


def _athletes(rows: pd.DataFrame, dated: bool, with_reasons: bool) -> str:
    """Return the names as Markdown, or `with_reasons` a paragraph of names for each reason."""
    names = "**" + rows[ATHLETE.name].fillna("Row " + rows["line"].astype(str)).map(widgets.plain) + "**"
    if dated:
        names += rows[DATE.name].dt.strftime(" (%d %b %Y)").fillna("")
    if not with_reasons:
        return ", ".join(names)
    return "\n\n".join(
        ", ".join(alike) + (f" :small[{widgets.plain(note)}]" if note else "")
        for note, alike in names.groupby(rows["note"], sort=False)
    )
