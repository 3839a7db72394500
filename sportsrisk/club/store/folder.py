"""Where the store is. A command can look for it without loading the database's libraries."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Return `SPORTSRISK_HOME`, or else the user's data directory."""
    named = os.environ.get("SPORTSRISK_HOME")
    return Path(named).expanduser().absolute() if named else user_data_path("sportsrisk", appauthor=False)


def store_path() -> Path:
    return data_folder() / "sportsrisk.db"
