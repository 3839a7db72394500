"""Who is acting, and in which workspace."""

from dataclasses import dataclass, field
from typing import Literal

from sportsrisk.errors import NotAllowedError

Workspace = Literal["demo", "club"]
Role = Literal["doctor", "coach"]


class SignedOutError(NotAllowedError):
    """The sign-in is missing, has expired, or belongs to an account that was removed."""


@dataclass(frozen=True)
class Actor:
    """A claim that the store checks on every call.

    `token` is the sign-in cookie; none is needed until the first account exists. The `owner` is whoever can
    open the data folder anyway: a command, or the server's own work. A visitor is never the owner.
    """

    workspace: Workspace
    token: str | None = field(default=None, repr=False)
    owner: bool = False


@dataclass(frozen=True)
class User:
    """Who an actor turned out to be."""

    name: str
    role: Role

    @property
    def is_doctor(self) -> bool:
        return self.role == "doctor"


LOCAL_USER = User("(this computer)", "doctor")
OWNER = Actor("club", owner=True)
