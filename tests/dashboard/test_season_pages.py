"""The Squad board, the Athlete page and the Injury log, clicked through without a browser."""

from sportsrisk.charts.squad import squad_report
from sportsrisk.club.accounts.users import accounts_exist
from sportsrisk.club.injuries.log import get_log
from sportsrisk.club.squad.athletes import list_athletes
from sportsrisk.club.squad.board import squad_board
from sportsrisk.club.squad.cells import COLUMNS
from sportsrisk.club.squad.decisions import decide
from tests.pages import press, run, text, the
from tests.people import sign_in_as
from tests.squad import CLUB, ago, cell_of, store


def test_the_board_filters_and_pages_a_large_squad(open_page):
    for number in range(30):
        store(f"P{number}", "reduce" if number == 29 else "raise")
    app = open_page("squad")
    names = [button.label for button in app.button if button.key.startswith("open:")]
    assert (len(names), names[0]) == (25, "**P29**")
    app.text_input[0].input("p2")
    assert sum(button.key.startswith("open:") for button in run(app).button) == 11


def test_a_coach_reads_the_advice_but_not_the_reason(open_page):
    store("Al", "raise", note="Marker note")
    decide(CLUB, cell_of("Al").result_id, "reduce", "Private reason", "Pool work only.")
    app = open_page("squad", sign_in_as("coach"))
    assert "Pool work only." in text(app) and "Reduce" in text(app)
    assert "Private reason" not in text(app) and "Marker note" not in text(app) and not app.button


def test_an_override_without_a_reason_is_refused_in_place(open_page):
    store("Al", "refer")
    app = open_page("athlete", tab={"athlete.tab": "History"})
    the(app.selectbox, "Load status").select("hold")
    assert "Give a reason" in press(app, "Save decision").error[0].value
    assert cell_of("Al").status == "refer"
    app.text_area[0].input("Retested")
    assert "Overridden by" in text(press(app, "Save decision"))
    assert app.dataframe[-1].value[["Result", "Decision", "Reason"]].iloc[0].tolist() == [
        "Refer",
        "Hold",
        "Retested",
    ]


def test_the_waiting_are_confirmed_one_after_another(open_page):
    store("Al", "reduce", advice="Halve the running.")
    store("Bo", "raise")
    store("Cy", "reduce")
    app = press(open_page("athlete"), "Confirm: reduce")
    assert cell_of("Al").decided and cell_of("Al").advice == "Halve the running."
    press(press(app, "Next to decide (1 more)"), "Confirm: reduce")
    assert cell_of("Cy").decided and not cell_of("Bo").decided
    assert not [button for button in app.button if button.label.startswith(("Next", "Confirm"))]


def test_two_passwords_that_differ_make_no_account(open_page):
    app = open_page("settings")
    for label, typed in (
        ("Name", "lee"),
        ("Password", "a few long words"),
        ("Type it again", "a few lnog words"),
    ):
        the(app.text_input, label).input(typed)
    assert "differ" in press(app, "Add account").error[0].value
    assert not accounts_exist()


def test_erasing_needs_the_athletes_name(open_page):
    store("Al", "hold")
    app = open_page("athlete", tab={"athlete.tab": "Their data"})
    assert the(app.button, "Erase for good").disabled
    the(app.text_input, "Type their name to confirm").input("Al")
    press(run(app), "Erase for good")
    assert list_athletes(CLUB) == []


def test_a_typed_injury_and_typed_hours_make_a_rate(open_page):
    store("Al", "hold")
    app = open_page("injury_log", tab={"log.tab": "Add"})
    the(app.selectbox, "Athlete").select("Al")
    the(app.selectbox, "Body region").select("calf")
    the(app.date_input, "Date of injury").set_value(ago(7))
    press(app, "Log the injury")
    app.multiselect[0].select("Al")
    app.number_input[0].set_value(200.0)
    press(app, "Log the hours")

    app = open_page("injury_log", tab={"log.tab": "Injuries"})
    press(app, "Save return")
    assert get_log(CLUB).injuries["returned_on"].dt.date.tolist() == [ago(0)]

    app = open_page("injury_log")
    assert app.metric[0].value == "5.0"
    assert "0.1 to 27.9" in text(app) and "30 days lost" in text(app)


def test_good_blood_is_not_shown_as_leave_to_train_while_stopped(open_page):
    store("Al", "raise")
    assert ":green-badge[:material/check: Raise]" in text(open_page("squad"))
    store("Al", COLUMNS["exercise"].stop, task="exercise")
    for page in ("squad", "athlete"):
        assert "Restricted (else raise)" in text(app := open_page(page)) and "green-badge" not in text(app)
    assert b"Restricted (else raise)" in squad_report(squad_board(CLUB), simulated=False)
