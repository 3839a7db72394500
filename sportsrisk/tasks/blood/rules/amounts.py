"""A limit in a reason, in the unit and under the name that the table itself uses."""

from __future__ import annotations

from dataclasses import dataclass

from sportsrisk.tables import Readings
from sportsrisk.tables.parse.units import factor
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.blood import variables as v

SHORT_NAMES = {v.CK.name: "CK", v.BUN.name: "BUN", v.LDH.name: "LDH", v.CRP.name: "CRP"}


@dataclass(frozen=True)
class Scale:
    """A marker's `name` and `unit` in a table. One of that unit is `size` of the unit that the limits are in."""

    name: str
    unit: str
    size: float

    @classmethod
    def of(cls, variable: Variable, readings: Readings) -> Scale:
        shown, size = variable, 1.0
        if variable is v.UREA and v.UREA.name not in readings.headers and v.BUN.name in readings.headers:
            shown, size = v.BUN, v.UREA_PER_BUN
        unit = readings.units.get(shown.name, shown.unit)
        if (own := factor(shown, unit)) is None:
            unit, own = shown.unit, 1.0
        return cls(SHORT_NAMES.get(shown.name, shown.label), unit, size * own)

    def __call__(self, limit: float) -> str:
        converted = limit if abs(self.size - 1) < 1e-9 else float(f"{limit / self.size:.3g}")
        return f"{converted:,g} {self.unit}"
