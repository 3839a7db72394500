"""Everything that a table says about each sample, and all in it that was not understood."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from sportsrisk.errors import InputError
from sportsrisk.modelling.prepare.identity import DATE, IDENTITY
from sportsrisk.tables import Choices, Readings, Sheet, Variable, check_mapping, match_columns, read_variables
from sportsrisk.tasks.blood import variables as v
from sportsrisk.tasks.blood.lab.flags import Grade
from sportsrisk.tasks.blood.lab.layout import COLUMNS, report_columns
from sportsrisk.tasks.blood.lab.names import marker_named
from sportsrisk.tasks.blood.lab.pivot import by_sample
from sportsrisk.tasks.blood.lab.results import Verdicts, lab_findings, plain_results, verdicts_on
from sportsrisk.tasks.blood.lab.table import RANGE, UNIT, LabTable, with_details
from sportsrisk.tasks.blood.lab.times import collected_at
from sportsrisk.tasks.blood.rules.findings import Finding, Severity
from sportsrisk.tasks.blood.statuses import OUTPUTS
from sportsrisk.tasks.symptoms import catalogue
from sportsrisk.tasks.symptoms.catalogue import Triage
from sportsrisk.tasks.symptoms.columns import Reports, is_temperature, read_reports
from sportsrisk.tasks.unread_columns import doubtful_cells, ignored_headers, not_understood, unclaimed_headers

_SYMPTOM_COLUMNS = {
    v.DARK_URINE.name: catalogue.DARK_URINE,
    v.SEVERE_PAIN.name: catalogue.SEVERE_PAIN,
    v.SYMPTOMS.name: None,
}


@dataclass(frozen=True)
class Blood:
    """A table as the load check reads it, with a row for each sample.

    Attributes
    ----------
    table : its sheet has the markers' cells as the rules read them.
    reports : each row's symptoms.
    verdicts : the laboratory's word, for each column that has ranges or flags.
    unjudged : for each column that nothing judges, the rows in which it holds something.
    """

    table: LabTable
    readings: Readings
    reports: Reports
    verdicts: Mapping[str, Verdicts]
    unjudged: Mapping[str, np.ndarray]

    @property
    def sheet(self) -> Sheet:
        return self.table.sheet

    @property
    def unread(self) -> list[str]:
        """The columns that withhold `raise` until the user says that they hold nothing medical."""
        return [h for h in self.sheet.headers if h in self.unjudged or h in self.reports.unread]

    @property
    def has_markers(self) -> bool:
        markers = {variable.name for variable in v.NUMBERS}.intersection(self.readings.headers)
        return bool(markers or self.reports.headers or self.verdicts)

    @property
    def found_elsewhere(self) -> np.ndarray:
        """The rows that have something for the doctor which their declared variables do not show."""
        flagged = [verdicts.grades < Grade.UNJUDGED for verdicts in self.verdicts.values()]
        return np.any([self.reports.elsewhere, *flagged], axis=0)

    def findings(self) -> Iterator[Finding]:
        """Yield the findings from symptoms, and from the laboratory's ranges and flags."""
        reports = self.reports
        reported = reports.map(lambda report: report.reported)
        urgency = reports.map(lambda report: report.urgency if report.symptoms else -1, int)
        yield Finding(Severity.EMERGENCY, urgency == Triage.NOW, reported)
        yield Finding(Severity.REFER_TODAY, urgency == Triage.TODAY, reported)
        yield Finding(Severity.HOLD, urgency == Triage.SOON, reported, tell=True)
        others = reports.map(lambda report: bool(report.others), bool)
        yield Finding(Severity.HOLD, others, reports.map(lambda report: report.for_the_doctor), tell=True)
        markers = _markers_by_header(self.readings.headers)
        for header, verdicts in self.verdicts.items():
            yield from lab_findings(verdicts, header, markers.get(header))

    def doubts(self) -> Iterator[Finding]:
        """Yield a finding for whatever was not understood, which withholds `raise`."""
        unknown = self.reports.map(lambda report: bool(report.unknown), bool)
        yield Finding(Severity.WITHHELD, unknown, self.reports.map(lambda report: report.not_known))
        read = [h for name, h in self.readings.headers.items() if name not in _SYMPTOM_COLUMNS]
        for texts in (
            doubtful_cells(self.sheet, self.readings, read),
            not_understood(self.reports.unread_rows() | dict(self.unjudged), len(self.sheet)),
        ):
            yield Finding(Severity.WITHHELD, texts != "", texts)


def read_blood(
    sheet: Sheet,
    choices: Choices = Choices(),
    sex_codes: Mapping[str, str] = {},
    factors: Iterable[Variable] = (),
) -> Blood:
    """Read a table in either layout. The `choices` may also name a model's own `factors`."""
    check_mapping((*IDENTITY, *v.VARIABLES, *COLUMNS, *factors), choices)
    codes = {str(code): sex for code, sex in sex_codes.items()}
    if not set(codes.values()) <= set(v.SEX.levels):
        raise InputError("bad_sex_code", "Each sex code must stand for male or female, as in 1=male.")
    if columns := report_columns(sheet, choices):
        given = by_sample(sheet, columns, choices)
    else:
        given = with_details(sheet, choices)
    headers = _find_columns(given)
    markers = _markers_by_header(headers)
    sex = replace(v.SEX, level_aliases={**v.SEX.level_aliases, **codes})
    variables = [sex if variable is v.SEX else variable for variable in (*IDENTITY, *v.VARIABLES)]
    settled = {variable.name: headers.get(variable.name, "") for variable in variables}
    table = replace(given, sheet=plain_results(given, markers))
    readings = read_variables(table.sheet, variables, replace(table.choices, mapping=settled))
    readings.values[DATE.name] = collected_at(table.sheet, readings)

    ignored = ignored_headers(table.sheet, choices)
    spare = unclaimed_headers(table.sheet, headers.values(), OUTPUTS, dated=DATE.name in headers)
    declared = {headers[name]: symptom for name, symptom in _SYMPTOM_COLUMNS.items() if name in headers}
    measured = [header for header in spare if _is_measured(given, header)]
    reports = read_reports(
        table.sheet, [h for h in spare if h not in measured], ignored, declared, searched=measured
    )
    # A range or flag counts even in an ignored column, or beside one that would pass for administrative.
    tests = {*markers, *given.details, *(header for header in spare if header not in reports.headers)}
    verdicts = {h: found for h in table.sheet.headers if h in tests and (found := verdicts_on(given, h))}
    unjudged = {
        header: rows
        for header in spare
        if header not in ignored and header not in reports.headers
        if (rows := _unjudged(table.sheet, header, verdicts.get(header))).any()
    }
    return Blood(table, readings, reports, verdicts, unjudged)


def with_plain_markers(sheet: Sheet, choices: Choices) -> Sheet:
    """Restate a sheet for a model, with each marker's unit and flag taken into account.

    With one test a row, each row holds its whole sample.
    """
    if columns := report_columns(sheet, choices):
        table = by_sample(sheet, columns, choices)
        return replace(_plain(table).take(table.rows_of_samples()), lines=sheet.lines)
    plain = _plain(with_details(sheet, choices))
    return replace(
        sheet, columns={**sheet.columns, **plain.columns}, headings={**sheet.headings, **plain.headings}
    )


def _plain(table: LabTable) -> Sheet:
    """Return the sheet with plain results, and each marker's short name as an alias of its column."""
    markers = _markers_by_header(_find_columns(table))
    headings = {
        header: replace(heading, alias=markers[header].name) if header in markers else heading
        for header, heading in table.sheet.headings.items()
    }
    return replace(plain_results(table, markers), headings=headings)


def _find_columns(table: LabTable) -> dict[str, str]:
    """Match the columns, taking a laboratory's long name for a marker as one more alias."""
    named = [(header, marker_named(heading.text)) for header, heading in table.sheet.headings.items()]
    variables = [
        replace(variable, aliases=(*variable.aliases, *(h for h, marker in named if marker is variable)))
        for variable in (*IDENTITY, *v.VARIABLES, v.OUTCOME)
    ]
    return match_columns(table.sheet, variables, table.choices)


def _markers_by_header(headers: Mapping[str, str]) -> dict[str, Variable]:
    return {headers[one.name]: one for one in (*v.NUMBERS, v.URINE_PROTEIN) if one.name in headers}


def _is_measured(table: LabTable, header: str) -> bool:
    """Whether a column has a unit or a range, and so is no question about symptoms. A temperature is both."""
    details = table.details.get(header, {})
    is_stated = any(details[kind].filled.any() for kind in (UNIT, RANGE) if kind in details)
    return is_stated and not is_temperature(table.sheet, header)


def _unjudged(sheet: Sheet, header: str, verdicts: Verdicts | None) -> np.ndarray:
    filled = sheet.columns[header].filled
    return filled if verdicts is None else filled & (verdicts.grades == Grade.UNJUDGED)
