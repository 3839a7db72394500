import json
from dataclasses import replace

from sportsrisk.club.accounts.audit import audit_trail
from sportsrisk.club.dossier import get_dossier
from sportsrisk.club.injuries.log import Exposure, Injury, add_exposure, add_injuries
from sportsrisk.club.privacy import NAME_ERASED, erase_athlete, export_athlete
from sportsrisk.club.squad.athletes import set_left
from sportsrisk.club.squad.decisions import decide
from sportsrisk.club.squad.imports import ImportSource, list_imports
from sportsrisk.club.squad.models import list_models, save_model
from sportsrisk.club.squad.results import Result, add_results
from sportsrisk.club.store.access import Permission
from sportsrisk.club.store.transaction import AuditEntry, log_action
from tests.squad import CLUB, ago, cell_of, contents, id_of, small_model, store

SECRETS = ("Zoltan", "ZQ-note", "ZQ-input", "ZQ-reason", "ZQ-advice", "ZQ-diagnosis")


def record_a_season():
    rows = [
        Result("Zoltan Kiss", ago(day), "refer", "ZQ-note " * 999, inputs={"x": "ZQ-input"})
        for day in range(40)
    ]
    add_results(
        CLUB, "load", [*rows, Result("Bo", ago(1), "hold", "Bo's note")], ImportSource("Zoltan and Bo.csv")
    )
    decide(CLUB, cell_of("Zoltan Kiss").result_id, "hold", "ZQ-reason", "ZQ-advice")
    hurt = Injury("Kiss, Zoltan", ago(5), "knee", diagnosis="ZQ-diagnosis")
    add_injuries(CLUB, [hurt], ImportSource("Zoltan.csv", matches={hurt.athlete: "Zoltan Kiss"}))
    add_exposure(CLUB, [Exposure("Zoltan Kiss", ago(5), 1.5)], ImportSource())
    return id_of("Zoltan Kiss")


def on_disk(home):
    everything = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    return [secret for secret in SECRETS if secret.encode() in everything]


def test_an_export_holds_all_of_one_athlete_and_nothing_of_another():
    export = export_athlete(CLUB, record_a_season()).decode()
    assert all(secret in export for secret in SECRETS) and "Bo's note" not in export
    assert [len(json.loads(export)[table]) for table in ("results", "aliases", "exposure")] == [40, 1, 1]
    assert len(json.loads(export)["stops"]) == 40


def test_erasure_leaves_no_trace_in_the_data_folder(home):
    athlete_id = record_a_season()
    assert on_disk(home) == list(SECRETS)
    erase_athlete(CLUB, athlete_id)
    assert on_disk(home) == []
    assert [entry.name for entry in list_imports(CLUB)] == [NAME_ERASED]
    kept = {table: len(rows) for table, rows in contents().items() if rows and table != "workspaces"}
    assert kept == {"athletes": 1, "imports": 1, "results": 1}


def test_erasure_takes_the_models_that_keep_rows_unless_told_not_to():
    save_model(CLUB, small_model(), "Keeps no row")
    save_model(CLUB, replace(small_model(), personal=True), "Keeps rows")
    erase_athlete(CLUB, record_a_season(), personal_models=False)
    assert len(list_models(CLUB)) == 2
    erase_athlete(CLUB, id_of("Bo"))
    assert [saved.name for saved in list_models(CLUB)] == ["Keeps no row"]


def test_the_audit_log_names_an_athlete_only_until_they_are_erased():
    for name in ("Ann", "Bea"):
        store(name, "hold")
        get_dossier(CLUB, id_of(name))
    set_left(CLUB, bea := id_of("Bea"), ago(1))
    assert audit_trail(CLUB, "bea")["subject"].tolist() == [f"athlete {bea} membership", f"athlete {bea}"]
    erase_athlete(CLUB, bea)
    store("Cy", "hold")
    assert audit_trail(CLUB, f"athlete {bea}")["athlete"].tolist() == ["", "", ""]


def test_the_audit_log_knows_an_athlete_by_its_column_and_not_by_its_words():
    store("Ann", "hold")
    log_action(CLUB, Permission.READ_RECORDS, AuditEntry("viewed", "a scan", id_of("Ann")))
    log_action(CLUB, Permission.READ_RECORDS, AuditEntry("viewed", f"athlete {id_of('Ann')} of a file"))
    assert audit_trail(CLUB, "Ann")["subject"].tolist() == ["a scan"]
