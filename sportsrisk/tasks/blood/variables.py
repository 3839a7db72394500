"""What a load check reads: symptoms, blood and urine markers, and the units that laboratories use."""

from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.blood.statuses import HOLD, RAISE, REDUCE

# From molar masses. Urea nitrogen weighs the molecule's two nitrogen atoms only, hence the factor of 2.14.
UREA_PER_BUN = 10 / 28.014
_UREA_PER_MG_DL = 10 / 60.056
_TESTOSTERONE_PER_NG_DL = 10 / 288.431
_CORTISOL_PER_UG_DL = 10_000 / 362.466
_ENZYME_UNITS = {"IU/L": 1.0, "µkat/L": 60.0}

_YES_NO = {
    **dict.fromkeys(("none", "absent", "negative", "nil", "unchecked"), "no"),
    **dict.fromkeys(("x", "present", "positive", "checked"), "yes"),
}

SEX = Variable(
    "sex",
    "Sex",
    "category",
    aliases=("gender",),
    levels=("female", "male"),
    level_aliases={
        **dict.fromkeys(("f", "w", "woman", "women"), "female"),
        **dict.fromkeys(("m", "man", "men"), "male"),
    },
    group="Athlete",
    help="Without it, the more cautious limit applies to each marker.",
)
TRAINING_YEARS = Variable(
    "training_years",
    "Years of training",
    unit="years",
    aliases=("training age", "years training", "years trained", "professional training period"),
    possible=(0, 80),
    group="Athlete",
    help="Read by a model only.",
)
DARK_URINE = Variable(
    "dark_urine",
    "Dark urine",
    "ordinal",
    aliases=("brown urine", "cola urine", "cola-coloured urine", "cola-colored urine", "urine dark"),
    levels=("no", "yes"),
    level_aliases=_YES_NO,
    group="Red flags",
    help="Brown or cola-coloured urine.",
)
SEVERE_PAIN = Variable(
    "severe_pain",
    "Severe muscle pain with weakness or swelling",
    "ordinal",
    aliases=("severe muscle pain", "muscle pain with weakness", "muscle pain with swelling"),
    levels=("no", "yes"),
    level_aliases=_YES_NO,
    group="Red flags",
)
SYMPTOMS = Variable(
    "symptoms",
    "Symptoms",
    "text",
    aliases=("symptom", "other symptoms", "red flags", "red flag", "complaints"),
    group="Red flags",
    help="Any symptom, in English words. Leave it empty when there are none.",
)
CK = Variable(
    "ck",
    "Creatine kinase",
    unit="U/L",
    aliases=(
        "cpk",
        "ck enzyme",
        "total ck",
        "ck total",
        "serum ck",
        "creatine phosphokinase",
        "creatinine kinase",
        "creatinkinase",
    ),
    units=_ENZYME_UNITS,
    possible=(1, 2_000_000),
    group="Blood",
    help="CK. A result above the analyser's scale may be written as >2000.",
)
UREA = Variable(
    "urea",
    "Urea",
    unit="mmol/L",
    aliases=("blood urea", "serum urea", "bu"),
    units={"mg/dL": _UREA_PER_MG_DL, "g/L": 100 * _UREA_PER_MG_DL},
    possible=(0.3, 150),
    group="Blood",
    help="Give urea or urea nitrogen; one is enough.",
)
BUN = Variable(
    "bun",
    "Urea nitrogen",
    unit="mg/dL",
    aliases=("blood urea nitrogen", "serum urea nitrogen", "urea n"),
    units={"mmol/L": 1 / UREA_PER_BUN},
    possible=(0.8, 420),
    group="Blood",
    help="BUN. In mmol/L it is the same number as urea.",
)
HAEMOGLOBIN = Variable(
    "haemoglobin",
    "Haemoglobin",
    unit="g/L",
    aliases=("hemoglobin", "hb", "hgb", "hg"),
    units={"g/dL": 10.0, "mmol/L": 16.1145},
    possible=(25, 260),
    group="Blood",
)
LDH = Variable(
    "ldh",
    "Lactate dehydrogenase",
    unit="U/L",
    aliases=("ld", "serum ldh"),
    units=_ENZYME_UNITS,
    possible=(20, 50_000),
    group="Blood",
)
TC_RATIO = Variable(
    "tc_ratio",
    "Testosterone/cortisol ratio",
    aliases=("t/c", "t/c ratio", "t:c", "t:c ratio", "testosterone/cortisol"),
    possible=(1e-6, 10_000),
    group="Hormones",
    help="T/C, on any scale that stays the same. Give it or the two hormones.",
)
TESTOSTERONE = Variable(
    "testosterone",
    "Testosterone",
    unit="nmol/L",
    aliases=("total testosterone", "serum testosterone", "testo"),
    units={"ng/dL": _TESTOSTERONE_PER_NG_DL, "ng/mL": 100 * _TESTOSTERONE_PER_NG_DL},
    possible=(0.01, 200),
    group="Hormones",
)
CORTISOL = Variable(
    "cortisol",
    "Cortisol",
    unit="nmol/L",
    aliases=("serum cortisol", "morning cortisol"),
    units={"µg/dL": _CORTISOL_PER_UG_DL, "ng/mL": _CORTISOL_PER_UG_DL / 10},
    possible=(1, 5000),
    group="Hormones",
    help="Take it at the same time of day each time.",
)
URINE_PROTEIN = Variable(
    "urine_protein",
    "Urine protein",
    "ordinal",
    aliases=("proteinuria", "urinary protein", "protein dipstick", "urine index"),
    levels=("negative", "trace", "1+", "2+", "3+", "4+"),
    level_aliases={
        **dict.fromkeys(("neg", "nil", "none", "0"), "negative"),
        **dict.fromkeys(("tr", "±", "+/-"), "trace"),
        **{text: f"{n}+" for n in range(1, 5) for text in ("+" * n, f"+{n}", str(n))},
        **{"30": "1+", "100": "2+", "300": "3+", "1000": "4+"},  # the strip's own mg/dL
    },
    group="Urine",
)


def _test(
    name: str, label: str, unit: str, aliases: str, possible: tuple[float, float], **more: Any
) -> Variable:
    named = tuple(aliases.split(", "))
    return Variable(name, label, unit=unit, aliases=named, possible=possible, group="Other tests", **more)


def _troponin(name: str, label: str, aliases: str) -> Variable:
    units = {"pg/mL": 1.0, "ng/mL": 1000.0, "µg/L": 1000.0}
    undetected = dict.fromkeys(("negative", "neg", "not detected", "undetectable"), "0")
    return _test(name, label, "ng/L", aliases, (0, 1_000_000), units=units, level_aliases=undetected)


FERRITIN = _test(
    "ferritin", "Ferritin", "µg/L", "ferr, ferritine, ferritina", (0.5, 100_000), units={"ng/mL": 1.0}
)
CRP = _test("crp", "C-reactive protein", "mg/L", "hs crp", (0, 1000), units={"mg/dL": 10.0})
VITAMIN_D = _test(
    "vitamin_d",
    "Vitamin D",
    "nmol/L",
    "vit d, 25 oh d, 25 ohd, hydroxyvitamin d, calcidiol, calcifediol",
    (2, 2000),
    units={"ng/mL": 2.5, "µg/L": 2.5},
    help="25-hydroxyvitamin D.",
)
TROPONIN_T = _troponin("troponin_t", "Troponin T", "tn t, tnt, ctnt, trop t")
TROPONIN_I = _troponin("troponin_i", "Troponin I", "tn i, tni, ctni, trop i")
TROPONIN = _troponin("troponin", "Troponin", "trop")
SODIUM = _test("sodium", "Sodium", "mmol/L", "na, natrium", (80, 220), units={"mEq/L": 1.0})
POTASSIUM = _test("potassium", "Potassium", "mmol/L", "k, kalium", (1, 15), units={"mEq/L": 1.0})
CREATININE = _test(
    "creatinine", "Creatinine", "µmol/L", "creat, crea, cr, kreatinin", (10, 4000), units={"mg/dL": 88.4}
)

ABOUT_THE_ATHLETE = (SEX.name, TRAINING_YEARS.name)
RED_FLAGS = (DARK_URINE, SEVERE_PAIN)
LOAD_MARKERS = (CK, UREA, BUN, HAEMOGLOBIN, LDH, TC_RATIO, TESTOSTERONE, CORTISOL)
TROPONINS = (TROPONIN_T, TROPONIN_I, TROPONIN)
HEALTH_MARKERS = (FERRITIN, CRP, VITAMIN_D, *TROPONINS, SODIUM, POTASSIUM, CREATININE)
NUMBERS = (*LOAD_MARKERS, *HEALTH_MARKERS)
VARIABLES = (SEX, TRAINING_YEARS, *RED_FLAGS, SYMPTOMS, *LOAD_MARKERS, URINE_PROTEIN, *HEALTH_MARKERS)


OUTCOME = Variable(
    "load_advice",
    "Load advice",
    "ordinal",
    levels=(REDUCE, HOLD, RAISE),
    level_aliases={
        **dict.fromkeys(("-1", "decrease", "lower"), REDUCE),
        **dict.fromkeys(("0", "maintain", "keep"), HOLD),
        **dict.fromkeys(("1", "+1", "increase"), RAISE),
    },
    help="What the staff decided: reduce, hold or raise, or -1, 0 or 1.",
)


def distinct_units(variable: Variable) -> list[str]:
    """A marker's own unit, then those that are not just another name for it."""
    by_size = {size: unit for unit, size in reversed({variable.unit: 1.0, **variable.units}.items())}
    return [unit for unit in (variable.unit, *variable.units) if unit in by_size.values()]


def derive(values: pd.DataFrame) -> pd.DataFrame:
    """One urea and one T/C a row, from whichever columns give them. Of two ureas the higher counts."""
    return pd.DataFrame(
        {
            UREA.name: np.fmax(values[UREA.name], values[BUN.name] * UREA_PER_BUN),
            TC_RATIO.name: values[TC_RATIO.name].fillna(values[TESTOSTERONE.name] / values[CORTISOL.name]),
        }
    )
