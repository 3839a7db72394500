"""The paper's ten trees, one step at a time, for the walk-through and Athlete pages."""

import streamlit as st

from sportsrisk.charts.adtree import NARROW, WIDE, tally_figure, tree_figure
from sportsrisk.club.squad.models import model_of_same_rows
from sportsrisk.dashboard.components import jobs, widgets
from sportsrisk.dashboard.paths import ASSETS
from sportsrisk.dashboard.screens.injury.cases import Case
from sportsrisk.dashboard.screens.injury.width import is_at_least
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.score.inputs import read_inputs
from sportsrisk.modelling.score.predictions import RISK_WORDS
from sportsrisk.modelling.summary import chance_in_words
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.injury.walk import HIGH_RISK, PAPER_METHOD, TreeWalk, WalkThrough, walk_cells
from sportsrisk.tasks.injury.wording import points

NARROW_AT_MOST = 420


def show_votes(case: Case) -> None:
    """Show the trees' vote, whether the athlete's result agrees, and each tree."""
    with st.spinner("Opening the trees"):
        found = model_of_same_rows(session.actor(), case.model_id, PAPER_METHOD)
    if found is None:
        st.info(
            "The paper's ten trees were not trained beside this model. Train it again on the Upload and "
            "train page, which fits both.",
            icon=":material/info:",
        )
        widgets.link("train")
        return
    paper_id, paper = found
    key = f"walk:{paper_id}:{case.source}"
    inputs = jobs.run(
        key, lambda: read_inputs(paper, as_sheet(case.table), case.choices, spell=None), "Asking the trees"
    )
    if inputs is None:
        return
    note = widgets.plain(inputs.notes[case.row])
    if not inputs.scoreable[case.row]:
        st.warning(f"The trees cannot vote. {note}", icon=":material/block:")
        return
    walk = walk_cells(paper, inputs.X[case.row])
    _show_outcome(walk, case)
    if note:
        st.caption(f":material/info: {note}")
    st.html(ASSETS / "walk.css")
    _stepper(walk, f"{key}:{case.row}")


def _show_outcome(walk: WalkThrough, case: Case) -> None:
    """Show the vote beside the athlete's result. Unsupported trees neither back it nor contest it."""
    result = ""
    if case.risk in RISK_WORDS:
        chance = chance_in_words(case.probability)
        result = f"{case.risk}, with the chance of injury at {chance}. {widgets.plain(case.basis)}"
    if walk.undetermined:
        st.subheader(_marked(case.risk, case.risk.capitalize()) if result else "Undetermined", anchor=False)
        if result:
            st.caption(f"Their result is {result}")
        st.warning(
            f"{walk.count()}, but **do not act on the trees**. Their own verdict · {widgets.plain(walk.caveat)}",
            icon=":material/block:",
        )
        return
    tie = ", and a tie is flagged" if walk.is_tie else ""
    st.subheader(f"{_marked(walk.vote, walk.vote.capitalize())}: {walk.count()}{tie}", anchor=False)
    if not result:
        st.caption("The model that scored this athlete gave no answer.")
    elif case.risk == walk.vote:
        st.caption(f"Their result agrees: {result}")
    else:
        st.warning(f"**Their result disagrees:** {result}", icon=":material/compare_arrows:")


@st.fragment
def _stepper(walk: WalkThrough, key: str) -> None:
    session.user()  # A fragment skips the shell, so it must notice a sign-out itself.
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="walk-picker"):
        st.markdown("**Tree**", width="content")
        numbers = range(1, len(walk.trees) + 1)
        number = st.segmented_control(
            "Tree", numbers, default=1, required=True, key=f"{key}:tree", label_visibility="collapsed"
        )
    tree, place = walk.trees[number - 1], f"{key}:shown:{number}"
    shown = min(st.session_state.get(place, 1), len(tree.steps))
    with st.container():
        with st.container(border=True, key="walk-controls"):
            _show_controls(tree, shown, place)
        _draw(tree, shown)
    if shown > 1:
        with st.expander("The steps so far", icon=":material/format_list_numbered:"):
            st.markdown("\n".join(f"1. {widgets.plain(step.sentence)}" for step in tree.steps[:shown]))
    st.subheader("The ten votes", anchor=False)
    widgets.chart(tally_figure(walk, number), key="walk-tally", alt=walk.tally(), width=460)


def _show_controls(tree: TreeWalk, shown: int, place: str) -> None:
    step, last = tree.steps[shown - 1], len(tree.steps)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for label, goal in (("Back", max(shown - 1, 1)), ("Next", min(shown + 1, last)), ("Show all", last)):
            st.button(
                label,
                key=f"walk-{label}",
                on_click=st.session_state.update,
                args=[{place: goal}],
                type="primary" if label == "Next" else "secondary",
                disabled=goal == shown,
            )
        st.markdown(f":gray[{shown} of {last}] :blue-badge[Total {points(step.total)}]", width="content")
    with st.container(key="walk-sentence", gap="xsmall"):
        badge = ":orange-badge[Missing value] " if step.missing else ""
        hint = " Points below zero count towards injury." if shown == 1 else ""
        st.markdown(badge + widgets.plain(step.sentence) + hint)
        if shown == last:
            st.markdown(f"**{_marked(tree.vote, widgets.plain(tree.conclusion()))}**")


def _draw(tree: TreeWalk, shown: int) -> None:
    alt = f"Tree {tree.number}, with the athlete's path in blue as far as step {shown}"
    with st.container(key="walk-tree", horizontal_alignment="center", gap=None):
        size, width = (WIDE, "stretch") if is_at_least(WIDE[0]) else (NARROW, NARROW_AT_MOST)
        widgets.chart(tree_figure(tree, shown, size), key=f"walk-chart-{size[0]}", alt=alt, width=width)


def _marked(vote: str, markdown: str) -> str:
    return (
        f":red[:material/warning: {markdown}]" if vote == HIGH_RISK else f":material/check_circle: {markdown}"
    )
