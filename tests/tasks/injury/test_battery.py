from datetime import date

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from sportsrisk.learners import RidgeClassifier
from sportsrisk.modelling.prepare.dataset import prepare
from sportsrisk.tables import as_sheet, match_columns
from sportsrisk.tasks.injury.cohort import QUARTILES
from sportsrisk.tasks.injury.definition import TASK
from sportsrisk.tasks.injury.derived import derive
from sportsrisk.tasks.injury.simulator import simulate, simulate_club
from sportsrisk.tasks.registry import get_task

DECLARED = {variable.name: variable for variable in (*TASK.variables, *TASK.derived)}


@pytest.fixture(scope="module")
def simulated():
    table = simulate(2500, 0)
    return pd.concat([table, derive(table)], axis="columns")


def factors_of(columns):
    """What the path makes of these columns, repeated to twelve rows, by factor name."""
    table = pd.DataFrame({header: cells * (12 // len(cells)) for header, cells in columns.items()})
    table = table.assign(athlete=list("abcdefghijkl"), injured=[0, 1, 1, 0, 0, 1, 1, 0, 1, 0, 0, 1])
    dataset = prepare(get_task("injury"), table, "injured")
    assert dataset.readings.problems.empty
    return pd.DataFrame(dataset.sample.X, columns=[factor.name for factor in dataset.schema.factors])


def test_derived_values_match_a_hand_calculation():
    raw = {
        "body_mass": 81,
        "stature": 180,
        "leg_length_dom": 90,
        "y_balance_anterior_dom": 54,
        "y_balance_anterior_nondom": 60,
        "y_balance_posteromedial_dom": 99,
        "y_balance_posterolateral_dom": 90,
        "hip_adduction_force_dom": 243,
        "hip_abduction_force_dom": 162,
        "rom_knee_flexion_dom": 121,
        "rom_knee_flexion_nondom": 129,
        "hamstrings_con60_torque_dom": 90,
        "hamstrings_ecc30_torque_dom": 108,
        "hamstrings_ecc60_torque_dom": 130,
        "quadriceps_con60_torque_dom": 200,
        "quadriceps_con240_torque_dom": 120,
    }
    assert derive(pd.DataFrame([raw])).iloc[0].to_dict() == {
        "bmi": 25,
        "y_balance_anterior_pct_dom": 60,
        "y_balance_anterior_asymmetry": 10,
        "y_balance_posteromedial_pct_dom": 110,
        "y_balance_posterolateral_pct_dom": 100,
        "y_balance_composite_pct_dom": 90,
        "hip_abduction_per_kg_dom": 2,
        "hip_adduction_per_kg_dom": 3,
        "hip_adduction_abduction_ratio_dom": 1.5,
        "rom_knee_flexion_asymmetry": 8,
        "hq_conventional_60_dom": 0.45,
        "hq_functional_60_dom": 0.65,
        "hq_functional_30_240_dom": 0.9,
    }


@pytest.mark.parametrize(
    ("name", "values", "bands"),
    [
        ("rom_hip_flexion_knee_straight_dom", [79, 80, 100, 101], [0, 1, 1, 2]),
        ("rom_knee_flexion_asymmetry", [6, 7], [0, 1]),
        ("hamstrings_con60_torque_asymmetry", [10, 10.1], [0, 1]),
        ("burnout_exhaustion", [2.4, 2.5], [0, 1]),
        ("burnout_accomplishment", [2.5, 2.6], [0, 1]),
        ("age", [20, 21, 23, 30, 31], [0, 1, 2, 2, 3]),
    ],
)
def test_a_value_on_a_limit_falls_where_the_appendices_put_it(name, values, bands):
    assert np.searchsorted(DECLARED[name].cutoffs, values, side="right").tolist() == bands


@pytest.mark.parametrize("naming", ["name", "label", "title"])
def test_every_variable_finds_its_own_column(naming):
    headers = {name: getattr(variable, naming) for name, variable in DECLARED.items()}
    sheet = as_sheet(pd.DataFrame([range(len(headers))], columns=list(headers.values())))
    assert match_columns(sheet, DECLARED.values()) == headers


def test_ordinary_columns_of_other_tables_are_kept_as_they_are():
    columns = {
        "mass": [23.5, 33.6, 0.0],
        "Height": [1.81, 1.62, 1.9],
        "weight": [410.5, 180.0, 155.0],
        "level": [3.5, 1.5, 9.0],
        "sleep quality": [9.5, 7.0, 2.0],
        "age": [64.0, 8.0, 81.0],
    }
    assert factors_of(columns).head(3).to_dict("list") == columns


def test_age_bands_and_other_sports_are_still_factors():
    factors = factors_of({"age": ["20-29", "30-39", "40-49"], "Position": ["prop", "hooker", "wing", "lock"]})
    assert factors.nunique().to_dict() == {"age": 3, "position": 4}


def test_the_users_own_bmi_stands_and_is_not_doubled():
    factors = factors_of({"Ht_m": [1.8, 2.0], "Weight (kg)": [81, 88], "BMI": [24.7, None]})
    assert sorted(factors) == ["bmi", "body_mass", "stature"]
    assert factors["bmi"].head(2).tolist() == [24.7, 22]


def test_the_dynamometers_limit_blanks_the_papers_outlier():
    table = simulate(40, 0)
    table.loc[3, "hip_adduction_force_dom"] = 1500
    problems = prepare(get_task("injury"), table, "injured").readings.problems
    assert problems[["row", "variable", "kind"]].to_numpy().tolist() == [
        [3, "hip_adduction_force_dom", "impossible"]
    ]


def test_simulated_measures_are_possible_and_on_the_cohorts_scale(simulated):
    for name, (low, median, high) in QUARTILES.items():
        assert abs(simulated[name].median() - median) < (high - low) / 3, name
    for variable in TASK.variables:
        if variable.possible:
            assert simulated[variable.name].dropna().between(*variable.possible).all(), variable.name
    assert simulated["stature"].corr(simulated["body_mass"]) > 0.6
    assert simulated["hamstrings_con60_torque_dom"].corr(simulated["hamstrings_con60_torque_nondom"]) > 0.8
    assert 0 < simulated.isna().mean().max() < 0.08


def test_about_a_quarter_are_injured_and_the_signal_is_modest(simulated):
    X, y = simulated.select_dtypes("number").to_numpy(), (simulated["injured"] == "yes").to_numpy()
    assert y.mean() == pytest.approx(0.25, abs=0.03)
    assert (
        0.65
        < roc_auc_score(y[500:], RidgeClassifier().fit(X[:500], y[:500]).decision_function(X[500:]))
        < 0.8
    )


def test_the_simulator_is_seeded_marked_and_ends_with_the_outcome():
    table = simulate(30, 4)
    assert table.equals(simulate(30, 4))
    assert not table.equals(simulate(30, 5))
    assert table.iloc[0, :2].tolist() == ["simulated", "SIM-0001"]
    assert table.columns[-1] == "injured"


def test_a_clubs_athletes_return_a_year_older_with_last_seasons_injury():
    club = simulate_club(screened=date(2024, 2, 29))
    history = club.history
    assert history.loc[history["injured"] == "yes", "athlete"].nunique() >= 50
    assert club.squad["athlete"].tolist() == [f"SIM-{number:04d}" for number in range(1, 27)]
    assert "injured" not in club.squad

    seasons = pd.concat([history, club.squad], ignore_index=True)
    before = seasons.groupby("athlete").shift().dropna(subset="date")
    after = seasons.loc[before.index]
    assert len(after) > 200
    assert (after["age"] - before["age"] == 1).all()
    assert after["muscle_injury_last_season"].equals(before["injured"])
