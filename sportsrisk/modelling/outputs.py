"""The columns that scoring adds, so that a table which has been scored can be read again."""

from collections.abc import Sequence
from dataclasses import dataclass

from sportsrisk.tables.parse.words import INPUT_SUFFIX

REASON_COLUMNS = ("reason_1", "reason_2", "reason_3")
_OF_EVERY_TASK = ("prediction", "probability", "note", "verdict", "risk", *REASON_COLUMNS)


@dataclass(frozen=True)
class OutputColumns:
    """A task's `own` output columns. Only a table that it has answered has the `marker`.

    Its `note` follows the column `before_note`, which tells it from a user's own notes.
    """

    own: tuple[str, ...] = ()
    marker: str = "verdict"
    before_note: str = "probability"

    def found_in(self, headers: Sequence[str]) -> list[str]:
        """Return the headers that hold earlier answers."""
        names, answers = (
            [header.replace(INPUT_SUFFIX, "") for header in headers],
            (*_OF_EVERY_TASK, *self.own),
        )
        if "note" not in names or {"verdict", self.marker}.isdisjoint(names):
            return []
        return [
            header
            for header, name, before in zip(headers, names, ["", *names], strict=False)
            if name in answers and (name != "note" or before in ("probability", self.before_note))
        ]
