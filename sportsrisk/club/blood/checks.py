"""Load checks with the club's thresholds, baselines and model. A coach gets statuses, never stored values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd

from sportsrisk.club.blood.restrictions import apply_board_restrictions, apply_new_findings
from sportsrisk.club.blood.settings import read_changed_limits
from sportsrisk.club.blood.training import ALSO_FOUND
from sportsrisk.club.complete_rows import require_values
from sportsrisk.club.ignored_columns import read_ignored
from sportsrisk.club.squad.athletes import find_athletes, read_roster
from sportsrisk.club.squad.imports import ImportSource, Receipt
from sportsrisk.club.squad.inputs import input_records
from sportsrisk.club.squad.models import read_active_model
from sportsrisk.club.squad.names import tidy
from sportsrisk.club.squad.origin import is_simulated
from sportsrisk.club.squad.results import Result, insert_results, read_history
from sportsrisk.club.store.access import Actor, Permission
from sportsrisk.club.store.transaction import AuditEntry, Transaction, log_action, transaction
from sportsrisk.errors import InputError
from sportsrisk.messages import Message
from sportsrisk.modelling.prepare.identity import ATHLETE, DATE
from sportsrisk.modelling.score.inputs import Inputs
from sportsrisk.modelling.trained import TrainedModel
from sportsrisk.tables import Readings, Sheet, as_sheet
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.advice import BY_MODEL, advise, oldest_first
from sportsrisk.tasks.blood.check import Checked, Request, ask_model, assumptions, require_markers, why_not
from sportsrisk.tasks.blood.rules.baselines import baselines
from sportsrisk.tasks.blood.rules.findings import Finding, Severity, sentences
from sportsrisk.tasks.blood.rules.ruling import TRACKED, apply_rules, baseline_results
from sportsrisk.tasks.blood.rules.thresholds import complete_limits
from sportsrisk.tasks.blood.scoring import overrule
from sportsrisk.tasks.blood.statuses import NAME, REFER
from sportsrisk.tasks.task import Answers

_MOST_NAMED = 3
_NO_MODEL = Message("no_club_model", "The club has no load model.")
_UNREADABLE_MODEL = Message(
    "club_model_unreadable",
    "The club's load model cannot be opened. A doctor has to delete it or restore a backup.",
)


@dataclass(frozen=True)
class ClubRequest(Request):
    """How to check a table under the club's records.

    `day` dates a table without a date column, and `matches` replies to `similar_names`. A `model` is asked
    as well as the club's own.
    """

    matches: Mapping[str, str] = field(default_factory=dict)
    day: date | None = None


@dataclass(frozen=True)
class ClubChecked(Checked):
    """A check as this user may see it. `without_model` says why the club's model took no part, if so.

    Rows `in_doubt` are held for what was not understood. Those that `need_sex` met a limit that depends on it.
    """

    without_model: Message | None
    in_doubt: np.ndarray
    need_sex: np.ndarray
    receipt: Receipt | None = None


def preview(actor: Actor, table: Sheet | pd.DataFrame, request: ClubRequest = ClubRequest()) -> ClubChecked:
    """Check a table and store nothing. It draws on stored baselines, so each table is logged."""
    sheet = as_sheet(table)
    digest = sha256(pd.util.hash_pandas_object(sheet.cells).to_numpy().tobytes()).hexdigest()[:8]
    with transaction(
        actor, Permission.CHECK_BLOOD, AuditEntry("viewed", f"load check {digest} of {len(sheet)} rows")
    ) as tx:
        return _ClubCheck(tx, sheet, request).shown(actor)


def check_and_store(
    actor: Actor, table: Sheet | pd.DataFrame, request: ClubRequest = ClubRequest()
) -> ClubChecked:
    """Check a table and store every row or none."""
    sheet = as_sheet(table)
    with transaction(actor, Permission.CHECK_BLOOD, write=True) as tx:
        check = _ClubCheck(tx, sheet, request)
        source = ImportSource(sheet.name, is_simulated(sheet, request.choices), request.matches)
        repeated = check.repeated_referrals()
        news = _ClubCheck(tx, sheet.emptied(repeated), request) if repeated else check
        receipt = insert_results(tx, NAME, news.results(), source)
        return replace(check.shown(actor), receipt=receipt)


def answer(actor: Actor, predictions: pd.DataFrame, inputs: Inputs, model: TrainedModel) -> Answers:
    """Put a model's predictions under the club's load check.

    Real blood is judged by Club's thresholds and referrals, even where it was uploaded in the Demo.
    """
    log_action(actor, Permission.USE_MODELS, AuditEntry("viewed", "load model's answers"))
    if not is_simulated(inputs.sheet, inputs.choices):
        actor = actor.in_club()
    return overrule(predictions, preview(actor, inputs.sheet, ClubRequest(inputs.choices, model=model)))


def marker_trends(actor: Actor, athlete_id: int) -> pd.DataFrame:
    """Return an athlete's results by marker and date: value, status, and the baseline, low and high till then."""
    with transaction(actor, Permission.READ_RECORDS, AuditEntry.about(athlete_id, "viewed")) as tx:
        history, limits = read_history(tx, NAME, [athlete_id]), complete_limits(read_changed_limits(tx))
    values = _stored(history, "values")
    usual = baselines(_stored(history, "exact"), limits["baseline_results"])
    trends = []
    for name, tracked in TRACKED.items():
        ratio = (1 + tracked.worse * limits[tracked.threshold] / 100) ** tracked.worse
        band = {"baseline": usual[name], "low": usual[name] / ratio, "high": usual[name] * ratio}
        trends.append(history[["date", "status"]].assign(marker=name, value=values[name], **band))
    return pd.concat(trends).dropna(subset="value", ignore_index=True)


def _stored(history: pd.DataFrame, key: str) -> pd.DataFrame:
    """Return the markers kept with each result: all `values`, or the `exact` ones that may enter a baseline."""
    markers = pd.DataFrame(
        [answers.get(key, {}) for answers in history["answers"]], history.index, list(TRACKED)
    )
    return markers.astype(float).assign(athlete=history["athlete_id"], date=history["date"])


def _tests_in(inputs: Mapping[str, Any]) -> dict[str, Any]:
    return {name: one for name, one in inputs.items() if one is not None and name not in v.ABOUT_THE_ATHLETE}


def _by_row(markers: pd.DataFrame) -> list[dict[str, float]]:
    rows = markers[list(TRACKED)].to_dict("records")
    return [{name: value for name, value in row.items() if not np.isnan(value)} for row in rows]


class _ClubCheck:
    """One table, judged within a transaction."""

    def __init__(self, tx: Transaction, sheet: Sheet, request: ClubRequest) -> None:
        self.tx, self.matches = tx, request.matches
        self.blood = replace(request, choices=request.choices.ignoring(read_ignored(tx))).read(sheet)
        self.sheet, self.given = self.blood.sheet, self.blood.readings
        if DATE.name not in self.given.headers:
            self.given.values[DATE.name] = pd.Timestamp(request.day or date.today())
        self.names = self.given.values[ATHLETE.name].dropna().unique().tolist()
        self.ids = find_athletes(tx, self.names, self.matches)
        self.history = read_history(tx, NAME, set(self.ids.values()))
        self.readings = self._with_records()
        self.changed_limits = read_changed_limits(tx)
        limits = complete_limits({**self.changed_limits, **request.limits})
        found = [*self.blood.findings(), *self.blood.doubts(), *self._unknown_names()]
        self.model_id: int | None = None
        try:
            self.model_id, model = read_active_model(tx, NAME) or (None, None)
            self.without_model = why_not(model) if model else _NO_MODEL
        except InputError:  # The safety rules must still answer, but the model might have added caution.
            model, self.without_model = None, _UNREADABLE_MODEL
            found.append(Finding(Severity.WITHHELD, np.ones(len(self.sheet), bool), str(_UNREADABLE_MODEL)))
        self.ruling = apply_rules(self.readings, limits, found, _stored(self.history, "exact"))
        self.told = sentences(
            [one for one in self.ruling.findings if one.reaches_the_doctor], len(self.sheet)
        )

        self.opinions = [
            opinion for one in (model, request.model) for opinion in ask_model(one, self.blood, self.readings)
        ]

    def shown(self, actor: Actor) -> ClubChecked:
        """Return the answers for this user.

        Notes draw on stored values only for someone who may read records, and never in a command, whose
        output may be handed to anyone.
        """
        on_record = self.readings.values[ATHLETE.name].isin(self.history["athlete_id"]).to_numpy()
        sees_records = self.tx.user.may(Permission.READ_RECORDS) and not actor.owner
        withheld = None if sees_records else on_record
        answers = advise(self.ruling, self.opinions, withheld)
        ids = find_athletes(self.tx, self.names, self.matches)  # storing may have added some
        new = [name for name in self.names if name not in ids]
        unsettled = [name for name in new if tidy(name) not in self.matches]
        answers = apply_new_findings(answers, self.readings.values.assign(told=self.told), self.history)
        answers = apply_board_restrictions(self.tx, answers, self.given.values, ids, unsettled)
        said = tuple(assumptions(self.blood, self.readings))
        in_doubt = self.ruling.levels == Severity.WITHHELD
        need_sex = np.zeros(len(answers), dtype=bool)
        for finding in self.ruling.findings:
            if finding.needs_sex:
                need_sex |= finding.rows
        basis = " ".join(self._basis(new))
        return ClubChecked(answers, self.blood, basis, said, self.without_model, in_doubt, need_sex)

    def results(self) -> list[Result]:
        """Return the results to store, oldest first. Of simultaneous ones the most cautious is last, so it stands."""
        require_markers(self.blood)
        require_values(self.sheet, self.given, ATHLETE)
        if DATE.name in self.given.headers:
            require_values(self.sheet, self.given, DATE)
        answers, markers = advise(self.ruling, self.opinions), self.ruling.markers
        values = _by_row(pd.DataFrame({name: markers[name].value for name in TRACKED}))
        exact = _by_row(baseline_results(self.given.values, markers, (answers["status"] == REFER).to_numpy()))
        rows = pd.concat([self.given.values[[ATHLETE.name, DATE.name]], answers], axis="columns")
        inputs = self._inputs()
        return [
            Result(
                row.athlete,
                row.date,
                row.status,
                row.note,
                row.advice,
                inputs[row.Index],
                {"decided_by": row.decided_by, "doctor": row.doctor, "gauge": row.gauge}
                | {"values": values[row.Index], "exact": exact[row.Index], "told": self.told[row.Index]},
                self.model_id if row.decided_by == BY_MODEL else None,
            )
            for row in oldest_first(rows).itertuples()
        ]

    def repeated_referrals(self) -> dict[str, list[int]]:
        """Return, by header, the cells of a referral that was stored when fewer of its row's tests were read.

        Only the other tests are news: to store these again would reopen a referral that was lifted.
        """
        repeated: dict[str, list[int]] = {}
        values, stored = self.readings.values, self.history[self.history["status"] == REFER]
        older = [one for one in stored.itertuples() if "told" not in one.answers]
        if not older or self.blood.table.samples:
            return repeated
        inputs = self._inputs()
        for one in older:
            is_theirs = (values[ATHLETE.name] == one.athlete_id) & (
                values[DATE.name].dt.normalize() == one.date
            )
            for row in np.flatnonzero(is_theirs).tolist():
                if (said := _tests_in(one.inputs)).items() < _tests_in(inputs[row]).items():
                    for name in said:
                        repeated.setdefault(self.given.headers[name], []).append(row)
        return repeated

    def _unknown_names(self) -> Iterator[Finding]:
        """Yield findings on unknown names, any of which may be an injured athlete's, misspelt."""
        if read_roster(self.tx):
            names = self.given.values[ATHLETE.name]
            unknown = [name for name in self.names if name not in self.ids and tidy(name) not in self.matches]
            text = "The club does not know this name, until someone says on the Load check page who it is."
            yield Finding(Severity.WITHHELD, names.isin(unknown).to_numpy(), text)
            text = "No athlete is named, so injuries and referrals could not be looked up."
            yield Finding(Severity.WITHHELD, names.isna().to_numpy(), text)

    def _basis(self, new: list[str]) -> Iterator[str]:
        """Yield sentences on whose thresholds and records were used."""
        whose, changed = "club" if self.tx.workspace == "club" else "Demo", len(self.changed_limits)
        which = f"the doctor has changed {changed}" if changed else "all still at their defaults"
        yield f"The {whose}'s thresholds were used ({which}), with its referrals and baselines."
        if ATHLETE.name not in self.given.headers:
            yield "No column names the athlete, so nobody's referral could be looked up."
        elif new:
            more = f" and {len(new) - _MOST_NAMED:,} more" if len(new) > _MOST_NAMED else ""
            yield f"It has no records of {', '.join(new[:_MOST_NAMED])}{more}."

    def _with_records(self) -> Readings:
        """Return the readings with ids for known athletes, and gaps such as their sex filled from the records."""
        # A newcomer whose name is a shirt number must not pass for the athlete with that id.
        newcomers = {name: f"new {self.matches.get(tidy(name), tidy(name))}" for name in self.names}
        values = self.given.values.copy()
        values[ATHLETE.name] = values[ATHLETE.name].map(pd.Series(newcomers | self.ids, dtype=object))
        records = pd.DataFrame(
            self.history["inputs"].tolist(), self.history["athlete_id"], v.ABOUT_THE_ATHLETE
        )
        for name, latest in records.groupby(level=0).last().items():
            values[name] = values[name].fillna(values[ATHLETE.name].map(latest).astype(values[name].dtype))
        return replace(self.given, values=values)

    def _inputs(self) -> list[dict[str, Any]]:
        """Return each row's inputs to store, with its symptoms and the cells that could not be used."""
        inputs, problems = input_records(self.given, v.VARIABLES), self.given.problems
        for row, text in self.given.values[v.SYMPTOMS.name].dropna().items():
            inputs[row][v.SYMPTOMS.name] = text
        for row in np.flatnonzero(self.blood.found_elsewhere & (self.told != "")).tolist():
            inputs[row][ALSO_FOUND] = self.told[row]
        if v.BUN.name in self.given.units:  # read back without its unit, a BUN would be in doubt
            for cells in inputs:
                cells[v.BUN.name] = cells[v.BUN.name] and f"{cells[v.BUN.name]} {v.BUN.unit}"
        for cell in problems[~problems["variable"].isin(v.ABOUT_THE_ATHLETE)].itertuples():
            inputs[cell.row][cell.variable] = f"{cell.text} (left out)"
        return inputs
