import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import sportsrisk
from sportsrisk.charts import exercise as charts
from sportsrisk.learners.meta.bsl import BorderlineTomek
from sportsrisk.learners.meta.model_selection import NETWORK, ModelSelectionClassifier
from sportsrisk.learners.networks.estimators import AECNNClassifier, Autoencoder
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.modelling.train import training
from sportsrisk.tables import as_sheet, read_variables
from sportsrisk.tasks.exercise.definition import TASK, simulate
from sportsrisk.tasks.exercise.person import planned_factors, shares_by_plan, standing_out, uses_network
from sportsrisk.tasks.exercise.statuses import ClearanceStatus
from sportsrisk.tasks.exercise.variables import EVENT, FACTORS
from sportsrisk.tasks.model import Model
from sportsrisk.tasks.registry import get_task

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def small_model():
    return sportsrisk.train("exercise", simulate(300, seed=3), EVENT.name)


def test_the_simulator_gives_the_papers_unbalanced_rows_and_all_can_be_read():
    table = simulate()
    counts = table[EVENT.name].value_counts()
    assert len(table) == 13_525 and len(FACTORS) == 25
    assert tuple(counts.index) == EVENT.levels and counts.iloc[0] > 50 * counts.iloc[-1]
    readings = read_variables(as_sheet(table), TASK.variables)
    assert readings.problems.empty and readings.values.drop(columns="unlisted_condition_counts").notna().all(
        axis=None
    )
    assert simulate(20, 1).equals(simulate(20, 1)) and not simulate(20, 1).equals(simulate(20, 2))


def test_the_papers_own_headers_and_answers_are_understood():
    row = {
        "Medical history": "hypertension, diabetes",
        "BMI": "[24,27]",
        "Whether to drink": "Yes",
        "Sports time": "1~1.5",
        "Sports intensity": "ultra-high strength",
        "Sports equipment": "tennis and tennis rackets",
        "Sports ground": "others",
    }
    values = read_variables(as_sheet(pd.DataFrame([row])), TASK.variables).values.iloc[0].dropna()
    assert values.to_dict() == {
        "medical_history": 0b101,
        "bmi": 25.5,
        "drinks": "yes",
        "duration": 1.25,
        "intensity": "very vigorous",
        "equipment": "tennis",
        "venue": "other",
    }


@pytest.mark.parametrize("banded", ["weight", "height"])
def test_a_measure_in_bands_is_a_factor_but_gives_no_bmi(banded):
    table = simulate(200, seed=0).drop(columns="bmi")
    table[banded] = pd.cut(table[banded], 3, labels=["Low", "Medium", "High"]).astype(str)
    kinds = {
        factor.name: factor.kind for factor in prepare(get_task("exercise"), table, EVENT.name).schema.factors
    }
    assert kinds[banded] == "ordinal" and "bmi" not in kinds


def test_a_small_table_says_so_and_uses_a_simpler_method(small_model):
    summary = small_model.details["summary"].iloc[0]
    assert "too small for a network" in summary["choice"] and not summary["uses_network"]
    assert small_model.metrics["accuracy"] > small_model.metrics["majority_accuracy"]
    assert {factor.name for factor in small_model.factors} == {factor.name for factor in FACTORS}
    assert not uses_network(small_model)


def test_scores_lead_with_clearance_and_never_speak_of_probability(small_model):
    people = simulate(3, seed=9).drop(columns=EVENT.name)
    people.loc[1, "symptoms"] = "fainting"
    people.loc[2, [factor.name for factor in FACTORS if factor.kind != "number"]] = None
    people.loc[2, "systolic"] = 195
    answers = small_model.score(people).drop(columns=people.columns)
    assert list(answers)[:3] == ["clearance", "likeliest_event_if_any", "share_among_events"]
    assert answers["clearance"][1:].tolist() == [ClearanceStatus.STOP] * 2
    assert answers["likeliest_event_if_any"].isna().tolist() == [False, False, True]
    assert "share among events" in str(small_model.explain(people, 1))


def test_no_other_plan_is_shown_for_a_factor_that_the_model_dropped(small_model):
    gain = small_model.details["gain"]
    model = replace(small_model, details={"gain": gain.assign(kept=gain["factor"] != "duration")})
    assert [factor.name for factor in planned_factors(model)] == ["intensity"]


def test_other_plans_include_the_planned_one():
    table = simulate(300)[["age", "intensity", "duration", EVENT.name]]
    model = sportsrisk.train("exercise", table, EVENT.name, method="naive_bayes")
    person = simulate(1, seed=4).assign(duration=1.25)
    own = model.probabilities(person).iloc[0]
    tables = {factor.name: shares_by_plan(model, person, factor) for factor in planned_factors(model)}
    assert set(tables) == {"intensity", "duration"}
    for name, table in tables.items():
        assert table.loc[person[name][0]].tolist() == pytest.approx(own.tolist())
        assert not np.allclose(table.iloc[0], table.iloc[-1])
    headings = charts.shares_by_plan(tables["duration"], person["duration"][0], "h").data[0].x
    assert [heading for heading in headings if "planned" in heading] == ["1.25 h<br><b>planned</b>"]


def test_a_grave_event_stands_out_although_it_is_not_the_likeliest(small_model):
    usual = pd.Series(small_model.source.class_rows, small_model.classes) / small_model.source.rows
    assert standing_out(small_model, usual).empty
    raised = usual * np.where(usual.index.isin(["arrhythmia", "dyspnea"]), 4, 1)
    assert standing_out(small_model, raised).to_dict() == {"arrhythmia": pytest.approx(4)}


def test_held_out_rows_are_never_resampled_or_seen_by_the_autoencoder(monkeypatch, tmp_path):
    rng = np.random.default_rng(0)
    sizes = {"common": 110, "less": 45, "rare": 4, "single": 1}
    kinds = rng.permutation(np.repeat(list(sizes), list(sizes.values())))
    table = pd.DataFrame(
        {"mark": rng.normal(size=160) + (kinds == "less"), "other": rng.normal(size=160), "kind": kinds}
    )
    dataset = prepare(get_task("exercise"), table, "kind")
    # One fit at a time, so that the spies record them in the same order.
    dataset = replace(dataset, task=replace(dataset.task, validation=replace(TASK.validation, workers=1)))
    split = training.grouped_holdout(dataset.sample.y, dataset.sample.groups, 0.2, 0)[0]
    seen = {}

    def spy(kind, method):
        original = getattr(kind, method)

        def record(self, X, *rest):
            seen.setdefault(kind, []).append(X)
            return original(self, X, *rest)

        monkeypatch.setattr(kind, method, record)

    for kind, method in ((BorderlineTomek, "fit_resample"), (AECNNClassifier, "fit"), (Autoencoder, "fit")):
        spy(kind, method)
    monkeypatch.setattr(training, "_splits", lambda *_: ([split], "one split"))
    model = Model(**training.fit_model(dataset, "paper").parts())

    def marks(rows):
        return set(rows[:, 0])

    # The fit that is judged has fewer rows than the final one.
    judged = int(np.argmin([len(rows) for rows in seen[BorderlineTomek]]))
    resampled, coded, encoded = (
        seen[kind][judged] for kind in (BorderlineTomek, AECNNClassifier, Autoencoder)
    )
    X = dataset.sample.X
    assert marks(resampled) <= marks(X[split.train])
    assert len(encoded) == len(coded) > len(resampled) and not marks(coded) & marks(X[split.test])
    assert marks(seen[BorderlineTomek][1 - judged]) & marks(X[split.test])
    assert model.metrics["held_out_rows"] == len(split.test)

    headings = [heading for heading, _, _ in charts.detail_figures(model)]
    assert headings == [
        "Factors kept",
        "Classes before and after BSL",
        "Loss of the autoencoder",
        "Loss of the classifier",
    ]
    model.save(tmp_path / "paper.model")
    assert sportsrisk.load(tmp_path / "paper.model").score(table).equals(model.score(table))


@pytest.mark.filterwarnings("ignore:bodyPerformance.csv")
def test_recommended_matches_gradient_boosting_on_real_data(public_data):
    path = public_data / "body_performance" / "bodyPerformance.csv"
    compared = sportsrisk.compare("exercise", path, "class", methods=["recommended", "gradient_boosting"])
    accuracy = compared.table.set_index("name")["accuracy"]
    assert accuracy["recommended"] > max(0.74, accuracy["gradient_boosting"] - 0.01)


def test_a_network_wins_where_the_border_is_curved_and_noise_is_dropped():
    X = np.random.default_rng(0).normal(size=(2500, 12))
    y = np.digitize(np.linalg.norm(X[:, :4], axis=1), [1.5, 2.2])
    selection = ModelSelectionClassifier().fit(X[:1500], y[:1500])
    assert NETWORK in selection.best_.methods and selection.best_.factors <= 8
    chances = selection.predict_proba(X[1500:])
    accuracy = np.mean(chances.argmax(axis=1) == y[1500:])
    assert accuracy > 0.88 and chances.max(axis=1).mean() == pytest.approx(accuracy, abs=0.04)


def test_the_papers_other_methods_run_on_classes_of_very_few_rows():
    methods = ["naive_bayes", "knn", "svm", "mlp"]
    table = simulate(150, seed=1)
    table.loc[0, EVENT.name] = "sudden death"
    compared = sportsrisk.compare("exercise", table, EVENT.name, methods=methods)
    assert set(compared.table["name"]) == set(methods) and compared.table["auc"].max() > 0.6


def test_clearance_and_a_small_table_need_no_tensorflow():
    script = """
import sys
from sportsrisk.tables import as_sheet
from sportsrisk.tasks.exercise.simulator import simulate
from sportsrisk.tasks.exercise.screening import clearances
clearances(as_sheet(simulate(5)))
assert not {"sklearn", "numba", "keras", "tensorflow", "shap"} & set(sys.modules)
import numpy as np
from sportsrisk.learners.meta.model_selection import ModelSelectionClassifier
ModelSelectionClassifier().fit(np.arange(20.0)[:, None], np.arange(20) // 10)
assert not {"keras", "tensorflow"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
