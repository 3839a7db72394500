"""Accounts for tests."""

from sportsrisk.club.accounts import users
from sportsrisk.club.store.access import OWNER, Actor

PASSWORD = "correct horse battery"


def sign_in_as(role, workspace="club", name=None):
    """An actor with a real account and sign-in, in the current data folder. The name defaults to the role."""
    name = name or role
    if name not in [account.name for account in users.list_accounts(OWNER)]:
        users.add_account(OWNER, name, role, PASSWORD)
    return Actor(workspace, users.sign_in(name, PASSWORD))
