"""Accounts and sign-ins. They belong to the whole installation, and are logged in Club."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import select
from sqlalchemy.dialects.sqlite import insert

from sportsrisk.club.store.access import (
    OWNER,
    PERMISSIONS,
    Actor,
    Permission,
    Role,
    SignedOutError,
    User,
    Workspace,
)
from sportsrisk.club.store.base import accounts, last_workspaces, now, sessions
from sportsrisk.club.store.transaction import AuditEntry, Transaction, token_hash, transaction
from sportsrisk.errors import InputError

SIGN_IN_LASTS = timedelta(hours=12)
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 256

_hasher = PasswordHasher()


@dataclass(frozen=True)
class Account:
    name: str
    role: Role
    created_at: datetime


def account_name(typed: str) -> str:
    """Return a name as it is stored, so that case and stray spaces never matter."""
    return " ".join(typed.split()).casefold()


def accounts_exist() -> bool:
    with transaction(OWNER, Permission.SIGN_IN) as tx:
        return tx.execute(select(accounts.c.name).limit(1)).first() is not None


def list_accounts(actor: Actor) -> list[Account]:
    with transaction(actor, Permission.MANAGE_ACCOUNTS) as tx:
        rows = tx.execute(select(*accounts.c["name", "role", "created_at"]).order_by(accounts.c.name))
        return [Account(*row) for row in rows]


def add_account(actor: Actor, name: str, role: Role, password: str) -> None:
    """Add an account. From the first one on, everybody has to sign in."""
    name = account_name(name)
    if not re.fullmatch(r"\w[\w .@'-]{0,63}", name):
        raise InputError(
            "bad_account_name",
            "An account's name has 1 to 64 letters, digits, spaces or . @ ' - _ characters.",
        )
    if role not in PERMISSIONS:
        raise InputError("unknown_role", "An account's role is doctor or coach.")
    password_hash = _hash(password)
    with transaction(
        actor.in_club(), Permission.MANAGE_ACCOUNTS, AuditEntry("changed", f"added the {role} account {name}")
    ) as tx:
        if tx.execute(select(accounts.c.name).filter_by(name=name)).first():
            raise InputError(
                "account_exists", "There is already an account named {name}. Choose another name.", name=name
            )
        if role != "doctor" and not actor.owner and not _doctors(tx):
            raise InputError(
                "doctor_needed_first", "Add a doctor's account first, or nobody could reach this page again."
            )
        tx.execute(
            accounts.insert().values(name=name, role=role, password_hash=password_hash, created_at=now())
        )


def remove_account(actor: Actor, name: str) -> None:
    """Remove an account, and with it every sign-in that it has open."""
    name = account_name(name)
    with transaction(
        actor.in_club(), Permission.MANAGE_ACCOUNTS, AuditEntry("changed", f"removed the account {name}")
    ) as tx:
        if _doctors(tx) == [name]:
            raise InputError(
                "only_doctor", "{name} is the only doctor. Add another doctor's account first.", name=name
            )
        if not tx.execute(accounts.delete().filter_by(name=name)).rowcount:
            raise _unknown(name)
        tx.execute(last_workspaces.delete().filter_by(account=name))


def set_password(actor: Actor, name: str, password: str) -> None:
    """Give an account a new password, and sign it out everywhere."""
    name, password_hash = account_name(name), _hash(password)
    with transaction(
        actor.in_club(), Permission.MANAGE_ACCOUNTS, AuditEntry("changed", f"the password of {name}")
    ) as tx:
        if not tx.execute(
            accounts.update().filter_by(name=name).values(password_hash=password_hash)
        ).rowcount:
            raise _unknown(name)
        tx.execute(sessions.delete().filter_by(account=name))


def sign_in(name: str, password: str) -> str:
    """Return a new token for this account. An unknown name and a wrong password look alike, and take as long."""
    named = select(accounts).filter_by(name=account_name(name))
    with transaction(OWNER, Permission.SIGN_IN) as tx:
        account = tx.execute(named).first()
    matches = _verify(account.password_hash if account else None, password)
    token = secrets.token_urlsafe(32)
    with transaction(OWNER, Permission.SIGN_IN, write=True) as tx:
        # Hashing is slow, so the account may have been removed or changed meanwhile.
        if account and matches and tx.execute(named).first() == account:
            user = User(account.name, account.role)
            user.require(Permission.SIGN_IN)
            tx.execute(sessions.delete().where(sessions.c.expires_at <= now()))
            tx.execute(
                sessions.insert().values(
                    token_hash=token_hash(token), account=account.name, expires_at=now() + SIGN_IN_LASTS
                )
            )
            replace(tx, user=user).audit(AuditEntry("signed in"))
            return token
        # An unknown name is not logged: it is often a password typed into the wrong box.
        tx.audit(AuditEntry("refused", f"a sign-in as {account.name if account else 'an unknown name'}"))
    raise SignedOutError("wrong_password", "That name and password do not match.")


def sign_out(token: str) -> None:
    with (
        suppress(SignedOutError),
        transaction(Actor("club", token), Permission.SIGN_IN, AuditEntry("signed out")) as tx,
    ):
        tx.execute(sessions.delete().filter_by(token_hash=token_hash(token)))


def last_workspace(token: str | None) -> Workspace:
    """Return where this user was last. A new account starts in the Club; a new installation, in the Demo."""
    with transaction(Actor("club", token), Permission.SIGN_IN) as tx:
        last = tx.execute(select(last_workspaces.c.workspace).filter_by(account=tx.user.name)).scalar()
    return last or ("club" if token else "demo")


def remember_workspace(actor: Actor) -> None:
    if last_workspace(actor.token) == actor.workspace:
        return
    with transaction(actor, Permission.SIGN_IN, write=True) as tx:
        row = {"account": tx.user.name, "workspace": actor.workspace}
        tx.execute(insert(last_workspaces).values(row).on_conflict_do_update(["account"], set_=row))


def _doctors(tx: Transaction) -> list[str]:
    return list(tx.execute(select(accounts.c.name).filter_by(role="doctor")).scalars())


def _unknown(name: str) -> InputError:
    return InputError(
        "unknown_account",
        "There is no account named {name}. `sportsrisk user list` shows them all.",
        name=name,
    )


def _hash(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise InputError(
            "bad_password_length",
            "A password has {shortest_password} to {longest_password} characters. Try a few words.",
            shortest_password=SHORTEST_PASSWORD,
            longest_password=LONGEST_PASSWORD,
        )
    return _hasher.hash(password)


def _verify(password_hash: str | None, password: str) -> bool:
    if password_hash is None:
        _hasher.hash(password)
        return False
    try:
        return _hasher.verify(password_hash, password)
    except VerificationError:
        return False
