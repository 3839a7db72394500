"""Scoring and saving a sheet under the club's ignored columns, and its records where a task reads them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial

import pandas as pd

from sportsrisk.club.blood import checks
from sportsrisk.club.ignored_columns import read_ignored
from sportsrisk.club.squad.imports import ImportSource, Receipt
from sportsrisk.club.squad.results import add_results
from sportsrisk.club.squad.screenings import scored_results, unscored_results
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.transaction import transaction
from sportsrisk.messages import Spelling
from sportsrisk.modelling.score.inputs import Inputs
from sportsrisk.modelling.score.predictions import Policy
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, Sheet
from sportsrisk.tasks import scoring
from sportsrisk.tasks.blood.check import Checked, Request
from sportsrisk.tasks.blood.statuses import NAME as BLOOD
from sportsrisk.tasks.scoring import ScoredSheet
from sportsrisk.tasks.task import Answers


@dataclass(frozen=True)
class _UsesRecords:
    """How a task whose rules read the club's records answers a sheet, and stores one."""

    answer: Callable[[Actor, pd.DataFrame, Inputs, TrainedModel], Answers]
    store: Callable[[Actor, Sheet, checks.ClubRequest], checks.ClubChecked]


_USES_RECORDS = {BLOOD: _UsesRecords(checks.answer, checks.check_and_store)}


def score_sheet(
    actor: Actor,
    model: TrainedModel,
    sheet: Sheet,
    choices: Choices,
    policy: Policy,
    spell: Spelling | None,
) -> ScoredSheet:
    with transaction(actor, Permission.USE_MODELS) as tx:
        choices = choices.ignoring(read_ignored(tx))
    own = _USES_RECORDS.get(model.task)
    answer = partial(own.answer, actor) if own else None
    return scoring.score_sheet(model, sheet, choices, policy, spell, answer)


def check_load(actor: Actor, sheet: Sheet, request: Request) -> Checked:
    return checks.preview(actor, sheet, checks.ClubRequest(**vars(request)))


def save_sheet(
    actor: Actor,
    task: str,
    sheet: Sheet,
    choices: Choices,
    source: ImportSource,
    day: date | None = None,
    scored: tuple[int, ScoredSheet] | None = None,
) -> Receipt | None:
    """Store a sheet's rows, with the answers that a saved model gave them if one did. A `day` dates them all."""
    if own := _USES_RECORDS.get(task):
        model = scored[1].model if scored else None
        request = checks.ClubRequest(choices, model=model, matches=source.matches, day=day)
        return own.store(actor, sheet, request).receipt
    results = scored_results(*scored, choices, day) if scored else unscored_results(task, sheet, choices, day)
    return add_results(actor, task, results, source)
