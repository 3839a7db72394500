"""Users' files in and out, column matching and units."""

from typing import TYPE_CHECKING

from sportsrisk.lazy import lazy_names
from sportsrisk.tables.questions import ChoiceNeededError
from sportsrisk.tables.variables import Choices, Variable

if TYPE_CHECKING:
    from sportsrisk.tables.matching import check_mapping, describe, find_header, match_columns, nearest
    from sportsrisk.tables.readings import Readings, read_variables
    from sportsrisk.tables.sheet import Sheet
    from sportsrisk.tables.sources import as_sheet, read_sheet, read_table
    from sportsrisk.tables.template import template_bytes
    from sportsrisk.tables.units import accepted_units
    from sportsrisk.tables.writing import answers_bytes, table_bytes, with_answers, write_whole

__all__ = [
    "ChoiceNeededError",
    "Choices",
    "Readings",
    "Sheet",
    "Variable",
    "accepted_units",
    "answers_bytes",
    "as_sheet",
    "check_mapping",
    "describe",
    "find_header",
    "match_columns",
    "nearest",
    "read_sheet",
    "read_table",
    "read_variables",
    "table_bytes",
    "template_bytes",
    "with_answers",
    "write_whole",
]

if not TYPE_CHECKING:
    __getattr__ = lazy_names(
        __name__,
        {
            **dict.fromkeys(
                ("check_mapping", "describe", "find_header", "match_columns", "nearest"), "matching"
            ),
            **dict.fromkeys(("Readings", "read_variables"), "readings"),
            **dict.fromkeys(("as_sheet", "read_sheet", "read_table"), "sources"),
            **dict.fromkeys(("answers_bytes", "table_bytes", "with_answers", "write_whole"), "writing"),
            "Sheet": "sheet",
            "accepted_units": "units",
            "template_bytes": "template",
        },
    )
