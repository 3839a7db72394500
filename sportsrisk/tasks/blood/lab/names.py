"""Which marker a laboratory's name or LOINC code stands for."""

import re
from functools import lru_cache

from sportsrisk.tables.parse.units import split_unit
from sportsrisk.tables.parse.words import header_words
from sportsrisk.tables.variables import Variable
from sportsrisk.tasks.blood import variables as v

_LOINC = {
    code: variable
    for variable, codes in (
        (v.CK, "2157-6"),
        (v.UREA, "22664-7 3091-6"),
        (v.BUN, "3094-0"),
        (v.HAEMOGLOBIN, "718-7"),
        (v.FERRITIN, "2276-4"),
        (v.CRP, "1988-5 30522-7"),
        (v.VITAMIN_D, "1989-3 62292-8"),
        (v.TROPONIN_T, "6598-7 67151-1"),
        (v.TROPONIN_I, "10839-9 89579-7"),
        (v.SODIUM, "2951-2"),
        (v.POTASSIUM, "2823-3"),
        (v.CREATININE, "2160-0 14682-9"),
    )
    for code in codes.split()
}
_CODE = re.compile(r"(?<![\d-])\d{3,6}-\d(?![\d-])")
# Words that leave a test what it is. Any other, such as urine, free, MB or A1c, makes it another test.
_NEUTRAL = re.compile(
    r"^(f ?[spb]|[spb]|se) |\b(by .*|(mass|moles|enzymatic activity) volume|in|or|serum|ser|plasma|plas|whole|blood"
    r"|bld|venous|total|level|levels|concentration|conc|activity|quant|quantitative|result|value|test|fasting|stat|ise|direct|indirect|estimation|automated)\b"
)
_SENSITIVE = r"hs|(high|highly|ultra) sens(itive|itivity)?|gen|generation|[345]|th|c|cardiac|cardio"
_QUALIFIERS = {
    v.CK.name: r"nac|ifcc",
    v.BUN.name: r"urea",
    v.LDH.name: r"ifcc",
    v.CORTISOL.name: r"am|a m|morning|random",
    v.CRP.name: _SENSITIVE,
    v.VITAMIN_D.name: r"25|oh|hydroxy|d|2|3",
    v.CREATININE.name: r"enzymatic|jaffe",
    **{troponin.name: rf"{_SENSITIVE}|troponin" for troponin in v.TROPONINS},
}


def _words(name: str) -> str:
    return " ".join(_NEUTRAL.sub(" ", " ".join(header_words(name))).split())


def _pattern(variable: Variable) -> re.Pattern[str]:
    """One of the marker's names, among its other names and qualifiers."""
    names = "|".join({_words(name) for name in (variable.name, variable.label, *variable.aliases)})
    others = "|".join(filter(None, (names, _QUALIFIERS.get(variable.name))))
    return re.compile(rf"(({others}) ){{0,6}}({names})( ({others})){{0,8}}")


_PATTERNS = [(variable, _pattern(variable)) for variable in (*v.NUMBERS, v.URINE_PROTEIN)]


# A raised result under such a name refers, though the name is not one that we have limits for.
URGENT_IF_ABNORMAL = re.compile(r"troponin|\bc?tn ?[it]\b|potassium|creatin\w* ?kinase|\bck\b", re.IGNORECASE)


@lru_cache(maxsize=16384)
def marker_named(name: str) -> Variable | None:
    """The marker that a name such as `Creatine Kinase, Total (U/L)` or `2157-6` means, if any."""
    if (code := _CODE.search(name)) and code[0] in _LOINC:
        return _LOINC[code[0]]
    words = _words(_CODE.sub("", split_unit(name)[0]))
    return next((variable for variable, pattern in _PATTERNS if pattern.fullmatch(words)), None)
