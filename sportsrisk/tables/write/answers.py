"""The way out: the user's table with its answers, as CSV or as a workbook."""

from collections.abc import Mapping

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sportsrisk.errors import InputError
from sportsrisk.progress import parallel_map
from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.words import INPUT_SUFFIX
from sportsrisk.tables.read.frames import from_frame
from sportsrisk.tables.sheet import Sheet
from sportsrisk.tables.write.excel import workbook_bytes

_FORMULA = r"^\s*[=+\-@]|^[\t\r]"
_HARMLESS = r"^\s*([+-]+|[+-][\d.,' ]*\d([eE][+-]?\d+)? ?[a-zA-Zµ%°/]*)\s*$"
_ROWS_AT_ONCE = 4_000


def table_bytes(frame: pd.DataFrame, suffix: str) -> bytes:
    """A frame as a `.csv` or `.xlsx` file, without its index."""
    return answers_bytes(from_frame(frame), pd.DataFrame(), suffix)


def answers_bytes(
    sheet: Sheet,
    answers: pd.DataFrame,
    suffix: str,
    about: Mapping[str, str] | None = None,
    colours: Mapping[str, str] | None = None,
) -> bytes:
    """The user's rows and columns as they were typed, then the answers, row for row.

    A workbook has `about` on a sheet of its own, and `colours` by word. A column of the user's that has an
    answer's name keeps its values under that name with " (input)" added.
    """
    added = from_frame(answers).columns if len(answers.columns) else {}
    if added and len(answers) != len(sheet):
        raise ValueError(f"{len(answers)} answers for {len(sheet)} rows")
    headers = [*_renamed_inputs([heading.typed for heading in sheet.headings.values()], list(added)), *added]
    columns = [*sheet.columns.values(), *added.values()]
    if suffix.lower() == ".csv":
        return _csv_bytes(headers, columns)
    if suffix.lower() == ".xlsx":
        return workbook_bytes(sheet, headers, columns, len(added), about or {}, colours or {})
    raise InputError(
        "unknown_file_type",
        'A table cannot be written as "{suffix}". End the file\'s name in .csv or .xlsx.',
        suffix=suffix,
    )


def with_answers(frame: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """The frame, with its own index, then the answers. Names that collide are treated as in a file."""
    own = frame.set_axis(_renamed_inputs(list(frame.columns), list(answers.columns)), axis="columns")
    joined = pd.concat([own.reset_index(drop=True), answers.reset_index(drop=True)], axis="columns")
    joined.attrs = frame.attrs
    return joined.set_axis(frame.index)


def _renamed_inputs(own: list[str], answers: list[str]) -> list[str]:
    """Rename the user's columns that have an answer's name, so that old answers never pass for new."""
    taken, headers = {*own, *answers}, []
    for header in own:
        if str(header).strip() in answers:
            header = header.strip()
            while header in taken:
                header += INPUT_SUFFIX
            taken.add(header)
        headers.append(header)
    return headers


def _csv_bytes(headers: list[str], columns: list[Cells]) -> bytes:
    fields = [cells.text if cells.floats is not None else _escaped(cells.text) for cells in columns]
    header = ",".join(_escaped(pa.array(headers, pa.string())).to_pylist()).encode()

    def joined(start: int) -> pa.Buffer:
        block = [field[start : start + _ROWS_AT_ONCE] for field in fields]
        lines = pc.binary_join_element_wise(*block, ",", null_handling="replace")
        return pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")[0].as_buffer()

    return b"\n".join([header, *parallel_map(joined, range(0, len(fields[0]), _ROWS_AT_ONCE)), b""])


def _escaped(text: pa.Array) -> pa.Array:
    """Cells as CSV fields. An apostrophe keeps a spreadsheet from running text as a formula."""
    coded = text.dictionary_encode()
    text = coded.dictionary
    runs = pc.and_not(pc.match_substring_regex(text, _FORMULA), pc.match_substring_regex(text, _HARMLESS))
    text = pc.if_else(runs, pc.binary_join_element_wise("'", text, ""), text)
    enclosed = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(text, r'[",;\t\r\n]'), enclosed, text).take(coded.indices)
