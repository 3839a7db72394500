"""The pages, by section, and who sees each. Hiding a page is a convenience: `club` checks the permission."""

from dataclasses import dataclass
from pathlib import Path

from sportsrisk.club.store.access import Permission, Role, User
from sportsrisk.dashboard.paths import APP_ROOT


@dataclass(frozen=True)
class Screen:
    """One file in `pages/`. Its name is also its URL; its icon is a Material Symbols name."""

    name: str
    section: str
    title: str
    icon: str
    permission: Permission

    @property
    def path(self) -> Path:
        return APP_ROOT / "pages" / f"{self.name}.py"

    @property
    def symbol(self) -> str:
        return f":material/{self.icon}:"


SCREENS = {
    screen.name: screen
    for screen in (
        Screen("squad", "Squad", "Squad board", "groups", Permission.VIEW_BOARD),
        Screen("athlete", "Squad", "Athlete", "person", Permission.READ_RECORDS),
        Screen("load_check", "Squad", "Load check", "speed", Permission.CHECK_BLOOD),
        Screen("walk_through", "Screening", "Injury walk-through", "account_tree", Permission.USE_MODELS),
        Screen("exercise", "Screening", "Exercise risk", "ecg_heart", Permission.EDIT_RECORDS),
        Screen("score", "Screening", "Score a spreadsheet", "table_view", Permission.USE_MODELS),
        Screen("train", "Models", "Upload and train", "upload_file", Permission.MANAGE_MODELS),
        Screen("results", "Models", "Results", "monitoring", Permission.USE_MODELS),
        Screen("motivation", "Performance", "Motivation", "psychology", Permission.USE_MODELS),
        Screen("race", "Performance", "Race forecast", "sailing", Permission.USE_MODELS),
        Screen("injury_log", "Club", "Injury log", "personal_injury", Permission.READ_RECORDS),
        Screen("settings", "Club", "Settings", "settings", Permission.MANAGE_SETTINGS),
    )
}
HOME: dict[Role, str] = {"doctor": "squad", "coach": "load_check"}


def screens_for(user: User) -> list[Screen]:
    return [screen for screen in SCREENS.values() if user.may(screen.permission)]
