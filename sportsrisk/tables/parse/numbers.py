"""Numbers as people type them: either decimal mark, thousands, bounds and units."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sportsrisk.tables.parse.units import known_unit
from sportsrisk.tables.parse.words import MISSING, is_placeholder

NO_ROWS = np.empty(0, np.intp)
_PROBE = 32

_PLAIN = r"^[+-]?\d+([.,]\d+)?%?$"
_NUMBER = re.compile(
    r"""(?P<bound>[<>]=?|[≤≥])?\s*(?P<sign>[+\-−–])?
    (?: (?P<grouped>[1-9]\d{0,2}(?P<gap>[ '’])\d{3}(?:(?P=gap)\d{3})*) (?:[.,](?P<rest>\d+))?
      | (?P<marked>[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?:(?P=mark)\d{3})*) (?!(?P=mark))[.,](?P<part>\d+)
      | (?P<millions>[1-9]\d{0,2}(?P<again>[.,])\d{3}(?:(?P=again)\d{3})+)
      | (?P<simple>(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?) )
    \s*(?P<unit>(?:[^\W\d_]|[%°"/]).*)?""",
    re.VERBOSE | re.DOTALL,
)
_BEFORE, _AFTER = r"^[\s<>=≤≥+\-−–]*", r"(\s*[^\d.,eE\s]\S*)?\s*$"
_DOUBTFUL = rf"{_BEFORE}[1-9]\d{{0,2}}[.,]\d{{3}}([^\d.,eE].*)?$"


def _proof_of(mark: str, other: str) -> str:
    """Return a pattern for numbers that make sense only if `mark` is the decimal mark."""
    decimals = rf"\d*[{mark}](\d{{1,2}}|\d{{4,}})|(0?|\d{{4,}})[{mark}]\d{{3}}"
    grouped = rf"\d{{1,3}}(([{other} '’\x{{a0}}\x{{202f}}]\d{{3}})+[{mark}]\d+|([{other}]\d{{3}}){{2,}})"
    return rf"{_BEFORE}({decimals}|{grouped}){_AFTER}"


_PROOFS = {".": _proof_of(".", ","), ",": _proof_of(",", ".")}


@dataclass(frozen=True)
class Numbers:
    """A column read as numbers, NaN where there is none.

    `suffixes` gives the rows of each text that follows a number, be it a unit or a slip.
    `unsettled` rows hold the likes of `1,234`, whose mark nothing settles.
    """

    values: np.ndarray
    bounds: np.ndarray | None = None
    suffixes: Mapping[str, np.ndarray] = field(default_factory=dict)
    unreadable: np.ndarray = field(default_factory=NO_ROWS.copy)
    unsettled: np.ndarray = field(default_factory=NO_ROWS.copy)

    @property
    def slips(self) -> np.ndarray:
        """Rows that hold neither a number nor a number with a known unit."""
        odd = [rows for suffix, rows in self.suffixes.items() if not known_unit(suffix)]
        return np.concatenate([self.unreadable, *odd])


def as_mask(flags: pa.Array) -> np.ndarray:
    """Arrow booleans for numpy, with null as false."""
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def matching(text: pa.Array, pattern: str, ignore_case: bool = False) -> np.ndarray:
    """Which cells match a regular expression."""
    return as_mask(pc.match_substring_regex(text, pattern, ignore_case=ignore_case))


def decimal_marks(text: pa.Array) -> frozenset[str]:
    """The marks that these cells show to be decimal marks."""
    return frozenset(mark for mark, proof in _PROOFS.items() if matching(text, proof).any())


def doubtful_rows(text: pa.Array) -> np.ndarray:
    """Rows such as `1,234` and `1.234`, which are a thousand times larger under the other convention."""
    return np.flatnonzero(matching(_normalised(text), _DOUBTFUL))


def machine_numbers(text: pa.Array) -> np.ndarray | None:
    """The values, if every cell is empty or a number as a program writes it. This is the quick way."""
    try:
        if len(text) > 8 * _PROBE:  # A cast that fails is slow, so fail on a few cells.
            text[:_PROBE].cast(pa.float64())
        return text.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def comma_numbers(text: pa.Array) -> np.ndarray | None:
    """Return the values, if every cell is empty or a plain number with a decimal comma."""
    if pc.any(pc.match_substring(text, ".")).as_py():
        return None
    return machine_numbers(pc.replace_substring(text, ",", "."))


def parse_number(text: str) -> tuple[float, int, str] | None:
    """The value, bound (-1, 0 or 1) and suffix of one cell. A lone mark is read as a decimal mark."""
    match = _NUMBER.fullmatch(text.strip())
    if not match:
        return None
    digits = match["simple"]
    if digits is None:
        whole = re.sub(r"\D", "", match["grouped"] or match["marked"] or match["millions"])
        digits = f"{whole}.{match['rest'] or match['part'] or 0}"
    value = float(digits.replace(",", "."))
    bound = 0 if not match["bound"] else -1 if match["bound"][0] in "<≤" else 1
    return -value if match["sign"] not in (None, "+") else value, bound, match["unit"] or ""


def parse_numbers(text: pa.Array) -> Numbers:
    """Read a column: plain cells at once, and each distinct other cell by itself."""
    text = _normalised(text)
    plain = matching(text, _PLAIN)
    values = np.full(len(text), np.nan)
    digits = pc.ascii_rtrim(text.filter(plain), "%")
    values[plain] = pc.replace_substring(digits, ",", ".").cast(pa.float64()).to_numpy()

    rows = np.flatnonzero(~plain & as_mask(text.is_valid()))
    coded = text.take(rows).dictionary_encode()
    codes, distinct = coded.indices.to_numpy(), coded.dictionary.to_pylist()
    parsed = [parse_number(cell) for cell in distinct]
    is_empty = [cell.casefold() in MISSING or is_placeholder(cell) for cell in distinct]
    failed = np.array([not (number or empty) for number, empty in zip(parsed, is_empty, strict=True)], bool)
    found = [number or (np.nan, 0, "") for number in parsed]
    values[rows] = np.array([value for value, _, _ in found])[codes]
    bounds = np.zeros(len(text), np.int8)
    bounds[rows] = np.array([bound for _, bound, _ in found], np.int8)[codes]
    suffixes = _rows_by_suffix([suffix for _, _, suffix in found], codes, rows)
    if len(percent := np.flatnonzero(plain & as_mask(pc.ends_with(text, "%")))):
        suffixes["%"] = np.union1d(percent, suffixes.get("%", NO_ROWS))
    return Numbers(values, bounds if bounds.any() else None, suffixes, rows[failed[codes]])


def _rows_by_suffix(suffixes: list[str], codes: np.ndarray, rows: np.ndarray) -> dict[str, np.ndarray]:
    if not any(suffixes):
        return {}
    coded = pa.array(suffixes).dictionary_encode()
    groups = coded.indices.to_numpy()[codes]
    parts = np.split(rows[np.argsort(groups, kind="stable")], np.cumsum(np.bincount(groups))[:-1])
    return {suffix: part for suffix, part in zip(coded.dictionary.to_pylist(), parts, strict=True) if suffix}


def _normalised(text: pa.Array) -> pa.Array:
    """Remove stray spaces, and turn full-width digits and no-break spaces into their plain forms."""
    if not pc.all(pc.string_is_ascii(text), min_count=0).as_py():
        # Normalising would turn the º that people type for degrees into the letter o.
        text = pc.utf8_normalize(pc.replace_substring(text, "º", "°"), "NFKC")
    return pc.utf8_trim_whitespace(text)


def number_text(values: np.ndarray) -> pa.Array:
    """Stored numbers as a spreadsheet shows them, with every digit of a long whole number."""
    whole = (values == np.floor(values)) & (np.abs(values) < 2.0**63)
    digits = pa.array(np.where(whole, values, 0).astype(np.int64)).cast(pa.string())
    return pc.if_else(whole, digits, pa.array(values, from_pandas=True).cast(pa.string()))
