"""With the labels shuffled, how often does a model pass for better than chance?"""

import warnings

import numpy as np
import pandas as pd

import sportsrisk
from benchmarks.screening import simulated_screening
from benchmarks.small_sets import DATA

COLLEGE = DATA / "football_screening" / "college.csv"
AFTERWARDS = ["CLEI_S", "CLEI_PreS", "AnyInj_S", "AnyInj_PreS", "AnyInj_PreS_or_S", "GameExposure"]
RUNS = 60


def main() -> None:
    warnings.simplefilter("ignore", UserWarning)
    tables = {"Simulated, 122 × 151": simulated_screening(122)}
    if COLLEGE.exists():
        college = pd.read_csv(COLLEGE).drop(columns=AFTERWARDS)
        tables["College football, 73 × 53"] = college.rename(columns={"CLEI_PreS_or_S": "injured"})
    print(f"| Table | Method | Mean AUC | Its spread | `no_skill` in {RUNS} runs |\n|---|---|--:|--:|--:|")
    for name, table in tables.items():
        for method in ("recommended", "paper"):
            models = [
                sportsrisk.train("injury", _shuffled(table, seed), "injured", method=method)
                for seed in range(RUNS)
            ]
            areas = [model.metrics["auc"] for model in models]
            refused = sum(model.verdict.code == "no_skill" for model in models)
            print(
                f"| {name} | `{method}` | {np.mean(areas):.3f} | {np.std(areas):.3f} | {refused} |",
                flush=True,
            )


def _shuffled(table: pd.DataFrame, seed: int) -> pd.DataFrame:
    return table.assign(injured=np.random.default_rng(seed).permutation(table["injured"]))


if __name__ == "__main__":
    main()
