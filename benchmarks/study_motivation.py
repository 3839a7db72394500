"""The searches against a full grid, and methods on a real survey: `python -m benchmarks.study_motivation`."""

import sys

import pandas as pd

import sportsrisk
from benchmarks.bench_svm import paper_sized
from benchmarks.small_sets import DATA
from sportsrisk.learners import SVMSearchClassifier

SEARCHES = {
    "Every point at step 1": SVMSearchClassifier("grid", step=1),
    "Coarse to fine (the default)": SVMSearchClassifier(),
    "Genetic": SVMSearchClassifier("genetic"),
}
LABELS = (
    "How often do you exercise?",
    "How do you describe your current level of fitness ?",
    "What time if the day do you prefer to exercise?",
    "Have you ever recommended your friends to follow a fitness routine?",
)


def searches() -> None:
    print("| Search | Best 10-fold accuracy, seeds 0 to 2 | Points tried |\n|---|---|---|")
    for name, search in SEARCHES.items():
        scores, points = [], []
        for seed in range(3):
            search.fit(*paper_sized(seed))
            scores.append(f"{search.best_score_:.2%}")
            points.append(str(len(search.cv_results_["log2_c"])))
        print(f"| {name} | {', '.join(scores)} | {', '.join(points)} |", flush=True)


def survey() -> None:
    path = DATA / "fitness_survey" / "fitness_analysis.csv"
    if not path.is_file():
        sys.exit("The public data sets are not beside this checkout.")
    tables = pd.concat(sportsrisk.compare("motivation", path, label).table for label in LABELS)
    print("\n| Method | Accuracy | AUC | Brier |\n|---|--:|--:|--:|")
    for name, means in tables.groupby("name", sort=False)[["accuracy", "auc", "brier"]].mean().iterrows():
        print(f"| `{name}` | {means['accuracy']:.3f} | {means['auc']:.3f} | {means['brier']:.3f} |")


if __name__ == "__main__":
    searches()
    survey()
