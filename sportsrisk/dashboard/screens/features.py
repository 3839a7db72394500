"""What each task adds to the pages that all tasks share. A task that is not listed gets the defaults."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import pandas as pd
import plotly.graph_objects as go

from sportsrisk.charts import blood, exercise, injury, motivation
from sportsrisk.club.dossier import Dossier
from sportsrisk.dashboard.screens.blood import trends
from sportsrisk.dashboard.screens.blood.training import offer_training
from sportsrisk.dashboard.screens.injury.athlete import athlete_tabs
from sportsrisk.dashboard.screens.injury_log.figures import use_injury_log
from sportsrisk.tasks.model import Model

# Functions that draw or do something, by the label of their tab, expander or button.
Actions = Mapping[str, Callable[[], object]]


@dataclass(frozen=True, kw_only=True)
class Feature:
    """One task's additions to the shared pages.

    Attributes
    ----------
    entry_page : where an athlete without a result gets one.
    event : what a flag warns of, as in "one missed injury".
    first_steps, after_scoring : links with their labels, by page, for an empty board and a scored sheet.
    training_sources : buttons on Upload and train, each of which puts a stored table in place of an upload.
    board_sections : the doctor's expanders under the Squad board.
    athlete_tabs, report_tables : an athlete's tabs on their page, and tables by heading in their report.
    detail_figures : a heading, a caption and a figure for each of a model's details, for Results.
    """

    entry_page: str = "score"
    event: str = "case"
    first_steps: Mapping[str, str] = field(default_factory=dict)
    after_scoring: Mapping[str, str] = field(default_factory=dict)
    training_sources: Actions = field(default_factory=dict)
    board_sections: Actions = field(default_factory=dict)
    athlete_tabs: Callable[[Dossier], Actions] = lambda dossier: {}
    report_tables: Callable[[int], Mapping[str, pd.DataFrame]] = lambda athlete_id: {}
    detail_figures: Callable[[Model], Iterable[tuple[str, str, go.Figure]]] = lambda model: ()


# By task, in the order in which a page lists their links and tabs.
FEATURES = {
    "load": Feature(
        entry_page="load_check",
        first_steps={"load_check": "Check an athlete's blood: needs no model"},
        board_sections={"Train the club's own load model": offer_training},
        athlete_tabs=trends.athlete_tabs,
        report_tables=trends.report_tables,
        detail_figures=blood.detail_figures,
    ),
    "exercise": Feature(
        entry_page="exercise",
        first_steps={"exercise": "Screen someone for exercise: needs no model"},
        detail_figures=exercise.detail_figures,
    ),
    "injury": Feature(
        event="injury",
        first_steps={
            "train": "Train an injury model on last season's screening",
            "score": "Score this season's screening with it",
        },
        after_scoring={"walk_through": "Walk through the trees' votes"},
        training_sources={"Use stored screenings and the injury log": use_injury_log},
        athlete_tabs=athlete_tabs,
        detail_figures=injury.detail_figures,
    ),
    "motivation": Feature(detail_figures=motivation.detail_figures),
}


def feature_of(task: str) -> Feature:
    return FEATURES.get(task, Feature())
