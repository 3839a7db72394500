"""The styles of an ods workbook, with each number style rewritten as Excel's format code."""

import re

from sportsrisk.tables.workbooks.allowance import Allowance
from sportsrisk.tables.workbooks.markup import Attributes, Walker, unprefixed

_NUMBER_STYLES = frozenset(
    f"{kind}-style" for kind in ("number", "percentage", "currency", "date", "time", "text")
)
_CODES = {
    **{"year": "yyyy", "month": "mmm", "day": "dd", "day-of-week": "ddd"},
    **{"hours": "hh", "minutes": "mm", "seconds": "ss"},
    **{"scientific-number": "0.0E+0", "fraction": "# ?/?", "text-content": "@"},
}
_LONGEST_CHAIN = 20


class Styles(Walker):
    """Gathers styles. Both styles.xml and content.xml have them."""

    def __init__(self, allowance: Allowance) -> None:
        super().__init__(allowance)
        self.styles: dict[str, Attributes] = {}
        self.sections: dict[str, list[str]] = {}
        self.conditions: dict[str, list[tuple[str, str]]] = {}
        self.hidden: set[str] = set()
        self.codes: dict[str, str] = {}
        self.name, self.is_elapsed, self.position = "", False, 0

    def adopt(self, other: "Styles") -> None:
        self.styles, self.sections, self.conditions = other.styles, other.sections, other.conditions

    def code(self, cell_style: str) -> str:
        """The format code of a cell's style, which may come from the style's ancestors."""
        if cell_style not in self.codes:
            style = self.styles.get(cell_style, {})
            for _ in range(_LONGEST_CHAIN):
                if "data-style-name" not in style:
                    style = self.styles.get(style.get("parent-style-name", ""), {})
            name = style.get("data-style-name", "")
            cases = [*((f"[{test}]", other) for test, other in self.conditions.get(name, [])[:3]), ("", name)]
            pieces = [piece for test, case in cases for piece in (";", test, *self.sections.get(case, []))]
            self.allowance.steps.spend(len(pieces) + sum(map(len, pieces)))
            self.codes[cell_style] = "".join(pieces[1:])
        return self.codes[cell_style]

    def open(self, name: str, attributes: Attributes) -> None:
        found = unprefixed(attributes)
        if name == "style":
            self.name = found.get("name", "")
            if found.get("family") == "table-cell":
                self.styles[self.name] = found
        elif name == "table-properties" and found.get("display") == "false":
            self.hidden.add(self.name)
        elif name == "embedded-text":
            self.position = int(found["position"])
        elif name in _NUMBER_STYLES:
            self.name, self.is_elapsed = found["name"], found.get("truncate-on-overflow") == "false"
            self.sections[self.name], self.conditions[self.name] = [], []
        elif self.path[-1] in _NUMBER_STYLES:
            if name == "map":
                test = found["condition"].removeprefix("value()").replace("!=", "<>")
                self.conditions[self.name].append((test, found["apply-style-name"]))
            elif name == "number":
                self.sections[self.name].append(_digits(found))
            elif name in _CODES:
                self.sections[self.name].append(f"[{_CODES[name]}]" if self.is_elapsed else _CODES[name])
                self.is_elapsed = False

    def text(self, text: str) -> None:
        if self.path[-1] == "text" and self.path[-2] in _NUMBER_STYLES:
            literal = '"{}"'.format(text.replace('"', '"\\""'))
            multiplies = self.path[-2] == "percentage-style"
            self.sections[self.name].append(literal.replace("%", '"%"', 1) if multiplies else literal)
        elif self.path[-1] == "embedded-text" and self.path[-3] in _NUMBER_STYLES:
            section = self.sections[self.name]
            self.allowance.steps.spend(len(section[-1]) + len(text))
            section[-1] = _embedded(section[-1], text, self.position)


def _digits(number: Attributes) -> str:
    whole = "0" * min(int(number.get("min-integer-digits", 1)), 30) or "#"
    grouping = "#," if number.get("grouping") == "true" else ""
    decimals = "" if number.get("decimal-places") == "0" else ".#"
    thousands = (len(number.get("display-factor", "1").partition(".")[0]) - 1) // 3
    return f"{grouping}{whole}{decimals}{',' * thousands}"


def _embedded(digits: str, text: str, position: int) -> str:
    """Put a text among the digits of a format such as `000-000`, with `position` digits after it."""
    zeros = [match.start() for match in re.finditer(r"(?<!\\)0", digits.partition(".#")[0])]
    if not 0 < position <= len(zeros):
        return digits
    at = zeros[-position]
    return digits[:at] + "".join(f"\\{character}" for character in text) + digits[at:]
