"""Accounts, the load thresholds, imports, the audit log and backups."""

from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.components.unread_columns import show_ignored
from sportsrisk.dashboard.screens.settings import administration
from sportsrisk.dashboard.screens.settings.imports import show_imports
from sportsrisk.dashboard.screens.settings.thresholds import edit_thresholds

TABS = {
    "Accounts": administration.show_accounts,
    "Load thresholds": edit_thresholds,
    "Ignored columns": show_ignored,
    "Imports": show_imports,
    "Audit log": administration.show_audit,
    "Backup": administration.show_backup,
}

widgets.header("Settings", "Who may sign in, who did what, and how the club's data is kept safe.")
widgets.tabs(TABS, key="settings.tab")
