"""Ratios, normalised scores and side-to-side differences, computed from the raw battery."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.injury import battery
from sportsrisk.tasks.injury.battery import middle_band, on_leg, over, with_reference
from sportsrisk.tasks.injury.cohort import LEGS

_DECIMALS = 3


@dataclass(frozen=True)
class Formula:
    """A variable that `compute` gives from the values of `inputs`, in that order."""

    variable: Variable
    inputs: tuple[str, ...]
    compute: Callable[..., pd.Series]


def _ratio(top: pd.Series, bottom: pd.Series) -> pd.Series:
    return top / bottom


def _percent(part: pd.Series, whole: pd.Series) -> pd.Series:
    return 100 * part / whole


def _mean(*values: pd.Series) -> pd.Series:
    return pd.concat(values, axis="columns").mean(axis="columns", skipna=False)


def _for_each_leg(
    measure: Variable, inputs: tuple[str, ...], compute: Callable[..., pd.Series]
) -> Iterator[Formula]:
    """`inputs` hold `{leg}` where they are measured on each side."""
    for leg in LEGS:
        yield Formula(on_leg(measure, leg), tuple(name.format(leg=leg) for name in inputs), compute)


def _asymmetry(stem: str, label: str, group: str) -> Formula:
    variable = Variable(
        f"{stem}_asymmetry",
        f"{label}, asymmetry",
        unit="%",
        cutoffs=(over(10),),
        group=group,
        help="How far the dominant leg is from the other, either way. Over 10% counts as asymmetry.",
    )
    return Formula(variable, (f"{stem}_dom", f"{stem}_nondom"), lambda a, b: _percent(a - b, b).abs())


def _body() -> Iterator[Formula]:
    bmi = Variable("bmi", "Body mass index", unit="kg/m²", group=battery.PERSONAL)
    yield Formula(bmi, ("body_mass", "stature"), lambda mass, stature: mass / (stature / 100) ** 2)


def _balance() -> Iterator[Formula]:
    def score(name: str) -> Variable:
        label = f"Y-Balance {name} reach to leg length"
        return Variable(f"y_balance_{name}_pct", label, unit="%", group=battery.BALANCE)

    for direction in battery.REACHES:
        stem = f"y_balance_{direction}"
        yield from _for_each_leg(score(direction), (stem + "_{leg}", "leg_length_{leg}"), _percent)
        yield _asymmetry(stem, f"Y-Balance {direction} reach", battery.BALANCE)
    directions = tuple(f"y_balance_{direction}_pct_{{leg}}" for direction in battery.REACHES)
    yield from _for_each_leg(score("composite"), directions, _mean)


def _hip() -> Iterator[Formula]:
    for movement, force in zip(battery.HIP_MOVEMENTS, battery.HIP_FORCES, strict=True):
        per_kg = Variable(f"hip_{movement}_per_kg", f"{force.label} per kg", unit="N/kg", group=battery.HIP)
        yield from _for_each_leg(per_kg, (force.name + "_{leg}", "body_mass"), _ratio)
        yield _asymmetry(force.name, force.label, battery.HIP)
    ratio = Variable(
        "hip_adduction_abduction_ratio",
        "Hip adductor to abductor ratio",
        aliases=("adductor/abductor ratio", "add/abd ratio"),
        group=battery.HIP,
    )
    yield from _for_each_leg(ratio, ("hip_adduction_force_{leg}", "hip_abduction_force_{leg}"), _ratio)


def _motion() -> Iterator[Formula]:
    for measure in battery.RANGES_OF_MOTION:
        variable = Variable(
            f"{measure.name}_asymmetry",
            f"{measure.label}, asymmetry",
            unit="°",
            cutoffs=(over(6),),
            group=battery.MOTION,
            help="The difference between the legs. Over 6° counts as asymmetry.",
        )
        yield Formula(variable, (f"{measure.name}_dom", f"{measure.name}_nondom"), lambda a, b: (a - b).abs())


# The hamstrings' action and speed, the speed of the concentric quadriceps, and the published cut-offs.
_KNEE_RATIOS = (
    ("con", 60, 60, middle_band(0.47, 0.6)),
    ("con", 180, 180, (over(0.6),)),
    ("con", 240, 240, (over(0.6),)),
    ("con", 300, 300, middle_band(0.6, 0.8)),
    ("ecc", 60, 60, middle_band(0.6, 0.7)),
    ("ecc", 180, 180, (over(0.8),)),
    ("ecc", 30, 240, middle_band(0.8, 1.0)),
)
# Appendix 5's bilateral ratios. It lists an eccentric 240°/s, which was not tested: 30°/s stands in.
_KNEE_ASYMMETRIES = (
    *((muscle, "con", speed) for muscle in battery.MUSCLES for speed in (60, 180, 240)),
    *(("quadriceps", "ecc", speed) for speed in (30, 60, 180)),
    ("hamstrings", "ecc", 60),
)


def _knee() -> Iterator[Formula]:
    for action, speed, quadriceps_speed, cutoffs in _KNEE_RATIOS:
        kind = "conventional" if action == "con" else "functional"
        speeds = str(speed) if speed == quadriceps_speed else f"{speed}/{quadriceps_speed}"
        ratio = Variable(
            f"hq_{kind}_{speeds.replace('/', '_')}",
            f"{kind.capitalize()} H:Q ratio at {speeds}°/s",
            aliases=(f"{kind} H/Q ratio {speeds}", *((f"H/Q ratio {speed}",) if action == "con" else ())),
            cutoffs=cutoffs,
            group=battery.KNEE,
            help=f"{battery.ACTIONS[action].capitalize()} hamstrings over concentric quadriceps peak torque.",
        )
        torques = (
            f"hamstrings_{action}{speed}_torque_{{leg}}",
            f"quadriceps_con{quadriceps_speed}_torque_{{leg}}",
        )
        yield from _for_each_leg(ratio, torques, _ratio)
    for key in _KNEE_ASYMMETRIES:
        yield _asymmetry(battery.TORQUES[key].name, battery.TORQUES[key].label, battery.KNEE)


_FORMULAS = (*_body(), *_balance(), *_hip(), *_motion(), *_knee())
DERIVED = tuple(with_reference(formula.variable) for formula in _FORMULAS)


def derive(values: pd.DataFrame) -> pd.DataFrame:
    """Every derived variable that `values` allow for at least one row.

    Where `values` holds the user's own figure for one, such as BMI, that figure stands and only its gaps
    are filled.
    """
    known = {name: column for name, column in values.select_dtypes("number").items() if column.notna().any()}
    for formula in _FORMULAS:
        if all(name in known for name in formula.inputs):
            result = formula.compute(*(known[name] for name in formula.inputs))
            result = result.where(np.isfinite(result)).round(_DECIMALS)
            name = formula.variable.name
            known[name] = known[name].fillna(result) if name in known else result
    found = {variable.name: known[variable.name] for variable in DERIVED if variable.name in known}
    return pd.DataFrame(found, index=values.index)
