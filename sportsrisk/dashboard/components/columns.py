"""Which column holds which variable, and in what unit: shown, corrected, and remembered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import streamlit as st

from sportsrisk.club.layouts import layout_of
from sportsrisk.club.store.access import Permission
from sportsrisk.club.store.settings import get_setting, set_setting
from sportsrisk.dashboard.components import uploads, widgets
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.prepare.identity import ORIGIN
from sportsrisk.modelling.score.unit_slips import AS_TRAINED, UnitDoubt
from sportsrisk.tables import Choices, Sheet, Variable, accepted_units, match_columns, nearest, read_variables

LISTED_AT_ONCE = 16
ABSENT, AS_WRITTEN = "Not in this file", "As the file says"
COMMON_UNITS = ("m", "cm", "mm", "in", "kg", "g", "lb", "s", "ms", "min", "h")


@dataclass(frozen=True)
class Corrections:
    """The user's corrections for files with exactly these headers. A coach's last only as long as the tab."""

    key: str

    @classmethod
    def of(cls, sheet: Sheet, purpose: str) -> "Corrections":
        return cls(f"columns:{purpose}:{layout_of(sheet.headers)}")

    def read(self) -> dict[str, dict[str, str]]:
        if self.key not in st.session_state:
            stored = (
                get_setting(session.actor(), self.key) if session.may(Permission.MANAGE_SETTINGS) else None
            )
            st.session_state[self.key] = stored or {"mapping": {}, "units": {}}
        return st.session_state[self.key]

    def write(self, part: str, name: str, widget: str) -> None:
        stored, answer = self.read(), st.session_state[widget]
        stored[part].pop(name, None)
        if answer not in (AS_WRITTEN, None):
            stored[part][name] = "" if answer == ABSENT else answer
        if session.may(Permission.MANAGE_SETTINGS):
            set_setting(session.actor(), self.key, stored)


def remembered_choices(sheet: Sheet, variables: Iterable[Variable], purpose: str) -> Choices:
    """Return the user's answers and corrections for this sheet. Each `purpose` has corrections of its own."""
    stored, names = Corrections.of(sheet, purpose).read(), {variable.name for variable in variables}
    with uploads.asking(sheet) as answered:
        mapping = {
            name: header
            for name, header in {**answered.mapping, **stored["mapping"]}.items()
            if name in names
        }
    return Choices(mapping, {**answered.units, **stored["units"]}, missing=answered.missing)


def confirm_columns(
    sheet: Sheet,
    variables: Iterable[Variable],
    purpose: str,
    required: Sequence[Variable] = (),
    all_optional: bool = False,
) -> Choices:
    """Show what was matched and let the user correct it. The page waits until each `required` is settled.

    Where `all_optional`, as in training, a file with none of the `variables` needs no correcting.
    """
    variables, corrections = list(variables), Corrections.of(sheet, purpose)
    choices = remembered_choices(sheet, variables, purpose)
    with uploads.asking(sheet):
        found = match_columns(sheet, variables, choices)
    absent = [v for v in required if v.name not in found and v.name not in choices.mapping]
    accepted = _settle_absent(sheet, absent, found, corrections) if absent else False
    hint = (
        "Optional: match your columns to the template's. The others are used as they are."
        if all_optional
        else ""
    )
    present = [variable for variable in variables if variable not in absent]
    offer_corrections(sheet, present, found, corrections, not (found or all_optional), hint)
    if absent and not accepted:
        st.stop()
    with uploads.asking(sheet):
        read_variables(sheet, [variable for variable in variables if variable.name in found], choices)
    return replace(choices, allow_absent=accepted)


def offer_corrections(
    sheet: Sheet,
    variables: Sequence[Variable],
    found: dict[str, str],
    corrections: Corrections,
    opened: bool,
    hint: str = "",
) -> None:
    """Show the columns that were `found` and their units, in an expander where each can be changed."""
    for header, unit in corrections.read()["units"].items():
        said = widgets.plain(f"Unit of {header}, as you said: {_unit_in_words(unit)}.")
        st.caption(f":material/straighten: {said}")
    title = "Columns and units" + (f": {len(found)} recognised" if found else "")
    # A new title makes a new expander, which must stay open while the user is matching columns in it.
    is_open = st.session_state.get(f"{corrections.key}:open", opened)
    section = st.expander(title, is_open, key=f"{corrections.key}:open", on_change="rerun")
    if section.open:
        with section:
            if hint:
                st.caption(hint)
            _edit_columns(sheet, [v for v in variables if v != ORIGIN], found, corrections)


def ask_units(sheet: Sheet, purpose: str, doubts: Sequence[UnitDoubt]) -> None:
    """Ask for the unit of each column that seems to be on another scale than the model knows."""
    for doubt in doubts:
        remedy = (
            "Correct the cell and upload the file again, or confirm the column's unit."
            if doubt.strays
            else "Its rows are not scored until you say which unit it is in."
        )
        st.warning(widgets.plain(f"{doubt.finding} {remedy}"), icon=":material/straighten:")
        label = f"Unit of {widgets.plain(doubt.header)}"
        _unit_box(label, doubt.variable, doubt.header, Corrections.of(sheet, purpose), "doubt")


def _settle_absent(
    sheet: Sheet, absent: Sequence[Variable], found: dict[str, str], corrections: Corrections
) -> bool:
    spare = [header for header in sheet.headers if header not in found.values()]
    st.warning(
        f"This file does not seem to have {len(absent)} of the columns that the model was trained with. Check "
        "that it is the right file for this model. Then say where each is, or that it was not measured.",
        icon=":material/help:",
    )
    accepted = st.checkbox("They were not measured: score without them", key=f"{corrections.key}:accepted")
    with st.container(horizontal=True):
        for variable in () if accepted else absent[:LISTED_AT_ONCE]:
            guess, widget = nearest(variable.label, spare), f"{corrections.key}:absent:{variable.name}"
            st.selectbox(
                widgets.plain(variable.title),
                [*sorted(spare, key=lambda header: header != guess), ABSENT],
                None,
                key=widget,
                placeholder=f"Is it {guess}?" if guess else "Choose its column",
                on_change=corrections.write,
                args=["mapping", variable.name, widget],
                width=330,
            )
    return accepted


def _edit_columns(
    sheet: Sheet, variables: list[Variable], found: dict[str, str], corrections: Corrections
) -> None:
    if len(variables) > LISTED_AT_ONCE:
        matched = [{"Variable": v.title, "Your column": found[v.name]} for v in variables if v.name in found]
        if matched:
            st.dataframe(matched, hide_index=True, height=min(250, 40 + 35 * len(matched)))
        by_name = {variable.name: variable for variable in variables}
        name = st.selectbox(
            "Correct a variable", by_name, None, lambda name: by_name[name].title, f"{corrections.key}:one"
        )
        variables = [by_name[name]] if name else []
    for variable in variables:
        header = found.get(variable.name)
        widget = f"{corrections.key}:column:{variable.name}:{header}"
        options = [ABSENT, *sheet.headers]
        left, right = st.columns([3, 2])
        left.selectbox(
            widgets.plain(variable.label),
            options,
            options.index(header or ABSENT),
            key=widget,
            on_change=corrections.write,
            args=["mapping", variable.name, widget],
        )
        if header and variable.kind == "number":
            with right:
                _unit_box(f"Unit of {widgets.plain(variable.label)}", variable, header, corrections, "edit")


def _unit_in_words(unit: str) -> str:
    return "The same unit as in training" if unit == AS_TRAINED else unit


def _unit_box(label: str, variable: Variable, header: str, corrections: Corrections, place: str) -> None:
    options = [AS_WRITTEN, *(accepted_units(variable) or variable.units or COMMON_UNITS)]
    chosen = corrections.read()["units"].get(header)
    if chosen == AS_TRAINED or (place == "doubt" and not variable.unit):
        options.insert(1, AS_TRAINED)
    widget = f"{corrections.key}:{place}:unit:{header}:{chosen}"
    index = options.index(chosen) if chosen in options else 0
    st.selectbox(
        label,
        options,
        index,
        _unit_in_words,
        widget,
        on_change=corrections.write,
        args=["units", header, widget],
    )
