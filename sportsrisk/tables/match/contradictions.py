"""A column that has a declared variable's name and holds something else."""

import numpy as np

from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.inference import infer_variable
from sportsrisk.tables.parse.levels import LevelFinder, answer_counts
from sportsrisk.tables.parse.quantities import header_unit, read_quantities
from sportsrisk.tables.parse.units import accepted_units
from sportsrisk.tables.variables import Variable

# Counted in different values, so that slips and a code for missing, such as 999, never add up to it.
_LEAST_IMPOSSIBLE, _SHARE_IMPOSSIBLE = 5, 0.25
_MOST_CODES = 12


def contradicts_header(variable: Variable, cells: Cells, header: str) -> bool:
    """Whether it is like an `age` of young and old, a `position` in metres, or a `date` of month names."""
    if variable.kind == "date":
        return np.isnat(cells.dates.values).all() and len(cells.dates.unreadable) > len(cells.dates.unsettled)
    if variable.kind == "number":
        # A measurement with several units is in one that was not stated, and the cells' messages say so.
        is_plain = not variable.units and not header_unit(variable, header)
        return is_plain and (_is_worded(variable, cells) or _is_out_of_range(variable, cells))
    if variable.kind not in ("category", "ordinal"):
        return False
    answers, finder = answer_counts(cells), LevelFinder(variable)
    if len(answers) > _MOST_CODES and infer_variable("", cells).kind == "number":
        return True
    return not variable.open_levels and len(answers) > 1 and all(finder.code(text) < 0 for text in answers)


def _is_worded(variable: Variable, cells: Cells) -> bool:
    if cells.floats is not None or infer_variable("", cells).kind not in ("category", "ordinal"):
        return False
    return bool(np.isnan(read_quantities(variable, cells).values).all())


def _is_out_of_range(variable: Variable, cells: Cells) -> bool:
    """Whether the values are impossible for the variable in every unit that it could be in."""
    low, high = variable.possible or (-np.inf, np.inf)
    values = np.unique(cells.numbers.values[~np.isnan(cells.numbers.values)])
    meanings = np.outer([1.0, *accepted_units(variable).values()], values)
    impossible = ((meanings < low) | (meanings > high)).sum(axis=1).min()
    return bool(impossible >= max(_LEAST_IMPOSSIBLE, _SHARE_IMPOSSIBLE * len(values)))
