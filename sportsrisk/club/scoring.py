"""Scoring for every interface: under the club's records where there is an actor, and else by the file alone."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial

import pandas as pd

from sportsrisk.club.blood import checks
from sportsrisk.club.ignored_columns import get_ignored
from sportsrisk.club.squad.imports import Receipt, Source
from sportsrisk.club.squad.results import add_results
from sportsrisk.club.squad.screenings import scored_results, unscored_results
from sportsrisk.club.store.access import OWNER, Actor
from sportsrisk.club.store.folder import store_path
from sportsrisk.messages import Spelling
from sportsrisk.modelling.score.inputs import Inputs
from sportsrisk.modelling.score.predictions import Policy
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, Sheet
from sportsrisk.tasks import scoring
from sportsrisk.tasks.blood.check import Checked, Request, check_sheet
from sportsrisk.tasks.blood.statuses import NAME as BLOOD
from sportsrisk.tasks.scoring import ScoredSheet
from sportsrisk.tasks.task import Answers


@dataclass(frozen=True)
class _UsesRecords:
    """How a task whose rules read the club's records answers a sheet, and stores one."""

    answer: Callable[[Actor, pd.DataFrame, Inputs, TrainedModel], Answers]
    store: Callable[[Actor, Sheet, checks.Reading], checks.ClubChecked]


_USES_RECORDS = {BLOOD: _UsesRecords(checks.answer, checks.check_and_store)}


def local_actor() -> Actor | None:
    """Return the actor of a command, if this computer has a store."""
    return OWNER if store_path().exists() else None


def score_sheet(
    actor: Actor | None,
    model: TrainedModel,
    sheet: Sheet,
    choices: Choices,
    policy: Policy,
    spell: Spelling | None,
) -> ScoredSheet:
    """Score a sheet. Safety rules follow the club's word on columns, and its records if they use any."""
    if actor is None or not model.spec.has_safety_rules:
        return scoring.score_sheet(model, sheet, choices, policy, spell)
    own = _USES_RECORDS.get(model.task)
    answer = partial(own.answer, actor) if own else None
    return scoring.score_sheet(model, sheet, choices.ignoring(get_ignored(actor)), policy, spell, answer)


def check_load(actor: Actor | None, sheet: Sheet, request: Request) -> Checked:
    """Check blood results, and store nothing."""
    return (
        checks.preview(actor, sheet, checks.Reading(**vars(request)))
        if actor
        else check_sheet(sheet, request)
    )


def save_sheet(
    actor: Actor,
    task: str,
    sheet: Sheet,
    choices: Choices,
    source: Source,
    day: date | None = None,
    scored: tuple[int, ScoredSheet] | None = None,
) -> Receipt | None:
    """Store a sheet's rows, with the answers that a saved model gave them if one did. A `day` dates them all."""
    if own := _USES_RECORDS.get(task):
        model = scored[1].model if scored else None
        return own.store(
            actor, sheet, checks.Reading(choices, model=model, matches=source.matches, day=day)
        ).receipt
    results = scored_results(*scored, choices, day) if scored else unscored_results(task, sheet, choices, day)
    return add_results(actor, task, results, source)
