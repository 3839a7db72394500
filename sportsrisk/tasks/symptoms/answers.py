"""What one cell says about symptoms, given the kind of column that it stands in."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sportsrisk.tables.parse.numbers import parse_number
from sportsrisk.tables.parse.words import MISSING, NOT_GIVEN, TRUTH, answer_key, tidy
from sportsrisk.tasks.symptoms import catalogue
from sportsrisk.tasks.symptoms.catalogue import UNNAMED, Symptom, Triage
from sportsrisk.tasks.symptoms.text import read_text

_TICKS = {
    **TRUTH,
    **dict.fromkeys(
        ("x", "checked", "ticked", "selected", "present", "positive", "detected", "☑", "☒", "✅"), True
    ),
    **dict.fromkeys(
        (
            "unchecked",
            "not selected",
            "none",
            "nil",
            "absent",
            "negative",
            "neg",
            "not detected",
            "never",
            "☐",
        ),
        False,
    ),
}
_YES_AND_MORE = re.compile(r"(yes|yeah|yep)\b")
_CARDIAC = frozenset({catalogue.CHEST_PAIN, catalogue.BREATHLESS, catalogue.FAINTING, catalogue.PALPITATIONS})
_WORDS = re.compile(r"^(?!\S*\d\S*$).*[^\W\d]{3}", re.DOTALL)  # not a number, nor a code
_HIGHEST_RATING = 10
_LONGEST_QUOTE = 160


@dataclass(frozen=True)
class Report:
    """What a cell or a whole row says.

    Attributes
    ----------
    symptoms : those on the list.
    others : quotes of whatever else the doctor has to read.
    unknown : the headers of questions whose answer is not known.
    denied : the symptoms that are denied in answer to a question; all of them for a plain "none".
    unread : the headers of cells that were not understood, and that the user may say hold nothing medical.
    """

    symptoms: tuple[Symptom, ...] = ()
    others: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    denied: frozenset[Symptom] = frozenset()
    unread: tuple[str, ...] = ()

    def __add__(self, other: Report) -> Report:
        return Report(
            tuple(dict.fromkeys(self.symptoms + other.symptoms)),
            self.others + other.others,
            self.unknown + other.unknown,
            self.denied | other.denied,
            self.unread + other.unread,
        )

    @property
    def urgency(self) -> Triage | None:
        """How soon the doctor has to know, if at all."""
        return min((one.urgency for one in self.symptoms), default=Triage.SOON if self.others else None)

    @property
    def answered(self) -> bool:
        """Whether the athlete was asked about the cardiac warning signs, at least."""
        return bool(self.symptoms or self.others) or self.denied >= _CARDIAC

    @property
    def reported(self) -> str:
        """The listed symptoms, gravest first, and what to do at once."""
        if not self.symptoms:
            return ""
        symptoms = sorted(self.symptoms, key=lambda symptom: symptom.urgency)
        groups = {one.group for one in symptoms if one.urgency is Triage.TODAY}
        first_aid = [text for group, text in catalogue.FIRST_AID.items() if group in groups]
        return " ".join([f"Reported: {'; '.join(one.label for one in symptoms)}.", *first_aid])

    @property
    def for_the_doctor(self) -> str:
        return f"For the doctor to read: {'; '.join(self.others)}." if self.others else ""

    @property
    def not_known(self) -> str:
        headers = ", ".join(f"“{header}”" for header in self.unknown)
        return headers and f"The answer under {headers} is not known."


NOTHING = Report()
_NO_SYMPTOMS = Report(denied=frozenset(catalogue.SYMPTOMS))


def ticked(text: str) -> bool | None:
    """Yes, no, or None for any other answer."""
    return _TICKS.get(answer_key(text))


def in_symptoms(header: str, text: str) -> Report:
    """Read an answer in a column that asks for symptoms, where anything but an all-clear is one."""
    if (gap := _gap(header, text)) is not None:
        return gap
    answer, said = ticked(text), read_text(text)
    if answer is False or said.clear:
        return _NO_SYMPTOMS
    if not said.symptoms and (answer or _YES_AND_MORE.match(answer_key(text))):
        return Report((UNNAMED,))
    return Report(said.symptoms) if said.symptoms else _quoting(header, text)


def in_remarks(header: str, ignored: bool, text: str) -> Report:
    """Read a remark. One that is not understood goes to the doctor, unless the column is `ignored`."""
    said = read_text(text)
    if said.symptoms or said.clear or answer_key(text) in NOT_GIVEN:
        return Report(said.symptoms)
    if said.complaint:
        return _quoting(header, text)
    return NOTHING if ignored else _quoting(header, text) + Report(unread=(header,))


def to_question(header: str, asked: tuple[Symptom, ...], ignored: bool, text: str) -> Report:
    """Read an answer to a question or tick box about listed symptoms. Whatever is not a clear no counts."""
    if (gap := _gap(header, text)) is not None:
        return gap
    answer, said = ticked(text), read_text(text)
    if answer is False or said.clear:
        return Report(denied=frozenset(asked))
    if answer:
        return Report(_affirmed(header, asked))
    if (number := parse_number(text)) and number[0] > _HIGHEST_RATING:
        return as_temperature(header, ignored, text) if catalogue.FEVER in asked else _unread(header, ignored)
    if ignored:
        return Report(said.symptoms)
    urgency = max(min(symptom.urgency for symptom in asked), Triage.TODAY)
    return Report(
        (*said.symptoms, Symptom(f"“{_cut(text)}” under “{header}”, which is not a clear no", urgency))
    )


def to_other_question(header: str, healthy: bool, text: str) -> Report:
    """Read an answer about an unlisted complaint, or about being well. `healthy` is the good answer."""
    answer = ticked(text)
    if answer is None:
        return in_symptoms(header, text) if not read_text(text).clear else NOTHING
    return NOTHING if answer == healthy else _quoting(header, text)


def to_none_box(header: str, text: str) -> Report:
    """Read the box that says there are no symptoms. Unticked, it says that there are some."""
    answer = ticked(text)
    if answer is None:
        return Report(read_text(text).symptoms, unknown=(header,))
    return _NO_SYMPTOMS if answer else _quoting(header, text)


def as_temperature(header: str, ignored: bool, text: str) -> Report:
    """Read a body temperature. A number that no body could have, such as the air's, is not understood."""
    if answer_key(text) in NOT_GIVEN or ticked(text) is False:
        return NOTHING
    said = read_text("fever" if ticked(text) else f"temp {text}")
    return Report(said.symptoms) if said.symptoms or said.clear else _unread(header, ignored)


def in_unknown(header: str, text: str) -> Report:
    """Search any other column's cell for symptoms. Its header may be half of one: Urine colour, dark."""
    if not _WORDS.search(text) or (said := read_text(text)).clear:
        return NOTHING
    if said.symptoms or read_text(header).symptoms:
        return Report(said.symptoms)
    return Report(read_text(f"{header} {text}").symptoms)


def _gap(header: str, text: str) -> Report | None:
    """Report on a cell with no answer. An empty box is unticked, whereas a question mark leaves the question open."""
    key = answer_key(text)
    if key not in MISSING:
        return None
    return NOTHING if key.strip("-–—.") == "" or key in ("n/a", "na") else Report(unknown=(header,))


def _affirmed(header: str, asked: tuple[Symptom, ...]) -> tuple[Symptom, ...]:
    """Report a yes. To "any of these" or "have you ever" it stops the athlete, but shows no emergency."""
    is_loose = len(asked) > 1 or "ever" in header.casefold().split()
    if is_loose and any(symptom.urgency is Triage.NOW for symptom in asked):
        return (Symptom(f"yes to “{header}”"),)
    return asked


def _unread(header: str, ignored: bool) -> Report:
    return NOTHING if ignored else Report(unread=(header,))


def _quoting(header: str, text: str) -> Report:
    return Report(others=(f"“{_cut(text)}” under “{header}”",))


def _cut(text: str) -> str:
    text = tidy(text)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
