"""The paper's 25 factors (Table 1), its six events (Table 2), and the screening questions."""

from collections.abc import Iterable

import pandas as pd

from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.symptoms import catalogue

SCREENING, PERSON, HABITS = "Screening", "Person", "Health and habits"
PLAN, ABILITY, SETTING = "Planned exercise", "Ability", "Setting"


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


def _yes_or_no(name: str, label: str, group: str, aliases: str, help: str = "") -> Variable:
    return Variable(
        name,
        label,
        "category",
        aliases=_words(aliases),
        levels=("no", "yes"),
        level_aliases={"none": "no", "never": "no"},
        group=group,
        help=help,
    )


def _category(name: str, label: str, group: str, aliases: str, levels: str, **spellings: str) -> Variable:
    return Variable(
        name,
        label,
        "category",
        aliases=_words(aliases),
        levels=_words(levels),
        level_aliases={word: level for level, words in spellings.items() for word in _words(words)},
        open_levels=True,
        group=group,
    )


def _scale(name: str, label: str, group: str, aliases: str, levels: str) -> Variable:
    return Variable(name, label, "ordinal", aliases=_words(aliases), levels=_words(levels), group=group)


SYMPTOMS = Variable(
    "symptoms",
    "Signs or symptoms",
    "multi",
    aliases=_words("symptom, signs and symptoms, warning symptoms, acsm symptoms, has symptoms"),
    levels=tuple(symptom.label for symptom in (*catalogue.SYMPTOMS, catalogue.UNNAMED)),
    level_aliases={
        "chest pain": "chest pain or discomfort",
        "shortness of breath": "breathless at rest or on slight effort",
        "dizziness": "dizziness or fainting",
        "fainting": "dizziness or fainting",
        "syncope": "dizziness or fainting",
        "palpitations": "palpitations or fast heartbeat",
        "claudication": "leg pain on walking",
        "heart murmur": "known heart murmur",
    }
    | dict.fromkeys(("yes", "y", "1", "true"), catalogue.UNNAMED.label),
    group=SCREENING,
    help="From the list or in your own words. Answer None if there are none.",
)
KNOWN_DISEASE = _yes_or_no(
    "known_disease",
    "Known cardiovascular, metabolic or renal disease",
    SCREENING,
    "known cv disease, known cardiovascular disease",
    "Disease of the heart or the peripheral or cerebral vessels, type 1 or 2 diabetes, or kidney disease.",
)
EXERCISES_REGULARLY = _yes_or_no(
    "exercises_regularly",
    "Exercises regularly",
    SCREENING,
    "regular exercise, currently active, current activity, physically active",
    "At least 30 minutes at moderate intensity, on 3 or more days a week, for the past 3 months.",
)
SYSTOLIC = Variable(
    "systolic",
    "Resting systolic pressure",
    unit="mmHg",
    # A single column of "185/95" lands here, and the screening takes both numbers from it.
    aliases=_words(
        "sbp, systolic bp, systolic blood pressure, resting systolic, resting sbp,"
        "blood pressure, resting blood pressure, bp, resting bp"
    ),
    units={"kPa": 7.50062},
    possible=(50, 320),
    group=SCREENING,
)
DIASTOLIC = Variable(
    "diastolic",
    "Resting diastolic pressure",
    unit="mmHg",
    aliases=_words("dbp, diastolic bp, diastolic blood pressure, resting diastolic, resting dbp"),
    units={"kPa": 7.50062},
    possible=(25, 220),
    group=SCREENING,
)
UNLISTED_COUNTS = _yes_or_no(
    "unlisted_condition_counts",
    "Unlisted condition counts",
    SCREENING,
    "other condition counts",
    "For the doctor, where the history has a condition that is not on its list: is any such condition "
    "cardiovascular, metabolic or renal disease?",
)
QUESTIONS = (SYMPTOMS, KNOWN_DISEASE, EXERCISES_REGULARLY, SYSTOLIC, DIASTOLIC, UNLISTED_COUNTS)

MEDICAL_HISTORY = Variable(
    "medical_history",
    "Medical history",
    "multi",
    aliases=_words("past medical history, medical conditions, diagnoses, comorbidities"),
    levels=_words(
        "hypertension, hyperlipidemia, diabetes, coronary heart disease, cardiomyopathy,"
        "chronic atrial fibrillation, chronic heart failure, chronic kidney disease, nephrotic syndrome,"
        "chronic glomerulonephritis, tuberculosis, asthma, chronic obstructive pulmonary disease,"
        "chronic viral hepatitis, cirrhosis, peptic ulcer, rheumatoid arthritis, hypothyroidism,"
        "schizophrenia"
    ),
    level_aliases={
        "high blood pressure": "hypertension",
        "hyperlipidaemia": "hyperlipidemia",
        "high cholesterol": "hyperlipidemia",
        "type 1 diabetes": "diabetes",
        "type 2 diabetes": "diabetes",
        "coronary artery disease": "coronary heart disease",
        "atrial fibrillation": "chronic atrial fibrillation",
        "heart failure": "chronic heart failure",
        "ckd": "chronic kidney disease",
        "copd": "chronic obstructive pulmonary disease",
    },
    open_levels=True,
    group=HABITS,
    help="Every condition that applies, or None.",
)
# The paper records body mass index and duration in bands. A band is read as a value in its middle.
BMI = Variable(
    "bmi",
    "Body mass index",
    unit="kg/m²",
    aliases=("body mass index",),
    possible=(9, 90),
    level_aliases={"[18.5,23.9]": "21.2", "[24,27]": "25.5", "[28,32]": "30"},
    cutoffs=(18.5, 24, 28, 32),
    group=PERSON,
    help="Worked out from height and weight if left blank.",
)
DURATION = Variable(
    "duration",
    "Duration",
    unit="h",
    aliases=_words("sports time, exercise time, exercise duration, session duration"),
    units={"min": 1 / 60, "minutes": 1 / 60, "hours": 1},
    possible=(0, 24),
    level_aliases={f"{half / 2:g}~{half / 2 + 0.5:g}": f"{half / 2 + 0.25:g}" for half in range(6)},
    cutoffs=(0.5, 1, 1.5, 2, 2.5, 3),
    group=PLAN,
)
_INTENSITIES = _words("very light, light, moderate, vigorous, very vigorous")
INTENSITY = Variable(
    "intensity",
    "Intended intensity",
    "ordinal",
    aliases=_words("sports intensity, exercise intensity, planned intensity, desired intensity"),
    levels=_INTENSITIES,
    level_aliases={
        word + suffix: level
        for word, level in zip(_words("ultra-low, low, medium, high, ultra-high"), _INTENSITIES, strict=True)
        for suffix in ("", " strength", " intensity")
    }
    | {"very low": "very light", "very high": "very vigorous"},
    group=PLAN,
    help="Moderate is 40 to 60% of heart-rate reserve (3 to 6 METs). Vigorous is above that.",
)

FACTORS = (
    _category("sex", "Sex", PERSON, "gender", "female, male", female="f, woman", male="m, man"),
    Variable("age", "Age", unit="years", possible=(2, 120), group=PERSON),
    Variable(
        "height",
        "Height",
        unit="cm",
        aliases=("stature",),
        units={"m": 100, "in": 2.54},
        possible=(70, 260),
        group=PERSON,
    ),
    Variable(
        "weight",
        "Weight",
        unit="kg",
        aliases=("body mass", "body weight"),
        units={"lb": 0.45359237},
        possible=(10, 400),
        group=PERSON,
    ),
    BMI,
    _category("body_shape", "Body shape", PERSON, "shape", "Y-type, H-type, S-type, A-type"),
    MEDICAL_HISTORY,
    _yes_or_no("cognitive_impairment", "Cognitive impairment", HABITS, "whether cognitive impairment"),
    _category(
        "state",
        "State of mind",
        HABITS,
        "sport state, sports state, mood",
        "pleasure, relaxation, fatigue, tension, tiredness, excitement, disgust",
    ),
    _scale("sleep_quality", "Sleep quality", HABITS, "sleep", "poor, average, normal, good, very good"),
    _yes_or_no("drinks", "Drinks alcohol", HABITS, "whether to drink, drink, drinking, alcohol"),
    _yes_or_no("smokes", "Smokes", HABITS, "whether to smoke, smoke, smoking, smoker"),
    _yes_or_no("regular_diet", "Eats regular meals", HABITS, "whether the diet is regular, diet regular"),
    _category("vision", "Vision", HABITS, "eyesight", "normal, myopia, hyperopia, amblyopia"),
    _category(
        "sport",
        "Sport",
        PLAN,
        "sports event, sport event, exercise type",
        "running, swimming, climbing stairs, cycling, skipping, basketball, football, volleyball, badminton,"
        "tennis, table tennis, gymnastics, mountain climbing, other",
        other="others",
    ),
    DURATION,
    Variable(
        "frequency",
        "Sessions a week",
        aliases=_words("sports frequency, exercise frequency, sessions per week"),
        possible=(0, 35),
        group=PLAN,
    ),
    INTENSITY,
    _scale(
        "endurance",
        "Endurance",
        ABILITY,
        "stamina",
        "poor, relatively poor, average, relatively strong, strong",
    ),
    _scale("power", "Power", ABILITY, "strength", "weak, poor, relatively poor, average, normal, good"),
    _scale(
        "flexibility",
        "Flexibility",
        ABILITY,
        "suppleness",
        "very poor, poor, medium, good, excellent, super excellent",
    ),
    _scale(
        "balance", "Balance", ABILITY, "balance ability", "poor, relatively poor, medium, good, excellent"
    ),
    _category(
        "venue",
        "Venue",
        SETTING,
        "sports ground, sports field, ground",
        "gymnasium, park, gym, campus, home, community, other",
        other="others",
    ),
    _category(
        "equipment",
        "Equipment",
        SETTING,
        "sports equipment",
        "treadmill, exercise bike, bicycle, skipping rope, basketball, football, volleyball, badminton,"
        "tennis, table tennis, gymnastics equipment, mountain climbing equipment, other",
        treadmill="treadmills",
        bicycle="bicycles",
        badminton="badminton and badminton rackets",
        tennis="tennis and tennis rackets",
        other="others",
        **{
            "exercise bike": "dynamic bicycles",
            "skipping rope": "rope skipping",
            "table tennis": "table tennis and table tennis rackets",
        },
    ),
    _category(
        "weather",
        "Weather",
        SETTING,
        "weather conditions",
        "wind, rain, snow, high temperature, extremely cold, cloudy, sunny, other",
    ),
)
VARIABLES = QUESTIONS + FACTORS

EVENT = Variable(
    "adverse_event",
    "Adverse event",
    "category",
    aliases=_words("sports risk category, risk category"),
    levels=_words("muscle contusion, falls, dyspnea, arrhythmia, shock, sudden death"),
    level_aliases={"fall": "falls", "dyspnoea": "dyspnea", "contusion": "muscle contusion"},
    help="The kind of event that happened.",
)
GRAVEST = ("sudden death", "shock", "arrhythmia")


def are_events(classes: Iterable[str]) -> bool:
    """Whether the classes are kinds of adverse event, with none for "nothing happened"."""
    names = {name.casefold().replace("_", " ").strip() for name in classes}
    uneventful = {"none", "no", "nothing", "no event", "no risk", "healthy", "normal"}
    return len(names & {*EVENT.levels, *EVENT.level_aliases}) >= 2 and not names & uneventful


def derive_bmi(values: pd.DataFrame) -> pd.DataFrame:
    """Body mass index as given, or else from height and weight unless they come in bands."""
    known = values.select_dtypes("number").reindex(columns=[BMI.name, "weight", "height"])
    bmi = known[BMI.name].fillna(known["weight"] / (known["height"] / 100) ** 2)
    return bmi.to_frame().dropna(axis="columns", how="all")


# How many factors the paper keeps.
PAPER_FACTORS = 10
