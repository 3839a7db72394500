import numpy as np

from sportsrisk.learners import Column

COLUMNS = (
    Column("sport", "category", 2, stratum=True),
    Column("position", "category", 4),
    Column("sleep", "ordinal", 3),
    Column("age", cutoffs=(21, 23, 30)),
    Column("torque"),
    Column("reach"),
    Column("history", "multi", 3),
)


def mixed_rows(seed, rows=120):
    """Every kind of column, a tenth of the values missing, and about a quarter of the rows positive."""
    random = np.random.default_rng(seed)
    levels = random.integers([0, 0, 0, 18], [2, 4, 3, 36], size=(rows, 4))
    X = np.column_stack([levels, random.normal(size=(rows, 2)), random.integers(8, size=rows)])
    risk = 1.5 * X[:, 4] + (X[:, 1] == 2) + X[:, 2] / 2 + random.normal(size=rows) / 2
    X[random.random(X.shape) < 0.1] = np.nan
    return X, (risk > np.quantile(risk, 0.75)).astype(int), COLUMNS
