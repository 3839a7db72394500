"""Accounts for tests."""

from sportsrisk.club import accounts
from sportsrisk.club.access import OWNER, Actor

PASSWORD = "correct horse battery"


def sign_in_as(role, workspace="club", name=None):
    """An actor with a real account and sign-in, in the current data folder. The name defaults to the role."""
    name = name or role
    if name not in [account.name for account in accounts.list_accounts(OWNER)]:
        accounts.add_account(OWNER, name, role, PASSWORD)
    return Actor(workspace, accounts.sign_in(name, PASSWORD))
