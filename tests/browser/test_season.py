"""A club's season, played in the browser."""

import re

from sportsrisk.charts.blood import marker_table
from sportsrisk.charts.squad import athlete_report, squad_report
from sportsrisk.club.blood.checks import check_and_store, marker_trends
from sportsrisk.club.dossier import get_dossier
from sportsrisk.club.injuries.log import Injury, add_injuries
from sportsrisk.club.squad.board import squad_board
from sportsrisk.club.squad.decisions import decide
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.tasks.blood.simulator import simulate_season
from tests.people import PASSWORD, sign_in_as
from tests.squad import DEMO, ago, cell_of, id_of, screening, store


def test_import_train_score_override_coach_and_restart(server, visit, tmp_path):
    files = {name: tmp_path / f"{name}.csv" for name in ("last", "squad", "injuries")}
    screening(90).to_csv(files["last"], index=False)
    screening(6, seed=1).iloc[:, :-1].assign(Date=ago(20)).to_csv(files["squad"], index=False)
    files["injuries"].write_text(f"Player,Injury date,Body part,Days out\np002,{ago(15)},Hamstrings,9\n")
    sign_in_as("doctor"), sign_in_as("coach")

    doctor = visit(server, "club").sign_in("doctor", PASSWORD).open("train")
    doctor.upload(files["last"]).click("Train and test").settle()
    doctor.go("score").upload(files["squad"])
    assert "Saved: 6 new" in doctor.click("Save to the squad").text
    assert "nothing was added" in doctor.click("Save to the squad").text
    doctor.go("injury_log").click("Import", "tab").upload(files["injuries"])
    assert "Saved: 1 new." in doctor.choose("Who is", "The same as P002").click("Import").text

    assert "provisional model" in doctor.go("squad").text
    assert "linked to" in doctor.click("P002").text
    doctor.main.get_by_text("Override or add advice").click()
    # A list that opens while its section still unfolds closes again.
    doctor.page.wait_for_function("!document.getAnimations().length")
    status = doctor.main.get_by_role("combobox", name="Injury status").input_value()
    doctor.choose("Injury status", "Lower risk" if status == "High risk" else "High risk")
    doctor.fill("Reason", "Scar on the scan").fill("What the coach is told", "No sprints this week.")
    assert "Overridden by doctor" in doctor.click("Save decision").text

    coach = visit(server, "club", phone=True).sign_in("coach", PASSWORD).open("load_check")
    coach.choose("Athlete", "P002").fill("CK (U/L)", 2400).click("Check")
    coach.main.locator(".js-plotly-plot").get_by_text("Reduce", exact=True).wait_for()

    server.restart()
    seen = coach.open("squad").text
    assert "No sprints this week." in seen and "Reduce the load" in seen and "Scar" not in seen
    seen = doctor.open("squad").click("P002").click("Walk-through", "tab").text
    assert "Scar on the scan" in seen and "Reduce" in seen and "of 10 trees vote" in seen
    assert "hamstring" in doctor.download("Athlete report").path().read_text()


def test_the_demo_explains_an_athlete_after_one_click_and_judges_last_seasons_flags(demo):
    assert "linked to" in demo.open().click("SIM-0003").text
    assert "associations" in demo.click("Injury reasons", "tab").text
    assert re.search(r"\d+ of \d+ injured", demo.go("injury_log").click("Outcomes", "tab").text)


def test_each_report_prints_on_one_page(browser):
    check_and_store(DEMO, simulate_season(30, 8, ago(1), seed=0).iloc[:, :-1])
    for standing in squad_board(DEMO):
        store(standing.name, "lower risk", 400, "injury", DEMO)
        store(standing.name, "high risk", 30, "injury", DEMO, note="A long note. " * 30)
        decide(DEMO, cell_of(standing.name, "injury", DEMO).result_id, "high risk", "<b>Why</b> " * 20)
    add_injuries(
        DEMO,
        [Injury("SIM-0005", ago(day), "knee", diagnosis="Long " * 50) for day in range(9)],
        ImportSource(),
    )
    athlete_id = id_of("SIM-0005", DEMO)
    page = browser.new_page()
    for report in (
        squad_report(squad_board(DEMO), simulated=True),
        athlete_report(
            get_dossier(DEMO, athlete_id), {"Blood markers": marker_table(marker_trends(DEMO, athlete_id))}
        ),
    ):
        page.set_content(report.decode())
        assert "SIMULATED" in page.inner_text("body")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
    assert "<b>Why</b>" in page.inner_text("body")
    page.close()
