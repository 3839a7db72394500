"""Fit, validate and compare: the same steps for every task."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.learners.shared.information import bin_factors, binned_gain, gain_by_chance
from sportsrisk.modelling.evidence import Evidence, Source
from sportsrisk.modelling.prepare.dataset import Dataset
from sportsrisk.modelling.profile import profile_training
from sportsrisk.modelling.spec import Fitted, Method, Problem, Spec
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.progress import parallel_map, quietly, report
from sportsrisk.validation.comparison import Comparison, compare_configs
from sportsrisk.validation.fitting import FitConfig, evaluate_split, fit_predictor
from sportsrisk.validation.folds import Split, grouped_folds, grouped_holdout, later_season
from sportsrisk.validation.held_out import Fold
from sportsrisk.validation.performance import subgroup_areas, summarise
from sportsrisk.validation.sample_size import riley_sample_size
from sportsrisk.validation.verdict import against_rules

SUBGROUP_FACTORS = ("sex", "gender", "sport")


def fit_model(dataset: Dataset, method: str = "recommended", seed: int = 0) -> TrainedModel:
    task, sample, problem = dataset.task, dataset.sample, dataset.problem(seed)
    chosen = task.method(method)
    config = fit_config(task, chosen, problem)
    splits, scheme = _splits(dataset, task.validation.repeats, seed)
    later_splits = later_season(
        sample.y, sample.groups, dataset.dates, min(task.validation.splits, len(splits) + 1), seed
    )

    def fit(split: Split | None) -> Any:
        if split is None:
            return fit_predictor(config, sample)[0]
        with quietly():
            return evaluate_split(config, sample, split)

    message = f"Training and testing the {chosen.name} model"
    predictor, *folds = parallel_map(fit, [None, *splits, *later_splits], message, task.validation.workers)
    report("Summing up the results")
    fitted = Fitted(chosen.name, problem, predictor.estimator, sample.X, sample.y, sample.groups)
    return TrainedModel(
        spec=task,
        method=chosen.name,
        method_title=chosen.title,
        seed=seed,
        trained_on=date.today().isoformat(),
        classes=dataset.classes,
        personal=chosen.personal,
        schema=dataset.schema,
        predictor=predictor,
        profile=profile_training(dataset.readings.values, dataset.schema, sample.X, predictor, seed),
        source=_source(dataset),
        evidence=_evidence(dataset, scheme, folds[: len(splits)], folds[len(splits) :], seed),
        details=dict(task.details(fitted)) if task.details else {},
    )


def compare_methods(dataset: Dataset, methods: Iterable[str] | None = None, seed: int = 0) -> Comparison:
    """Compare methods on one pass of folds, the first of those that `fit_model` repeats."""
    task, problem = dataset.task, dataset.problem(seed)
    listed = [task.method(name) for name in methods] if methods else task.all_methods().values()
    chosen = {method.name: method for method in listed}
    comparison = compare_configs(
        {name: fit_config(task, method, problem) for name, method in chosen.items()},
        dataset.sample,
        _splits(dataset, 1, seed)[0],
        [name for name, method in chosen.items() if method.family],
        task.validation.workers,
    )
    described = pd.DataFrame(
        [(name, method.title, *(method.family or (None, None))) for name, method in chosen.items()],
        columns=["name", "title", "scheme", "tree"],
    )
    return replace(comparison, table=comparison.table.merge(described), cautions=dataset.cautions)


def fit_config(task: Spec, method: Method, problem: Problem) -> FitConfig:
    return FitConfig(
        lambda: method.build(problem), method.calibrated, method.decides, task.flags_risk, problem.seed
    )


def _splits(dataset: Dataset, repeats: int, seed: int) -> tuple[list[Split], str]:
    """Return the splits to test on, and their description."""
    task, y, groups = dataset.task, dataset.sample.y, dataset.sample.groups
    if len(y) >= task.validation.holdout_from and groups.max() >= 100:
        return grouped_holdout(
            y, groups, task.validation.holdout, seed
        ), f"holding out {task.validation.holdout:.0%} of the people"
    scheme = f"{task.validation.splits}-fold cross-validation" + (
        f", {repeats} times over" if repeats > 1 else ""
    )
    return grouped_folds(y, groups, task.validation.splits, seed, repeats), scheme


def _source(dataset: Dataset) -> Source:
    sample, dates = dataset.sample, dataset.dates[~np.isnat(dataset.dates)]
    return Source(
        name=dataset.source,
        label=dataset.label,
        rows=len(sample.y),
        athletes=int(sample.groups.max()) + 1,
        class_rows=np.bincount(sample.y, minlength=sample.class_count).tolist(),
        missing_share=float(np.isnan(sample.X).mean()),
        refused_cells=len(dataset.readings.problems),
        first_date=str(dates.min()) if len(dates) else None,
        last_date=str(dates.max()) if len(dates) else None,
        left_out=dataset.left_out,
        leaks=list(dataset.leaks),
        kept=list(dataset.kept),
        digest=dataset.digest,
        simulated=dataset.simulated,
    )


def _evidence(
    dataset: Dataset, scheme: str, folds: Sequence[Fold], later: Sequence[Fold], seed: int
) -> Evidence:
    sample, factors = dataset.sample, dataset.schema.factors
    held_out = summarise(folds, sample, cross_validated=len(folds) > 1)
    if dataset.rules is not None:
        held_out.metrics.update(against_rules(folds, sample, dataset.rules))
    bins = bin_factors(sample.X, dataset.schema.columns(dataset.task))
    parameters = sum(max(len(factor.levels) - (factor.kind != "multi"), 1) for factor in factors)
    subgroups = {
        f"{factor.label}: {level}": sample.X[:, index] == code
        for index, factor in enumerate(factors)
        if factor.name.casefold() in SUBGROUP_FACTORS
        for code, level in enumerate(factor.levels)
    }
    return Evidence(
        scheme=scheme,
        held_out=held_out,
        later=summarise(later, sample, cross_validated=False) if later else None,
        rarest=_rarest(dataset),
        information=pd.DataFrame(
            {"factor": [factor.title for factor in factors], "bits": binned_gain(bins, sample.y)}
        ),
        chance_bits=gain_by_chance(bins, sample.y, seed),
        subgroups=subgroup_areas(folds, sample, subgroups),
        parameters=parameters,
        riley_rows=riley_sample_size(parameters, sample.y.mean()) if sample.class_count == 2 else None,
    )


def _rarest(dataset: Dataset) -> tuple[str, int]:
    """Return the rarest class in words, and its size: in athletes for an event, and otherwise in rows."""
    sample = dataset.sample
    if dataset.task.flags_risk:
        counts, event = sample.athletes_by_class(), dataset.task.outcome.label.lower()
        return f"athletes who were {'' if counts.argmin() else 'not '}{event}", int(counts.min())
    counts = np.bincount(sample.y, minlength=sample.class_count)
    return f"cases of '{dataset.classes[counts.argmin()]}'", int(counts.min())
