"""Whole commands, from a cold start to the file written."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.screening import simulated_screening
from benchmarks.timing import Ratio, best_of

REWRITE = "import pandas; pandas.read_csv('many.csv').to_csv('copy.csv', index=False)"


def run() -> Iterator[Ratio]:
    with TemporaryDirectory() as folder:
        os.environ["SPORTSRISK_HOME"] = folder

        def python(*arguments: str, runs: int = 5) -> float:
            command = [sys.executable, *arguments]
            return best_of(
                lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True), runs, False
            )

        def ours(line: str, runs: int = 5) -> float:
            return python("-m", "sportsrisk", *line.split(), runs=runs)

        yield Ratio(
            "`sportsrisk --help`", "`import pandas`", ours("--help"), python("-c", "import pandas"), 1
        )

        ours("example injury --out last.csv", 1)
        ours("example injury --out squad.csv --rows 30 --seed 1", 1)
        ours("train injury last.csv --label injured --out a.model", 1)
        imports = "import pandas, sklearn.ensemble"
        yield Ratio(
            "`score`, a squad of 30",
            f"`{imports}`",
            ours("score a.model squad.csv"),
            python("-c", imports),
            1 / 1.5,
        )

        simulated_screening(122).round(2).to_csv(Path(folder, "wide.csv"), index=False)
        simulated_screening(100_000, seed=1).round(2).to_csv(Path(folder, "many.csv"), index=False)
        ours("train injury wide.csv --label injured --out wide.model", 1)
        scoring = ours("score wide.model many.csv --out scored.csv", 2)
        yield Ratio(
            "`score`, 100,000 × 151 with reasons, CSV to CSV",
            "pandas reads and rewrites it",
            scoring,
            python("-c", REWRITE, runs=1),
            2,
        )

        Path(folder, "many.csv").unlink()
        ours("example load --out many.csv --rows 100000", 1)
        yield Ratio(
            "`check-load`, 100,000 rows with baselines",
            "pandas reads and rewrites them",
            ours("check-load many.csv --out checked.csv"),
            python("-c", REWRITE),
            0.5,
        )
