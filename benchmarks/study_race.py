"""Both race methods on real logs, and `recommended` on short stretches: `python -m benchmarks.study_race`."""

import sys

import numpy as np

import sportsrisk
from benchmarks.small_sets import DATA
from sportsrisk.tasks.race.logs.tracks import open_log

LOGS = {
    "Yacht, 1 Hz": ("sailing_anemomind/log1Hz20170311_1212.txt", {}),
    "Regatta, GPS": ("sailing_regatta/mv-2024-07-16-1.csv", {}),
    "Regatta, instruments": ("sailing_regatta/mv-2024-07-16-1.csv", {"speed": "speed", "heading": "hdg"}),
    "NMEA, 1.2 s": ("sailing_tracks/IreneLog.txt", {}),
    "GPX, about 6 s": ("sailing_tracks/kolmap-2023-09-27.gpx", {}),
}
STRETCH = 500


def main() -> None:
    if not DATA.is_dir():
        sys.exit("The public data sets are not beside this checkout.")
    print("| Log | Target | Same as last | `paper` | `recommended` | Less error | 90% interval held |")
    print("|---|---|--:|--:|--:|--:|--:|")
    gains = []
    for name, (path, columns) in LOGS.items():
        sheet = open_log(DATA / path)
        paper, ours = (sportsrisk.forecast(sheet, method=m, **columns) for m in ("paper", "recommended"))
        for published, own in zip(paper.outlooks, ours.outlooks, strict=True):
            print(
                f"| {name} | {own.name} ({own.unit}) | {own.persistence_rmse:.3g} | {published.rmse:.3g} "
                f"| {own.rmse:.3g} | {own.gain:.1%} | {own.coverage:.0%} |",
                flush=True,
            )
        for start in range(0, len(sheet) - STRETCH + 1, STRETCH):
            stretch = sportsrisk.forecast(sheet.take(np.arange(start, start + STRETCH)), **columns)
            gains += [outlook.gain for outlook in stretch.outlooks]
    worst, tenth, median = np.quantile(gains, [0, 0.1, 0.5])
    print(
        f"\nLess error on {len(gains) // 2} stretches of {STRETCH} rows, both targets: "
        f"median {median:.1%}, tenth percentile {tenth:.1%}, worst {worst:.1%}."
    )


if __name__ == "__main__":
    main()
