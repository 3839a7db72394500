"""Workbooks written byte by byte, in forms that no library would write."""

import io
import struct
import zipfile
from xml.sax.saxutils import quoteattr


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def _links(*links):
    each = (f'<Relationship Id="r{n}" Type="t/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(links))
    return f"<Relationships>{''.join(each)}</Relationships>"


def worksheet(rows, before="", after=""):
    return f"<worksheet>{before}<sheetData>{rows}</sheetData>{after}</worksheet>"


def xlsx_parts(*sheets, strings=None, formats=(), book="", hidden=(), titles=("Data", "Other")):
    """A package with nothing in its usual place. Style n has the nth format, counted from 1."""
    tabs = "".join(
        f'<sheet name="{titles[n]}" r:id="r{n}" state="{"hidden" if n in hidden else "visible"}"/>'
        for n in range(len(sheets))
    )
    links = [("worksheet", f"/S{n}.xml") for n in range(len(sheets))]
    codes = "".join(
        f'<numFmt numFmtId="{200 + n}" formatCode={quoteattr(c)}/>' for n, c in enumerate(formats)
    )
    styles = "".join(f'<xf numFmtId="{200 + n}"/>' for n in range(len(formats)))
    parts = {
        "_rels/.rels": _links(("officeDocument", "book.xml")),
        "_rels/book.xml.rels": _links(*links, ("styles", "looks.xml"), ("sharedStrings", "words.xml")),
        "book.xml": f"<workbook>{book}<sheets>{tabs}</sheets></workbook>",
        **{f"s{n}.xml": sheet for n, sheet in enumerate(sheets)},
    }
    if formats:
        parts["looks.xml"] = f"<s><numFmts>{codes}</numFmts><cellXfs><xf/>{styles}</cellXfs></s>"
    return parts | ({"words.xml": strings} if strings else {})


def xlsx(*sheets, **options):
    return zipped(xlsx_parts(*sheets, **options))


def xlsx_row(number, *values):
    cells = (
        f'<c r="{letter}{number}" t="inlineStr"><is><t>{value}</t></is></c>'
        if isinstance(value, str)
        else f'<c r="{letter}{number}"><v>{value}</v></c>'
        for letter, value in zip("ABCDEFGH", values, strict=False)
    )
    return f'<row r="{number}">{"".join(cells)}</row>'


def ods(rows, styles="", more=""):
    table = f'<t:table t:name="Data">{rows}</t:table>{more}'
    body = f"<o:automatic-styles>{styles}</o:automatic-styles><o:body><o:spreadsheet>{table}</o:spreadsheet></o:body>"
    return zipped({"content.xml": f"<o:document-content>{body}</o:document-content>"})


def ods_cell(value, attributes=""):
    if value is None:
        return f"<t:table-cell {attributes}/>"
    if isinstance(value, str):
        return f'<t:table-cell o:value-type="string" {attributes}><x:p>{value}</x:p></t:table-cell>'
    return f'<t:table-cell o:value-type="float" o:value="{value}" {attributes}/>'


def ods_row(*cells, attributes=""):
    """Each cell is its XML or its value."""
    each = (cell if str(cell).startswith("<t:") else ods_cell(cell) for cell in cells)
    return f"<t:table-row {attributes}>{''.join(each)}</t:table-row>"


def record(kind, body=b""):
    return struct.pack("<HH", kind, len(body)) + body


def _string(text, length="<H"):
    return struct.pack(length, len(text)) + b"\x01" + text.encode("utf-16-le")


def biff(cells, formats=(), merged=(), extra=b"", copies=1):
    """An xls stream. A cell is its row, its column, its value and its style, as in `xlsx_parts`."""

    def begin(kind):
        return record(0x809, struct.pack("<HHHHII", 0x600, kind, 0, 1997, 0, 6))

    def tabs(start):
        return b"".join(
            record(0x85, struct.pack("<IH", start, 0) + _string(f"D{n}", "<B")) for n in range(copies)
        )

    head = begin(5) + extra + record(0x31, bytes(14) + _string("Arial", "<B"))
    head += b"".join(record(0x41E, struct.pack("<H", 200 + n) + _string(c)) for n, c in enumerate(formats))
    for key in (0, *range(200, 200 + len(formats))):
        head += record(0xE0, struct.pack("<HHH", 0, key, 0xFFF4) + bytes(14))
    sheet = begin(16)
    for row, column, value, style in cells:
        place = struct.pack("<HHH", row, column, style)
        if value is None:
            sheet += record(0x201, place)
        elif isinstance(value, str):
            sheet += record(0x204, place + _string(value))
        else:
            sheet += record(0x203, place + struct.pack("<d", value))
    for top, left, bottom, right in merged:
        sheet += record(0xE5, struct.pack("<5H", 1, top, bottom, left, right))
    return head + tabs(len(head + tabs(0)) + 4) + record(0xA) + sheet + record(0xA)


def xls(stream, name="Workbook", in_a_loop=False):
    """A compound file of up to 62 KB. With `in_a_loop`, the stream is a short one whose first piece follows itself."""

    def entry(title, kind, child, start, size):
        label = f"{title}\0".encode("utf-16-le")
        return struct.pack("<64sHBBiii36xiI4x", label, len(label), kind, 1, -1, -1, child, start, size)

    count = max(-(-len(stream) // 512), 8)
    chain = [-3, -2, -2, *range(4, count + 3), -2]
    head = struct.pack(
        "<8s16x5H6x9i",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        62,
        3,
        0xFFFE,
        9,
        6,
        0,
        1,
        1,
        0,
        4096,
        2,
        1,
        -2,
        0,
    )
    root, own = ((3, count * 512), (0, 64)) if in_a_loop else ((-2, 0), (3, count * 512))
    return b"".join(
        [
            head + bytes(4) + b"\xff" * 432,
            struct.pack(f"<{len(chain)}i", *chain).ljust(512, b"\xff"),
            (entry("Root Entry", 5, 1, *root) + entry(name, 2, -1, *own)).ljust(512, b"\0"),
            bytes(512),
            stream.ljust(count * 512, b"\0"),
        ]
    )
