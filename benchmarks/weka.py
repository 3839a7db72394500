"""Weka as an outside truth and a peer, for tests and benchmarks. It is run, and never copied.

It is looked for where Debian's `weka` package puts it. Elsewhere, set WEKA_JAR to a Weka 3.6 jar and
WEKA_EXAMPLES to its folder of ARFF files. A JDK must be on the path.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
EXAMPLES = Path(os.environ.get("WEKA_EXAMPLES", "/usr/share/doc/weka/examples"))
TWO_CLASS_EXAMPLES = ("diabetes", "vote", "ionosphere", "labor", "credit-g", "breast-cancer")
AVAILABLE = JAR.is_file() and EXAMPLES.is_dir() and shutil.which("javac") is not None
WHY_UNAVAILABLE = "Weka was not found: install Debian's weka and a JDK, or set WEKA_JAR and WEKA_EXAMPLES"

_WORD = re.compile(r"""'([^']*)'|"([^"]*)"|([^\s,{}]+)""")


def example(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """The factors and the label of one of Weka's example files. Nominal columns are `Categorical`."""
    lines = [line.strip() for line in (EXAMPLES / f"{name}.arff").read_text("latin-1").splitlines()]
    attributes = [line for line in lines if line.lower().startswith("@attribute")]
    rows = [_words(line) for line in lines if line and line[0] not in "%@"]
    table = {}
    for attribute, cells in zip(attributes, zip(*rows, strict=True), strict=True):
        _, header, *levels = _words(attribute)
        values = pd.Series([None if cell == "?" else cell for cell in cells])
        table[header] = values.astype(pd.CategoricalDtype(levels) if "{" in attribute else float)
    frame = pd.DataFrame(table)
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def _words(line: str) -> list[str]:
    return ["".join(groups) for groups in _WORD.findall(line)]


def write_arff(path: Path, factors: pd.DataFrame, label: pd.Series) -> None:
    """Write numbers and `Categorical` columns, the label last, with codes in place of all names."""
    header, cells = ["@relation table"], {}
    for j, column in enumerate([*(column for _, column in factors.items()), label]):
        if isinstance(column.dtype, pd.CategoricalDtype):
            header.append(f"@attribute a{j} {{{','.join(map(str, range(len(column.cat.categories))))}}}")
            cells[j] = column.cat.codes.astype(object).where(column.notna()).to_numpy()
        else:
            header.append(f"@attribute a{j} numeric")
            cells[j] = column.to_numpy(float)
    rows = pd.DataFrame(cells).to_csv(header=False, index=False, na_rep="?", lineterminator="\n")
    path.write_text("\n".join([*header, "@data", rows]))


@dataclass(frozen=True)
class Weka:
    """One warm JVM. A `classifier` is a class name with its options: "weka.classifiers.trees.J48 -U"."""

    process: subprocess.Popen
    folder: Path

    def probabilities(
        self, classifier: str, factors: pd.DataFrame, label: pd.Series, rows: pd.DataFrame | None = None
    ) -> pd.DataFrame:
        """Fit, then give the probability of each class for `rows`, or for the training rows."""
        label, rows = pd.Series(label, dtype="category"), factors if rows is None else rows
        write_arff(self.folder / "train.arff", factors, label)
        write_arff(self.folder / "rows.arff", rows, pd.Series([None] * len(rows), dtype=label.dtype))
        numbers = self._ask("predict", classifier, self.folder / "train.arff", self.folder / "rows.arff")
        return pd.DataFrame(numbers.reshape(len(rows), -1), columns=label.cat.categories.tolist())

    def seconds(
        self, classifier: str, factors: pd.DataFrame, label: pd.Series, folds: int = 0, runs: int = 3
    ) -> float:
        """The shortest of `runs` times, by the JVM's own clock, to fit once or to cross-validate."""
        write_arff(self.folder / "train.arff", factors, pd.Series(label, dtype="category"))
        return min(self._ask("time", classifier, self.folder / "train.arff", folds)[0] for _ in range(runs))

    def information_gain(self, factors: pd.DataFrame, label: pd.Series) -> np.ndarray:
        """Bits for each factor. Weka bins numbers its own way, so give it `Categorical` columns."""
        write_arff(self.folder / "train.arff", factors, pd.Series(label, dtype="category"))
        return self._ask("gain", "weka.attributeSelection.InfoGainAttributeEval", self.folder / "train.arff")

    def _ask(self, *fields: object) -> np.ndarray:
        print(*fields, sep="\t", file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer or answer.startswith("error"):
            raise RuntimeError(f"Weka could not run {fields[1]}: {answer or 'it stopped'}")
        return np.array(answer.split(), dtype=float)


@contextmanager
def running_weka() -> Iterator[Weka]:
    """Start the driver; it ends with the block."""
    command = ["java", "-cp", str(JAR), str(Path(__file__).with_name("WekaDriver.java"))]
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process,
    ):
        yield Weka(process, Path(folder))
