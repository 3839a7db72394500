"""Injuries and exposure: the rates, the entries, and the labels that they give."""

from sportsrisk.club.injuries.log import get_log
from sportsrisk.club.injuries.outcomes import follow_up
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.screens.injury_log import entry, figures
from sportsrisk.dashboard.server import session


def show_outcomes() -> None:
    screened = follow_up(session.actor())
    figures.show_flags(screened)
    figures.show_labels(screened)


TABS = {
    "Rates": lambda: figures.show_rates(get_log(session.actor())),
    "Injuries": lambda: entry.show_entries(get_log(session.actor()).injuries),
    "Add": entry.show_forms,
    "Import": entry.show_upload,
    "Outcomes": show_outcomes,
}

widgets.header(
    "Injury log", "How often the squad is hurt, what it costs, and what the next model learns from."
)
widgets.tabs(TABS, key="log.tab")
