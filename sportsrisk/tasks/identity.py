"""The columns that say whose row it is, when it was taken and whether it is real. None is a factor."""

import pandas as pd

from sportsrisk.tables.variables import Variable

SIMULATED = "simulated"

ATHLETE = Variable(
    "athlete",
    "Athlete",
    "id",
    aliases=("id", "athlete id", "player id", "person id", "player", "name", "athlete name", "player name"),
)
DATE = Variable("date", "Date", "date", aliases=("screening date", "test date", "sample date"))
SEASON = Variable("season", "Season", "text")
ORIGIN = Variable("data_origin", "Data origin", "text")
IDENTITY = (ATHLETE, DATE, SEASON, ORIGIN)


def simulated_ids(count: int, start: int = 1) -> list[str]:
    """Ids that cannot be mistaken for real people."""
    return [f"SIM-{number:04d}" for number in range(start, start + count)]


def mark_simulated(table: pd.DataFrame) -> pd.DataFrame:
    """Put the origin in a column of its own, so that the mark survives every export and re-import."""
    return pd.concat([pd.Series(SIMULATED, table.index, name=ORIGIN.name), table], axis="columns")
