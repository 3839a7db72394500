"""Good blood lifts no referral, stop or injury: a restricted athlete's latest result says so instead."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from sportsrisk.club.board import Standing, read_standings
from sportsrisk.club.names import resemblances, tidy
from sportsrisk.club.store import Transaction
from sportsrisk.tasks.identity import ATHLETE, DATE
from sportsrisk.tasks.load.advice import BY_SAFETY, RESTRICTED


def restrict(
    tx: Transaction, answers: pd.DataFrame, values: pd.DataFrame, ids: Mapping[str, int], unsettled: list[str]
) -> pd.DataFrame:
    """The answers to these `values`, under the Squad board's restrictions.

    `ids` has the names that are someone's. Of the `unsettled`, nobody has said whose they are, so one that
    resembles a restricted athlete's is taken for theirs.
    """
    restricted = {
        one.athlete_id: one for one in _standings(tx, set(ids.values()), unsettled) if one.restriction
    }
    guessed = _lookalikes(unsettled, restricted.values())
    names, days, answers = values[ATHLETE.name], values[DATE.name], answers.copy()
    whose = names.map({**ids, **guessed})
    open_to_it = ~(days < days.groupby(whose).transform("max")) & (answers["status"] != "refer")
    for athlete_id, standing in restricted.items():
        rows = open_to_it & (whose == athlete_id)
        if rows.any():
            status, why = _status_and_why(standing)
            doubt = np.where(names[rows].isin(guessed), f"This may be {standing.name}. ", "")
            answers.loc[rows, "note"] = (doubt + (f"{why} " + answers.loc[rows, "note"])).str.strip()
            overruled = {
                "status": status,
                "advice": standing.restriction,
                "decided_by": BY_SAFETY,
                "gauge": np.nan,
            }
            answers.loc[rows, list(overruled)] = tuple(overruled.values())
    return answers


def _standings(tx: Transaction, athlete_ids: set[int], unsettled: list[str]) -> list[Standing]:
    """The squad's, where more than one athlete may be meant. A leaver's referral stands too."""
    squad = read_standings(tx) if unsettled or len(athlete_ids) > 1 else []
    others = athlete_ids - {standing.athlete_id for standing in squad}
    return squad + [standing for athlete_id in others for standing in read_standings(tx, athlete_id)]


def _lookalikes(names: list[str], restricted: Collection[Standing]) -> dict[str, int]:
    ids = {standing.name: standing.athlete_id for standing in restricted}
    found = {name: resemblances([tidy(name)], ids).get(tidy(name)) for name in names if ids}
    return {name: ids[alike[0]] for name, alike in found.items() if alike}


def _status_and_why(standing: Standing) -> tuple[str, str]:
    cell = standing.cells["load"]
    if cell.status != "refer":
        return RESTRICTED, "The blood result does not lift this."
    since = pd.Timestamp(cell.held_since or cell.taken_on)
    return "refer", f"The referral of {since.day} {since:%B} stands until the doctor lifts it."
