"""An xlsx package: its sheets, and the strings and number formats that they share."""

import posixpath
from functools import cached_property, partial
from urllib.parse import unquote

import pyarrow as pa
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from sportsrisk.errors import InputError
from sportsrisk.tables.workbooks.markup import Attributes, Package, Walker
from sportsrisk.tables.workbooks.stored import NUMBERED_FORMATS, Stored, Tab
from sportsrisk.tables.workbooks.xlsx_cells import TRUE, SheetReader, unescaped


def xlsx_tabs(package: Package) -> list[Tab]:
    """The worksheets. A zip of any other kind has none."""
    part = _target(_links(package, ""), "officeDocument", "xl/workbook.xml")
    if part.endswith(".bin"):
        raise InputError(
            f"{package.allowance.name} is a binary workbook (xlsb), whose percentages and units "
            "cannot be read. Save it as xlsx."
        )
    return _Book(package, part).tabs


class _Book:
    def __init__(self, package: Package, part: str) -> None:
        self.package, self.folder, self.links = package, posixpath.dirname(part), _links(package, part)
        self.tabs: list[Tab] = []
        self.epoch, self.by_excel = WINDOWS_EPOCH, False
        wanted = ("workbook/fileVersion", "workbook/workbookPr", "sheets/sheet")
        for name, found in package.elements(part, *wanted):
            if name == "sheet":
                kind, target = self.links[found["id"]]
                if kind == "worksheet":
                    visible = found.get("state", "visible") == "visible"
                    self.tabs.append(Tab(found["name"], visible, partial(self._load, target)))
            if found.get("date1904") in TRUE:
                self.epoch = MAC_EPOCH
            self.by_excel |= found.get("appName") == "xl"

    def _load(self, part: str) -> Stored:
        # A cell without a style is plain in Excel. LibreOffice gives it its row's or its column's.
        reader = SheetReader(self.package.allowance, inherits=not self.by_excel)
        return reader.stored(self.package.chunks(part), self._strings, self._formats, self.epoch)

    @cached_property
    def _strings(self) -> pa.Array:
        part = _target(self.links, "sharedStrings", posixpath.join(self.folder, "sharedStrings.xml"))
        reader = _Strings(self.package)
        if part in self.package:
            reader.read(self.package.chunks(part))
        return unescaped(pa.array(reader.strings, pa.string()))

    @cached_property
    def _formats(self) -> list[str]:
        part = _target(self.links, "styles", posixpath.join(self.folder, "styles.xml"))
        elements = self.package.elements(part, "numFmts/numFmt", "cellXfs/xf")
        own = {int(found["numFmtId"]): found["formatCode"] for name, found in elements if name == "numFmt"}
        codes = NUMBERED_FORMATS | own
        return [codes.get(int(found.get("numFmtId", 0)), "") for name, found in elements if name == "xf"]


class _Strings(Walker):
    def __init__(self, package: Package) -> None:
        super().__init__(package.allowance)
        self.strings: list[str] = []
        self.pieces: list[str] = []

    def open(self, name: str, attributes: Attributes) -> None:
        if name == "si":
            self.pieces = []

    def text(self, text: str) -> None:
        if self.path[-1] == "t" and self.path[-2] != "rPh":  # rPh is a guide to pronunciation.
            self.pieces.append(text)

    def close(self, name: str) -> None:
        if name == "si":
            self.strings.append("".join(self.pieces))
            self.pieces = []


def _links(package: Package, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that this one refers to, by id."""
    folder, name = posixpath.split(part)
    found = package.elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationships/Relationship")
    return {
        link["Id"]: (
            posixpath.basename(link["Type"]),
            posixpath.normpath(posixpath.join(folder, unquote(link["Target"]))),
        )
        for _, link in found
    }


def _target(links: dict[str, tuple[str, str]], wanted: str, usual: str) -> str:
    return next((target for kind, target in links.values() if kind == wanted), usual)
