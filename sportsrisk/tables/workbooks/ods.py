"""An ods workbook. Its cells have no addresses, only counts of repeats."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from datetime import datetime

from sportsrisk.tables.cells import cell_text
from sportsrisk.tables.limits import MOST_COLUMNS
from sportsrisk.tables.workbooks.markup import Attributes, Package, unprefixed
from sportsrisk.tables.workbooks.ods_styles import Styles
from sportsrisk.tables.workbooks.refusals import protected
from sportsrisk.tables.workbooks.stored import Block, Collector, Stored, Tab

_DURATION = re.compile(r"(-)?P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?")
_CELLS = ("table-cell", "covered-table-cell")
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_UNSTYLED = {"percentage": "0%", "time": "[h]:mm:ss"}


def ods_tabs(package: Package) -> list[Tab]:
    """The sheets. A text document or a presentation has none."""
    if package.elements("META-INF/manifest.xml", "file-entry/encryption-data"):
        raise protected(package.allowance.name)
    styles, content = Styles(package.allowance), _Content(package)
    if "styles.xml" in package:
        styles.read(package.chunks("styles.xml"))
    content.adopt(styles)
    content.read(package.chunks("content.xml"))
    return content.tabs


@dataclass
class _Table:
    """A sheet so far. `column_styles[i]` holds from column `column_starts[i]`."""

    cells: Collector = field(default_factory=Collector)
    merged: list[Block] = field(default_factory=list)
    repeated: list[tuple[int, int]] = field(default_factory=list)
    column_starts: list[int] = field(default_factory=lambda: [0])
    column_styles: list[str] = field(default_factory=list)

    def column_style(self, column: int) -> str:
        at = bisect_right(self.column_starts, column) - 1
        return self.column_styles[at] if at < len(self.column_styles) else ""

    def stored(self) -> Stored:
        return replace(self.cells.stored(), merged=self.merged, repeated=self.repeated)


class _Content(Styles):
    def __init__(self, package: Package) -> None:
        super().__init__(package.allowance)
        self.tabs: list[Tab] = []
        self.table = _Table()
        self.row = self.column = self.rows = 0
        self.row_style = ""
        self.in_body = self.is_filled = False
        self.cell: Attributes = {}
        self.cell_depth = 0  # Of what a cell holds; 0 outside a cell.
        self.pieces: list[str] = []

    def open(self, name: str, attributes: Attributes) -> None:
        if self.cell_depth:
            if name == "p" and len(self.path) == self.cell_depth:
                self.pieces.append("\n")
            elif name in _SPACES:
                count = _count(unprefixed(attributes), "c")
                self.allowance.text.spend(count)
                self.text(_SPACES[name] * count)
        elif not self.in_body:
            self.in_body = name == "spreadsheet"
            super().open(name, attributes)
        elif "shapes" not in self.path:  # A drawing may hold a table of its own.
            self._open_part(name, unprefixed(attributes))

    def _open_part(self, name: str, found: Attributes) -> None:
        if name in _CELLS:
            self.cell, self.cell_depth, self.pieces = found, len(self.path) + 1, []
        elif name == "table-row":
            self.rows, self.column = _count(found, "number-rows-repeated"), 0
            self.row_style, self.is_filled = found.get("default-cell-style-name", ""), False
        elif name == "table-column":
            starts = self.table.column_starts
            starts.append(starts[-1] + _count(found, "number-columns-repeated"))
            self.table.column_styles.append(found.get("default-cell-style-name", ""))
        elif name == "table":
            self.allowance.steps.spend(100)
            self.table, self.row = _Table(), 0
            if self.path[-1] == "spreadsheet":
                visible = found.get("style-name") not in self.hidden
                self.tabs.append(Tab(found.get("name", ""), visible, self.table.stored))

    def text(self, text: str) -> None:
        if not self.in_body:
            super().text(text)
        elif self.cell_depth and self.path[self.cell_depth : self.cell_depth + 1] == ["p"]:  # Not a comment.
            self.pieces.append(text)

    def close(self, name: str) -> None:
        if len(self.path) + 1 == self.cell_depth:
            self.cell_depth = 0
            count = _count(self.cell, "number-columns-repeated")
            if (value := self._value()) != "":
                self._add(value, count)
                self.is_filled = True
            self.column += count
        elif name == "table-row" and not self.cell_depth and "shapes" not in self.path:
            if self.rows > 1 and self.is_filled:
                self.table.repeated.append((self.row, self.row + self.rows - 1))
            self.row += self.rows

    def _value(self) -> float | str:
        match self.cell.get("value-type"):
            case "float" | "percentage" | "currency" if "value" in self.cell:
                return float(self.cell["value"])
            case "date":
                return cell_text(datetime.fromisoformat(self.cell["date-value"]).replace(tzinfo=None))
            case "time":
                return _days(self.cell["time-value"])
            case "boolean":
                return cell_text(self.cell["boolean-value"].lower() == "true")
        return self.cell.get("string-value") or "".join(self.pieces)[1:]

    def _add(self, value: float | str, count: int) -> None:
        rows = (self.row,) if self.rows == 1 else (self.row, self.row + self.rows - 1)
        count = min(count, MOST_COLUMNS + 1)  # Enough to be refused.
        self.allowance.steps.spend(count * len(rows))
        for column in range(self.column, self.column + count):
            style = self.cell.get("style-name") or self.row_style or self.table.column_style(column)
            code = self.code(style) or _UNSTYLED.get(self.cell.get("value-type", ""), "")
            for row in rows:
                self.table.cells.add(row, column, value, code)
        if (height := _count(self.cell, "number-rows-spanned")) > 1:
            right = self.column + _count(self.cell, "number-columns-spanned") - 1
            self.table.merged.append(Block(self.row, self.column, self.row + height - 1, right))


def _count(found: Attributes, name: str) -> int:
    return min(max(int(found[name]), 1), 2**31) if name in found else 1


def _days(duration: str) -> float:
    match = _DURATION.fullmatch(duration)
    if not match:
        raise ValueError(f"not a duration: {duration}")
    days, hours, minutes, seconds = (float(part or 0) for part in match.groups()[1:])
    return (-1 if match[1] else 1) * (days + (hours * 3600 + minutes * 60 + seconds) / 86_400)
