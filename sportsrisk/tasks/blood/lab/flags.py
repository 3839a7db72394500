"""A result as the laboratory judges it: by its flag, or against its reference range."""

import math
import re
from enum import IntEnum
from typing import NamedTuple

from sportsrisk.tables.parse.units import unit_key
from sportsrisk.tables.parse.words import NOT_GIVEN, answer_key


class Grade(IntEnum):
    """Gravest first."""

    CRITICAL = 0
    BELOW_SCALE = 1
    UNKNOWN_FLAG = 2
    ABNORMAL = 3
    UNJUDGED = 4
    NORMAL = 5


class Judgement(NamedTuple):
    """`why` follows the result in a sentence."""

    grade: Grade
    why: str = ""


class Result(NamedTuple):
    """A result and what the report says beside it. None is a column that the report does not have."""

    text: str
    unit: str | None = None
    range: str | None = None
    range_low: str | None = None
    range_high: str | None = None
    flag: str | None = None
    result_status: str | None = None


# HL7's table 0078, and the words and signs that reports print for it. One vendor uses < and > for critical.
_FLAGS = {
    flag: Judgement(grade, why)
    for grade, why, flags in (
        (
            Grade.CRITICAL,
            "critical, by the laboratory's flag",
            "hh ll aa hu lu ch cl hc lc h* l* *h *l h! l! ! !! ** ↑↑ ↓↓",
        ),
        (Grade.CRITICAL, "flagged as above the analyser's scale", ">"),
        (Grade.BELOW_SCALE, "flagged as below the analyser's scale", "<"),
        (Grade.ABNORMAL, "high, by the laboratory's flag", "h hi high above elevated raised + ↑ ▲"),
        (Grade.ABNORMAL, "low, by the laboratory's flag", "l lo low below ↓ ▼"),
        (Grade.ABNORMAL, "abnormal, by the laboratory's flag", "a abn abnormal * y yes true 1 pos positive"),
        (Grade.NORMAL, "", "n no false 0 normal ok wnl neg negative none"),
    )
    for flag in flags.split()
}
_CRITICAL = re.compile(r"(?<!no )(?<!non )(?<!not )\b(crit\w*|panic|alert|urgent|very (high|low))\b")
_IN_RANGE = re.compile(r"(in|within)( normal| reference)? (range|limits)|no (alert|flag)")
_FINAL = re.compile(
    r"[fc]|(final|corrected|amended|verified|validated|completed?|authori[sz]ed|resulted|released|reported)"
    r"( result| report)?"
)
_IN_A_CELL = (
    r"HH|LL|H\*|L\*|H|L|(?i:crit(?:ical)?(?: high| low)?|panic|high|low|hi|lo|abnormal)|\*\*?|!!?|[↑↓]{1,2}"
)
_AFTER = re.compile(rf"((?!#).*\d(?: ?[^\W\d]+/[^\W\d]+(?= )| ?%)?) ?[(\[]?({_IN_A_CELL})[)\]]?")
_BEFORE = re.compile(rf"[(\[]?({_IN_A_CELL})[)\]]? ?([<>≤≥]? ?\d.*)")

_NUMBER = r"[-−]?(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:[eE][-+]?\d{1,2})?"
_UNIT = r" ?(?P<unit>[^\W\d].*|[%/].*|[x×]? ?10[\^*e].*)?"
_VALUE = re.compile(rf"(?P<bound>[<>≤≥]?)=? ?(?P<number>{_NUMBER}){_UNIT}", re.IGNORECASE)
_RANGE = re.compile(
    rf"(?:(?P<low>{_NUMBER}) ?(?:[-–—~]|to) ?(?P<high>{_NUMBER})"
    rf"|(?P<side>[<>≤≥]|up to|less than|under|below|more than|greater than|over|above) ?(?P<equal>(?:or ?)?=)? ?"
    rf"(?P<limit>{_NUMBER})){_UNIT}",
    re.IGNORECASE,
)
_UPPER_LIMITS = ("<", "≤", "up to", "less than", "under", "below")
_NEGATIVE = frozenset(
    {"negative", "neg", "not detected", "non reactive", "nonreactive", "normal", "nil", "absent"}
)
_POSITIVE = frozenset({"positive", "pos", "detected", "reactive", "abnormal", "present"})


def split_flag(text: str) -> tuple[str, str]:
    """`3450 H` as `3450` and `H`. The flag is empty if the cell has none."""
    if found := _AFTER.fullmatch(text):
        return found[1], found[2]
    return (found[2], found[1]) if (found := _BEFORE.fullmatch(text)) else (text, "")


def judge(result: Result) -> Judgement:
    """The gravest of the result's flags and its place in its range. A flag that is not known counts as one."""
    text, own_flag = split_flag(result.text)
    status = "" if _FINAL.fullmatch(answer_key(result.result_status or "")) else result.result_status
    flags = [_flagged(flag) for flag in (own_flag, result.flag, status) if _is_given(flag)]
    ranged = _against(text, result.unit or "", _reference(result))
    if ranged.grade is Grade.NORMAL:  # too little to detect, and that is in range
        flags = [flag for flag in flags if flag.grade is not Grade.BELOW_SCALE]
    if warnings := [one for one in (*flags, ranged) if one.grade < Grade.UNJUDGED]:
        return min(warnings)
    vouched = flags and _VALUE.fullmatch(text)
    return Judgement(Grade.NORMAL) if vouched or not _is_given(text) else ranged


def range_of(result: Result) -> tuple[float, str]:
    """The upper end of the result's range, or NaN, and the unit in which the range is given, if it says."""
    limits = _RANGE.fullmatch(_reference(result))
    if limits is None:
        return math.nan, ""
    top = limits["high"] or limits["limit"]
    return max((n for mark in ".," if not math.isnan(n := _number(top, mark))), default=math.nan), limits[
        "unit"
    ] or ""


def _is_given(text: str | None) -> bool:
    return answer_key(text or "") not in NOT_GIVEN


def _flagged(flag: str | None) -> Judgement:
    key = answer_key(flag or "").strip("()[] ")
    if _CRITICAL.search(key):
        return _FLAGS["hh"]
    unknown = Judgement(Grade.UNKNOWN_FLAG, f"marked “{flag}”, which was not understood")
    parts = [_FLAGS.get(part, unknown) for part in re.split(r"[~,; ]+", key)]
    return _FLAGS["n"] if _IN_RANGE.fullmatch(key) else min(parts)


def _reference(result: Result) -> str:
    low, high = (limit if _is_given(limit) else "" for limit in (result.range_low, result.range_high))
    if low or high:
        return f"{low}-{high}" if low and high else f"≥{low}" if low else f"≤{high}"
    return (result.range or "").strip("()[] ") if _is_given(result.range) else ""


def _against(text: str, unit: str, reference: str) -> Judgement:
    outside = Judgement(
        Grade.ABNORMAL, f"outside the laboratory's range ({reference})" if reference else "abnormal"
    )
    value, limits, key = _VALUE.fullmatch(text), _RANGE.fullmatch(reference), answer_key(text)
    if not value:
        if key in _NEGATIVE and (not reference or answer_key(reference) in _NEGATIVE):
            return Judgement(Grade.NORMAL)
        if reference and key == answer_key(reference):
            return Judgement(Grade.NORMAL)
        return (
            outside if key in _POSITIVE or answer_key(reference) in _NEGATIVE else Judgement(Grade.UNJUDGED)
        )
    if not limits or len({unit_key(one) for one in (value["unit"] or unit, limits["unit"]) if one}) > 1:
        return Judgement(Grade.UNJUDGED)
    # 1,200 may be a thousand times 1.200, so the result has to be in range under either decimal mark that fits.
    inside = [found for mark in ".," if (found := _is_inside(value, limits, mark)) is not None]
    if not inside and "," in text + reference and "." in text + reference:
        return _against(text.replace(",", "."), unit, reference.replace(",", "."))
    if not inside:
        return Judgement(Grade.UNJUDGED)
    return Judgement(Grade.NORMAL) if all(inside) else outside


def _is_inside(value: re.Match[str], limits: re.Match[str], mark: str) -> bool | None:
    number, side = _number(value["number"], mark), (limits["side"] or "").casefold()
    if side:
        limit, is_upper = _number(limits["limit"], mark), side in _UPPER_LIMITS
        if not (limits["equal"] or side in ("≤", "≥", "up to")):
            limit = math.nextafter(limit, -math.inf if is_upper else math.inf)
        low, high = (-math.inf, limit) if is_upper else (limit, math.inf)
    else:
        low, high = _number(limits["low"], mark), _number(limits["high"], mark)
    if math.isnan(number) or not low <= high:
        return None
    if value["bound"] in (">", "≥"):
        return high == math.inf and math.nextafter(number, math.inf) >= low
    return low <= (math.nextafter(number, -math.inf) if value["bound"] else number) <= high


def _number(text: str, mark: str) -> float:
    """The number with this decimal mark, or NaN if it is not written so."""
    text, other = text.replace("−", "-"), "," if mark == "." else "."
    if re.fullmatch(rf"-?[1-9]\d{{0,2}}([{other}]\d{{3}})+([{mark}]\d+)?", text):
        text = text.replace(other, "")
    return (
        float(text.replace(mark, "."))
        if re.fullmatch(rf"-?\d*[{mark}]?\d+([eE][-+]?\d+)?", text)
        else math.nan
    )
