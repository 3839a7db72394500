"""Errors that are meant for the user."""

from typing import Any, Self

from sportsrisk.messages import Message


class SportsriskError(Exception):
    """An error that commands and pages show as it is. Its arguments are those of `Message`."""

    def __init__(self, code: str, text: str, /, remedy: str = "", **fields: Any) -> None:
        super().__init__(code, text)
        self.message = Message(code, text, remedy, **fields)

    @classmethod
    def of(cls, message: Message) -> Self:
        return cls(message.code, message.text, message.remedy, **message.fields)

    @property
    def code(self) -> str:
        return self.message.code

    @property
    def fields(self) -> dict[str, Any]:
        return self.message.fields

    def __str__(self) -> str:
        return str(self.message)

    def _render_traceback_(self) -> list[str]:
        """Show the message in a notebook without our frames."""
        return [f"{type(self).__name__}: {self}"]


class InputError(SportsriskError, ValueError):
    """A file, a table or an option cannot be used as given."""


class NotAllowedError(SportsriskError):
    """The acting user is signed out, or their role does not permit the call."""
