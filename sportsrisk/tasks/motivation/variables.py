"""The template's questionnaire. Any other questionnaire works too: its columns are ordinary factors."""

from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.motivation.profiles import PROFILES

AGREEMENT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")

_AGREEMENT_ALIASES = {str(number): level for number, level in enumerate(AGREEMENT, 1)} | {
    "neither agree nor disagree": "Neutral",
    "undecided": "Neutral",
}

BACKGROUND = (
    Variable(
        "home_area", "Home area", "category", levels=("Urban", "Rural"), open_levels=True, group="Background"
    ),
    Variable("gender", "Gender", "category", levels=("Female", "Male"), open_levels=True, group="Background"),
    Variable(
        "height", "Height", unit="cm", units={"m": 100, "in": 2.54}, possible=(90, 250), group="Background"
    ),
    Variable("weight", "Weight", unit="kg", units={"lb": 0.45359237}, possible=(15, 300), group="Background"),
)

# The topics of the first four groups are those that the paper names. The last group is ours: the named
# topics say nothing that would tell several of the eight types apart.
_STATEMENTS = {
    "Habits": {
        "stays_up_late": "I often stay up late",
        "eats_regular_meals": "I eat three meals at regular times",
        "eats_well": "I eat nourishing food",
        "snacks_often": "I often snack",
        "smokes_often": "I often smoke",
        "looks_after_health": "I take active steps to stay healthy",
        "has_yearly_check": "I have a health check every year",
    },
    "Health": {
        "is_health_aware": "I think about how my choices affect my health",
        "healthier_than_last_year": "I am healthier than a year ago",
        "knows_own_body": "I know what shape my body is in",
        "minds_health": "My state of health matters to me",
        "minds_fitness": "My physical fitness matters to me",
        "believes_in_exercise": "Exercise builds fitness and prevents illness",
        "health_urges_exercise": "My health makes me feel I must exercise",
    },
    "Knowledge": {
        "knows_nutrition": "I understand diet and nutrition",
        "knows_exercise": "I know about exercise and its skills",
        "can_plan_training": "I can plan my own training",
        "trains_by_evidence": "I train in ways that are known to work",
        "masters_two_sports": "I have the technique of two or more sports",
        "can_prevent_injury": "I know how to avoid sports injuries",
    },
    "Motives": {
        "has_inner_drive": "The urge to exercise comes from within me",
        "feels_excitement": "Sport excites me",
        "wants_better_skills": "I want to keep and improve my skills",
        "wants_new_skills": "I want to learn new sports skills",
        "wants_weight_control": "I control my weight to look better",
        "wants_muscle": "I build muscle to look better",
        "wants_wellbeing": "I exercise for my body and mind",
        "wants_healthy_heart": "I exercise for my heart",
        "friends_want_it": "My friends want me to exercise",
        "wants_new_friends": "I exercise to make friends",
        "trains_in_any_weather": "I exercise whatever the weather",
    },
    "Further motives": {
        "follows_the_group": "I join in when others do",
        "has_role_model": "An athlete I admire got me started",
        "follows_stars": "I follow how sports stars train",
        "chases_results": "I like to beat my best result",
        "trains_with_family": "Sport brings my family together",
        "likes_recognition": "I like others to see what I can do",
        "trains_for_a_goal": "I exercise to reach a set goal",
        "trains_to_unwind": "I exercise to unwind",
    },
}

STATEMENTS = tuple(
    Variable(name, label, "ordinal", levels=AGREEMENT, level_aliases=_AGREEMENT_ALIASES, group=group)
    for group, statements in _STATEMENTS.items()
    for name, label in statements.items()
)

MOTIVATION_TYPE = Variable(
    "motivation_type",
    "Motivation type",
    "category",
    levels=tuple(PROFILES),
    level_aliases={f"{name} psychology".lower(): name for name in PROFILES},
    open_levels=True,
)
