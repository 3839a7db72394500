"""Reading, checking and rewriting tables, beside pandas, which only reads and rewrites them."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.screening import FACTORS
from benchmarks.timing import Ratio, best_of
from sportsrisk.tables import answers_bytes, describe, read_sheet, read_table, read_variables, table_bytes


def screening(rows: int) -> pd.DataFrame:
    """Ids, five categories, and measurements of which 2% are missing."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(100, 20, (rows, FACTORS - 5)).round(2)
    numbers[rng.random(numbers.shape) < 0.02] = np.nan
    words = {f"answer {n}": rng.choice(["left", "right", "both"], rows) for n in range(5)}
    table = pd.DataFrame({"id": [f"SIM-{row:06d}" for row in range(rows)], **words})
    return table.join(pd.DataFrame(numbers).add_prefix("measure "))


def check_and_rewrite(path: Path) -> bytes:
    """Everything that scoring does but the model."""
    sheet = read_sheet(path)
    values = read_variables(sheet, describe(sheet, ()).values()).values
    return answers_bytes(sheet, pd.DataFrame({"probability": values.iloc[:, -1] / 200}), ".csv")


def csv_ratio(folder: Path, job: str, table: pd.DataFrame, target: float, **dialect: str) -> Ratio:
    path = folder / "table.csv"
    table.to_csv(path, index=False, **dialect)
    return Ratio(
        job,
        "pandas read_csv and to_csv",
        best_of(lambda: check_and_rewrite(path), 2, warm_up=False),
        best_of(lambda: pd.read_csv(path, **dialect).to_csv(index=False, **dialect), 1, warm_up=False),
        target,
    )


def write_formatted(path: Path, table: pd.DataFrame) -> None:
    """As a club keeps it: a fifth of the columns in percent, and each athlete merged over four rows."""
    shares = table.columns[-30:]
    with pd.ExcelWriter(path, engine="xlsxwriter") as writer:
        table.assign(**(table[shares] / 100)).to_excel(writer, sheet_name="Data", index=False)
        sheet, percent = writer.sheets["Data"], writer.book.add_format({"num_format": "0.0%"})
        sheet.set_column(table.shape[1] - len(shares), table.shape[1] - 1, None, percent)
        for row in range(0, len(table), 4):
            sheet.merge_range(row + 1, 0, row + 4, 0, table["id"][row])


def xlsx_ratio(job: str, path: Path) -> Ratio:
    return Ratio(
        job,
        "pandas read_excel, with its default openpyxl",
        best_of(lambda: read_table(path)),
        best_of(lambda: pd.read_excel(path, engine="openpyxl"), 1, warm_up=False),
        5,
    )


def run() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large = csv_ratio(folder, "Read, check and rewrite 100,000 × 151 CSV", screening(100_000), 3)
        yield large
        tenth = csv_ratio(folder, "", screening(10_000), 1)
        yield Ratio(
            "The same on ten times the rows", "12 × 10,000 rows", large.seconds, 12 * tenth.seconds, 1
        )
        yield csv_ratio(
            folder,
            "20,000 × 151 with semicolons and decimal commas",
            screening(20_000),
            1,
            sep=";",
            decimal=",",
        )

        path = folder / "table.xlsx"
        path.write_bytes(table_bytes(screening(5_000), ".xlsx"))
        yield xlsx_ratio("Read 5,000 × 151 xlsx", path)
        write_formatted(path, screening(5_000))
        yield xlsx_ratio("The same with 30 columns of percentages and merged names", path)
