"""Which column holds which variable."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace

import numpy as np
from rapidfuzz import fuzz, process

from sportsrisk.errors import InputError
from sportsrisk.tables.match.keys import Key
from sportsrisk.tables.parse.cells import Cells
from sportsrisk.tables.parse.inference import in_unit, infer_variable
from sportsrisk.tables.parse.levels import complete_levels
from sportsrisk.tables.parse.units import split_bracket, split_unit, unit_key
from sportsrisk.tables.parse.words import INPUT_SUFFIX, header_key, tidy
from sportsrisk.tables.questions import quoted, which_column
from sportsrisk.tables.sheet import Heading, Sheet
from sportsrisk.tables.variables import FACTOR_KINDS, Choices, Variable

# A bracket that explains how to answer, such as (M/F) or (1-5), unlike (last season) or (choice=Fever).
_HINT = re.compile(r"^(?!choice ?=).*(/|=|\d\s*(-|–|to)\s*\d|select|optional|yyyy)", re.IGNORECASE)


def find_header(sheet: Sheet, wanted: object) -> str:
    """The header that the user means, whatever its case, spacing or unit."""
    if not isinstance(wanted, Hashable):
        raise InputError(
            "header_not_text",
            "A column is named by its header, not given as a {kind}.",
            kind=type(wanted).__name__,
        )
    wanted = str(wanted)  # A data frame's labels may be numbers.
    if wanted in sheet.columns:
        return wanted
    for spelling in (tidy, header_key, lambda text: header_key(split_unit(text)[0])):
        found = [
            h for h, heading in sheet.headings.items() if spelling(heading.text or h) == spelling(wanted)
        ]
        if len(_differing(sheet, found)) > 1:
            raise InputError(
                "ambiguous_header",
                '{file}: more than one column could be "{header}", and they differ: {candidates}. Rename or '
                "remove one, or give its header in full.",
                file=sheet.name,
                header=wanted,
                candidates=quoted(found),
            )
        if found:
            return found[0]
    if found := [
        h for h, heading in sheet.headings.items() if header_key(heading.alias) == header_key(wanted) != ""
    ]:
        return found[0]
    close = nearest(wanted, sheet.headers)
    hint = f'Did you mean "{close}"?' if close else f"Its columns are {quoted(sheet.headers)}."
    raise InputError(
        "unknown_header", '{file} has no column "{header}". {hint}', file=sheet.name, header=wanted, hint=hint
    )


def nearest(wanted: str, headers: Iterable[str]) -> str | None:
    """The header most like `wanted`, if any is like it at all."""
    by_key = {header_key(split_unit(header)[0]): header for header in headers}
    key = header_key(split_unit(wanted)[0])
    overlapping = [
        other for other in by_key if min(len(key), len(other)) > 2 and (key in other or other in key)
    ]
    close = process.extractOne(key, list(by_key), scorer=fuzz.ratio, score_cutoff=60)
    found = close or overlapping
    return by_key[found[0]] if found else None


def check_mapping(variables: Iterable[Variable], choices: Choices) -> None:
    """Refuse a mapping for none of a job's variables, so that a slip in `--map` is not passed over."""
    variables = list(variables)
    for given, name in mapped_names(variables, choices).items():
        if name is None:
            names = [variable.name for variable in variables]
            close = nearest(given, names)
            hint = f'Did you mean "{close}"?' if close else f"The variables are {quoted(names, 30)}."
            raise InputError(
                "unknown_variable",
                'A column cannot be mapped to "{variable}": there is no such variable. {hint}',
                variable=given,
                hint=hint,
            )


def match_columns(
    sheet: Sheet, variables: Iterable[Variable], choices: Choices = Choices()
) -> dict[str, str]:
    """The header of each variable that the sheet holds.

    The user's mapping comes first; mapping a variable to "" says that it is absent. Then come exact
    names, then labels and aliases, with or without a unit. A column serves one variable.
    """
    variables = list(variables)
    found = mapped_headers(sheet, variables, choices)
    # In a file that was scored before, a user's `risk` has made way for the answer of that name.
    found = {v.name: header for v in variables if (header := v.name + INPUT_SUFFIX) in sheet.columns} | found
    taken = set(found.values())
    pending = [variable for variable in variables if variable.name not in found]
    reserved = {variable.name for variable in pending if variable.name in sheet.columns} - taken
    headers_by_key = defaultdict(list)
    for header, heading in sheet.headings.items():
        for key, unit in _header_keys(heading):
            headers_by_key[key].append((header, unit))

    for variable in sorted(pending, key=lambda variable: variable.name not in reserved):
        exact = [variable.name] if variable.name in reserved else []
        if exact and not variable.aliases:
            check_unique(sheet, variable, variable.name)
            candidates = exact
        else:
            keys = _variable_keys(variable)
            named = [
                header
                for key in keys
                for header, unit in headers_by_key.get(key, ())
                if header not in reserved and _can_be_in(variable, unit)
            ]
            named = [h for h in dict.fromkeys([*exact, *named]) if h not in taken]
            candidates = named or [h for h in _bracketed(sheet, variable, keys) if h not in taken | reserved]
        if candidates:
            found[variable.name] = _choose(sheet, variable, candidates)
            taken.add(found[variable.name])
    for key_variable in (variable for variable in pending if isinstance(variable, Key)):
        named_header = found.pop(key_variable.name, None)
        claimed = set(found.values())
        free = [header for header in sheet.headers if header not in claimed]
        found[key_variable.name] = key_variable.find(sheet, free, named_header) or ""
    return {variable.name: found[variable.name] for variable in variables if found.get(variable.name)}


def describe(sheet: Sheet, declared: Iterable[Variable], choices: Choices = Choices()) -> dict[str, Variable]:
    """What every column holds: the declared variable that it matches, or one inferred from its cells."""
    by_name = {variable.name: variable for variable in declared}
    matched = {h: by_name[name] for name, h in match_columns(sheet, by_name.values(), choices).items()}
    kinds = {find_header(sheet, header): kind for header, kind in choices.kinds.items()}
    units = chosen_units(sheet, choices)
    described = {}
    for header, cells in sheet.columns.items():
        variable, kind = matched.get(header), kinds.get(header)
        if variable and kind is None and header not in choices.mapping.values():
            kind = "ordinal" if _holds_bands(variable, cells) else None
        if variable and kind in (None, variable.kind):
            described[header] = complete_levels(variable, cells)
            continue
        text = sheet.headings[header].text
        is_spare = text not in ("", header) and (
            text in sheet.columns or _has_twin_in(sheet, header, matched)
        )
        variable = infer_variable(header, cells, kind or ("text" if is_spare else None))
        if header in units and variable.kind == "number":
            variable = in_unit(variable, units[header])
        elif (order := sheet.headings[header].order) and variable.levels and not kind:
            variable = replace(variable, kind="ordinal", levels=order)
        described[header] = variable
    return described


def chosen_units(sheet: Sheet, choices: Choices) -> dict[str, str]:
    """The units that the user has stated, by header."""
    return {find_header(sheet, header): unit for header, unit in choices.units.items() if unit}


def chosen_codes(sheet: Sheet, choices: Choices) -> dict[str, tuple[float, ...]]:
    """The user's codes for missing, by header."""
    return {find_header(sheet, header): _as_numbers(codes) for header, codes in choices.missing.items()}


def _as_numbers(codes: Collection[float] | str) -> tuple[float, ...]:
    try:
        if isinstance(codes, str):
            return () if codes in ("", "none") else tuple(map(float, codes.split(",")))
        return tuple(map(float, codes))
    except (TypeError, ValueError):
        raise InputError(
            "bad_missing_codes",
            "'{codes}' are not codes for missing. Give numbers, as in 999,-99, or none.",
            codes=codes,
        ) from None


def check_unique(sheet: Sheet, variable: Variable, header: str) -> None:
    """Refuse a column that shares its name with a different one."""
    text = sheet.headings[header].text
    if text not in ("", header) and text not in sheet.columns:
        twins = [other for other, heading in sheet.headings.items() if heading.text == text]
        raise which_column(sheet.name, variable.name, f'"{text}"', twins)


def _holds_bands(variable: Variable, cells: Cells) -> bool:
    """Whether a number's column holds worded bands.

    An `age` given as 40-49 is not the declared number, though it has its name.
    """
    if variable.kind != "number" or variable.level_aliases or cells.floats is not None:
        return False
    return infer_variable("", cells).kind == "ordinal"


def _has_twin_in(sheet: Sheet, header: str, others: Iterable[str]) -> bool:
    return any(sheet.headings[other].text == sheet.headings[header].text for other in others)


def mapped_headers(sheet: Sheet, variables: list[Variable], choices: Choices) -> dict[str, str]:
    """The user's header for each variable. Other entries are passed over, so one mapping serves every step."""
    headers = {
        name: choices.mapping[given] for given, name in mapped_names(variables, choices).items() if name
    }
    return {name: header and find_header(sheet, header) for name, header in headers.items()}


def mapped_names(variables: list[Variable], choices: Choices) -> dict[str, str | None]:
    """The variable that each entry of the mapping means, by name, label or alias."""
    if not choices.mapping:
        return {}
    names = {key: variable.name for variable in reversed(variables) for key in _variable_keys(variable)}
    exact = {variable.name for variable in variables}
    return {given: given if given in exact else names.get(header_key(given)) for given in choices.mapping}


def _header_keys(heading: Heading) -> set[tuple[str, str]]:
    """The keys that a column goes by, each with the unit that was left off it."""
    texts = {heading.text, f"{heading.group} {heading.text}".strip(), heading.alias} - {""}
    forms = {form for text in texts for form in ((text, ""), split_unit(text))}
    if heading.group:  # The unit may stand above the sides: Hip flexion (°), then Left.
        test, unit = split_unit(heading.group)
        forms.add((f"{test} {heading.text.removeprefix(heading.group)}", unit))
    return {(header_key(text), unit) for text, unit in forms}


def _can_be_in(variable: Variable, unit: str) -> bool:
    """Whether the unit in a header allows it to be this variable.

    `Sleep (h)` is not the rating called sleep, whereas a dipstick's grades are concentrations.
    """
    return not unit or variable.kind == "number" or "/" in unit


def _variable_keys(variable: Variable) -> list[str]:
    return list(
        dict.fromkeys(map(header_key, (variable.name, variable.label, *variable.aliases, variable.title)))
    )


def _bracketed(sheet: Sheet, variable: Variable, keys: list[str]) -> list[str]:
    """Headers that name the variable and add a hint, another of its names, or a unit peculiar to it."""
    found = []
    for header, heading in sheet.headings.items():
        if heading.text.endswith((")", "]")):
            stem, bracket = split_bracket(heading.text)
            if header_key(stem) in keys and (
                _HINT.search(bracket)
                or header_key(bracket) in keys
                or unit_key(bracket) in map(unit_key, (variable.unit, *variable.units))
            ):
                found.append(header)
    return found


def _differing(sheet: Sheet, headers: list[str]) -> list[str]:
    """The first column, and those that are not copies of it."""
    return headers[:1] + [h for h in headers[1:] if not sheet.columns[h].same_as(sheet.columns[headers[0]])]


def _choose(sheet: Sheet, variable: Variable, candidates: list[str]) -> str:
    """Return the one column for a variable, or ask which it is.

    An id beside a name is no conflict, and the earlier alias wins. Two different measurements are.
    """
    if len(candidates) == 1:
        return candidates[0]
    everything = np.arange(len(sheet))
    candidates = [h for h in candidates if not sheet.columns[h].blank(everything).all()] or candidates
    if variable.kind not in FACTOR_KINDS:
        key = header_key(sheet.headings[candidates[0]].text)
        candidates = [h for h in candidates if header_key(sheet.headings[h].text) == key]
    rivals = _differing(sheet, candidates)
    if len(rivals) > 1:
        raise which_column(sheet.name, variable.name, variable.label, rivals)
    return rivals[0]
