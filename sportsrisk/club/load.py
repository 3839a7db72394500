"""Load checks with the club's thresholds, baselines and model. A coach gets statuses, never stored values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.club.access import Actor
from sportsrisk.club.athletes import find_athletes
from sportsrisk.club.board import read_standings
from sportsrisk.club.imports import Receipt, Source
from sportsrisk.club.inputs import input_records
from sportsrisk.club.models import read_active_model
from sportsrisk.club.names import tidy
from sportsrisk.club.origin import is_simulated
from sportsrisk.club.results import Result, insert_results, read_history
from sportsrisk.club.settings import read_setting, write_setting
from sportsrisk.club.store import Transaction, transaction
from sportsrisk.errors import InputError
from sportsrisk.tables import Choices, Readings, Sheet, as_sheet
from sportsrisk.tasks.identity import ATHLETE, DATE
from sportsrisk.tasks.load import variables as v
from sportsrisk.tasks.load.advice import BY_MODEL, BY_SAFETY, RESTRICTED, advise
from sportsrisk.tasks.load.baselines import baselines
from sportsrisk.tasks.load.check import ask_model, assumptions, read_blood, why_not
from sportsrisk.tasks.load.rules import TRACKED, Ruling, apply_rules, baseline_results
from sportsrisk.tasks.load.thresholds import THRESHOLDS, Limits, complete_limits

_LIMITS, _UNITS = "load.thresholds", "load.units"


@dataclass(frozen=True)
class Reading:
    """How to read a table. `day` dates one without a date column; `matches` answers `similar_names`."""

    choices: Choices = Choices()
    sex_codes: Mapping[str, str] = field(default_factory=dict)
    matches: Mapping[str, str] = field(default_factory=dict)
    day: date | None = None


@dataclass(frozen=True)
class Checked:
    """`answers` has athlete, date, status, advice, decided_by, gauge and note, as this user may see them.

    `without_model` says why the rules stood alone, and is empty if a model took part.
    """

    answers: pd.DataFrame
    assumptions: tuple[str, ...]
    without_model: str
    receipt: Receipt | None = None


AS_IT_IS = Reading()


def get_limits(actor: Actor) -> dict[str, float]:
    with transaction(actor) as tx:
        return _read_limits(tx)


def set_limits(actor: Actor, limits: Limits) -> None:
    """Set the workspace's thresholds; those left out return to their defaults. Stored results stand."""
    limits = complete_limits(limits)
    with transaction(actor, write=True) as tx:
        for name, old in _read_limits(tx).items():
            if limits[name] != old:
                tx.audit("changed", f"load threshold {name} from {old:g} to {limits[name]:g}")
        write_setting(
            tx, _LIMITS, {n: value for n, value in limits.items() if value != THRESHOLDS[n].default}
        )


def get_form_units(actor: Actor) -> dict[str, str]:
    """The units last chosen in the form, which are the club's laboratory's. A coach may ask."""
    with transaction(actor, "coach") as tx:
        return read_setting(tx, _UNITS, {})


def set_form_units(actor: Actor, units: Mapping[str, str]) -> None:
    with transaction(actor, "coach", ("changed", "units of the load form")) as tx:
        write_setting(tx, _UNITS, dict(units))


def preview(actor: Actor, table: Sheet | pd.DataFrame, reading: Reading = AS_IT_IS) -> Checked:
    """Check a table and store nothing. A coach may; as it draws on baselines, each table is logged."""
    sheet = as_sheet(table)
    digest = sha256(pd.util.hash_pandas_object(sheet.cells).to_numpy().tobytes()).hexdigest()[:8]
    with transaction(actor, "coach", ("viewed", f"load check {digest} of {len(sheet)} rows")) as tx:
        return _Check(tx, sheet, reading).shown()


def check_and_store(actor: Actor, table: Sheet | pd.DataFrame, reading: Reading = AS_IT_IS) -> Checked:
    """Check a table and store every row or none. A coach may."""
    sheet = as_sheet(table)
    with transaction(actor, "coach", write=True) as tx:
        check = _Check(tx, sheet, reading)
        source = Source(sheet.name, is_simulated(sheet, reading.choices), reading.matches)
        receipt = insert_results(tx, "load", check.results(), source)
        return replace(check.shown(), receipt=receipt)


def marker_trends(actor: Actor, athlete_id: int) -> pd.DataFrame:
    """An athlete's results by marker and date: value, status, and the baseline, low and high till then."""
    with transaction(actor, audit=("viewed", f"athlete {athlete_id}")) as tx:
        history, limits = read_history(tx, "load", [athlete_id]), _read_limits(tx)
    values = _stored(history, "values")
    usual = baselines(_stored(history, "exact"), limits["baseline_results"])
    trends = []
    for name, tracked in TRACKED.items():
        ratio = (1 + tracked.worse * limits[tracked.threshold] / 100) ** tracked.worse
        band = {"baseline": usual[name], "low": usual[name] / ratio, "high": usual[name] * ratio}
        trends.append(history[["date", "status"]].assign(marker=name, value=values[name], **band))
    return pd.concat(trends).dropna(subset="value", ignore_index=True)


def _read_limits(tx: Transaction) -> dict[str, float]:
    return complete_limits(read_setting(tx, _LIMITS))


def _stored(history: pd.DataFrame, key: str) -> pd.DataFrame:
    """The markers kept with each result: all `values`, or the `exact` ones that may enter a baseline."""
    markers = pd.DataFrame(
        [answers.get(key, {}) for answers in history["answers"]], history.index, list(TRACKED)
    )
    return markers.astype(float).assign(athlete=history["athlete_id"], date=history["date"])


def _by_row(markers: pd.DataFrame) -> list[dict[str, float]]:
    rows = markers[list(TRACKED)].to_dict("records")
    return [{name: value for name, value in row.items() if not np.isnan(value)} for row in rows]


class _Check:
    """One table, judged within a transaction."""

    def __init__(self, tx: Transaction, sheet: Sheet, reading: Reading) -> None:
        self.tx, self.sheet, self.matches = tx, sheet, reading.matches
        self.given = read_blood(sheet, reading.choices, reading.sex_codes)
        if DATE.name not in self.given.headers:
            self.given.values[DATE.name] = pd.Timestamp(reading.day or date.today())
        history = read_history(tx, "load", set(self._athlete_ids().values()))
        self.readings = self._with_records(history)
        self.ruling: Ruling = apply_rules(self.readings, _read_limits(tx), _stored(history, "exact"))
        active = read_active_model(tx, "load")
        self.model_id: int | None = active[0] if active else None
        model = active[1] if active else None
        self.without_model = why_not(model) if model else "The club has no load model."
        self.opinion = ask_model(model, sheet, reading.choices, self.readings)

    def shown(self) -> Checked:
        answers = advise(self.readings, self.ruling, self.opinion, private=self.tx.user.is_doctor)
        answers = pd.concat([self.given.values[[ATHLETE.name, DATE.name]], answers], axis="columns")
        said = tuple(assumptions(self.sheet, self.readings))
        return Checked(self._under_the_board(answers), said, self.without_model)

    def results(self) -> list[Result]:
        self._require_names_and_dates()
        answers, markers = advise(self.readings, self.ruling, self.opinion), self.ruling.markers
        values = _by_row(pd.DataFrame({name: markers[name].value for name in TRACKED}))
        exact = _by_row(
            baseline_results(self.given.values, markers, (answers["status"] == "refer").to_numpy())
        )
        rows = pd.concat([self.given.values[[ATHLETE.name, DATE.name]], answers], axis="columns")
        return [
            Result(
                row.athlete,
                row.date,
                row.status,
                row.note,
                row.advice,
                inputs,
                {"decided_by": row.decided_by, "gauge": row.gauge, "values": values[i], "exact": exact[i]},
                self.model_id if row.decided_by == BY_MODEL else None,
            )
            for i, (row, inputs) in enumerate(zip(rows.itertuples(), self._inputs(), strict=True))
        ]

    def _under_the_board(self, answers: pd.DataFrame) -> pd.DataFrame:
        """Good blood lifts no referral, stop or injury. Such an athlete's latest row says so instead."""
        ids, days = answers[ATHLETE.name].map(self._athlete_ids()), answers[DATE.name]
        open_to_it = ~(days < days.groupby(ids).transform("max")) & (answers["status"] != "refer")
        only = int(ids.max()) if ids.nunique() == 1 else None
        for standing in read_standings(self.tx, only) if ids.notna().any() else ():
            if not standing.restriction:
                continue
            rows, cell = open_to_it & (ids == standing.athlete_id), standing.cells["load"]
            status, why = RESTRICTED, "The blood result does not lift this."
            if cell.status == "refer":
                since = pd.Timestamp(cell.held_since or cell.taken_on)
                status = "refer"
                why = f"The referral of {since.day} {since:%B} stands until the doctor lifts it."
            answers.loc[rows, "note"] = (f"{why} " + answers.loc[rows, "note"]).str.strip()
            answers.loc[rows, ["status", "advice", "decided_by", "gauge"]] = (
                status,
                standing.restriction,
                BY_SAFETY,
                np.nan,
            )
        return answers

    def _athlete_ids(self) -> dict[str, int]:
        return find_athletes(self.tx, self.given.values[ATHLETE.name].dropna().unique(), self.matches)

    def _with_records(self, history: pd.DataFrame) -> Readings:
        """The readings with known athletes under their ids, and with what the club has on record of them."""
        values, known = self.given.values.copy(), self._athlete_ids()

        def identity(name: str) -> int | str:
            # A newcomer whose name is a shirt number must not pass for the athlete with that id.
            return known.get(name) or f"new {self.matches.get(tidy(name), tidy(name))}"

        values[ATHLETE.name] = values[ATHLETE.name].astype(object).map(identity, na_action="ignore")
        records = pd.DataFrame(history["inputs"].tolist(), history["athlete_id"], v.ABOUT_THE_ATHLETE)
        for name, latest in records.groupby(level=0).last().items():
            values[name] = values[name].fillna(values[ATHLETE.name].map(latest).astype(values[name].dtype))
        return replace(self.given, values=values)

    def _inputs(self) -> list[dict[str, Any]]:
        """What was entered. The doctor also needs the symptoms, and the cells that could not be used."""
        inputs, problems = input_records(self.given, v.VARIABLES), self.given.problems
        for row, text in self.given.values[v.SYMPTOMS.name].dropna().items():
            inputs[row][v.SYMPTOMS.name] = text
        if v.BUN.name in self.given.units:  # read back without its unit, a BUN would be in doubt
            for record in inputs:
                record[v.BUN.name] = record[v.BUN.name] and f"{record[v.BUN.name]} {v.BUN.unit}"
        for cell in problems[~problems["variable"].isin(v.ABOUT_THE_ATHLETE)].itertuples():
            inputs[cell.row][cell.variable] = f"{cell.text} (left out)"
        return inputs

    def _require_names_and_dates(self) -> None:
        if ATHLETE.name not in self.given.headers:
            raise InputError(f"{self.sheet.name} has no athlete column. Add one to store its results.")
        for variable in (ATHLETE, DATE):
            for row in np.flatnonzero(self.given.values[variable.name].isna())[:1]:
                where = self.sheet.address(int(row), self.given.headers[variable.name])
                raise InputError(
                    f"{self.sheet.name}, {where}: fill in the {variable.name}. Nothing was saved."
                )
