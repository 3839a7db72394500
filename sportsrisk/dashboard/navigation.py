"""The pages, by section, and who sees each. Hiding a page is a convenience: `club` checks the role."""

from dataclasses import dataclass
from pathlib import Path

from sportsrisk.club.store.access import Role, User
from sportsrisk.dashboard.paths import APP_ROOT


@dataclass(frozen=True)
class Screen:
    """One file in `pages/`. Its name is also its URL; its icon is a Material Symbols name."""

    name: str
    section: str
    title: str
    icon: str
    role: Role = "doctor"

    @property
    def path(self) -> Path:
        return APP_ROOT / "pages" / f"{self.name}.py"

    @property
    def symbol(self) -> str:
        return f":material/{self.icon}:"


SCREENS = {
    screen.name: screen
    for screen in (
        Screen("squad", "Squad", "Squad board", "groups", "coach"),
        Screen("athlete", "Squad", "Athlete", "person"),
        Screen("load_check", "Squad", "Load check", "speed", "coach"),
        Screen("walk_through", "Screening", "Injury walk-through", "account_tree"),
        Screen("exercise", "Screening", "Exercise risk", "ecg_heart"),
        Screen("score", "Screening", "Score a spreadsheet", "table_view"),
        Screen("train", "Models", "Upload and train", "upload_file"),
        Screen("results", "Models", "Results", "monitoring"),
        Screen("motivation", "Performance", "Motivation", "psychology"),
        Screen("race", "Performance", "Race forecast", "sailing"),
        Screen("injury_log", "Club", "Injury log", "personal_injury"),
        Screen("settings", "Club", "Settings", "settings"),
    )
}
HOME: dict[Role, str] = {"doctor": "squad", "coach": "load_check"}


def screens_for(user: User) -> list[Screen]:
    return [screen for screen in SCREENS.values() if user.is_doctor or screen.role == "coach"]
