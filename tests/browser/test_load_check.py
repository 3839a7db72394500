from playwright.sync_api import expect

from tests.browser.harness import PHONE
from tests.people import PASSWORD, sign_in_as
from tests.squad import CLUB, ago, history, store

# What a phone's browser leaves of its screen once its own bars are drawn.
VISIBLE_HEIGHT = PHONE["height"] - 180


def test_a_coach_checks_an_athlete_and_then_a_squad_on_a_phone(server, visit, tmp_path):
    sign_in_as("doctor"), sign_in_as("coach")
    tab = visit(server, "club", phone=True).sign_in("coach", PASSWORD).open("load_check")
    tab.main.get_by_role("combobox", name="Athlete").fill("Player One")
    tab.page.keyboard.press("Enter")
    tab.settle().click("Units")
    tab.page.get_by_role("combobox", name="Haemoglobin").click()
    tab.page.get_by_role("option", name="Hb (g/dL)").click()
    tab.settle().click("Units")
    tab.main.get_by_text("No symptoms").click()
    tab.settle().fill("CK (U/L)", 600).fill("Urea (mmol/L)", "5,2").fill("Hb (g/dL)", 14.1).click("Check")

    advice = tab.main.get_by_text("Reduce the load and allow more recovery.").bounding_box()
    assert advice["y"] + advice["height"] < VISIBLE_HEIGHT
    assert tab.main.locator(".js-plotly-plot").get_by_text("Reduce", exact=True).is_visible()
    assert "The rules decided." in tab.text and "Saved." in tab.text

    tab.click("Tick symptoms").page.get_by_text("Dark urine").click()
    tab.settle().page.keyboard.press("Escape")
    expect(tab.main.get_by_role("checkbox", name="No symptoms")).not_to_be_checked()
    assert "Reduce the load" not in tab.settle().text
    assert "see the doctor today" in tab.click("Check").text

    file = tmp_path / "squad.csv"
    file.write_text("Name,CK,BUN (mg/dL),Hb\nWell,150,14,150\nPlayer One,150,14,150\nSore,2500,14,150\n")
    tab.click("A squad's file", "tab").upload(file)
    assert "1 refer, 1 reduce, 1 hold" in tab.text
    tab.main.get_by_text("All that I do not answer are new people").click()
    assert "1 refer, 1 reduce, 1 raise" in tab.settle().text
    expect(tab.main.get_by_role("tabpanel").last.locator("strong")).to_have_text(
        ["squad.csv", "Player One", "Sore", "Well"]
    )
    assert "3 new" in tab.click("Save to the squad").text
    assert "Hb (g/dL)" in tab.open("load_check").text


def test_the_demo_has_examples_and_leaves_real_blood_to_club(phone, tmp_path):
    phone.open("load_check").click("Try an example")
    assert "Reduce the load" in phone.click("Try an example").text and "Not saved" in phone.text
    assert "The Demo's thresholds" in phone.click("A squad's file", "tab").click("Try a simulated").text

    (file := tmp_path / "squad.csv").write_text("Name,CK,Urea,Hb\nWell,150,5,150\n")
    phone.upload(file)
    expect(phone.main.get_by_text("The club's thresholds were used")).to_be_visible()


def test_nothing_carries_over_to_the_next_athlete_and_symptoms_must_be_answered(club):
    store("Ann", "hold", days_ago=9), store("Bea", "hold", days_ago=9)

    def check(name, day=None):
        club.choose("Athlete", name).fill("CK (U/L)", 150).fill("Urea (mmol/L)", 5).fill("Hb (g/L)", 150)
        return (club.type_day("Day of the sample", day) if day else club).click("Check").text

    club.open("load_check").choose("Athlete", "Ann").main.get_by_text("No symptoms").click()
    assert "room for an increase" in check("Ann", ago(3))
    assert "Tick No symptoms" in check("Bea")
    saved = history(CLUB, "load").tail(2)
    assert list(zip(saved["date"].dt.date, saved["status"], strict=True)) == [
        (ago(3), "raise"),
        (ago(0), "hold"),
    ]

    club.main.get_by_text("No symptoms", exact=True).click()
    club.settle().go("squad").go("load_check")
    expect(club.main.get_by_role("checkbox", name="No symptoms")).not_to_be_checked()
    assert "That day cannot be right" in club.type_day("Day of the sample", ago(-2)).text
    expect(club.main.get_by_role("button", name="Check", exact=True)).to_be_disabled()


def test_a_laboratorys_report_asks_once_about_a_column(club, tmp_path):
    tests = ("CK,150,U/L", "Urea,5,mmol/L", "Hb,15,g/dL")
    rows = [f"{name},{ago(1)},{test},B2" for name in ("Ann", "Bea") for test in tests]
    text = "\n".join(["Patient,Collected,Test,Result,Unit,Rack", *rows, f"Bea,{ago(1)},Ferritin,9,ug/L,B2"])
    (file := tmp_path / "report.csv").write_text(text)
    assert (
        "2 hold. For the doctor: 1"
        in club.open("load_check").click("A squad's file", "tab").upload(file).text
    )
    club.main.get_by_text("Rack", exact=True).click()
    assert "1 hold, 1 raise" in club.settle().click("These hold nothing medical").text
    assert "2 new" in club.click("Save to the squad").text
    assert "1 waiting for a decision" in club.open("squad").text
    assert (
        "were not understood" not in club.open("load_check").click("A squad's file", "tab").upload(file).text
    )
    assert "Rack" in club.open("settings").click("Ignored columns", "tab").text
