"""The many spellings of one thing: of a header, an answer, yes, no and nothing."""

import re
import unicodedata
from functools import lru_cache

# What a form's empty fields say, and REDCap's codes for an answer that is not known.
_UNANSWERED = frozenset(
    {"select", "select...", "select…", "select one", "please select", "please select...", "-- select --"}
    | {"choose...", "choose an item", "choose an item.", "click or tap here to enter text."}
    | {"unk", "nask", "asku", "navu"}
)
# No name or id is spelled like these, whereas Na and Nan are names.
BLANK_MARKS = frozenset(
    {"", "-", "--", "---", "–", "—", "?", "??", ".", "n/a", "n.a.", "n.a", "n/d", "n.d.", "<na>"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"}
    | {"#nv", "#wert!", "#¡div/0!", "#n/d", "#n/b"}
    | _UNANSWERED
)
MISSING = BLANK_MARKS | {"na", "nan", "nat", "null", "missing", "not tested", "not measured", "not done"}
# A question mark or a formula's error stands where there may be a value.
NOT_GIVEN = frozenset(mark for mark in MISSING if not mark.startswith(("?", "#"))) - _UNANSWERED
# A field's pattern, left as it was. Among words these may be answers: SS is a shortstop.
PLACEHOLDER = r"(hh|mm|ss|dd|yy|yyyy|xx+|##+|__+)([:/. -](hh|mm|ss|dd|yy|yyyy|xx+|##+|__+))*"

_YES = "yes y true 1 checked ja oui si sí sì sim wahr vrai verdadero ✓ ✔"
_NO = "no n false 0 unchecked nein nei nej nee non não falsch faux falso ✗"
TRUTH = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)

INPUT_SUFFIX = " (input)"  # Added to the header of a user's column that has the name of an answer.

SIDES = {"l": "left", "lt": "left", "left": "left", "r": "right", "rt": "right", "right": "right"}

_WORD = re.compile(r"[^\W\d_]+|\d+|[%#]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WHOLE_WITH_ZEROS = re.compile(r"(-?\d+)[.,]0{1,2}")
_JOINER = re.compile(r"(?<=[^\W\d])[_-](?=[^\W\d])")
_FULL_STOP = re.compile(r"(?<=[^\W\d])\.$")
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")
_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\ufeff"))


def tidy(text: str) -> str:
    """Text as it was meant: composed accents, single spaces, and no apostrophe that guarded a formula."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
    return _FORMULA_GUARD.sub("", text)


def is_placeholder(text: str) -> bool:
    return bool(re.fullmatch(PLACEHOLDER, text, re.IGNORECASE))


def answer_key(text: str) -> str:
    """What two spellings of one answer share. Signs are kept, since `1+` is not `1`."""
    key = unicodedata.normalize("NFKC", tidy(text)).casefold().replace("’", "'").replace("−", "-")
    if whole := _WHOLE_WITH_ZEROS.fullmatch(key):
        return whole[1]
    if key in BLANK_MARKS:
        return key
    return _JOINER.sub(" ", _FULL_STOP.sub("", key).replace("–", "-"))


@lru_cache(maxsize=16384)
def header_words(header: str) -> tuple[str, ...]:
    """The words of a header in lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", _CAMEL_HUMP.sub(" ", header))
    return tuple(_WORD.findall("".join(c for c in letters if not unicodedata.combining(c)).casefold()))


@lru_cache(maxsize=16384)
def header_key(header: str) -> str:
    """What two spellings of one header share: `Left hip_flexion` and `Hip flexion (L)` have one key."""
    words = list(header_words(header))
    sides = [word for word in words if word in SIDES]
    if len(sides) == 1 and len(words) > 1:
        words.remove(sides[0])
        words.append(SIDES[sides[0]])
    # Numbers stay apart, or item 1.11 would be item 11.1.
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words)) or header.strip()
