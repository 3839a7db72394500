"""The doctor's decisions, as labels for the club's own blood model."""

import pandas as pd

from sportsrisk.club.squad.decisions import read_decisions
from sportsrisk.club.squad.inputs import inputs_table
from sportsrisk.club.squad.results import MEASUREMENT, read_results
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.transaction import AuditEntry, transaction
from sportsrisk.tasks.blood.statuses import NAME, REFER
from sportsrisk.tasks.blood.variables import OUTCOME

# The stored input for what a row says outside the declared variables. It is never a factor.
ALSO_FOUND = "also found"


def blood_training_table(actor: Actor) -> pd.DataFrame:
    """Return athlete, date, markers and the doctor's last decision on each sample, unless that was to refer."""
    with transaction(actor, Permission.READ_RECORDS, AuditEntry("viewed", "load decisions")) as tx:
        decisions = read_decisions(tx)[["result_id", "status"]].rename(columns={"status": "decided"})
        decided = decisions.merge(read_results(tx, NAME), on="result_id")
    last = decided.drop_duplicates(MEASUREMENT, keep="last")
    labelled = last[last["decided"] != REFER].sort_values("date", kind="stable", ignore_index=True)
    table = inputs_table(labelled).drop(columns=ALSO_FOUND, errors="ignore")
    return table.assign(**{OUTCOME.name: labelled["decided"]})
