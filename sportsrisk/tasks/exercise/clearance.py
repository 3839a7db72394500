"""Pre-participation screening by the ACSM's 2015 algorithm and a blood-pressure stop line.

No model takes part. An answer that is blank or cannot be read never counts as a reassuring one.
"""

from dataclasses import dataclass

from sportsrisk.tasks.exercise.statuses import ClearanceStatus
from sportsrisk.tasks.symptoms.answers import NOTHING, Report
from sportsrisk.tasks.symptoms.catalogue import EMERGENCY, Triage

SYSTOLIC_STOP, DIASTOLIC_STOP = 180, 110
SYSTOLIC_RAISED, DIASTOLIC_RAISED = 160, 100
SYSTOLIC_LOW, DIASTOLIC_LOW, LEAST_PULSE_PRESSURE = 90, 40, 20


@dataclass(frozen=True)
class Screening:
    """One person's screening, where `None` is unanswered and an empty tuple is "none".

    `other_conditions` are those that the algorithm does not count. Of the `unlisted` it cannot tell, until the
    doctor says if they count. `unclear` quotes unreadable answers, and `doubts` tells of the row's other cells.
    """

    symptoms: Report = NOTHING
    diseases: tuple[str, ...] | None = None
    active: bool | None = None
    vigorous: bool | None = None
    systolic: float | None = None
    diastolic: float | None = None
    other_conditions: tuple[str, ...] = ()
    unlisted: tuple[str, ...] = ()
    unlisted_count: bool | None = None
    unclear: tuple[str, ...] = ()
    doubts: str = ""


@dataclass(frozen=True)
class Clearance:
    """The status, and sentences that say why and what to do."""

    status: ClearanceStatus
    advice: str


def screen(answers: Screening) -> Clearance:
    """The most urgent status that the answers support, with every finding that bears on it."""
    findings = [
        finding
        for rule in (
            _symptoms,
            _blood_pressure,
            _known_disease,
            _doubtful_pressure,
            _unclear,
            _not_understood,
            _unanswered,
        )
        if (finding := rule(answers))
    ] or [_without_warning(answers)]
    findings.sort(key=lambda finding: list(ClearanceStatus).index(finding.status))
    advice = [finding.advice for finding in findings] + _cautions(answers)
    return Clearance(findings[0].status, " ".join(advice))


def _symptoms(answers: Screening) -> Clearance | None:
    report = answers.symptoms
    if not report.symptoms:
        return None
    emergency = f"{EMERGENCY} " if report.urgency is Triage.NOW else ""
    action = "Do not start exercise" if answers.active is False else "Stop exercising"
    return Clearance(ClearanceStatus.STOP, f"{emergency}{report.reported} {action} until medically cleared.")


def _blood_pressure(answers: Screening) -> Clearance | None:
    if not _pressure_reaches(answers, SYSTOLIC_STOP, DIASTOLIC_STOP):
        return None
    return Clearance(
        ClearanceStatus.STOP,
        f"Resting blood pressure of {_pressure(answers)} mmHg reaches the stop line of "
        f"{SYSTOLIC_STOP}/{DIASTOLIC_STOP}. Measure it again; no exercise until a doctor has reviewed it.",
    )


def _known_disease(answers: Screening) -> Clearance | None:
    if not answers.diseases:
        return None
    if answers.active:
        action = "Get medical clearance before vigorous exercise; it holds for 12 months if nothing changes."
    elif answers.active is None:
        action = "No regular exercise habit is recorded, so get medical clearance before any exercise."
    else:
        action = "Get medical clearance before starting, then build up from light to moderate exercise."
    status = (
        ClearanceStatus.UP_TO_MODERATE
        if answers.active and answers.vigorous is False
        else ClearanceStatus.NEEDED
    )
    return Clearance(status, f"Known disease: {'; '.join(answers.diseases)}. {action}")


def _doubtful_pressure(answers: Screening) -> Clearance | None:
    systolic, diastolic = answers.systolic, answers.diastolic
    is_low = (systolic or SYSTOLIC_LOW) < SYSTOLIC_LOW or (diastolic or DIASTOLIC_LOW) < DIASTOLIC_LOW
    if not (is_low or (systolic and diastolic and systolic - diastolic < LEAST_PULSE_PRESSURE)):
        return None
    why = "is very low" if is_low and (systolic or 0) > (diastolic or 0) else "may be a slip"
    return Clearance(
        ClearanceStatus.UNCLEAR,
        f"Resting blood pressure of {_pressure(answers)} mmHg {why}. Measure it again.",
    )


def _unclear(answers: Screening) -> Clearance | None:
    said = [answers.symptoms.for_the_doctor]
    if answers.unclear:
        said.append(f"Check before any exercise: {'; '.join(answers.unclear)}.")
    if answers.unlisted:
        unlisted = "; ".join(answers.unlisted)
        said.append(
            f"The doctor has to say whether this counts as cardiovascular, metabolic or renal disease: {unlisted}."
        )
    return Clearance(ClearanceStatus.UNCLEAR, " ".join(filter(None, said))) if any(said) else None


def _not_understood(answers: Screening) -> Clearance | None:
    said = f"{answers.symptoms.not_known} {answers.doubts}".strip()
    return Clearance(ClearanceStatus.NOT_SCREENED, said) if said else None


def _unanswered(answers: Screening) -> Clearance | None:
    questions = {
        "symptoms": answers.symptoms.answered or None,
        "known disease": answers.diseases,
        "regular exercise": answers.active,
        "intended intensity": answers.vigorous,
        "systolic pressure": answers.systolic,
        "diastolic pressure": answers.diastolic,
    }
    blank = [question for question, answer in questions.items() if answer is None]
    if not blank:
        return None
    return Clearance(ClearanceStatus.NOT_SCREENED, f"Still to answer: {', '.join(blank)}.")


def _without_warning(answers: Screening) -> Clearance:
    if _pressure_reaches(answers, SYSTOLIC_RAISED, DIASTOLIC_RAISED):
        return Clearance(
            ClearanceStatus.UP_TO_MODERATE,
            "No symptoms or known disease. Keep to light or moderate exercise.",
        )
    if answers.active:
        return Clearance(
            ClearanceStatus.NOT_NEEDED,
            "Active, with no symptoms or known disease. Moderate or vigorous exercise may go on.",
        )
    return Clearance(
        ClearanceStatus.UP_TO_MODERATE,
        "No symptoms or known disease, but not yet active. Start with light to moderate exercise, "
        "and build up to vigorous gradually.",
    )


def _cautions(answers: Screening) -> list[str]:
    cautions = []
    raised = _pressure_reaches(answers, SYSTOLIC_RAISED, DIASTOLIC_RAISED)
    if raised and not _pressure_reaches(answers, SYSTOLIC_STOP, DIASTOLIC_STOP):
        cautions.append(
            f"Resting blood pressure reaches {SYSTOLIC_RAISED}/{DIASTOLIC_RAISED}: "
            "have it brought under control before vigorous or heavy static exercise."
        )
    if answers.other_conditions:
        cautions.append(f"Other conditions that may need care: {'; '.join(answers.other_conditions)}.")
    return cautions


def _pressure(answers: Screening) -> str:
    return "/".join("?" if value is None else f"{value:g}" for value in (answers.systolic, answers.diastolic))


def _pressure_reaches(answers: Screening, systolic: float, diastolic: float) -> bool:
    return (answers.systolic or 0) >= systolic or (answers.diastolic or 0) >= diastolic
