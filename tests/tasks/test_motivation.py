import numpy as np
import pandas as pd
import pytest

import sportsrisk
from sportsrisk.charts.motivation import detail_figures
from sportsrisk.tasks.motivation.definition import TASK
from sportsrisk.tasks.motivation.profiles import PROFILES

pytestmark = pytest.mark.filterwarnings("ignore:Not factors")

pytestmark = pytest.mark.filterwarnings("ignore:The model was trained on these very rows")

LABEL = TASK.outcome.name
SCALE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


@pytest.fixture(scope="module")
def trained():
    return sportsrisk.train("motivation", TASK.simulate(240, 0), LABEL)


@pytest.fixture(scope="module")
def model(trained):
    return sportsrisk.load(trained.to_bytes())


def own_survey(signal):
    random = np.random.default_rng(0)
    codes = random.integers(5, size=(120, 4))
    survey = pd.DataFrame(np.take(SCALE, codes), columns=["I run", "I swim", "I lift", "I rest"])
    keen = signal * (codes[:, 0] + codes[:, 1] - 4) + random.normal(size=120) > 0
    return survey.assign(kind=np.where(keen, "keen", "casual"))


def test_the_simulator_has_the_papers_class_sizes():
    sizes = TASK.simulate(2250, 3)[LABEL].value_counts()[list(PROFILES)]
    assert sizes.tolist() == [131, 110, 197, 139, 207, 1139, 87, 240]


def test_the_papers_size_gets_the_papers_split():
    model = sportsrisk.train("motivation", TASK.simulate(2250, 0), LABEL, method="base_rate")
    assert np.sum(model.evidence.held_out.confusion) == 900


def test_a_saved_model_types_new_respondents_and_gives_their_incentives(model):
    new = TASK.simulate(200, 1)
    scored = model.score(new.drop(columns=LABEL))

    assert model.personal
    assert (scored["prediction"] == new[LABEL]).mean() > 0.7
    assert scored["incentives"][0] == "; ".join(PROFILES[scored["prediction"][0]].incentives)


def test_numbers_on_the_scale_mean_what_its_words_do(model):
    worded = TASK.simulate(20, 2)
    numbered = worded.replace({word: str(place) for place, word in enumerate(SCALE, 1)})
    pd.testing.assert_frame_equal(model.probabilities(numbered), model.probabilities(worded))


def test_results_show_components_respondents_and_both_searches(model, trained):
    figures = {heading: figure for heading, _, figure in detail_figures(model)}
    assert list(figures) == [
        "Scree plot",
        "Map of respondents",
        "C and γ surface",
        "Progress of the genetic search",
    ]
    assert sum(len(trace.x) for trace in figures["Map of respondents"].data) == 240
    chosen, params = figures["C and γ surface"].data[-1], trained.estimator.members_[0].best_params_
    assert (2 ** chosen.y[0], 2 ** chosen.x[0]) == pytest.approx((params["C"], params["gamma"]))


def test_any_questionnaire_trains_with_its_answers_in_order():
    model = sportsrisk.train("motivation", own_survey(signal=1), "kind", method="plain_svm")
    assert all(list(factor.levels) == SCALE for factor in model.factors)
    assert model.metrics["auc"] > 0.85
    assert "incentives" not in model.score(own_survey(signal=1))


def test_noise_gets_no_type():
    model = sportsrisk.train("motivation", own_survey(signal=0), "kind")
    assert model.verdict.code == "no_skill"
    assert set(model.score(own_survey(signal=0))["prediction"]) == {"undetermined"}


def test_a_model_that_is_not_personal_keeps_no_respondent():
    model = sportsrisk.train("motivation", own_survey(signal=1), "kind", method="ridge")
    assert (model.personal, list(model.details)) == (False, ["scree"])


def test_the_real_survey(public_data):
    path = public_data / "fitness_survey" / "fitness_analysis.csv"
    model = sportsrisk.train("motivation", path, "How often do you exercise?")
    kinds = {factor.label.strip()[:14]: factor.kind for factor in model.factors}

    assert (kinds["How do you des"], kinds["What motivates"]) == ("ordinal", "multi")
    assert 0.65 < model.metrics["auc"] < 0.9
    assert model.verdict.code == "too_few_cases"
    assert model.score(path)["prediction"].isin(model.classes).sum() == 545
