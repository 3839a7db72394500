"""Every number that the load rules use, with where it comes from."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from sportsrisk.errors import InputError

OWN_DEFAULT = "Our own default"
_WHO = "WHO 2011, haemoglobin concentrations for the diagnosis of anaemia"
_MOUGIOS = "Mougios 2007, Br J Sports Med 41:674"
_EXETER = "Reference range of the NHS laboratory in Exeter"
_SONG = "Song 2023, practice of one provincial hockey team"
_HOMERTON = "Telephoning limit of the NHS laboratory at Homerton"
_BARNSLEY = "Telephoning limit of the NHS laboratory in Barnsley"
_LONDON = (
    "Telephoning limit of the NHS laboratory in South West London; to call it an emergency is our default"
)
_ARBER = "WHO criterion for polycythaemia: Arber 2016, Blood"
_CLENIN = "Clénin 2015, Swiss Med Wkly"
_IOM = "Institute of Medicine 2011"
_ROCHE = "Limit of Roche's high-sensitivity assay: Heart 2018, 104:632"
_ABBOTT = "Limit of Abbott's high-sensitivity assay: Heart 2018, 104:632"
_ANALYTICAL_CV = 0.03

Limits = Mapping[str, float]


@dataclass(frozen=True)
class Threshold:
    """One limit. `allowed` only keeps out slips of the finger or of the unit."""

    name: str
    label: str
    default: float
    unit: str
    allowed: tuple[float, float]
    source: str = OWN_DEFAULT


def reference_change(within_person_cv: float, analytical_cv: float = _ANALYTICAL_CV) -> tuple[float, float]:
    """The rise and the fall, in percent, that chance exceeds in 2.5% of pairs of log-normal results."""
    spread = math.sqrt(math.log1p(analytical_cv**2) + math.log1p(within_person_cv**2))
    ratio = math.exp(1.96 * math.sqrt(2) * spread)
    return 100 * (ratio - 1), 100 * (1 - 1 / ratio)


def _rise(marker: str, label: str, cv: float) -> Threshold:
    return Threshold(
        f"{marker}_change", f"{label} rises by over", round(reference_change(cv)[0]), "%", (1, 1000)
    )


def _fall(marker: str, label: str, cv: float) -> Threshold:
    return Threshold(
        f"{marker}_change", f"{label} falls by over", round(reference_change(cv)[1]), "%", (1, 99)
    )


_CK, _UREA, _HAEMOGLOBIN, _LDH = (100, 50_000), (3, 40), (50, 180), (100, 2000)
_HIGH_HAEMOGLOBIN, _SODIUM, _POTASSIUM = (140, 250), (100, 180), (1.5, 9)
_CREATININE, _TROPONIN, _CRP = (50, 1000), (1, 1000), (1, 500)
SECTIONS: Mapping[str, tuple[Threshold, ...]] = {
    "Emergency": (
        Threshold("ck_emergency", "CK from", 20_000, "U/L", (1000, 200_000)),
        Threshold("sodium_emergency_low", "Sodium at or under", 120, "mmol/L", _SODIUM, _LONDON),
        Threshold("sodium_emergency_high", "Sodium from", 160, "mmol/L", _SODIUM, _LONDON),
        Threshold("potassium_emergency_low", "Potassium at or under", 2.5, "mmol/L", _POTASSIUM, _LONDON),
        Threshold("potassium_emergency_high", "Potassium from", 6.5, "mmol/L", _POTASSIUM, _LONDON),
    ),
    "Stop and see the doctor": (
        Threshold("ck_refer", "Today: CK from", 5000, "U/L", _CK),
        Threshold("urea_refer", "Today: urea from", 15, "mmol/L", _UREA),
        Threshold("haemoglobin_today", "Today: haemoglobin under", 80, "g/L", _HAEMOGLOBIN, _WHO),
        Threshold(
            "haemoglobin_refer", "Before hard training: haemoglobin under", 110, "g/L", _HAEMOGLOBIN, _WHO
        ),
        Threshold(
            "haemoglobin_today_high", "Today: haemoglobin over", 200, "g/L", _HIGH_HAEMOGLOBIN, _BARNSLEY
        ),
        Threshold(
            "troponin_t", "Today: troponin T, or of no stated kind, over", 14, "ng/L", _TROPONIN, _ROCHE
        ),
        Threshold("troponin_i_men", "Today, men: troponin I over", 34, "ng/L", _TROPONIN, _ABBOTT),
        Threshold("troponin_i_women", "Today, women: troponin I over", 16, "ng/L", _TROPONIN, _ABBOTT),
        Threshold("sodium_refer_low", "Today: sodium under", 125, "mmol/L", _SODIUM, _HOMERTON),
        Threshold("sodium_refer_high", "Today: sodium over", 150, "mmol/L", _SODIUM, _HOMERTON),
        Threshold("potassium_refer_low", "Today: potassium under", 2.8, "mmol/L", _POTASSIUM, _HOMERTON),
        Threshold("potassium_refer_high", "Today: potassium over", 6, "mmol/L", _POTASSIUM, _HOMERTON),
        Threshold("creatinine_refer", "Today: creatinine over", 200, "µmol/L", _CREATININE, _HOMERTON),
        Threshold("crp_refer", "Today: CRP from", 100, "mg/L", _CRP),
    ),
    "Reduce": (
        Threshold("ck_reduce_men", "Men: CK over", 1083, "U/L", _CK, _MOUGIOS),
        Threshold("ck_reduce_women", "Women: CK over", 513, "U/L", _CK, _MOUGIOS),
        Threshold("haemoglobin_reduce_men", "Men: haemoglobin under", 130, "g/L", _HAEMOGLOBIN, _WHO),
        Threshold("haemoglobin_reduce_women", "Women: haemoglobin under", 120, "g/L", _HAEMOGLOBIN, _WHO),
        Threshold("urea_reduce", "Urea from", 8, "mmol/L", _UREA),
    ),
    "Hold, and tell the doctor": (
        Threshold("haemoglobin_high_men", "Men: haemoglobin over", 165, "g/L", _HIGH_HAEMOGLOBIN, _ARBER),
        Threshold("haemoglobin_high_women", "Women: haemoglobin over", 160, "g/L", _HIGH_HAEMOGLOBIN, _ARBER),
        Threshold("ferritin_low", "Ferritin under", 30, "µg/L", (5, 100), _CLENIN),
        Threshold("ferritin_high", "Ferritin over", 400, "µg/L", (100, 5000)),
        Threshold("vitamin_d_low", "Vitamin D under", 50, "nmol/L", (10, 100), _IOM),
        Threshold("vitamin_d_high", "Vitamin D over", 125, "nmol/L", (100, 500), _IOM),
        Threshold("sodium_low", "Sodium under", 135, "mmol/L", _SODIUM),
        Threshold("sodium_high", "Sodium over", 145, "mmol/L", _SODIUM),
        Threshold("potassium_low", "Potassium under", 3.5, "mmol/L", _POTASSIUM),
        Threshold("potassium_high", "Potassium over", 5.3, "mmol/L", _POTASSIUM),
        Threshold("creatinine_high_men", "Men: creatinine over", 120, "µmol/L", _CREATININE),
        Threshold("creatinine_high_women", "Women: creatinine over", 100, "µmol/L", _CREATININE),
        Threshold("crp_high", "CRP over", 5, "mg/L", _CRP),
    ),
    "Hold": (
        Threshold("ck_hold_share", "CK over this share of the limit to reduce", 50, "%", (10, 100)),
        Threshold("urea_hold", "Urea from", 7, "mmol/L", _UREA, _SONG),
        Threshold("ldh_hold_men", "Men: LDH over", 225, "U/L", _LDH, _EXETER),
        Threshold("ldh_hold_women", "Women: LDH over", 214, "U/L", _LDH, _EXETER),
        Threshold("urine_protein_hold", "Urine protein from", 1, "plus signs", (1, 4)),
        Threshold("tc_retest", "T/C under baseline by", 30, "%", (1, 99)),
    ),
    "Worse than the athlete's baseline: one marker holds, two reduce": (
        Threshold("baseline_results", "Earlier results that make a baseline", 3, "days", (1, 20)),
        _rise("ck", "CK", 0.23),
        _rise("urea", "Urea", 0.12),
        _rise("ldh", "LDH", 0.09),
        _fall("haemoglobin", "Haemoglobin", 0.03),
        _fall("tc", "T/C", math.hypot(0.16, 0.18)),
    ),
}
THRESHOLDS = {threshold.name: threshold for section in SECTIONS.values() for threshold in section}

# Each chain must not fall from left to right, or a milder status would need worse blood than a graver one.
_ORDERS = (
    ("ck_reduce_men", "ck_refer"),
    ("ck_reduce_women", "ck_refer"),
    ("urea_hold", "urea_reduce", "urea_refer"),
    ("haemoglobin_today", "haemoglobin_refer", "haemoglobin_reduce_men"),
    ("haemoglobin_refer", "haemoglobin_reduce_women"),
    *((f"haemoglobin_high_{sex}", "haemoglobin_today_high") for sex in ("men", "women")),
    *((f"creatinine_high_{sex}", "creatinine_refer") for sex in ("men", "women")),
    ("crp_high", "crp_refer"),
    *(
        tuple(
            f"{salt}_{rung}"
            for rung in ("emergency_low", "refer_low", "low", "high", "refer_high", "emergency_high")
        )
        for salt in ("sodium", "potassium")
    ),
)


def complete_limits(changes: Limits | None = None) -> dict[str, float]:
    """The defaults with `changes` applied, after checking that the whole still makes sense."""
    limits = {name: float(threshold.default) for name, threshold in THRESHOLDS.items()}
    for name, value in (changes or {}).items():
        if name not in THRESHOLDS:
            raise InputError(
                "unknown_threshold",
                "There is no threshold '{name}'. Choose from: {known}.",
                name=name,
                known=", ".join(THRESHOLDS),
            )
        low, high = THRESHOLDS[name].allowed
        if not low <= value <= high:
            raise InputError(
                "impossible_threshold",
                "{threshold} is not possible. Give a value from {low:,} to {high:,}.",
                threshold=_describe(name, value),
                low=low,
                high=high,
            )
        limits[name] = float(value)
    for lower, higher in (pair for order in _ORDERS for pair in pairwise(order)):
        if limits[lower] > limits[higher]:
            raise InputError(
                "thresholds_out_of_order",
                "{lower} is above {higher}. Change one of them, so that worse blood never gets milder advice.",
                lower=_describe(lower, limits[lower]),
                higher=_describe(higher, limits[higher]),
            )
    return limits


def _describe(name: str, value: float) -> str:
    amount = "(no number)" if math.isnan(value) else f"{value:,g} {THRESHOLDS[name].unit}"
    return f"'{THRESHOLDS[name].label} {amount}' ({name})"
