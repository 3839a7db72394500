"""Errors whose message is written for the user."""

# Messages give their remedy as a command's option.
_IN_PYTHON = {
    "--map": 'choices=Choices(mapping={"VARIABLE": "HEADER"})',
    "--unit": 'choices=Choices(units={"HEADER": "UNIT"})',
    "--missing": 'choices=Choices(missing={"HEADER": [999]})',
    "--allow-absent": "choices=Choices(allow_absent=True)",
    "--ignore": 'choices=Choices(ignore=["HEADER"])',
    "--positive": 'positive="VALUE"',
    "--id": 'id="HEADER"',
    "--sheet": 'read_table(FILE, sheet="NAME")',
    "--decimal": 'read_table(FILE, decimal=",")',
    "--day-first": "read_table(FILE, day_first=True)",
    "--year-first": "read_table(FILE, year_first=True)",
}


def python_remedies(message: str) -> list[str]:
    return [f"In Python, {option} is {call}." for option, call in _IN_PYTHON.items() if option in message]


class SportsriskError(Exception):
    """The message names the cause and the remedy, so commands and pages show it as it is."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.__notes__ = python_remedies(message)  # Only a traceback shows these.

    def _render_traceback_(self) -> list[str]:
        """A notebook shows the message without our frames."""
        return [f"{type(self).__name__}: {self}", *self.__notes__]


class InputError(SportsriskError, ValueError):
    """A file, a table or an option cannot be used as given."""


class NotAllowedError(SportsriskError):
    """The acting user is signed out, or their role does not permit the call."""
