"""One person's fields, drawn from declared variables. Every one starts blank."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from sportsrisk.dashboard.components import fields, widgets
from sportsrisk.dashboard.components.fields import NONE
from sportsrisk.dashboard.server import session
from sportsrisk.modelling.prepare.identity import ATHLETE
from sportsrisk.tables import Choices, Variable, template_bytes
from sportsrisk.tasks.task import Task

TICKED_SYMPTOMS = "ticked symptoms"
BLANK = "Not answered"
# Each field states its unit, so an unusual value is an unusual person.
TYPED = Choices(units_known=True, as_declared=True)


@dataclass(frozen=True)
class Form:
    """Fields whose values outlast a change of page."""

    name: str

    def buttons(self, variables: Sequence[Variable], simulated: Callable[[int], Mapping[str, Any]]) -> None:
        """Above the fields. In the Demo, the form opens on the first `simulated` person and steps through them."""
        shown = f"{self.name}.simulated"

        def fill_next() -> None:
            st.session_state[shown] = number = st.session_state.get(shown, -1) + 1
            self._fill(variables, simulated(number))

        with st.container(horizontal=True, gap="xsmall"):
            if session.in_demo():
                if shown not in st.session_state:
                    fill_next()
                st.button(
                    "Next simulated person", icon=":material/science:", on_click=fill_next, type="primary"
                )
            st.button("Clear the form", icon=":material/ink_eraser:", on_click=self.clear)

    def fields(self, variables: Iterable[Variable], columns: int = 2) -> dict[str, Any]:
        """Draw a field for each variable, and return what a spreadsheet's cells would hold."""
        variables, cells = list(variables), {}
        for start in range(0, len(variables), columns):
            for place, variable in zip(st.columns(columns), variables[start : start + columns], strict=False):
                with place:
                    _field(variable, self.key(variable.name))
                cells[variable.name] = self._cell(variable)
        return cells

    def groups(
        self, variables: Iterable[Variable], others: str, opened: int, columns: int = 2
    ) -> dict[str, Any]:
        """Fields in an expander for each group, the first `opened` of them open. Closed ones are not drawn."""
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
        """Any widget with this key is cleared with the form."""
        return f"{self.name}.field.{st.session_state.get(f'{self.name}.turn', 0)}.{field}"

    def clear(self) -> None:
        """Start every field afresh, so that nothing of one person is left for the next."""
        for key in [key for key in st.session_state if str(key).startswith(self.key(""))]:
            del st.session_state[key]
        st.session_state[f"{self.name}.turn"] = st.session_state.get(f"{self.name}.turn", 0) + 1

    def _fill(self, variables: Iterable[Variable], cells: Mapping[str, Any]) -> None:
        """Set every field, to blank where `cells` has nothing that it can show."""
        self.clear()
        for variable in variables:
            st.session_state[self.key(variable.name)] = _as_shown(variable, cells.get(variable.name))
        fields.fill_symptoms(self.key(TICKED_SYMPTOMS), cells.get("symptoms"))

    def _cell(self, variable: Variable) -> Any:
        """What the field holds, whether or not it is drawn."""
        key = self.key(variable.name)
        shown = st.session_state.get(key)
        if variable.kind == "number":
            return fields.number_in(shown)
        if variable.kind != "multi":
            return shown
        answers = list(shown or ())
        if written := st.session_state.get(f"{key}.other", "").strip():
            answers = [*(one for one in answers if one != NONE), written]
        return "; ".join(answers) or None


def offer_template(task: Task) -> None:
    """The form's questions as a blank spreadsheet."""
    columns = (ATHLETE, *task.variables, task.outcome)
    widgets.download(
        "Download the template", lambda: template_bytes(columns), f"{task.name}.xlsx", marked=False
    )


def _field(variable: Variable, key: str) -> None:
    label = widgets.plain(variable.title)
    options: dict[str, Any] = {"key": key, "help": variable.help or None, "persist_state": "session"}
    if variable.kind == "number":
        fields.number_field(label, placeholder=BLANK, **options)
    elif variable.kind == "multi":
        fields.several_field(label, variable.levels, **options)
        if variable.open_levels:
            st.text_input(
                "Any other, in words", key=f"{key}.other", autocomplete="off", persist_state="session"
            )
    elif variable.levels == ("no", "yes"):
        st.segmented_control(label, variable.levels, format_func=str.capitalize, **options)
    else:
        st.selectbox(label, variable.levels, index=None, placeholder=BLANK, **options)


def _as_shown(variable: Variable, cell: Any) -> Any:
    if variable.kind == "multi":
        answers = cell.split("; ") if isinstance(cell, str) else []
        return [answer for answer in answers if answer in (NONE, *variable.levels)]
    if variable.kind == "number":
        return f"{cell:g}" if isinstance(cell, int | float) and cell == cell else ""
    return cell if cell in variable.levels else None
