"""What the product tells a user: a code with fields, which each interface puts into words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

_OF_CHOICES = ("mapping", "units", "missing", "allow_absent", "ignore")
_OF_READ_TABLE = ("sheet", "decimal", "day_first", "year_first")


@dataclass(frozen=True)
class Option:
    """A setting that would settle a problem, by the name and value of its Python argument."""

    name: str
    value: Any


Spelling = Callable[[Option], str]


def as_argument(option: Option) -> str:
    """Spell an option as a Python caller gives it."""
    argument = f"{option.name}={option.value!r}"
    if option.name in _OF_CHOICES:
        return f"choices=Choices({argument})"
    return f"read_table(FILE, {argument})" if option.name in _OF_READ_TABLE else argument


class Message:
    """An error or a note. Programs and tests go by its `code` and `fields`, never by its words.

    `text` and `remedy` are `str.format` templates of the fields, so users' own text belongs in a field.
    The `remedy` is a sentence that names an `Option`. A page leaves it out, since it has widgets for that.
    """

    def __init__(self, code: str, text: str, /, remedy: str = "", **fields: Any) -> None:
        self.code, self.text, self.remedy, self.fields = code, text, remedy, fields

    def worded(self, spell: Spelling | None) -> str:
        """Return the sentences, with the remedy only if there is a way to `spell` its options."""
        fields = {
            name: value.worded(spell)
            if isinstance(value, Message)
            else spell(value)
            if spell and isinstance(value, Option)
            else value
            for name, value in self.fields.items()
        }
        return (f"{self.text} {self.remedy}" if spell else self.text).format(**fields).strip()

    def within(self, place: object) -> "Message":
        """Return the same message, led by the file or the cell that it is about."""
        return Message(self.code, f"{{within}}: {self.text}", self.remedy, **self.fields, within=place)

    def __str__(self) -> str:
        return self.worded(as_argument)

    def __repr__(self) -> str:
        return f"<{self.code}: {self}>"
