"""The way in for every table: a file, its bytes or a data frame."""

import io
import os
import warnings
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.tables.files import from_home
from sportsrisk.tables.match.columns import check_unique
from sportsrisk.tables.match.exports import bookkeeping, with_repeats_completed
from sportsrisk.tables.match.readings import read_variables
from sportsrisk.tables.parse.cells import Conventions
from sportsrisk.tables.questions import ChoiceNeededError
from sportsrisk.tables.read.delimited import read_delimited
from sportsrisk.tables.read.frames import remembering, with_named_index
from sportsrisk.tables.read.limits import MOST_BYTES, check_bytes, check_text
from sportsrisk.tables.read.workbooks.reading import OLE_SIGNATURE, ZIP_SIGNATURE, read_workbook
from sportsrisk.tables.sheet import Sheet

_WARNINGS_SHOWN = 5


def read_sheet(
    source: str | Path | bytes,
    *,
    name: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    year_first: bool | None = None,
) -> Sheet:
    """Read a CSV, TSV, xlsx, xls or ods table, keeping each cell as it was typed.

    Parameters
    ----------
    source : a path, or a file's bytes. Its content decides the format, not its extension.
    name : what messages call the file.
    sheet : the sheet of a workbook, where several could hold the table.
    decimal : "." or ",", where nothing in the file settles a number such as 1,234.
    day_first : whether 01/02/2024 is in February, where nothing in its column settles that.
    year_first : whether 25-03-14 is in 2025, likewise.
    """
    if decimal not in (None, ".", ","):
        raise InputError(
            "bad_decimal_mark", 'The decimal mark must be "." or ",", not "{decimal}".', decimal=decimal
        )
    if not isinstance(source, str | os.PathLike | bytes):
        raise InputError(
            "not_a_file", "Give a file's path or its bytes, not a {kind}.", kind=type(source).__name__
        )
    name = name or ("the file" if isinstance(source, bytes) else Path(source).name or str(source))
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else _open(from_home(source)) as file:
            data = _within_limits(name, file)
    except OSError as error:
        raise InputError(
            "unreadable_file",
            "{file} cannot be read: {cause}. Check the name and folder.",
            file=source,
            cause=error.strerror,
        ) from error
    conventions = Conventions(decimal, day_first, year_first)
    if data.startswith((ZIP_SIGNATURE, OLE_SIGNATURE)):
        return with_repeats_completed(read_workbook(name, data, sheet, conventions))
    return with_repeats_completed(read_delimited(name, data, conventions))


def read_table(
    source: str | Path | bytes,
    *,
    name: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    year_first: bool | None = None,
) -> pd.DataFrame:
    """Read a table as numbers, dates and text. The arguments are those of `read_sheet`.

    A cell that cannot be read is missing, and a warning names it. Dates whose order is unsettled stay
    text, with a warning. A `>2000` counts as 2000 and stays a bound for the safety rules, so its column
    holds objects. The frame remembers its cells' units and addresses when it is filtered, sorted or edited.

    Examples
    --------
    >>> read_table(b"id;weight\\n007;72,5 kg\\n008;n/a\\n").to_dict("list")
    {'id': ['007', '008'], 'weight': [72.5, nan]}
    """
    table = read_sheet(
        source, name=name, sheet=sheet, decimal=decimal, day_first=day_first, year_first=year_first
    )
    remarks, measured, stamped = [], [], bookkeeping(table)
    for header, variable in table.inferred.items():
        if header in stamped:
            continue
        check_unique(table, variable, header)
        if variable.kind == "number":
            measured.append(variable)
        elif variable.kind == "date":
            try:
                remarks += read_variables(table, [variable]).problems["message"].tolist()
            except ChoiceNeededError as error:
                remarks.append(f"{error.message.worded(None)} It stays text until you pass {error.option}.")
    readings = read_variables(table, measured)
    remarks += readings.problems["message"].tolist()
    if remarks:
        more = [f"And {len(remarks) - _WARNINGS_SHOWN:,} more."] if len(remarks) > _WARNINGS_SHOWN else []
        warnings.warn("\n".join([*remarks[:_WARNINGS_SHOWN], *more]), stacklevel=2)
    return remembering(table)


def as_sheet(table: Sheet | pd.DataFrame | str | Path) -> Sheet:
    """Whatever holds a table, as a sheet."""
    if isinstance(table, Sheet):
        return table
    if isinstance(table, pd.DataFrame):
        return with_named_index(table)
    if isinstance(table, str | Path):
        return read_sheet(table)
    raise InputError(
        "not_a_frame",
        "A table must be a pandas DataFrame or the path of a file, not {kind}.",
        kind=type(table).__name__,
    )


def _open(path: Path) -> BinaryIO:
    """The file, or for a pipe, which cannot be measured first, its bytes up to just past the limit."""
    if path.is_file():
        return path.open("rb")
    with path.open("rb") as stream:
        return io.BytesIO(stream.read(MOST_BYTES + 1))


def _within_limits(name: str, file: BinaryIO) -> bytes:
    check_bytes(name, file.seek(0, io.SEEK_END))
    file.seek(0)
    if file.read(4) not in (ZIP_SIGNATURE, OLE_SIGNATURE):
        file.seek(0)
        check_text(name, file)
    file.seek(0)
    return file.read()
