import csv
import io
import random
from datetime import datetime, timedelta

import pytest

from sportsrisk.errors import InputError
from sportsrisk.tables import read_sheet, read_table
from tests.messages import codes, fields, refused
from tests.spreadsheets import listed, sheet_of

NAMES = ["José García", "Søren Ødegård", "Zoë Müller", "O’Brien, Seán", 'Al "Ace" Ng', "Hélène Lefèvre"]


def random_dialect(rng, truth):
    separator, decimal = rng.choice(
        [(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","), (",", ",")]
    )
    thousands = rng.choice(["", "\xa0", "'", "," if decimal == "." else "."])
    dates = rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%d-%b-%y"])

    def typed(value):
        if isinstance(value, float):
            return f"{value:,.2f}".translate({ord(","): thousands, ord("."): decimal})
        if isinstance(value, datetime):
            return value.strftime(dates)
        return rng.choice(["", "n/a", "-", "#DIV/0!"]) if value is None else value

    headers = rng.sample(list(truth), len(truth))
    rows = [
        [rng.choice(["{}", " {} "]).format(typed(v)) for v in row]
        for row in zip(*map(truth.get, headers), strict=True)
    ]
    rows.insert(rng.randrange(1, len(rows)), rng.choice([[], [""] * len(headers)]))
    title = rng.choice([[], [["Screening 2024"], []], [["Club:", "Rovers"], ["Exported:", "2024-05-01"]]])
    foot = rng.choice([[], [["Total", *["12"] * (len(headers) - 1)]]])
    margin = [""] * rng.randrange(2)
    text = io.StringIO()
    quoting, line_end = (
        rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        rng.choice(["\n", "\r\n", "\r", "\r\r\n"]),
    )
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=line_end)
    writer.writerows(margin + row + margin if row else row for row in [*title, headers, *rows, *foot])
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@pytest.mark.parametrize("seed", range(150))
def test_a_table_in_a_random_dialect_reads_back_equal(seed):
    rng = random.Random(seed)
    count = rng.randrange(6, 30)
    truth = {
        "id": [f"{n:04d}" for n in range(count)],
        "name": [NAMES[n % len(NAMES)] for n in range(count)],
        "date": [datetime(2024, 1, 20) + timedelta(days=7 * n) for n in range(count)],
        "ck": [round(rng.uniform(-50, 9000), 2) for _ in range(count)],
        "jump": [None if n % 4 == 1 else round(rng.uniform(20, 60), 2) for n in range(count)],
        "history": [["None", "asthma"][n % 2] for n in range(count)],
    }
    frame = read_table(random_dialect(rng, truth))
    assert {header: listed(frame[header]) for header in frame} == truth


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["José"], "cp1252"),
        (["Åsa"], "cp1252"),
        (["Søren Ødegård", "Zoë Müller"], "cp1252"),
        (["João", "O’Brien"], "cp1252"),
        (["Niccolò", "André", "Björn", "Hélène"], "cp1252"),
        (["José Muñoz", "François", "Raphaël"], "cp1252"),
        (["José García", "Iñaki Peña", "Andrés", "Raúl", "Ángel", "Jesús Martínez"], "cp1252"),
        (["José"], "utf-16"),
        (["José"], "utf-16-le"),
        (["José", "张伟"], "utf-8-sig"),
    ],
)
def test_names_keep_their_accents(names, encoding):
    text = "name,age\r\n" + "".join(f"{name},20\r\n" for name in names)
    assert read_table(text.encode(encoding))["name"].tolist() == names


@pytest.mark.parametrize(
    ("name", "encoding"), [("Šťastný", "cp1250"), ("Иван", "cp1251"), ("张伟", "gb18030")]
)
def test_another_code_page_keeps_its_numbers_and_gets_the_remedy(name, encoding):
    sheet = read_sheet(f"name,age\n{name},20\nAnn,21\n".encode(encoding))
    assert sheet.frame["age"].tolist() == [20, 21]
    assert codes(sheet.notes) == ["not_unicode"]


def test_a_note_shows_the_accents_as_they_were_read():
    sheet = read_sheet("name,age\nAnn Lee,19\nSøren Ødegård,20\nSøren Holm,21\n".encode("cp1252"))
    assert '"Søren", "Ødegård"' in fields(sheet.notes, "not_unicode")["example"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file_is_seen(encoding):
    data = ("name,age\n" + "Ann,20\n" * 60_000 + "José García,21\n").encode(encoding)
    assert read_sheet(data).cells["name"].iloc[-1] == "José García"


def test_cells_are_kept_as_typed_with_their_addresses():
    sheet = sheet_of('Title\n\nid,,CK\n007,," 1,5"\n\n008,,"two\nlines"\n009,,\n')
    assert sheet.cells.to_dict("list") == {"id": ["007", "008", "009"], "CK": [" 1,5", "two\nlines", ""]}
    assert sheet.address(1, "CK") == 'row 6, column "CK" (cell C6)'
    assert sheet.take([2]).address(0, "id") == 'row 7, column "id" (cell A7)'


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\na;b\n1;x, y\n",
        'a, b\n1, "x, y"\n',
        'a,b,\n1,"x, y",\n,,\n',
        "a|b\n1|x, y",
        "a\tb\n1\tx, y\t\n",
    ],
)
def test_separators(text):
    assert sheet_of(text).frame.to_dict("list") == {"a": [1], "b": ["x, y"]}


def test_one_column_of_decimal_commas_is_not_split():
    assert sheet_of("urea\n5,5\n6,25\n7\n").frame["urea"].tolist() == [5.5, 6.25, 7]


def test_a_short_row_is_padded_and_noted():
    sheet = sheet_of("a,b,c\n1,2,3\n4,5\n6,7,8\n")
    assert listed(sheet.frame["c"]) == [3, None, 8]
    assert fields(sheet.notes, "short_rows")["row"] == 3


def test_a_mark_for_inches_is_no_open_quote():
    assert sheet_of('a,b\n1,70"\n2,71\n').cells["b"].tolist() == ['70"', "71"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b" \n,,\n", "is empty"),
        (b"a,b\n", "no rows"),
        (b"a,b", "no rows"),
        (b"1.5,2,7\n3,4,9\n", "numbers where the headers should be"),
        (b"a,b\n1,2\n3,4,5\n6,7\n", "row 3: it has 3 cells, and the header has 2"),
        (b"a,b\n1,2,5\n3,4,5\n", "row 2: it has 3 cells"),
        (b"a,b,c\n1,2,3\nSmith, J,5,\n", "row 3: it has 4 cells"),
        (b"a,b\n" + b"1,2\n" * 99 + b"3,4,5\n", "row 101: it has 3 cells"),
        (b'a,b\n1,"x\n2,y\n3,z\n', "row 2: a quotation mark"),
        (b'a,b\n1,2\n"x,3\n4,5\n', "row 3: a quotation mark"),
        (b"a,b,c\n1,2,3\n4,5", "cut off"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
        (b"%PDF-1.4\n1 0 obj\n", "not a table"),
        (b'{"a": [1, 2],\n"b": 3}', "not a table"),
        (b"<!DOCTYPE html>\n<p>Sign in</p>", "not a table"),
    ],
)
def test_what_is_no_whole_table_is_refused(data, message):
    with pytest.raises(InputError, match=rf"squad\.csv.*{message}"):
        read_sheet(data, name="squad.csv")


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with refused("unreadable_file", f"{path.name} cannot be read"):
            read_sheet(path)
