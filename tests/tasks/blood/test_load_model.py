"""Properties that hold over markers, units and whatever a model has learnt."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import sportsrisk
from sportsrisk.charts.blood import detail_figures
from sportsrisk.cli import main
from sportsrisk.club.accounts.audit import last_change
from sportsrisk.club.blood.settings import set_limits
from sportsrisk.club.scoring import score_sheet
from sportsrisk.learners import AntColonyClassifier
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.modelling.score.predictions import Policy
from sportsrisk.modelling.spec import Problem
from sportsrisk.tables import Choices, as_sheet
from sportsrisk.tasks.blood import methods
from sportsrisk.tasks.blood.advice import BANDS
from sportsrisk.tasks.blood.definition import TASK
from sportsrisk.tasks.registry import get_task
from tests.messages import refused
from tests.squad import CLUB, DEMO, store

CAUTION = {"refer": 0, "reduce": 1, "": 2, "hold": 3, "raise": 4}
OTHER_UNITS = {
    "CK (U/L)": [("CPK (µkat/L)", 60), ("CK (IU/L)", 1)],
    "Urea (mmol/L)": [("BUN (mg/dL)", 10 / 28.014), ("BUN (mmol/L)", 1), ("Urea (mg/dL)", 10 / 60.056)],
    "Hb (g/L)": [("HGB (g/dL)", 10), ("Hb (mmol/L)", 16.1145)],
    "LDH (U/L)": [("LDH (µkat/L)", 60)],
    "Testosterone (nmol/L)": [("Testosterone (ng/dL)", 10 / 288.431)],
    "Cortisol (nmol/L)": [("Cortisol (µg/dL)", 10_000 / 362.466)],
}

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def train(table, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(methods, "CURVE_SEEDS", 2)
        if options.get("method") == "paper":
            patch.setattr(methods, "network", lambda name, **settings: AntColonyClassifier(4, 5, epochs=300))
        return sportsrisk.train("load", table, "load_advice", **options)


@pytest.fixture(scope="module")
def model():
    table = TASK.simulate(400, 0)
    return train(table.assign(load_advice=table["load_advice"].map({"reduce": -1, "hold": 0, "raise": 1})))


def blood(seed, rows=1500):
    """From well to gravely ill, with many values exactly on a limit and some missing."""
    rng = np.random.default_rng(seed)

    def marker(typical, spread, limits, decimals=0):
        values = (typical * rng.lognormal(0, spread, rows)).round(decimals)
        values = np.where(rng.random(rows) < 0.15, rng.choice(limits, rows), values)
        return np.where(rng.random(rows) < 0.05, np.nan, values)

    return pd.DataFrame(
        {
            "athlete": rng.integers(0, 200, rows),
            "date": pd.Timestamp("2025-01-01") + pd.to_timedelta(rng.integers(0, 90, rows), "D"),
            "sex": rng.choice(["m", "f", None], rows),
            "Dark urine": rng.choice(["no", "yes"], rows, p=[0.97, 0.03]),
            "CK (U/L)": marker(250, 0.6, [513, 1083, 5000, 40_000]),
            "Urea (mmol/L)": marker(5.3, 0.2, [7, 8, 12, 15], 1),
            "Hb (g/L)": marker(148, 0.06, [60, 80, 110, 120, 130]),
            "LDH (U/L)": marker(170, 0.1, [214, 225]),
            "Testosterone (nmol/L)": marker(15, 0.2, [1], 1),
            "Cortisol (nmol/L)": marker(400, 0.2, [80]),
        }
    )


def with_any_weights(model, seed):
    """A supported model whose estimator is the paper's network with random weights."""
    problem = Problem(model.schema.columns(TASK), model.classes, 100, seed)
    pipeline = TASK.methods()["paper"].build(problem)
    pipeline[-1].set_params(hidden=3, rounds=1, epochs=1)
    pipeline.fit(model.matrix(TASK.simulate(100, 0)), np.arange(100) % 3)
    pipeline[-1].weights_ = np.random.default_rng(seed).normal(0, 3, len(pipeline[-1].weights_))
    if seed == 0:
        pipeline[-1].weights_[-1] = 100  # raise, whatever the blood
    return replace(model, predictor=replace(model.predictor, estimator=pipeline))


@pytest.mark.parametrize("seed", range(6))
def test_a_safety_rule_always_wins_and_a_model_only_adds_caution(model, seed):
    table, arbitrary = blood(seed), with_any_weights(model, seed)
    ck, urea, haemoglobin = table["CK (U/L)"], table["Urea (mmol/L)"], table["Hb (g/L)"]
    flagged = (ck >= 5000) | (urea >= 15) | (haemoglobin < 110) | (table["Dark urine"] == "yes")
    alone, both = sportsrisk.check_load(table), sportsrisk.check_load(table, arbitrary)
    scored = arbitrary.score(table)

    assert (both["status"] == "refer").equals(flagged) and (scored["prediction"] == "refer").equals(flagged)
    assert scored["status"].equals(both["status"])
    assert (both["status"].map(CAUTION) <= alone["status"].map(CAUTION)).all()
    assert (both["decided_by"] == "model").equals(both["status"] != alone["status"])
    assert both.loc[flagged, "gauge"].isna().all()
    for status, (low, high) in BANDS.items():
        assert both.loc[both["status"] == status, "gauge"].between(low, high, "neither").all()


@pytest.mark.parametrize("seed", range(6))
def test_the_same_blood_in_other_units_gives_the_same_status(model, seed):
    table = blood(seed)
    other = table.copy()
    for header, choices in OTHER_UNITS.items():
        renamed, size = choices[seed % len(choices)]
        other[renamed] = other.pop(header) / size
    for advisor in (None, model, with_any_weights(model, seed)):
        statuses = [sportsrisk.check_load(each, advisor)["status"] for each in (table, other)]
        assert statuses[0].equals(statuses[1])
        assert advisor is not None or set(statuses[0]) >= {"refer", *BANDS}


@pytest.mark.parametrize("header", ["CK (U/L)", "Urea (mmol/L)"])
def test_a_higher_ck_or_urea_never_makes_the_advice_more_permissive(model, header):
    table = blood(0).drop(columns="date")
    before = sportsrisk.check_load(table, model)
    assert (before["decided_by"] == "model").any()
    for times in (1.05, 1.3, 2, 5):
        after = sportsrisk.check_load(table.assign(**{header: table[header] * times}), model)
        assert (after["status"].map(CAUTION) <= before["status"].map(CAUTION)).all()
        assert not (after["gauge"] > before["gauge"]).any()
        before = after


def test_a_model_that_only_copies_the_rules_takes_no_part():
    table = TASK.simulate(300, 1)
    table["load_advice"] = sportsrisk.check_load(table)["status"].replace("refer", "reduce")
    copycat = train(table, method="ordinal")
    assert copycat.metrics["auc"] > 0.8 and copycat.metrics["rules_accuracy"] == 1
    assert copycat.verdict.code == "no_skill"
    assert sportsrisk.check_load(blood(0), copycat).equals(sportsrisk.check_load(blood(0)))


def test_a_provisional_model_takes_no_part(model):
    provisional = replace(model, evidence=replace(model.evidence, rarest=("results", 20)))
    alone = sportsrisk.check_load(blood(0))
    assert sportsrisk.check_load(blood(0), provisional).equals(alone)
    assert provisional.score(blood(0))["status"].equals(alone["status"])


def test_a_saved_model_gives_the_same_advice_and_keeps_its_curves(model):
    restored = sportsrisk.load(model.to_bytes())
    assert (restored.verdict.code, restored.classes) == ("supported", ("reduce", "hold", "raise"))
    assert sportsrisk.check_load(blood(0), restored).equals(sportsrisk.check_load(blood(0), model))
    ((_, _, figure),) = detail_figures(restored)
    lines = [trace for trace in figure.data if trace.name]
    assert [line.name for line in lines] == list(methods.NETWORKS.values())
    assert [line.x[-1] for line in lines] == [12_000, 20_000, 20_000]
    assert all(line.y[-1] < line.y[0] / 2 for line in lines)


@pytest.mark.parametrize("urea", ["Blood urea", "BUN (mmol/L)"])
def test_the_papers_own_headers_reach_the_model(urea):
    table = TASK.simulate(60, 0).rename(columns={"Urea (mmol/L)": urea})
    table["T/C"] = table.pop("Testosterone (nmol/L)") / table.pop("Cortisol (nmol/L)")
    dataset = prepare(get_task("load"), table, "load_advice")
    columns = dict(zip([factor.name for factor in dataset.schema.factors], dataset.sample.X.T, strict=True))
    assert columns["urea"] == pytest.approx(table[urea]) and columns["tc_ratio"] == pytest.approx(
        table["T/C"]
    )


def test_the_papers_network_trains_and_survives_its_file():
    table = TASK.simulate(60, 0)
    paper = train(table, method="paper")
    restored = sportsrisk.load(paper.to_bytes())
    assert restored.score(table).equals(paper.score(table))


def test_scoring_is_never_more_permissive_than_the_clubs_load_check(model, tmp_path):
    table = pd.DataFrame(
        {"athlete": ["Referred", "Strict"], "sex": "m", "ck": 150, "urea": [4, 4.6], "hb": 155}
    )
    table.to_csv(file := tmp_path / "blood.csv", index=False)
    model.save(saved := tmp_path / "load.model")
    before = last_change(CLUB)
    store("Referred", "refer", days_ago=3)
    set_limits(CLUB, {"urea_hold": 4.2, "urea_reduce": 4.5})
    assert last_change(DEMO) > before

    with pytest.raises(SystemExit):
        main(["score", str(saved), str(file), "--out", str(out := tmp_path / "scored.csv")])
    in_the_demo = score_sheet(DEMO, model, as_sheet(table), Choices(), Policy(), None)
    for answers in (pd.read_csv(out), in_the_demo.answers):
        assert answers["status"].tolist() == ["refer", "reduce"]
        assert answers["prediction"][0] == "refer" and pd.isna(answers["probability"][0])
    assert in_the_demo.thresholds.startswith("The club's thresholds were used (the doctor has changed 2)")


def test_a_report_with_one_test_a_row_is_scored_sample_by_sample(model):
    wide = TASK.simulate(4, 5).drop(columns=["load_advice", "data_origin", "Dark urine"])
    long = wide.melt(["Athlete", "Date", "Sex"], var_name="Test", value_name="Result")
    scored = model.score(long)[["status", "probability"]]
    assert scored.equals(pd.concat([model.score(wide)[list(scored)]] * (len(long) // 4), ignore_index=True))
    with refused("one_test_a_row"):
        prepare(
            get_task("load"), long.assign(load_advice=np.resize(["hold", "raise"], len(long))), "load_advice"
        )


def test_a_model_finds_its_markers_under_a_laboratorys_long_names(model):
    table = TASK.simulate(20, 1).drop(columns="load_advice")
    long_name = "Creatine kinase [Enzymatic activity/volume] in Serum or Plasma"
    renamed = table.rename(columns={"Creatine kinase (U/L)": long_name})
    assert model.score(renamed)["probability"].equals(model.score(table)["probability"])
