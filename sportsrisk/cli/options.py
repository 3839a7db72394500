"""Options that several commands share, and how commands read and write. Heavy imports wait until used."""

from __future__ import annotations

import inspect
import json
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sportsrisk import messages
from sportsrisk.errors import InputError
from sportsrisk.messages import Message

if TYPE_CHECKING:
    from sportsrisk.tables import Choices, Sheet

READING = "Reading the file"
_FLAGS = {"mapping": "--map", "units": "--unit"}
_PLACEHOLDERS = ("COL", "NAME", "VALUE", "VARIABLE=HEADER")
_OPPOSITES = {"--day-first": "--month-first", "--year-first": "--year-last"}

TaskName = Annotated[
    str, Argument(metavar="TASK", help="A task, such as injury, load, exercise or motivation.")
]
TableFile = Annotated[Path, Argument(metavar="FILE", help="A CSV, TSV, Excel or OpenDocument table.")]
SheetOut = Annotated[
    Path | None,
    Option("--out", metavar="FILE", help="A .csv or .xlsx file. Without it, CSV goes to standard output."),
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Seed = Annotated[
    int, Option(metavar="N", min=0, max=2**31 - 1, help="The same input and seed give the same result.")
]


def _reading(flag: str, metavar: str | None, help: str) -> Any:
    return Option(flag, metavar=metavar, help=help, rich_help_panel=READING)


@dataclass(frozen=True)
class Reading:
    """The options of every command that reads a table."""

    maps: Annotated[
        list[str] | None, _reading("--map", "VARIABLE=HEADER", "Which column holds a variable.")
    ] = None
    units: Annotated[list[str] | None, _reading("--unit", "HEADER=UNIT", "The unit of a column.")] = None
    missing: Annotated[
        list[str] | None,
        _reading("--missing", "HEADER=CODES", "Numbers that mean missing, such as 999,-99, or none."),
    ] = None
    sheet: Annotated[str | None, _reading("--sheet", "NAME", "The workbook's sheet to read.")] = None
    decimal: Annotated[str | None, _reading("--decimal", "MARK", "The decimal mark, '.' or ','.")] = None
    day_first: Annotated[
        bool | None, _reading("--day-first/--month-first", None, "The order in dates like 01/02/2026.")
    ] = None
    year_first: Annotated[
        bool | None, _reading("--year-first/--year-last", None, "The order in dates like 25-03-14.")
    ] = None

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments of `read_sheet`."""
        return {name: getattr(self, name) for name in ("sheet", "decimal", "day_first", "year_first")}

    def open(self, file: Path) -> Sheet:
        """Read a table, and say on standard error what was skipped or assumed."""
        from sportsrisk.tables import read_sheet

        table = read_sheet(file, **self.options)
        emit_notes(table.notes)
        return table

    def choices(self) -> Choices:
        """`--map`, `--unit` and `--missing` as the readers take them. A header may itself hold an equals sign."""
        from sportsrisk.tables import Choices

        return Choices(
            pairs(self.maps, "--map VARIABLE=HEADER"),
            pairs(self.units, "--unit HEADER=UNIT", str.rsplit),
            missing=pairs(self.missing, "--missing HEADER=CODES", str.rsplit),
        )


def pairs(
    given: list[str] | None, usage: str, split: Callable[[str, str, int], list[str]] = str.split
) -> dict[str, str]:
    """Read a repeated option of the form NAME=VALUE."""
    for pair in given or []:
        if "=" not in pair:
            raise InputError(
                "no_equals_sign", "'{pair}' needs an equals sign: {usage}.", pair=pair, usage=usage
            )
    return dict(split(pair, "=", 1) for pair in given or [])


def with_groups_spread(command: Callable[..., None]) -> Callable[..., None]:
    """Let a dataclass among a command's parameters stand for its fields, since Typer has no groups of options."""

    def parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(function, eval_str=True).parameters

    groups: dict[str, Any] = {
        name: p.annotation for name, p in parameters(command).items() if is_dataclass(p.annotation)
    }
    spread = [
        option.replace(kind=option.KEYWORD_ONLY)
        for name, own in parameters(command).items()
        for option in (parameters(groups[name]).values() if name in groups else [own])
    ]

    @wraps(command)
    def run(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in parameters(group)})
        command(**given)

    run.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    run.__annotations__ = {option.name: option.annotation for option in spread}
    return run


def check_model_path(out: Path, table: Path) -> None:
    """Refuse a model's path that cannot be written, or that is a table's name and would replace one."""
    from sportsrisk.tables.files import check_writable

    check_writable(out, inputs=[table])
    if out.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
        raise InputError(
            "model_named_as_table",
            "{out} is a name for a table, and this is a model. Choose one such as {stem}.model.",
            out=out,
            stem=out.stem,
        )


def as_flag(option: messages.Option) -> str:
    """Spell an option as it is typed after a command."""
    flag, value = _FLAGS.get(option.name, f"--{option.name.replace('_', '-')}"), option.value
    if isinstance(value, bool):
        return flag if value else _OPPOSITES[flag]
    if isinstance(value, dict):
        value = [f"{key}={one}" for key, one in value.items()]
    texts = value if isinstance(value, list) else [value]
    return " ".join(f"{flag} {_quoted(text)}" for text in texts)


def _quoted(text: str) -> str:
    """Quote a value for the shell. Double quotes suit Windows too, but cannot hold every character."""
    if text in _PLACEHOLDERS:
        return text
    return f'"{text}"' if set(text).isdisjoint('"$`\\!') else shlex.quote(text)


def in_words(note: Message | str) -> str:
    return note.worded(as_flag) if isinstance(note, Message) else note


def emit_notes(notes: Iterable[Message | str]) -> None:
    for note in notes:
        print(in_words(note), file=sys.stderr)


def emit_json(result: object) -> None:
    """Strict JSON on standard output: NaN becomes null, and NumPy values become plain ones."""

    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    without_nan = json.loads(json.dumps(result, default=plain), parse_constant=lambda _: None)
    print(json.dumps(without_nan, indent=2))


def emit_table(as_bytes: Callable[[str], bytes], rows: int, out: Path | None, inputs: Iterable[Path]) -> None:
    """Write a table to `out`, in the format of its suffix, or to standard output. `inputs` are never replaced."""
    from sportsrisk.tables import write_whole

    if out is None:
        sys.stdout.buffer.write(as_bytes(".csv"))
    else:
        write_whole(out, as_bytes(out.suffix.lower()), inputs=inputs)
        emit_notes([f"Wrote {rows:,} rows to {out}."])


@contextmanager
def showing_progress() -> Iterator[None]:
    """A bar on standard error for the work done inside, where that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    from sportsrisk.progress import Update, listening

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        line = bar.add_task("Working", total=1)

        def show(update: Update) -> None:
            bar.update(line, description=update.message or None, completed=update.fraction)

        with listening(show):
            yield
