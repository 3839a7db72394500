"""The raw measures of the pre-season battery in "A Preventive Model for Muscle Injuries".

Names and aliases are narrow on purpose. A column that is not matched is still an ordinary factor, whereas
one matched by mistake would be read in the wrong unit or blanked as impossible.
"""

import math
from dataclasses import replace

from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.injury.cohort import LEGS, QUARTILES

PERSONAL = "Personal"
PSYCHOLOGICAL = "Sleep and burnout"
BALANCE = "Y-Balance"
HIP = "Hip strength"
MOTION = "Range of motion"
CORE = "Core stability"
KNEE = "Isokinetic knee strength"

REACHES = ("anterior", "posteromedial", "posterolateral")
HIP_MOVEMENTS = ("abduction", "adduction")
MUSCLES = ("quadriceps", "hamstrings")
ACTIONS = {"con": "concentric", "ecc": "eccentric"}
CONTRACTIONS = (("con", 60), ("con", 180), ("con", 240), ("con", 300), ("ecc", 30), ("ecc", 60), ("ecc", 180))

_LENGTHS = {"m": 100.0, "mm": 0.1, "in": 2.54}
_NO_YES = {"0": "no", "n": "no", "false": "no", "1": "yes", "y": "yes", "true": "yes"}


def over(limit: float) -> float:
    """The cut-off for "over `limit`", which leaves `limit` itself in the band below."""
    return math.nextafter(limit, math.inf)


def middle_band(low: float, high: float) -> tuple[float, float]:
    """Cut-offs for the paper's "<low, low–high or >high"."""
    return low, over(high)


def with_reference(variable: Variable) -> Variable:
    """Add the cohort's quartiles to the help text, where the paper gives them."""
    if variable.name not in QUARTILES:
        return variable
    low, median, high = (f"{value:.3g}" for value in QUARTILES[variable.name])
    reference = f"The paper's cohort: median {median}, middle half {low} to {high} {variable.unit}"
    return replace(variable, help=f"{variable.help} {reference.strip()}.".strip())


def on_leg(measure: Variable, leg: str) -> Variable:
    """One leg's copy of a measure."""
    side = LEGS[leg]
    names = (measure.name, measure.label, *measure.aliases)
    return replace(
        measure,
        name=f"{measure.name}_{leg}",
        label=f"{measure.label}, {side}",
        aliases=tuple(f"{name} {end}" for name in names for end in (side, side.removesuffix(" leg"))),
    )


def _category(name: str, label: str, levels: tuple[str, ...], *aliases: str, **synonyms: str) -> Variable:
    return Variable(
        name,
        label,
        "category",
        aliases=aliases,
        levels=levels,
        level_aliases=synonyms,
        open_levels=True,
        group=PERSONAL,
    )


_PERSONAL = (
    _category("sport", "Sport", ("soccer", "handball")),
    _category(
        "position", "Playing position", ("goalkeeper", "defender", "midfielder", "striker"), "player position"
    ),
    _category(
        "level_of_play",
        "Level of play",
        ("1st division", "2nd division", "3rd division"),
        "current level of play",
    ),
    _category(
        "dominant_leg", "Dominant leg", ("right", "left", "two-footed"), "kicking leg", both="two-footed"
    ),
    Variable("age", "Age", unit="years", possible=(0, 120), cutoffs=(21, 23, over(30)), group=PERSONAL),
    Variable(
        "body_mass",
        "Body mass",
        unit="kg",
        aliases=("weight kg", "body weight kg", "mass kg", "wt kg"),
        units={"lb": 0.45359237},
        possible=(10, 400),
        group=PERSONAL,
    ),
    Variable(
        "stature",
        "Stature",
        unit="cm",
        aliases=("height cm", "height m", "ht cm", "ht m"),
        units=_LENGTHS,
        possible=(80, 260),
        group=PERSONAL,
    ),
    replace(
        _category(
            "muscle_injury_last_season",
            "Muscle injury last season",
            ("no", "yes"),
            "history of muscle injury last season",
            **_NO_YES,
        ),
        help="A lower-limb muscle injury that took more than 8 days to return from.",
    ),
)


def _scale(name: str, label: str, cutoffs: tuple[float, ...], *aliases: str) -> Variable:
    help_text = "The mean of the questionnaire's items, from 1 to 5."
    return Variable(
        name, label, aliases=aliases, possible=(0, 5), cutoffs=cutoffs, group=PSYCHOLOGICAL, help=help_text
    )


_PSYCHOLOGICAL = (
    _scale("sleep_diary_score", "Sleep quality diary score", middle_band(3.5, 4), "pittsburgh sleep diary"),
    _scale("burnout_exhaustion", "Burnout: exhaustion", (2.5,), "physical/emotional exhaustion"),
    _scale(
        "burnout_accomplishment",
        "Burnout: reduced sense of accomplishment",
        (over(2.5),),
        "reduced sense of accomplishment",
    ),
    _scale("burnout_devaluation", "Burnout: sport devaluation", (), "sport devaluation"),
)

CORE_TESTS = tuple(
    Variable(
        f"core_{name}",
        f"Unstable sitting error, {task}",
        unit="mm",
        aliases=(code, f"core {code}"),
        units={"cm": 10.0},
        possible=(0, 200),
        group=CORE,
        help="Mean radial error of the centre of pressure; lower is steadier.",
    )
    for name, task, code in (
        ("no_feedback", "no feedback", "USNF"),
        ("feedback", "with feedback", "USWF"),
        ("side_to_side", "side to side", "USML"),
        ("front_to_back", "front to back", "USAP"),
        ("circular", "circling", "USCD"),
    )
)

LEG_LENGTH = Variable(
    "leg_length",
    "Leg length",
    unit="cm",
    units=_LENGTHS,
    possible=(40, 140),
    group=BALANCE,
    help="Used only to express each reach as a percentage.",
)

_REACHES = tuple(
    Variable(
        f"y_balance_{direction}",
        f"Y-Balance {direction} reach",
        unit="cm",
        units=_LENGTHS,
        possible=(10, 200),
        group=BALANCE,
    )
    for direction in REACHES
)

HIP_FORCES = tuple(
    Variable(
        f"hip_{movement}_force",
        f"Isometric hip {movement} force",
        unit="N",
        aliases=(f"PTISOM-Hip{movement[:3]}",),
        units={"kgf": 9.80665, "lbf": 4.448222},
        possible=(1, 1335),
        group=HIP,
        help="Hand-held dynamometer, which reads to 1335 N.",
    )
    for movement in HIP_MOVEMENTS
)


def _motion(name: str, label: str, code: str, cutoffs: tuple[float, ...]) -> Variable:
    return Variable(
        f"rom_{name}",
        label,
        unit="°",
        aliases=(f"ROM-{code}",),
        possible=(-60, 190),
        cutoffs=cutoffs,
        group=MOTION,
        help="Passive range of motion.",
    )


RANGES_OF_MOTION = (
    _motion("hip_flexion_knee_bent", "Hip flexion range, knee bent", "HFKF", (over(150),)),
    _motion("hip_flexion_knee_straight", "Hip flexion range, knee straight", "HFKE", middle_band(80, 100)),
    _motion("hip_extension", "Hip extension range", "HE", middle_band(5, 15)),
    _motion("hip_abduction", "Hip abduction range", "HABD", middle_band(50, 70)),
    _motion("hip_internal_rotation", "Hip internal rotation range", "HIR", middle_band(45, 60)),
    _motion("hip_external_rotation", "Hip external rotation range", "HER", middle_band(40, 55)),
    _motion("knee_flexion", "Knee flexion range", "KF", middle_band(110, 130)),
    _motion("ankle_knee_straight", "Ankle dorsiflexion, knee straight", "AKDFKE", middle_band(30, 40)),
    _motion("ankle_knee_bent", "Ankle dorsiflexion, knee bent", "AKDFKF", middle_band(30, 40)),
)

TORQUES = {
    (muscle, action, speed): Variable(
        f"{muscle}_{action}{speed}_torque",
        f"{muscle.capitalize()} {ACTIONS[action]} peak torque at {speed}°/s",
        unit="Nm",
        units={"ft-lb": 1.355818},
        possible=(1, 700),
        group=KNEE,
    )
    for muscle in MUSCLES
    for action, speed in CONTRACTIONS
}

_ANGLE_BANDS = {
    ("quadriceps", "con"): middle_band(45, 60),
    ("quadriceps", "ecc"): middle_band(50, 65),
    ("hamstrings", "con"): middle_band(25, 35),
    ("hamstrings", "ecc"): middle_band(25, 35),
}

ANGLES = {
    (muscle, action, speed): Variable(
        f"{muscle}_{action}{speed}_angle",
        f"{muscle.capitalize()} {ACTIONS[action]} angle of peak torque at {speed}°/s",
        unit="°",
        possible=(-10, 140),
        cutoffs=_ANGLE_BANDS[muscle, action],
        group=KNEE,
        help="Knee flexion angle; 0° is a straight knee.",
    )
    for muscle, action, speed in TORQUES
}

_PER_LEG = (LEG_LENGTH, *_REACHES, *HIP_FORCES, *RANGES_OF_MOTION, *TORQUES.values(), *ANGLES.values())

BATTERY = tuple(
    with_reference(variable)
    for variable in (
        *_PERSONAL,
        *_PSYCHOLOGICAL,
        *CORE_TESTS,
        *(on_leg(measure, leg) for measure in _PER_LEG for leg in LEGS),
    )
)

OUTCOME = Variable(
    "injured",
    "Injured",
    "category",
    levels=("no", "yes"),
    help="A lower-limb muscle injury in the season after the screening. Leave empty until it is known.",
)
