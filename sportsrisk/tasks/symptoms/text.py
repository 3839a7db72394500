"""What a line of free text says about symptoms."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from sportsrisk.tasks.symptoms.catalogue import SYMPTOMS, UNNAMED, Symptom
from sportsrisk.tasks.symptoms.denials import is_all_clear, names_a_complaint, without_denials
from sportsrisk.tasks.symptoms.signs import symptoms_in

_BY_LABEL = {symptom.label.casefold(): symptom for symptom in (*SYMPTOMS, UNNAMED)}
_REWRITES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[’`´]", "'"),
        (r"\s*[\r\n|]+\s*", "; "),
        (r"\bcan(?:'?t| not)\b", "cannot"),
        (r"\bwon'?t\b", "will not"),
        (r"\b(do|does|did|have|has|had|is|was|are|were|could|would)n'?t\b", r"\1 not"),
        (r"&", " and "),
        (r"(?<=[a-z])-(?=[a-z])|[_°º*\"“”]", " "),
        (r"\s+", " "),
    )
)
# Words that are often misspelt, and real words that lie as close to them as a slip does.
_SPELLINGS = (
    *("breathless", "breathing", "breathe", "collapsed", "collapse", "concussion", "concussed", "confused"),
    *("confusion", "diarrhoea", "diarrhea", "dizziness", "fainted", "fainting", "feverish", "headache"),
    *("heatstroke", "lightheaded", "nauseous", "palpitations", "rhabdo", "seizure", "swelling", "swollen"),
    *("temperature", "tightness", "unconscious", "unresponsive", "vomiting", "vomited", "weakness"),
)
_NO_SLIPS = frozenset(
    {"breath", "breaths", "concession", "conclusion", "contused", "contusion", "palpation", "palpations"}
    | {"smelling", "spelling", "selling", "shelling", "temperate", "conscious", "responsive", "feinting"}
)
_SHORT_SLIPS = {
    **dict.fromkeys(("chets", "cheast", "chset", "ches"), "chest"),
    **dict.fromkeys(("haed", "hed", "heda"), "head"),
    **dict.fromkeys(("pian", "pane"), "pain"),
    **dict.fromkeys(("drak", "darc"), "dark"),
    **dict.fromkeys(("dizy", "dissy"), "dizzy"),
    **dict.fromkeys(("feaver", "fevr", "fevor"), "fever"),
    **dict.fromkeys(("urin", "uirne", "urien"), "urine"),
}
_WORD = re.compile(r"[a-z]{3,}")
_LONG_WORD = 9


@dataclass(frozen=True)
class Statement:
    """The listed `symptoms` in a text. Without any, it is `clear`, some other `complaint`, or not understood."""

    symptoms: tuple[Symptom, ...] = ()
    clear: bool = False
    complaint: bool = False


@lru_cache(maxsize=4096)
def read_text(text: str) -> Statement:
    """Read English words. Only a text that is understood to its last word is `clear`."""
    parts = [part.strip() for part in text.casefold().split(";")]
    ticked = tuple(_BY_LABEL[part] for part in parts if part in _BY_LABEL)
    stated = without_denials(_normalised("; ".join(part for part in parts if part not in _BY_LABEL)))
    symptoms = tuple(dict.fromkeys((*ticked, *symptoms_in(stated))))
    return Statement(symptoms, not symptoms and is_all_clear(stated), names_a_complaint(stated))


def _normalised(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.replace("º", "°"))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _WORD.sub(_respelt, text).strip()


def _respelt(word: re.Match[str]) -> str:
    return _spelling(word[0])


@lru_cache(maxsize=16384)
def _spelling(word: str) -> str:
    if len(word) < 6 or word in _NO_SLIPS or word in _SHORT_SLIPS:
        return _SHORT_SLIPS.get(word, word)
    alike = [spelling for spelling in _SPELLINGS if spelling[0] == word[0]]
    slips = 2 if len(word) >= _LONG_WORD else 1
    found = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=slips)
    return found[0] if found else word
