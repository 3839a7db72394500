"""Errors whose message is written for the user."""


class SportsriskError(Exception):
    """The message names the cause and the remedy, so commands and pages show it as it is."""


class InputError(SportsriskError, ValueError):
    """A file, a table or an option cannot be used as given."""


class NotAllowedError(SportsriskError):
    """The acting user is signed out, or their role does not permit the call."""
