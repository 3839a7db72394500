"""One person's fields, drawn from declared variables. Every one starts blank."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from sportsrisk.dashboard import session, widgets
from sportsrisk.tables import Choices, Variable, template_bytes
from sportsrisk.tasks.identity import ATHLETE
from sportsrisk.tasks.task import Task

NONE = "none"
BLANK = "Not answered"
# Each field states its unit, so an unusual value is an unusual person.
TYPED = Choices(units_known=True)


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
            st.button("Clear the form", icon=":material/ink_eraser:", on_click=self._clear)

    def fields(self, variables: Iterable[Variable], columns: int = 2) -> dict[str, Any]:
        """Draw a field for each variable, and return what a spreadsheet's cells would hold."""
        variables, cells = list(variables), {}
        for start in range(0, len(variables), columns):
            for place, variable in zip(st.columns(columns), variables[start : start + columns], strict=False):
                with place:
                    cells[variable.name] = _as_cell(_field(variable, self.key(variable.name)))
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
                    cells |= {v.name: _as_cell(st.session_state.get(self.key(v.name))) for v in members}
        return cells

    def key(self, field: str) -> str:
        """Any widget with this key is cleared with the form."""
        return f"{self.name}.field.{field}"

    def _fill(self, variables: Iterable[Variable], cells: Mapping[str, Any]) -> None:
        """Set every field, to blank where `cells` has nothing that it can show."""
        self._clear()
        for variable in variables:
            st.session_state[self.key(variable.name)] = _as_shown(variable, cells.get(variable.name))

    def _clear(self) -> None:
        """Blank every field, so that nothing of one person is left for the next."""
        for key in [str(key) for key in st.session_state if str(key).startswith(self.key(""))]:
            st.session_state[key] = [] if isinstance(st.session_state[key], list) else None


def offer_template(task: Task) -> None:
    """The form's questions as a blank spreadsheet."""
    columns = (ATHLETE, *task.variables, task.outcome)
    widgets.download(
        "Download the template", lambda: template_bytes(columns), f"{task.name}.xlsx", marked=False
    )


def _field(variable: Variable, key: str) -> Any:
    label = widgets.plain(variable.title)
    options: dict[str, Any] = {"key": key, "help": variable.help or None, "persist_state": "session"}
    if variable.kind == "number":
        # No limits here: the browser would refuse a reading in silence, where the reader says what is wrong.
        return st.number_input(label, value=None, step=1.0, format="%g", placeholder=BLANK, **options)
    if variable.kind == "multi":
        levels = (NONE, *variable.levels)
        return st.multiselect(label, levels, placeholder=BLANK, accept_new_options=True, **options)
    if variable.levels == ("no", "yes"):
        return st.segmented_control(label, variable.levels, format_func=str.capitalize, **options)
    return st.selectbox(label, variable.levels, index=None, placeholder=BLANK, **options)


def _as_cell(shown: Any) -> Any:
    return ("; ".join(shown) or None) if isinstance(shown, list) else shown


def _as_shown(variable: Variable, cell: Any) -> Any:
    if variable.kind == "multi":
        return cell.split("; ") if isinstance(cell, str) else []
    if variable.kind == "number":
        return float(cell) if isinstance(cell, int | float) and cell == cell else None
    return cell if cell in variable.levels else None
