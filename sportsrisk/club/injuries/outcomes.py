"""What became of each screened athlete: next season's labels, and how last season's flags turned out."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from sportsrisk.club.injuries.log import InjuryLog, read_log
from sportsrisk.club.squad.athletes import read_leaving_days
from sportsrisk.club.squad.inputs import inputs_table
from sportsrisk.club.squad.results import read_results
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.settings import read_setting, set_setting
from sportsrisk.club.store.transaction import AuditEntry, transaction
from sportsrisk.errors import InputError
from sportsrisk.tasks.injury.statuses import HIGH_RISK, LOWER_RISK
from sportsrisk.tasks.registry import get_task

INJURED, UNINJURED = "injured", "uninjured"
OPEN, LEFT, UNWATCHED = "too early to tell", "left the club early", "no log kept"
_SETTING = "injury outcome"
_SCREENING = ["athlete_id", "date"]


@dataclass(frozen=True)
class OutcomeDefinition:
    """Which injuries count. The defaults are the injury paper's outcome."""

    regions: Sequence[str] = ("hamstring", "quadriceps", "adductor", "calf")
    over_days: int = 4
    months: int = 9

    def __str__(self) -> str:
        return (
            f"an injury ({', '.join(self.regions)}) with over {self.over_days} days lost, "
            f"within {self.months} months of the screening"
        )


@dataclass(frozen=True)
class FollowUp:
    """`screenings` holds each stored screening with its `window_end`, `outcome` and `flag`.

    The flag is the status that it was given while its window was open, if any. One given later may come from
    a model that was trained on the outcome.
    """

    definition: OutcomeDefinition
    screenings: pd.DataFrame

    @property
    def settled(self) -> pd.DataFrame:
        return self.screenings[self.screenings["outcome"].isin([INJURED, UNINJURED])]

    def training_table(self) -> pd.DataFrame:
        """Return athlete, date, inputs and label of every screening whose outcome is known."""
        label, settled = get_task("injury").outcome.name, self.settled.reset_index(drop=True)
        return inputs_table(settled).assign(**{label: np.where(settled["outcome"] == INJURED, "yes", "no")})

    def flags(self) -> pd.DataFrame:
        """Count, for each `flag` of the last season that has ended: `athletes`, `injured`, and their exact share."""
        flagged = self.settled[self.settled["flag"].isin([HIGH_RISK, LOWER_RISK])]
        season = flagged[flagged["window_end"] > flagged["date"].max()]
        # One injury can fall in the windows of two screenings, so an athlete counts once.
        season = season.drop_duplicates("athlete_id", keep="last")
        rows = []
        for flag, outcomes in season.groupby("flag")["outcome"]:
            test = binomtest(int((outcomes == INJURED).sum()), len(outcomes))
            rows.append((flag, test.n, test.k, test.statistic, *test.proportion_ci(), season["date"].min()))
        return pd.DataFrame(
            rows, columns=["flag", "athletes", "injured", "share", "ci_low", "ci_high", "since"]
        )


def follow_up(actor: Actor) -> FollowUp:
    """Give each stored injury screening its outcome from the injury log."""
    with transaction(actor, Permission.READ_RECORDS, AuditEntry("viewed", "injury outcomes")) as tx:
        definition = OutcomeDefinition(**read_setting(tx, _SETTING, {}))
        scorings, log = read_results(tx, "injury"), read_log(tx)
        left_on = read_leaving_days(tx)
    scorings["window_end"] = scorings["date"] + pd.DateOffset(months=definition.months)
    in_time = scorings[(scorings["saved_at"] < scorings["window_end"]) & (scorings["status"] != "")]
    flags = in_time[_SCREENING].assign(flag=in_time["status"]).drop_duplicates(_SCREENING, keep="last")
    screenings = scorings.drop_duplicates(_SCREENING, keep="last").merge(flags, how="left", on=_SCREENING)
    screenings["outcome"] = OPEN
    # Counting an open window's early injuries, but none of its healthy athletes, would inflate the risk.
    closed = screenings[screenings["window_end"] < pd.Timestamp(date.today())]
    for (first, last), screened in closed.groupby(["date", "window_end"])["athlete_id"]:
        gone = [who for who, day in left_on.items() if day < last.date()]
        screenings.loc[screened.index, "outcome"] = _outcomes(
            screened, log.between(first, last), gone, definition
        )
    return FollowUp(definition, screenings)


def injury_training_table(actor: Actor) -> pd.DataFrame:
    """Return the club's own screenings, labelled from its injury log. The label is the last column."""
    return follow_up(actor).training_table()


def define_outcome(actor: Actor, definition: OutcomeDefinition) -> None:
    if not definition.regions or definition.over_days < 0 or definition.months < 1:
        raise InputError(
            "bad_outcome_definition",
            "An outcome needs at least one region, zero or more days, and at least one month.",
        )
    set_setting(actor, _SETTING, asdict(definition))


def _outcomes(
    screened: pd.Series, window: InjuryLog, gone: list[int], definition: OutcomeDefinition
) -> np.ndarray:
    """Return the first outcome that applies to each of the athletes screened at the start of a closed window."""
    hurt = window.injuries[window.injuries["region"].isin(definition.regions)]
    applies = {
        INJURED: screened.isin(hurt.loc[hurt["days_lost"] > definition.over_days, "athlete_id"]),
        OPEN: screened.isin(hurt.loc[hurt["returned_on"].isna(), "athlete_id"]),
        LEFT: screened.isin(gone),
        UNWATCHED: window.injuries.empty and window.exposure.empty,
    }
    return np.select(list(applies.values()), list(applies), UNINJURED)
