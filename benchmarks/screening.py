"""A table of the injury paper's width, for timings."""

import numpy as np
import pandas as pd

FACTORS = 151


def simulated_screening(rows: int, seed: int = 0) -> pd.DataFrame:
    """Simulated numbers, of which five bear modestly on the last column, `injured`."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, FACTORS))
    risk = X[:, :5].sum(axis=1) + 3 * random.normal(size=rows)
    return (
        pd.DataFrame(X)
        .add_prefix("measure_")
        .assign(injured=(risk > np.quantile(risk, 93 / 122)).astype(int))
    )
