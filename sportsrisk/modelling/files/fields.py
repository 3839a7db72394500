"""The kinds of stored field. Each writes a value as plain data, and checks it when reading it back.

Sizes have names, such as "inputs". The first field to use a name sets it, and every later one must agree.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import signature
from math import isfinite
from pkgutil import resolve_name
from typing import Any, Protocol

import numpy as np
import pandas as pd

Sizes = dict[str, int]


def require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(f"Expected {what}.")


def set_size(sizes: Sizes, name: str, size: int) -> None:
    require(sizes.setdefault(name, size) == size, f"{sizes[name]} {name}, not {size}")
    if name == "classes":
        set_size(sizes, "classes-1", size - 1)
        set_size(sizes, "class_pairs", size * (size - 1) // 2)
        set_size(sizes, "scores", 1 if size == 2 else size)


class Field(Protocol):
    def write(self, value: Any) -> Any: ...

    def read(self, stored: Any, sizes: Sizes) -> Any: ...


@dataclass(frozen=True)
class Value:
    """A JSON text, number or Boolean that `is_valid`. With `size`, it is the size of that name."""

    types: tuple[type, ...]
    is_valid: Callable[[Any], object] = lambda value: True
    size: str = ""

    def write(self, value: Any) -> Any:
        return value.item() if isinstance(value, np.generic) else value

    def read(self, stored: Any, sizes: Sizes) -> Any:
        require(type(stored) in self.types and self.is_valid(stored), f"a valid {self.types[0].__name__}")
        if self.size:
            set_size(sizes, self.size, stored)
        return stored


TEXT, FLAG, INTEGER = Value((str,)), Value((bool,)), Value((int,))
NUMBER, FINITE = Value((float, int)), Value((float, int), isfinite)
SCALAR = Value((str, float, int))
COUNT = Value((int,), lambda count: count >= 0)
POSITIVE = Value((float, int), lambda number: 0 < number < np.inf)


def size(name: str) -> Value:
    return Value((int,), lambda count: count > 0, name)


def one_of(*texts: str) -> Value:
    return Value((str,), texts.__contains__)


@dataclass(frozen=True)
class Array:
    """An array whose `shape` names a size for each axis, or is None for any.

    Its values are finite or one of `also`, no less than `least`, and under the size named `below`.
    """

    shape: str | None
    dtype: type = np.float64
    least: float = -np.inf
    below: str = ""
    also: tuple[float, ...] = ()

    def write(self, value: Any) -> np.ndarray:
        return np.asarray(value, self.dtype)

    def read(self, stored: Any, sizes: Sizes) -> np.ndarray:
        array: np.ndarray = np.asarray(stored).astype(self.dtype, order="C", casting="same_kind")
        if self.shape is not None:
            for name, length in zip(self.shape.split(), array.shape, strict=True):
                set_size(sizes, name, length)
        unusual = np.unique(array[~np.isfinite(array)])
        require(set(map(str, unusual)) <= set(map(str, self.also)), "finite numbers")
        require(not (array < self.least).any(), f"nothing under {self.least}")
        if self.below:
            require((array < sizes[self.below]).all(), f"indices of {self.below}")
        return array


def indices(shape: str, below: str, least: int = 0) -> Array:
    return Array(shape, np.int64, least, below)


def counts(shape: str, least: int = 0) -> Array:
    return Array(shape, np.int64, least)


def flags(shape: str) -> Array:
    return Array(shape, np.bool_)


@dataclass(frozen=True)
class Optional:
    item: Field

    def write(self, value: Any) -> Any:
        return None if value is None else self.item.write(value)

    def read(self, stored: Any, sizes: Sizes) -> Any:
        return None if stored is None else self.item.read(stored, sizes)


@dataclass(frozen=True)
class Many:
    """A sequence, read as `container`. With `size`, it is not empty, and its length is the size of that name."""

    item: Field
    container: type = tuple
    size: str = ""

    def write(self, value: Any) -> list:
        return [self.item.write(item) for item in value]

    def read(self, stored: Any, sizes: Sizes) -> Any:
        require(isinstance(stored, list), "a list")
        if self.size:
            require(stored, f"some {self.size}")
            set_size(sizes, self.size, len(stored))
        return self.container(self.item.read(item, dict(sizes)) for item in stored)


@dataclass(frozen=True)
class ByName:
    """A dictionary with any names."""

    item: Field

    def write(self, value: Any) -> dict:
        return {name: self.item.write(item) for name, item in value.items()}

    def read(self, stored: Any, sizes: Sizes) -> dict:
        return {name: self.item.read(item, sizes) for name, item in stored.items()}


class Table:
    """A DataFrame, as a list for each column."""

    def write(self, value: pd.DataFrame) -> dict:
        return value.to_dict("list")

    def read(self, stored: Any, sizes: Sizes) -> pd.DataFrame:
        require(all(isinstance(column, list) for column in stored.values()), "a list for each column")
        return pd.DataFrame(stored)


@dataclass(frozen=True)
class Record:
    """An object of the class at `path`, as the named attributes. `check` tests what shapes cannot say.

    An attribute is stored under its name without a final underscore, unless `stored_as` gives another.
    Files outlive names: when an attribute is renamed, keep its old name there.
    """

    path: str
    fields: Mapping[str, Field]
    check: Callable[[Any, Sizes], None] | None = None
    stored_as: Mapping[str, str] = field(default_factory=dict)

    def stored_name(self, attribute: str) -> str:
        return self.stored_as.get(attribute, attribute.removesuffix("_"))

    def write(self, value: Any) -> dict[str, Any]:
        """`value` may also be a dictionary by stored name."""
        stored = {}
        for attribute, kind in self.fields.items():
            name = self.stored_name(attribute)
            stored[name] = kind.write(value[name] if isinstance(value, dict) else getattr(value, attribute))
        return stored

    def read(self, stored: Any, sizes: Sizes) -> Any:
        values = {
            name: kind.read(stored[self.stored_name(name)], sizes) for name, kind in self.fields.items()
        }
        # Settings that only training needs are not stored. They take their default, or None.
        cls = resolve_name(self.path)
        arguments = {
            name: values.pop(name, None)
            for name, parameter in signature(cls).parameters.items()
            if name in values or parameter.default is parameter.empty
        }
        built = cls(**arguments)
        for attribute, value in values.items():
            setattr(built, attribute, value)
        if self.check:
            self.check(built, sizes)
        return built
