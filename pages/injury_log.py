"""Injuries and exposure: the rates, the entries, and the labels that they give."""

from sportsrisk.club.injury_log import get_log
from sportsrisk.club.outcomes import follow_up
from sportsrisk.dashboard import injury_entry, injury_figures, session, widgets


def show_outcomes() -> None:
    screened = follow_up(session.actor())
    injury_figures.show_flags(screened)
    injury_figures.show_labels(screened)


TABS = {
    "Rates": lambda: injury_figures.show_rates(get_log(session.actor())),
    "Injuries": lambda: injury_entry.show_entries(get_log(session.actor()).injuries),
    "Add": injury_entry.show_forms,
    "Import": injury_entry.show_upload,
    "Outcomes": show_outcomes,
}

widgets.header(
    "Injury log", "How often the squad is hurt, what it costs, and what the next model learns from."
)
widgets.tabs(TABS, key="log.tab")
