"""A variable is declared once, and drives the template, matching, checks, forms and simulators."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

Kind = Literal["number", "ordinal", "category", "multi", "date", "id", "text"]
Notation = Literal["", "m:ss", "h:mm", "night", "side"]
FACTOR_KINDS: tuple[Kind, ...] = ("number", "ordinal", "category", "multi")


@dataclass(frozen=True)
class Variable:
    """One thing that a column can hold.

    `ordinal` and `category` take one of `levels`, the first in their true order; `multi` takes several
    in one cell. With `open_levels`, answers outside `levels` are kept as further levels. `units` gives
    the factor that turns each other accepted unit into `unit`. A number outside `possible` cannot be
    real; its `level_aliases` give the number that a worded cell stands for.
    `cutoffs` are published limits: a value equal to one belongs to the band above it.

    Training settles the last three: the `notation` of numbers such as `10:30` and `11.4 L`, the `bare_unit`
    of a column that states none, and the `missing_codes` that stand for no answer.
    """

    name: str
    label: str
    kind: Kind = "number"
    unit: str = ""
    aliases: tuple[str, ...] = ()
    units: Mapping[str, float] = field(default_factory=dict)
    possible: tuple[float, float] | None = None
    levels: tuple[str, ...] = ()
    level_aliases: Mapping[str, str] = field(default_factory=dict)
    open_levels: bool = False
    cutoffs: tuple[float, ...] = ()
    group: str = ""
    help: str = ""
    notation: Notation = ""
    bare_unit: str = ""
    missing_codes: tuple[float, ...] = ()

    @property
    def title(self) -> str:
        """The readable name with its unit."""
        return f"{self.label} ({self.unit})" if self.unit else self.label

    def levels_in(self, mask: float) -> tuple[str, ...]:
        """The levels that a `multi` variable's bit mask holds."""
        return tuple(level for bit, level in enumerate(self.levels) if int(mask) >> bit & 1)


@dataclass(frozen=True)
class Choices:
    """What the user has said about a table: header by variable, and unit or kind by header.

    A variable mapped to "" is not in the table. `allow_absent` accepts that a model's columns are lacking.
    With `units_known`, no value is suspected of being on another scale than a model's. With `as_declared`, as
    in a form, numbers are in their variable's unit and none is a code. `missing` has, by header, the numbers
    that stand for no answer, as a list or as text such as "999,-99" or "none".
    `ignore` has the headers of columns that hold nothing medical, which otherwise withhold raise and clearance.
    """

    mapping: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    allow_absent: bool = False
    units_known: bool = False
    ignore: Collection[str] = ()
    missing: Mapping[str, Collection[float] | str] = field(default_factory=dict)
    as_declared: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "ignore", (self.ignore,) if isinstance(self.ignore, str) else tuple(self.ignore)
        )

    def ignoring(self, headers: Collection[str]) -> Choices:
        return replace(self, ignore=(*self.ignore, *Choices(ignore=headers).ignore))
