from sportsrisk.club.accounts.audit import audit_trail
from tests.people import PASSWORD
from tests.squad import CLUB, contents, store


def add_account(tab, name):
    tab.fill("Name", name).fill("Password", PASSWORD).fill("Type it again", PASSWORD)
    tab.main.get_by_role("button", name="Add account").click()


def test_a_club_backs_up_restores_and_manages_its_accounts(club, visit):
    store("Ann", "hold")
    before = contents()["results"]
    saved = club.open("settings").click("Backup", "tab").download("Download a backup").path()
    store("Bea", "reduce")
    assert "not a sportsrisk backup" in club.upload(__file__).click("Replace everything").text
    club.upload(saved).click("Replace everything").page.get_by_text("The backup is restored").wait_for()
    assert contents()["results"] == before

    add_account(club.click("Accounts", "tab"), "lee")
    club.page.wait_for_url("**/login")
    add_account(club.sign_in("lee", PASSWORD).go("settings"), "kim")
    assert "kim · coach" in club.settle().text

    coach = visit(club.server, phone=True).sign_in("kim", PASSWORD)
    coach.page.reload()
    assert coach.settle().page.url.endswith("/load_check")
    club.click("Remove").page.get_by_role("button", name="Remove account").click()
    coach.page.wait_for_url("**/login")

    log = club.settle().click("Audit log", "tab").download("Download the log").path().read_text()
    assert "lee,changed,removed the account kim" in log
    club.page.get_by_role("button", name="Sign out").click()
    club.page.wait_for_url("**/login")
    assert audit_trail(CLUB)["action"].iloc[:2].tolist().count("signed out") == 1


def test_switching_workspace_drops_uploads_and_survives_a_reload(demo, tmp_path):
    named = tmp_path / "www.club.test ![](x) a@b.test.csv"
    named.write_text("")
    demo.open("train").upload(named)
    assert "club.test" in demo.main.get_by_role("alert").inner_text()
    assert not demo.main.get_by_role("alert").locator("a, img").count()
    assert "club.test" not in demo.switch("club").text
    demo.page.reload()
    assert "Your club's own data" in demo.settle().text
