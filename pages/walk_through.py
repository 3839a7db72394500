"""Injury walk-through: one athlete's way through the paper's ten trees, and the vote."""

from functools import partial

import streamlit as st

from sportsrisk.charts.reasons import waterfall
from sportsrisk.club.athletes import list_athletes
from sportsrisk.club.models import active_model, get_model, list_models
from sportsrisk.club.results import latest_inputs
from sportsrisk.dashboard import jobs, session, widgets
from sportsrisk.dashboard.answers import row_names
from sportsrisk.dashboard.model_picker import show_verdict
from sportsrisk.dashboard.walk import Screened, screen, show_votes
from sportsrisk.tables import Choices
from sportsrisk.tasks.answers import IN_SAMPLE
from sportsrisk.tasks.identity import ATHLETE
from sportsrisk.tasks.reasons import reasons_for_row

SHEET, SQUAD = "The sheet just scored", "The squad"
MOST_LISTED = 1000


def screen_chosen_source() -> Screened | None:
    """None while there is nobody to show."""
    actor, scored = session.actor(), st.session_state.get("scored")
    active, squad = active_model(actor, "injury"), latest_inputs(actor, "injury")
    sources = {}
    if scored and scored.model_id in {saved.id for saved in list_models(actor, "injury")}:
        model = get_model(actor, scored.model_id)
        key = f"{scored.model_id}:{id(scored.sheet)}:{scored.choices}:{scored.policy}"
        sources[SHEET] = (
            key,
            partial(screen, scored.model_id, model, scored.sheet, scored.choices, scored.policy),
        )
    if active and len(squad):
        key = f"{active[0]}:{hash(str(squad.to_numpy(object).tolist()))}"
        sources[SQUAD] = key, partial(screen, *active, squad, Choices(allow_absent=True))
    if not sources:
        say_what_to_do(has_model=bool(active))
        return None
    chosen = next(iter(sources))
    if len(sources) > 1:
        chosen = st.segmented_control("Athletes from", sources, default=SHEET, required=True)
    key, work = sources[chosen]
    return jobs.run(f"walk:{key}", work, "Scoring")


def say_what_to_do(has_model: bool) -> None:
    if has_model:
        st.info("Nobody has been screened yet. Score this season's sheet first.", icon=":material/info:")
        widgets.link("score")
    elif session.in_demo():
        st.info(
            "The Demo's models are still being trained. This page fills in by itself.", icon=":material/info:"
        )
    else:
        st.info("There is no injury model yet. Train one on last season's screening.", icon=":material/info:")
        widgets.link("train")


def pick_row(screened: Screened) -> int:
    """A data row, counted from 1. The list puts the likeliest injuries first."""
    answers, names = screened.scoring.answers, screened.scoring.intake.readings.values[ATHLETE.name]
    if len(answers) > MOST_LISTED:
        row = st.number_input("Data row", 1, len(answers))
        st.text(names.fillna("").iloc[row - 1])
        return row
    labels = row_names(screened.scoring.intake)
    order = answers["probability"].sort_values(ascending=False, kind="stable").index.tolist()
    opened = {
        one.name for one in list_athletes(session.actor()) if one.id == st.session_state.get("athlete_id")
    }
    first = next((place for place, row in enumerate(order) if names[row] in opened), 0)
    if not screened.model.verdict.gives_answers:  # Its order would be a ranking that nobody should act on.
        return 1 + st.selectbox("Athlete", labels.index, order[first], labels.__getitem__)
    return 1 + st.selectbox("Athlete, highest risk first", order, first, labels.__getitem__)


def show_reasons(screened: Screened, row: int) -> None:
    model, intake = screened.model, screened.scoring.intake
    if not intake.scoreable[row - 1]:
        st.caption("This athlete has no score, so there are no reasons.")
        return
    st.caption(
        f"In the model in use ({widgets.plain(model.method)}), bars to the right raise the risk and bars to the "
        "left lower it. They are SHAP values: associations in the training data, not causes."
    )
    work = partial(reasons_for_row, model, intake.X[row - 1])
    if reasons := jobs.run(f"walk-reasons:{id(screened)}:{row}", work, "Finding the reasons"):
        widgets.chart(waterfall(reasons), alt="What moved this athlete's injury risk", width=760)


widgets.header("Injury walk-through", "How the paper's ten trees vote on one athlete, a step at a time.")
if screened := screen_chosen_source():
    picker, verdict = st.columns([1, 2.6], vertical_alignment="bottom")
    with picker:
        row = pick_row(screened)
    with verdict:
        show_verdict(screened.model)
    if screened.model.was_trained_on(screened.scoring.intake.X):
        st.warning(IN_SAMPLE, icon=":material/history:")
    if note := screened.scoring.intake.notes[row - 1]:
        st.caption(f":material/info: {widgets.plain(note)}")
    show_votes(screened, row, key=f"walk:{id(screened)}:{row}")
    reasons = st.expander("What moved this athlete's risk", key="walk.reasons", on_change="rerun")
    if reasons.open:
        with reasons:
            show_reasons(screened, row)
