"""What each column of a labelled table is for: saying whose row it is, serving as a factor, or nothing."""

from dataclasses import replace

import numpy as np

from sportsrisk.modelling.prepare.identity import DATE, IDENTITY, SEASON
from sportsrisk.modelling.spec import Spec
from sportsrisk.tables import Choices, Sheet, describe
from sportsrisk.tables.match.columns import chosen_units, mapped_headers
from sportsrisk.tables.match.contradictions import contradicts_header
from sportsrisk.tables.match.exports import bookkeeping
from sportsrisk.tables.parse.inference import CLOCK_HEADER, holds_pairs
from sportsrisk.tables.parse.levels import answer_counts
from sportsrisk.tables.variables import FACTOR_KINDS, Variable

IGNORED, OUTCOME = "left out", "the outcome"
ROWS_JUDGED = 500
_NEVER_FACTORS = {"id": "an id or a name", "date": "a date", "text": "free text"}
_PAIRS = "pairs such as 120/80: to use them, give each number a column"


def assign_columns(
    task: Spec, sheet: Sheet, choices: Choices, excluded: dict[str, str]
) -> tuple[dict[str, Variable], dict[str, str]]:
    """What each column holds, and the reason for each that cannot be a factor."""
    variables = (*IDENTITY, *task.declared)
    described = describe(sheet, variables, choices)
    if corrections := _corrections(task, sheet, described, choices, excluded):
        described = describe(sheet, variables, replace(choices, mapping={**choices.mapping, **corrections}))

    declared, left_out = {variable.name: variable.kind for variable in task.declared}, {}
    earlier_answers = task.output_columns.found_in(sheet.headers)
    stamped = bookkeeping(sheet) - {*choices.kinds, *choices.mapping.values()}
    for header, variable in described.items():
        if header in excluded:
            left_out[header] = excluded[header]
        elif variable in IDENTITY:
            left_out[header] = f"the {variable.label.lower()}"
        elif header in sheet.from_index:
            left_out[header] = "the index"
        elif header in stamped:
            left_out[header] = "the exporting program's own"
        elif header in earlier_answers:
            left_out[header] = "an earlier answer"
        elif task.trusts_headers and declared.get(variable.name, variable.kind) != variable.kind:
            left_out[header] = "not in the form that the rules read"
        elif variable.name in declared and variable.kind in (declared[variable.name], *FACTOR_KINDS):
            continue
        elif variable.kind not in FACTOR_KINDS:
            left_out[header] = _why_no_factor(variable, sheet, header)
    return described, left_out


def _why_no_factor(variable: Variable, sheet: Sheet, header: str) -> str:
    cells = sheet.columns[header]
    filled = np.flatnonzero(~cells.blank(np.arange(len(cells))))
    if not len(filled):
        return "empty"
    if variable.kind == "text" and CLOCK_HEADER.fullmatch(sheet.words(header)):
        return "the time of day: if it is a result, name the test in its header"
    is_paired = variable.kind == "text" and holds_pairs(answer_counts(cells.take(filled[:ROWS_JUDGED])))
    return _PAIRS if is_paired else _NEVER_FACTORS[variable.kind]


def _corrections(
    task: Spec, sheet: Sheet, described: dict[str, Variable], choices: Choices, excluded: dict[str, str]
) -> dict[str, str]:
    """Unmap the variables whose column's values contradict its header, unless the user chose that column."""
    # What a safety rule reads stays what its header says, however it is filled in.
    doubtable = {} if task.trusts_headers else {v.name: v for v in (DATE, *task.declared)}
    mapped = mapped_headers(sheet, [*IDENTITY, *task.declared], choices)
    spoken_for = {*mapped.values(), *chosen_units(sheet, choices), *choices.kinds}
    corrections = {}
    for header, variable in described.items():
        if header in spoken_for or variable.name in task.not_factors:
            continue
        is_contradicted = variable.name in doubtable and contradicts_header(
            doubtable[variable.name], sheet.columns[header], sheet.headings[header].text
        )
        if is_contradicted or (variable in (DATE, SEASON) and header in excluded):
            corrections[variable.name] = ""
    return corrections
