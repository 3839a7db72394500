"""A small made-up squad whose truth is known, for tests of the path that all tasks share."""

import numpy as np
import pandas as pd


def squad(rows=240, seed=0, signal=1.5):
    """Injury rises with `Jump (cm)` and `Tight`; every other column is noise."""
    random = np.random.default_rng(seed)
    jump, tight = random.normal(size=rows), random.random(rows) < 0.4
    log_odds = signal * (jump + tight - 0.4) - 1
    return pd.DataFrame(
        {
            "Player": [f"P{seed}-{row:04d}" for row in range(rows)],
            "Jump (cm)": (45 + 4 * jump).round(1),
            "Tight": np.where(tight, "yes", "no"),
            "Squat (kg)": random.normal(120, 10, rows).round(1),
            "Wingspan": random.normal(185, 7, rows).round(1),
            "Boots": random.choice(["blades", "studs", "turf"], rows),
            "hurt": np.where(random.logistic(log_odds) > 0, "yes", "no"),
        }
    )
