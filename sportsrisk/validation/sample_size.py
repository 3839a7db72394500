"""The sample that Riley and colleagues ask for (Statistics in Medicine 2019, 38:1276)."""

from math import ceil, log

SHRINKAGE = 0.9
# Their advice when no earlier model says how much can be explained.
ASSUMED_NAGELKERKE = 0.15


def riley_sample_size(parameters: int, prevalence: float, r_squared: float | None = None) -> int:
    """The rows needed to fit `parameters` candidates, given the expected Cox-Snell `r_squared`."""
    most = 1 - (prevalence**prevalence * (1 - prevalence) ** (1 - prevalence)) ** 2
    expected = ASSUMED_NAGELKERKE * most if r_squared is None else r_squared
    if not 0 < expected < most:
        raise ValueError(f"R squared must lie between 0 and {most:.3f} at this prevalence.")

    def rows_for(shrinkage: float) -> float:
        return parameters / ((shrinkage - 1) * log(1 - expected / shrinkage))

    overall_risk = (1.96 / 0.05) ** 2 * prevalence * (1 - prevalence)
    return ceil(max(rows_for(SHRINKAGE), rows_for(expected / (expected + 0.05 * most)), overall_risk))
