"""The paper's ten trees, one step at a time, for the walk-through and Athlete pages."""

from dataclasses import dataclass

import streamlit as st

from sportsrisk.charts.adtree import NARROW, WIDE, tally_figure, tree_figure
from sportsrisk.club.models import companion
from sportsrisk.dashboard import session, widgets
from sportsrisk.dashboard.answers import Scoring, score_sheet
from sportsrisk.dashboard.paths import ASSETS
from sportsrisk.tables import Choices, as_sheet
from sportsrisk.tasks.answers import RISK_WORDS, Policy
from sportsrisk.tasks.injury.schemes import PAPER
from sportsrisk.tasks.injury.walk import HIGH_RISK, TreeWalk, WalkThrough, walk_cells
from sportsrisk.tasks.injury.wording import points
from sportsrisk.tasks.intake import Intake
from sportsrisk.tasks.model import Model


@dataclass(frozen=True)
class Screened:
    """A table as the model in use scores it, and as the `paper` model of the same training rows reads it."""

    model: Model
    policy: Policy
    scoring: Scoring
    paper: tuple[Model, Intake] | None


def screen(
    model_id: int, model: Model, table: object, choices: Choices, policy: Policy = Policy()
) -> Screened:
    sheet = as_sheet(table)
    scoring, found = (
        score_sheet(model, sheet, choices, policy),
        companion(session.actor(), model_id, PAPER.name),
    )
    if found is None:
        return Screened(model, policy, scoring, None)
    paper_id, paper = found
    intake = scoring.intake if paper_id == model_id else paper.intake(sheet, choices)
    return Screened(model, policy, scoring, (paper, intake))


def show_walk_through(
    model_id: int, model: Model, table: object, row: int, choices: Choices = Choices(), key: str = "walk"
) -> None:
    """The votes on data row `row`, counted from 1. `model` is the one in use, whatever its method."""
    show_votes(screen(model_id, model, table, choices), row, key)


def show_votes(screened: Screened, row: int, key: str) -> None:
    """The tally, whether the model in use agrees, and the trees. A new `key` starts at the first step."""
    if screened.paper is None:
        st.info(
            "The paper's ten trees were not trained beside this model. Train it again on the Upload and "
            "train page, which fits both.",
            icon=":material/info:",
        )
        widgets.link("train")
        return
    paper, intake = screened.paper
    if not intake.scoreable[row - 1]:
        st.warning(f"The trees cannot vote. {widgets.plain(intake.notes[row - 1])}", icon=":material/block:")
        return
    walk = walk_cells(paper, intake.X[row - 1])
    _show_outcome(walk)
    if screened.model.method != PAPER.name or screened.policy != Policy():
        _compare_with_model_in_use(walk, screened, row)
    st.html(ASSETS / "walk.css")
    _stepper(walk, key)


def _show_outcome(walk: WalkThrough) -> None:
    if walk.undetermined:
        st.subheader("Undetermined", anchor=False)
        st.warning(
            f"{walk.tally()} The trees' verdict: {widgets.plain(walk.caveat)}", icon=":material/block:"
        )
        return
    tie = ", and a tie is flagged" if walk.is_tie else ""
    st.subheader(f"{_marked(walk.vote, walk.vote.capitalize())}: {walk.count()}{tie}", anchor=False)


def _compare_with_model_in_use(walk: WalkThrough, screened: Screened, row: int) -> None:
    answer, model = screened.scoring.answers.iloc[row - 1], screened.model
    subject = f"The model in use ({widgets.plain(model.method)})"
    if answer["risk"] not in RISK_WORDS:
        st.caption(f"{subject} gives no answer for this athlete.")
        return
    finding = (
        f"{answer['risk']}, with a {answer['probability']:.0%} chance of injury. "
        f"{screened.policy.in_words(model)}"
    )
    if answer["risk"] == walk.vote:
        st.caption(f"{subject} agrees: {finding}")
    else:
        st.warning(f"**{subject} disagrees:** {finding}", icon=":material/compare_arrows:")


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
    st.markdown(walk.tally())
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
    with st.container(key="walk-tree"):
        for name, size in (("wide", WIDE), ("narrow", NARROW)):
            with st.container(key=f"walk-{name}"):
                widgets.chart(tree_figure(tree, shown, size), key=f"walk-{name}-chart", alt=alt)


def _marked(vote: str, markdown: str) -> str:
    return (
        f":red[:material/warning: {markdown}]" if vote == HIGH_RISK else f":material/check_circle: {markdown}"
    )
