"""An xlsx workbook. calamine reads the values, and a scan of the sheet adds formats and merges."""

import io
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from .sheets import Book, RefusalError, check_reach, no_formats, packed, rows_of, tabs_of

_PLAIN = re.compile(r"[0-4]|49|General|@|[#,]*0(\.0+)?")  # By number or by code.
_ADDRESS = rb'<c r="([A-Z]++)(\d++)"'
_MERGE = re.compile(rb"mergeCell\s+ref=.([A-Z]+)(\d+):([A-Z]+)(\d+)")


def open_book(data: bytes, most: dict[str, int]) -> Book:
    archive = ZipFile(io.BytesIO(data))
    parts = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}

    def tree(name: str) -> Element:
        return fromstring(archive.read(parts[name])) if name in parts else Element("")

    def links(name: str) -> dict[str, str]:
        """The parts that this one refers to, both by id and by kind."""
        folder, file = posixpath.split(name)
        return {
            key: posixpath.normpath(posixpath.join(folder, unquote(link.attrib["Target"])))
            .lstrip("/")
            .lower()
            for link in tree(posixpath.join(folder, "_rels", f"{file}.rels"))
            for key in (link.attrib["Id"], posixpath.basename(link.attrib["Type"]))
        }

    main = links("").get("officeDocument", "xl/workbook.xml")
    if main.endswith(".bin"):
        raise RefusalError(
            "xlsb",
            " is a binary workbook (xlsb), whose percentages and units cannot be read. Save it as xlsx.",
        )
    root, linked = tree(main), links(main)
    paths = {
        sheet.get("name"): linked.get(value, "")
        for sheet in root.iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }
    styles = linked.get("styles", "xl/styles.xml")
    codes = _codes(tree(styles))
    from_1904 = any(part.get("date1904") in ("1", "true") for part in root)
    # A cell without a style is plain in Excel. LibreOffice gives it its row's or its column's.
    inherits = root.find("{*}fileVersion[@appName='xl']") is None

    def load(title: str) -> dict:
        xml = archive.read(parts[paths[title]])
        formats = _formats(title, xml, codes, inherits, most)
        # For these calamine would parse the whole sheet again.
        ranges = _MERGE.findall(xml, xml.rfind(b"sheetData"))
        merged = [((int(top) - 1, _column(a)), (int(end) - 1, _column(b))) for a, top, b, end in ranges]
        del xml
        cells = packed(rows_of(book, title))
        return {"cells": cells, "formats": formats, "merged": merged, "from_1904": from_1904}

    if not paths:
        return {}, load
    # Without the styles calamine leaves numbers as stored. With them -1:30 is 22:30, and `0.0 cm` a date.
    with ZipFile(file := io.BytesIO(data), "a") as copy:
        copy.filelist = [part for name, part in parts.items() if name != styles]
        copy.comment = b""  # Has the list of parts written again.
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    return tabs_of(book), load


def _codes(styles: Element) -> dict[str, str | int]:
    """The code, or Excel's number for it, of each style whose format may change what a number means."""
    own = {code.get("numFmtId"): code.get("formatCode") for code in styles.iterfind("{*}numFmts/*")}
    keys = (style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/*"))
    codes = (own.get(key) or int(key) for key in keys)
    return {str(style): code for style, code in enumerate(codes) if not _PLAIN.fullmatch(str(code))}


def _formats(title: str, xml: bytes, codes: dict, inherits: bool, most: dict[str, int]) -> dict:
    """The row and column of each cell that has one of `codes`, once it is known that the sheet fits."""
    formats = no_formats()
    styles = "|".join(codes).encode()
    handed_down = inherits and codes and re.search(rb'<(?:col|row) [^>]*\bs(?:tyle)?="(?:%b)"' % styles, xml)
    unusual = rb'<c(?:>| [^r]| r="\w+"(?! s=))' if handed_down or "0" in codes else rb"<c(?:>| [^r])"
    # Patterns are ten times as fast as a parser, but know only the usual spelling, and count empty cells.
    if b'<c r="' in xml and not re.search(unusual, xml):
        rows = pairwise([0, *(end.start() for end in re.finditer(b"</row>", xml))])
        starts = (xml.rfind(b'<c r="', *row) for row in rows)
        last_cells = filter(None, (re.match(_ADDRESS, xml[start : start + 32]) for start in starts))
        with suppress(RefusalError):
            check_reach(title, ((int(cell[2]) - 1, _column(cell[1])) for cell in last_cells), most)
            styled = re.findall(_ADDRESS + rb' (?:t="\w+" |)s="(%b)"' % styles, xml) if codes else []
            for letters, row, style in styled:
                formats[codes[style.decode()]].fromlist([int(row) - 1, _column(letters)])
            return formats

    def filled() -> Iterator[tuple[int, int]]:
        for row, column, style in _parsed(xml, inherits):
            if style in codes:
                formats[codes[style]].extend((row, column))
            yield row, column

    check_reach(title, filled(), most)
    return formats


def _parsed(xml: bytes, inherits: bool) -> Iterator[tuple[int, int, str]]:
    """The row, column and style of each filled cell."""
    row, of_column = -1, dict[int, str]()
    for _, element in iterparse(io.BytesIO(xml)):
        tag, found = element.tag.rpartition("}")[2], element.attrib
        if tag == "col" and inherits:
            of_column |= dict.fromkeys(
                range(int(found["min"]) - 1, int(found["max"])), found.get("style", "0")
            )
        elif tag == "row":
            row, column = int(found.get("r", row + 2)) - 1, -1
            of_row = found.get("s") if inherits and found.get("customFormat") in ("1", "true") else None
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")
                column = _column(letters.encode()) if letters else column + 1
                if len(cell):
                    yield row, column, cell.get("s") or of_row or of_column.get(column, "0")
            element.clear()


@cache
def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1
