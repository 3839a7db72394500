"""Whether a report has one test a row, and if so which column holds what."""

import re

from sportsrisk.errors import InputError
from sportsrisk.messages import Option
from sportsrisk.tables import Choices, Sheet, Variable
from sportsrisk.tables.match.columns import mapped_headers
from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tasks.blood.lab import table
from sportsrisk.tasks.blood.lab.names import marker_named

_TEST = (
    r"test|analyte|component|parameter|assay|investigation|examination|observation|(bio)?marker|variable|item"
)
# The first pattern of a column outranks its later ones: a Test Name is the test, and Test may be its panel.
_COLUMNS = {
    "test": (r"(analyte|component)( name)?", rf"({_TEST}) (name|description)", rf"(lab )?({_TEST})|obx 3"),
    "test_code": (r"loinc( code| num| number)?", rf"(({_TEST}) )?(code|identifier)|({_TEST}) id"),
    "result": (
        r"((test|lab|numeric) )?results?( value)?|ergebnis|resultat|resultado",
        r"(observation )?value|wert|obx 5",
    ),
    "specimen": (r"specimen|(specimen|sample) (type|source)|material",),
    table.STATUS: (r"((result|test|observation) )?status|obx 11",),
    **{
        kind: (rf"((result|test|value) )?({table.DETAILS[kind]})", hl7)
        for kind, hl7 in {
            table.UNIT: "obx 6",
            table.RANGE: "obx 7",
            table.LOW: "",
            table.HIGH: "",
            table.FLAG: "obx 8",
        }.items()
    },
}
COLUMNS = tuple(Variable(name, name.replace("_", " ").capitalize(), "text") for name in _COLUMNS)
_NAMES_TRIED = 500


def report_columns(sheet: Sheet, choices: Choices) -> dict[str, str] | None:
    """Which column holds the test, its result, its unit and so on. None for a table with a column a test."""
    found = mapped_headers(sheet, list(COLUMNS), choices)
    if not found.get("result") and any(marker_named(header) for header in sheet.headers):
        return None
    words = {header: sheet.words(header) for header in sheet.headers}
    for name, patterns in _COLUMNS.items():
        named = (
            h for p in patterns if p for h in words if re.fullmatch(p, words[h]) and h not in found.values()
        )
        found.setdefault(name, next(named, ""))
    if not (found["test"] or found["test_code"]):
        found["test"] = next((h for h, cells in sheet.columns.items() if _names_markers(cells)), "")
    named_by = found["test"] or found["test_code"]
    if named_by and not found["result"] and _names_markers(sheet.columns[named_by]):
        raise InputError(
            "no_result_column",
            '{file} has one test a row, named under "{header}", but no column is recognised as the result. '
            "Rename it to Result.",
            "Or name it with {option}.",
            file=sheet.name,
            header=named_by,
            option=Option("mapping", {"result": "HEADER"}),
        )
    return (
        {name: header for name, header in found.items() if header} if named_by and found["result"] else None
    )


def _names_markers(cells: Cells) -> bool:
    """Whether a column names two markers or more. Initials such as K may be anything."""
    names = cells.distinct[0][:_NAMES_TRIED] if cells.floats is None else []
    return len({marker.name for name in names if len(name) > 1 and (marker := marker_named(name))}) > 1
