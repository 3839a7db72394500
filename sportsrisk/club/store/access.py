"""Who is acting, in which workspace, and what each role may do."""

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Literal, Self

from sportsrisk.errors import NotAllowedError

Workspace = Literal["demo", "club"]
Role = Literal["doctor", "coach"]


class Permission(Enum):
    """What a transaction can need."""

    SIGN_IN = "sign in and choose a workspace"
    VIEW_BOARD = "see athletes' names, statuses and advice"
    CHECK_BLOOD = "check and store new blood results"
    DESCRIBE_FILES = "say how a file is read, and which columns hold nothing medical"
    DOWNLOAD = "download what a page shows"
    READ_RECORDS = "read stored values, diagnoses and reasons"
    EDIT_RECORDS = "add, correct and undo records"
    DECIDE = "confirm or override a status"
    EXPORT_ATHLETE = "export all that is stored about an athlete"
    ERASE_ATHLETE = "erase an athlete"
    USE_MODELS = "open saved models and score with them"
    MANAGE_MODELS = "save, choose and delete models"
    MANAGE_SETTINGS = "see and change thresholds and other settings"
    MANAGE_ACCOUNTS = "list, add and remove accounts, and set passwords"
    READ_AUDIT_LOG = "read the audit log"
    MANAGE_BACKUPS = "back up and restore"


# A role that is not here may do nothing.
PERMISSIONS: dict[Role, frozenset[Permission]] = {
    "doctor": frozenset(Permission),
    "coach": frozenset(
        {
            Permission.SIGN_IN,
            Permission.VIEW_BOARD,
            Permission.CHECK_BLOOD,
            Permission.DESCRIBE_FILES,
            Permission.DOWNLOAD,
        }
    ),
}


class SignedOutError(NotAllowedError):
    """The sign-in is missing or has expired, or its account was removed or may not sign in."""


@dataclass(frozen=True)
class Actor:
    """A claim that the store checks on every call.

    `token` is the sign-in cookie; none is needed until the first account exists. The `owner` is whoever can
    open the data folder anyway: a command, or the server's own work. A visitor is never the owner.
    """

    workspace: Workspace
    token: str | None = field(default=None, repr=False)
    owner: bool = False

    def in_club(self) -> Self:
        """Return the same actor in Club, where accounts, backups and real athletes belong."""
        return replace(self, workspace="club")


@dataclass(frozen=True)
class User:
    """The account behind an actor, as the store has it now."""

    name: str
    role: Role

    def may(self, permission: Permission) -> bool:
        return permission in PERMISSIONS.get(self.role, ())

    def require(self, permission: Permission) -> None:
        """Raise `NotAllowedError` unless the user has the permission."""
        if not self.may(Permission.SIGN_IN):
            raise SignedOutError(
                "role_without_access",
                "This account's role, “{role}”, gives no access. Ask a doctor to remove it and add it again.",
                role=self.role,
            )
        if not self.may(permission):
            raise NotAllowedError(
                "not_permitted", "Only a doctor's account can do this.", permission=permission
            )


LOCAL_USER = User("(this computer)", "doctor")
OWNER = Actor("club", owner=True)
