"""One person's fields, drawn from declared variables. Every one starts blank."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

import streamlit as st

from sportsrisk.club.squad.athletes import list_athletes
from sportsrisk.dashboard.components import fields, widgets
from sportsrisk.dashboard.components.fields import NONE
from sportsrisk.dashboard.server import session
from sportsrisk.tables import Choices, Variable

BLANK = "Not answered"
_WHOSE = "whose fields"
# Each field states its unit, so an unusual value is an unusual person.
TYPED = Choices(units_known=True, as_declared=True)


@dataclass(frozen=True)
class Form:
    """A `compact` form fits a phone's screen: it has no hints, and its values end with a change of page."""

    name: str
    compact: bool = False

    def buttons(self, variables: Sequence[Variable], simulated: Callable[[int], Mapping[str, Any]]) -> None:
        """Draw Clear, and in the Demo a button that steps through `simulated` people, from the first."""
        shown = f"{self.name}.simulated"

        def fill_next() -> None:
            st.session_state[shown] = number = st.session_state.get(shown, -1) + 1
            self.fill(variables, simulated(number))

        with st.container(horizontal=True, gap="xsmall"):
            if session.in_demo():
                if shown not in st.session_state:
                    fill_next()
                st.button(
                    "Next simulated person", icon=":material/science:", on_click=fill_next, type="primary"
                )
            st.button("Clear the form", icon=":material/ink_eraser:", on_click=self.clear)

    def athlete_and_day(self, day_label: str) -> tuple[str | None, date | None]:
        """Ask whose values these are. Another athlete empties the form; the first keeps what is entered."""
        names = [athlete.name for athlete in list_athletes(session.actor()) if athlete.left_on is None]
        invitation = "Athlete, or a new name" if names else "The athlete's name"
        options: dict[str, Any] = {
            "label_visibility": "collapsed" if self.compact else "visible",
            "persist_state": self._persistence,
        }
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            name = st.selectbox(
                "Athlete",
                names,
                None,
                key=f"{self.name}.athlete",
                placeholder="Choose an athlete" if session.in_demo() else invitation,
                accept_new_options=not session.in_demo(),
                **options,
            )
            if st.session_state.get(self.key(_WHOSE)) not in (None, name):
                self._empty_fields()
            st.session_state[self.key(_WHOSE)] = name
            day = fields.day_field(day_label, self.key("day"), **options)
        if day is None:
            st.caption(fields.NO_DAY)
        return name, day

    def field(self, variable: Variable, label: str = "") -> Any:
        """Draw one field, and return what a spreadsheet's cell would hold. A `label` is Markdown."""
        label, key = label or widgets.plain(variable.title), self.key(variable.name)
        hint, blank = (None, "") if self.compact else (variable.help or None, BLANK)
        options: dict[str, Any] = {"key": key, "help": hint, "persist_state": self._persistence}
        if variable.kind == "number":
            fields.number_field(label, placeholder=blank, **options)
        elif variable.kind == "multi":
            fields.multi_field(label, variable.levels, **options)
            if variable.open_levels:
                st.text_input(
                    "Any other, in words",
                    key=f"{key}.other",
                    autocomplete="off",
                    persist_state=self._persistence,
                )
        elif variable.levels == ("no", "yes"):
            st.segmented_control(label, variable.levels, format_func=str.capitalize, **options)
        else:
            st.selectbox(label, variable.levels, index=None, placeholder=blank, **options)
        return self._cell(variable)

    def fields(self, variables: Iterable[Variable], columns: int = 2) -> dict[str, Any]:
        """Draw fields in a grid, and return their cells by variable."""
        variables, cells = list(variables), {}
        for start in range(0, len(variables), columns):
            for place, variable in zip(st.columns(columns), variables[start : start + columns], strict=False):
                with place:
                    cells[variable.name] = self.field(variable)
        return cells

    def groups(
        self, variables: Iterable[Variable], others: str, opened: int, columns: int = 2
    ) -> dict[str, Any]:
        """Draw an expander of fields for each group, the first `opened` of them open, and return the cells."""
        grouped: dict[str, list[Variable]] = {}
        for variable in variables:
            grouped.setdefault(variable.group or others, []).append(variable)
        cells: dict[str, Any] = {}
        for place, (title, members) in enumerate(grouped.items()):
            expanded = place < opened or len(grouped) == 1
            with (
                section := st.expander(title, expanded, key=f"{self.name}.group.{title}", on_change="rerun")
            ):
                if section.open:
                    cells |= self.fields(members, columns)
                else:
                    cells |= {v.name: self._cell(v) for v in members}
        return cells

    def key(self, field: str) -> str:
        """Return a widget key that is cleared with the form."""
        return f"{self.name}.field.{st.session_state.get(f'{self.name}.clearings', 0)}.{field}"

    @property
    def symptoms_key(self) -> str:
        return self.key("ticked symptoms")

    def clear(self) -> None:
        """Empty the form, athlete and all. Call it from a callback, or before the form is drawn."""
        self._empty_fields()
        st.session_state[f"{self.name}.athlete"] = None

    def fill(self, variables: Iterable[Variable], cells: Mapping[str, Any]) -> None:
        """Clear the form, then set each field for which `cells` has a value that it can show."""
        self.clear()
        for variable in variables:
            st.session_state[self.key(variable.name)] = _as_shown(variable, cells.get(variable.name))
        fields.fill_symptoms(self.symptoms_key, cells.get("symptoms"))

    @property
    def _persistence(self) -> Literal["session"] | None:
        return None if self.compact else "session"

    def _empty_fields(self) -> None:
        """Give every field a new key, since the browser keeps a widget's value for as long as its key."""
        for key in [key for key in st.session_state if str(key).startswith(self.key(""))]:
            del st.session_state[key]
        st.session_state[f"{self.name}.clearings"] = st.session_state.get(f"{self.name}.clearings", 0) + 1

    def _cell(self, variable: Variable) -> Any:
        """Return what the field holds, whether or not it is drawn."""
        key = self.key(variable.name)
        shown = st.session_state.get(key)
        if variable.kind == "number":
            return fields.read_number(shown)
        if variable.kind != "multi":
            return shown
        answers = list(shown or ())
        if written := st.session_state.get(f"{key}.other", "").strip():
            answers = [*(one for one in answers if one != NONE), written]
        return "; ".join(answers) or None


def _as_shown(variable: Variable, cell: Any) -> Any:
    if variable.kind == "multi":
        answers = cell.split("; ") if isinstance(cell, str) else []
        return [answer for answer in answers if answer in (NONE, *variable.levels)]
    if variable.kind == "number":
        return f"{cell:g}" if isinstance(cell, int | float) and not math.isnan(cell) else ""
    return cell if cell in variable.levels else None
