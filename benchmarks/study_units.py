"""How often the check for another scale catches a slip in a real column, and how often it doubts an honest one.

`python -m benchmarks.study_units`. Training sees 120 random rows. A batch is other random rows, or for a
subgroup, rows of one sex, sport or class, which may honestly differ from the rest.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn import datasets

from benchmarks import weka
from benchmarks.small_sets import DATA
from sportsrisk.modelling.profile import extremes, usual_ranges
from sportsrisk.modelling.score.unit_slips import off_scale_rows
from sportsrisk.tables import Variable, accepted_units

TRAINING_ROWS, DRAWS = 120, 100
BATCHES = (1, 2, 5, 25)
SLIPS = {"×2.2": 2.2046, "÷2.54": 1 / 2.54, "×10": 10, "÷100": 0.01}
IN_KILOGRAMS = ("weight_kg", "gripForce", "Wt_kg", "wt", "lbm")
Table = tuple[pd.DataFrame, pd.Series]


def development_tables() -> Iterator[Table]:
    """The tables that were looked at while the check was designed."""
    body = pd.read_csv(DATA / "body_performance" / "bodyPerformance.csv")
    yield body, body["gender"]
    yield _nhanes("BIOPRO")
    yield _nhanes("TST")
    college = pd.read_csv(DATA / "football_screening" / "college.csv", index_col="ID")
    yield college, college["PosCat_1_TEasBack"]
    yield weka.example("diabetes")


def untouched_tables() -> Iterator[Table]:
    athletes = pd.read_csv(DATA / "ais_blood" / "ais.csv", index_col=0)
    yield athletes, athletes["sport"]
    yield _nhanes("CBC")
    for load in (datasets.load_breast_cancer, datasets.load_wine):
        yield load(return_X_y=True, as_frame=True)
    patients = datasets.load_diabetes(as_frame=True, scaled=False).data
    yield patients, patients["sex"]


def _nhanes(name: str) -> Table:
    people, results = (
        pd.read_csv(DATA / "nhanes_blood" / f"{n}_H.csv", index_col="SEQN") for n in ("DEMO", name)
    )
    return results.filter(regex="^LBX"), people["RIAGENDR"][results.index]


def trials(table: pd.DataFrame, groups: pd.Series, random: np.random.Generator) -> Iterator[tuple]:
    """The kind of column, the case, the rows in the batch, and the share of those in question that were held."""
    numbers = table.select_dtypes("number")
    for header, column in numbers.loc[:, numbers.nunique() > 10].items():
        values, group = column.dropna().to_numpy(float), np.asarray(groups)[column.notna()]
        low, high = np.quantile(values, [0.01, 0.99])
        # Such as weight, height and haemoglobin. In a wider one, twice a usual value is still usual.
        kind = "in kg" if header in IN_KILOGRAMS else "narrow" if high < 3 * low else "wide"
        sizes = accepted_units(Variable(header, header, unit="kg" if header in IN_KILOGRAMS else "")).values()
        for _ in range(DRAWS):
            training, rest = np.split(random.permutation(len(values)), [min(TRAINING_ROWS, len(values) - 25)])
            (usual,) = usual_ranges(values[training, None])
            (ends,) = extremes(values[training, None])
            held = partial(off_scale_rows, usual=usual, unit_sizes=sizes, extremes=ends)
            alike = rest[group[rest] == group[rest[0]]]
            for size in BATCHES:
                batch = values[rest[:size]]
                yield kind, "honest", size, held(batch).mean()
                yield kind, "honest subgroup", size, held(values[alike[:size]]).mean()
                for name, slip in SLIPS.items():
                    yield kind, name, size, held(batch * slip).mean()
            yield kind, "×2.2 in one row", size, held(np.r_[batch[0] * 2.2046, batch[1:]])[0]


def main() -> None:
    random = np.random.default_rng(0)
    for title, tables in (("Development", development_tables()), ("Untouched", untouched_tables())):
        found = [trial for table, groups in tables for trial in trials(table, groups, random)]
        held = pd.DataFrame(found, columns=["columns", "case", "rows", "held"]).astype({"held": float})
        shares = 100 * held.pivot_table("held", "case", ["columns", "rows"], sort=False)
        count = len(held.query("case == 'honest'")) // (DRAWS * len(BATCHES))
        print(f"{title} tables, {count} columns: rows held back, in percent\n{shares.round(2).to_string()}\n")


if __name__ == "__main__":
    main()
