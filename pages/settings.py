"""Accounts, the load thresholds, imports, the audit log and backups."""

from sportsrisk.dashboard import administration, widgets
from sportsrisk.dashboard.imports import show_imports
from sportsrisk.dashboard.thresholds import edit_thresholds
from sportsrisk.dashboard.unread_columns import show_ignored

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
