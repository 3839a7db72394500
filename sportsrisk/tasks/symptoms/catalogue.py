"""The one list of symptoms, with how soon each needs a doctor."""

from dataclasses import dataclass
from enum import IntEnum


class Triage(IntEnum):
    """When the doctor has to know. `NOW` and `TODAY` stop the athlete."""

    NOW = 0
    TODAY = 1
    SOON = 2


@dataclass(frozen=True)
class Symptom:
    """Files and stores hold the `label`, so a change to one must keep the old wording readable."""

    label: str
    urgency: Triage = Triage.TODAY
    group: str = ""


HEART, HEAD, ILLNESS, MUSCLE = "Heart and breathing", "Head", "Illness and heat", "Muscle"

CHEST_PAIN = Symptom("chest pain or discomfort", group=HEART)
BREATHLESS = Symptom("breathless at rest or on slight effort", group=HEART)
FAINTING = Symptom("dizziness or fainting", group=HEART)
BREATHLESS_LYING = Symptom("breathless lying flat or at night", group=HEART)
SWOLLEN_ANKLES = Symptom("swollen ankles", Triage.SOON, HEART)
PALPITATIONS = Symptom("palpitations or fast heartbeat", group=HEART)
LEG_PAIN_ON_WALKING = Symptom("leg pain on walking", Triage.SOON, HEART)
MURMUR = Symptom("known heart murmur", Triage.SOON, HEART)
UNUSUAL_TIREDNESS = Symptom("unusual tiredness in daily life", group=HEART)
ONGOING_CHEST_PAIN = Symptom("chest pain now, or crushing or spreading", Triage.NOW, HEART)
COLLAPSE = Symptom("collapse, seizure or unconsciousness", Triage.NOW, HEART)

CONCUSSION = Symptom("blow to the head, or concussion", group=HEAD)
CONFUSION = Symptom("confusion, memory gaps, blurred vision or severe headache", group=HEAD)
HEAD_EMERGENCY = Symptom(
    "after a blow: vomiting, neck pain, double vision, drowsiness, or weak or tingling limbs",
    Triage.NOW,
    HEAD,
)

FEVER = Symptom("fever", group=ILLNESS)
ILLNESS_BELOW_NECK = Symptom("vomiting, diarrhoea, chest infection or body aches", group=ILLNESS)
HEAT_ILLNESS = Symptom("unwell from the heat", group=ILLNESS)
HEAT_STROKE = Symptom("confused in the heat, or a temperature from 40 °C", Triage.NOW, ILLNESS)

DARK_URINE = Symptom("dark urine", group=MUSCLE)
SEVERE_PAIN = Symptom("severe muscle pain, or pain with weakness or swelling", group=MUSCLE)

# The signs of cardiovascular disease in the American College of Sports Medicine's screening.
ACSM_SIGNS = (
    CHEST_PAIN,
    BREATHLESS,
    FAINTING,
    BREATHLESS_LYING,
    SWOLLEN_ANKLES,
    PALPITATIONS,
    LEG_PAIN_ON_WALKING,
    MURMUR,
    UNUSUAL_TIREDNESS,
)
SYMPTOMS = (
    *ACSM_SIGNS,
    ONGOING_CHEST_PAIN,
    COLLAPSE,
    CONCUSSION,
    CONFUSION,
    HEAD_EMERGENCY,
    FEVER,
    ILLNESS_BELOW_NECK,
    HEAT_ILLNESS,
    HEAT_STROKE,
    DARK_URINE,
    SEVERE_PAIN,
)
EMERGENCY = "Emergency: stop, and get medical help now. Call an ambulance if no doctor is at hand."
FIRST_AID = {
    HEART: "Chest pain, fainting or breathlessness happening now needs emergency care.",
    HEAD: "No return today, and do not leave them alone.",
}
# A bare yes, where the question was whether there are symptoms.
UNNAMED = Symptom("other warning symptom")
