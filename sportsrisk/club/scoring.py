"""The one choice, for every interface, between the club's rules and those of the file alone.

`club.rules` is imported only where there is an actor: it loads the database's libraries and every task,
which would add over 0.3 s to a command on a computer that has no store.
"""

from sportsrisk.club.store.access import OWNER, Actor
from sportsrisk.club.store.folder import store_path
from sportsrisk.messages import Spelling
from sportsrisk.modelling.score.predictions import Policy
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Choices, Sheet
from sportsrisk.tasks import scoring
from sportsrisk.tasks.blood.check import Checked, Request, check_sheet
from sportsrisk.tasks.scoring import ScoredSheet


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
    """Score a sheet. Only a task's safety rules depend on the club."""
    if actor is None or not model.spec.has_safety_rules:
        return scoring.score_sheet(model, sheet, choices, policy, spell)
    from sportsrisk.club import rules

    return rules.score_sheet(actor, model, sheet, choices, policy, spell)


def check_load(actor: Actor | None, sheet: Sheet, request: Request) -> Checked:
    """Check blood results, and store nothing."""
    if actor is None:
        return check_sheet(sheet, request)
    from sportsrisk.club import rules

    return rules.check_load(actor, sheet, request)
