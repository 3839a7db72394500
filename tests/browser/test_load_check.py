from playwright.sync_api import expect

from tests.browser.harness import PHONE
from tests.people import PASSWORD, sign_in_as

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
    tab.fill("CK (U/L)", 600).fill("Urea (mmol/L)", 5.2).fill("Hb (g/dL)", 14.1).click("Check")

    advice = tab.main.get_by_text("Reduce the load and allow more recovery.").bounding_box()
    assert advice["y"] + advice["height"] < VISIBLE_HEIGHT
    assert tab.main.locator(".js-plotly-plot").get_by_text("Reduce", exact=True).is_visible()
    assert "The rules decided." in tab.text and "Saved." in tab.text

    tab.main.get_by_text("Dark urine").click()
    assert "Reduce the load" not in tab.settle().text
    assert "see the doctor today" in tab.click("Check").text

    file = tmp_path / "squad.csv"
    file.write_text("Name,CK,BUN (mg/dL),Hb\nWell,150,14,150\nPlayer One,150,14,150\nSore,2500,14,150\n")
    tab.click("A squad's file", "tab").upload(file)
    assert "1 refer, 1 reduce, 1 raise" in tab.text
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
