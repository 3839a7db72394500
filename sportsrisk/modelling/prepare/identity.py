"""The columns that say whose row it is, when it was taken and whether it is real. None is a factor."""

import re

import numpy as np
import pandas as pd

from sportsrisk.modelling.prepare.identity_columns import find_athlete, find_date, given_names
from sportsrisk.tables.match.keys import Key
from sportsrisk.tables.variables import Variable

SIMULATED = "simulated"
SIMULATED_FIGURES = "SIMULATED data: these figures say nothing about real people."
SIMULATED_ID = re.compile(r"sim-\d{4,}", re.IGNORECASE)

ATHLETE = Key(
    "athlete",
    "Athlete",
    "id",
    aliases=(
        *("id", "athlete id", "player id", "person id", "player", "name", "athlete name", "player name"),
        *("patient name", "patient", "full name", "your name", "patient id"),
        *("participant id", "participant", "subject id", "record id"),
    ),
    find=find_athlete,
    prefix=given_names,
)
_TAKEN = ("screening date", "test date", "sample date", "date of sample", "sampling date", "specimen date")
DATE = Key("date", "Date", "date", aliases=(*_TAKEN, "collection date", "date collected"), find=find_date)
SEASON = Variable("season", "Season", "text")
ORIGIN = Variable("data_origin", "Data origin", "text")
IDENTITY = (ATHLETE, DATE, SEASON, ORIGIN)


def simulated_ids(count: int) -> list[str]:
    """Ids that cannot be mistaken for real people."""
    return [f"SIM-{number:04d}" for number in range(1, count + 1)]


def mark_simulated(table: pd.DataFrame) -> pd.DataFrame:
    """Put the origin in a column of its own, so that the mark survives every export and re-import."""
    return pd.concat([pd.Series(SIMULATED, table.index, name=ORIGIN.name), table], axis="columns")


def is_simulated(values: pd.DataFrame) -> bool:
    """Whether any row of these readings carries either mark."""
    origins, ids = (values[variable.name].astype("str").str.casefold() for variable in (ORIGIN, ATHLETE))
    return bool(origins.str.startswith(SIMULATED).any() or ids.str.fullmatch(SIMULATED_ID.pattern).any())


def row_dates(values: pd.DataFrame) -> np.ndarray:
    """Each row's date; failing that, the middle of the year that its season names."""
    # A factor may be called `date` and hold none.
    dates = (
        values.select_dtypes("datetime")
        .get(DATE.name, pd.Series(pd.NaT, values.index))
        .to_numpy("datetime64[D]")
    )
    years = values[SEASON.name].astype("str").str.extract(r"((?:19|20)\d\d)", expand=False)
    seasons = pd.to_datetime(years + "-07-01", format="%Y-%m-%d").to_numpy("datetime64[D]")
    return np.where(np.isnat(dates), seasons, dates)


def athlete_codes(values: pd.DataFrame) -> np.ndarray:
    """A number for each row's athlete, whatever the case and spacing of their id; -1 where there is none."""
    ids = values[ATHLETE.name].astype("str").str.casefold().str.replace(r"\s+", " ", regex=True).str.strip()
    return pd.factorize(ids)[0]
