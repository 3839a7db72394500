"""Pages and jobs run in threads, so the server imports their libraries before it starts any."""

import subprocess
import sys

SCRIPT = """
import sys
from sportsrisk.dashboard.preload import preload

preload()
before = set(sys.modules)

import sportsrisk
import sportsrisk.charts.model_card

table = sportsrisk.example("injury", 60)
for method in ("recommended", "paper"):
    sportsrisk.train("injury", table, "injured", method=method).score(sportsrisk.example("injury", 5, seed=1))
sportsrisk.forecast(sportsrisk.example("race", 150), method="paper")
late = set(sys.modules) - before
print(sorted(name for name in late if name == "numba" or name.startswith(("sklearn", "imblearn", "scipy"))))
"""


def test_training_scoring_and_forecasting_import_no_further_library():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"
