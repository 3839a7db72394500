"""Accounts, the audit log, backups, imports and the load thresholds."""

from sportsrisk.dashboard import widgets

widgets.header("Settings", "Who may sign in, who did what, and how the club's data is kept safe.")
