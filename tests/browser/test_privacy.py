"""What actually reaches each browser: socket frames, pages and downloads."""

import re
import struct
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import sportsrisk
from sportsrisk.club.blood.checks import check_and_store
from sportsrisk.club.injuries.log import Injury, add_injuries
from sportsrisk.club.squad.decisions import decide
from sportsrisk.club.squad.imports import ImportSource
from sportsrisk.club.squad.models import save_model
from sportsrisk.club.squad.results import Result, add_results
from sportsrisk.dashboard.navigation import SCREENS
from sportsrisk.tables import read_sheet
from tests.browser.harness import PATIENCE_S
from tests.browser.wire import Wire
from tests.people import PASSWORD, sign_in_as
from tests.squad import CLUB, ago, cell_of, history

# The planted words, and the planted CK both as text and as a table's or a chart's binary number.
CK = 7391
BINARY_CK = [struct.pack("<d", CK), b64encode(struct.pack("<3d", CK, CK, CK))]
MARKER = re.compile(b"|".join([rb"PLANTED[A-Z]+", rb"(?<![\w-])7,?391(?![\w-])", *map(re.escape, BINARY_CK)]))
BLOOD = "athlete,CK (U/L),urea (mmol/L),haemoglobin (g/L)"


def plant_markers():
    rows = sportsrisk.example("injury", 60, 0).iloc[:, [-4, -3, -2, -1]]
    model = sportsrisk.train(
        "injury", rows.rename(columns={rows.columns[0]: "PLANTEDFACTOR"}), rows.columns[-1]
    )
    model_id = save_model(CLUB, model, "PLANTEDMODEL")
    days = "".join(f"Ann,{CK},6.1,140,PLANTEDSYMPTOM,{ago(days)}\n" for days in (28, 21, 14, 7))
    check_and_store(CLUB, read_sheet(f"{BLOOD},symptoms,date\n{days}".encode(), name="PLANTEDFILE.csv"))
    medical = {
        "note": "PLANTEDNOTE",
        "inputs": {"x": "PLANTEDINPUT"},
        "answers": {"reason_1": "PLANTEDREASON"},
    }
    add_results(
        CLUB, "injury", [Result("Ann", ago(3), "high risk", model_id=model_id, **medical)], ImportSource()
    )
    add_results(CLUB, "exercise", [Result("Ann", ago(3), "", **medical)], ImportSource())
    add_injuries(CLUB, [Injury("Ann", ago(2), "hamstring", diagnosis="PLANTEDDIAGNOSIS")], ImportSource())
    decide(CLUB, cell_of("Ann").result_id, "reduce", "PLANTEDDECISION", "Walk only this week")


def everything_sent(server, actor):
    """Each page by its deep link, and each tab of it."""
    heard = b""
    for name in SCREENS:
        with Wire(server, actor, name) as visitor:
            for tab in visitor.find("tab")[1:] if visitor.find("tab_container") else ():
                visitor.open_tab(tab.label)
            heard += visitor.heard
    return heard


def test_no_medical_marker_reaches_a_coach_or_a_stranger(server, visit, tmp_path):
    plant_markers()
    doctor, coach = sign_in_as("doctor"), sign_in_as("coach")

    # The server is cold: nobody has opened its first page yet.
    stranger, heard = visit(server), []
    for name in SCREENS:
        heard.append(stranger.page.goto(f"{server.url}/{name}").body())
        assert stranger.page.url.endswith("/login")
    heard.append(everything_sent(server, coach))

    tab = visit(server)
    tab.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
    tab.sign_in("coach", PASSWORD).choose("Athlete", "Ann").fill("CK (U/L)", 210).click("Check")
    (tmp_path / "blood.csv").write_text(f"{BLOOD}\nAnn,200,5,141\n")
    answers = tab.click("A squad's file", "tab").upload(tmp_path / "blood.csv").download("Download with")
    heard.append(read_sheet(answers.path().read_bytes(), name="answers.xlsx").cells.to_csv().encode())
    heard.append(tab.go("squad").download("Squad report").path().read_bytes())
    assert b"Walk only this week" in b"".join(heard)
    assert MARKER.findall(b"".join(heard)) == []

    # The same search does find them in what a doctor is sent.
    found = set(MARKER.findall(everything_sent(server, doctor)))
    assert found >= {b"PLANTEDNOTE", b"PLANTEDDIAGNOSIS", b"PLANTEDMODEL", b"PLANTEDFILE"}
    assert found & {b"7391", b"7,391", *BINARY_CK}

    doctors_tab = visit(server).sign_in("doctor", PASSWORD)
    report = doctors_tab.download("Squad report").url
    assert [each.context.request.get(report).status for each in (doctors_tab, tab, stranger)] == [
        200,
        404,
        401,
    ]


def test_ten_users_at_once_save_without_error_and_see_only_their_own_uploads(server):
    names = ["Abara", "Berg", "Costa", "Dunne", "Eze", "Fujita", "Gill", "Horvat", "Iqbal", "Jansen"]
    together = Barrier(len(names), timeout=PATIENCE_S)

    def work(name):
        with Wire(server, sign_in_as("doctor", name=name), "load_check") as user:
            user.open_tab("A squad's file")
            together.wait()
            user.upload("blood.csv", f"{BLOOD},UPLOAD {name}\n{name},200,5,140,x\n".encode())
            together.wait()
            user.press("Save to the squad")
            assert [alert.body for alert in user.find("alert") if alert.format == alert.ERROR] == []
            return {found.decode() for found in re.findall(rb"UPLOAD ([A-Z][a-z]+)", user.heard)}

    with ThreadPoolExecutor(len(names)) as users:
        assert list(users.map(work, names)) == [{name} for name in names]
    assert sorted(history(CLUB, "load")["athlete"]) == names
