from datetime import timedelta

import pytest

from sportsrisk.club.accounts import users
from sportsrisk.club.accounts.audit import audit_trail
from sportsrisk.club.store import transaction
from sportsrisk.club.store.access import OWNER, Actor, SignedOutError, User
from sportsrisk.club.store.base import now
from sportsrisk.club.store.transaction import whoami
from tests.messages import refused
from tests.people import PASSWORD, sign_in_as
from tests.squad import contents

ANYONE = Actor("club")


def test_nobody_signs_in_until_the_first_account_exists():
    assert whoami(ANYONE).role == "doctor"
    users.add_account(ANYONE, " Dr  Lee ", "doctor", PASSWORD)
    for stranger in (ANYONE, Actor("demo"), Actor("club", ""), Actor("club", "guess")):
        with pytest.raises(SignedOutError):
            whoami(stranger)
    assert whoami(Actor("club", users.sign_in("DR LEE", PASSWORD))) == User("dr lee", "doctor")


def test_the_store_holds_neither_password_nor_token():
    token = sign_in_as("doctor").token
    stored = str(contents())
    assert "$argon2id$" in stored
    assert PASSWORD not in stored and token not in stored


def test_a_refusal_does_not_say_which_half_was_wrong_and_is_logged():
    sign_in_as("doctor")
    for name in ("doctor", "my secret words"):
        with refused("wrong_password", kind=SignedOutError):
            users.sign_in(name, "wrong")
    subjects = audit_trail(OWNER, "refused")["subject"].tolist()
    assert subjects == ["a sign-in as an unknown name", "a sign-in as doctor"]


@pytest.mark.parametrize(
    "end",
    [
        lambda coach: users.remove_account(OWNER, "coach"),
        lambda coach: users.set_password(OWNER, "coach", "another password"),
        lambda coach: users.sign_out(coach.token),
    ],
)
def test_a_sign_in_ends_at_once(end):
    coach = sign_in_as("coach")
    end(coach)
    with pytest.raises(SignedOutError):
        whoami(coach)


def test_a_sign_in_expires(monkeypatch):
    coach = sign_in_as("coach")
    monkeypatch.setattr(transaction, "now", lambda: now() + users.SIGN_IN_LASTS + timedelta(seconds=1))
    with pytest.raises(SignedOutError):
        whoami(coach)


def test_the_club_cannot_lock_itself_out():
    with refused("doctor_needed_first"):
        users.add_account(ANYONE, "coach", "coach", PASSWORD)
    with refused("only_doctor"):
        users.remove_account(sign_in_as("doctor"), "doctor")


@pytest.mark.parametrize(
    ("name", "role", "password", "code"),
    [
        ("", "doctor", PASSWORD, "bad_account_name"),
        ("(this computer)", "doctor", PASSWORD, "bad_account_name"),
        ("lee", "admin", PASSWORD, "unknown_role"),
        ("lee", "doctor", "short", "bad_password_length"),
    ],
)
def test_a_bad_account_is_refused(name, role, password, code):
    with refused(code):
        users.add_account(OWNER, name, role, password)


def test_a_name_is_taken_whatever_its_case():
    sign_in_as("doctor")
    with refused("account_exists"):
        users.add_account(OWNER, "Doctor", "coach", PASSWORD)


def test_each_user_comes_back_to_their_own_workspace():
    assert users.last_workspace(None) == "demo"
    doctor, coach = sign_in_as("doctor", "demo"), sign_in_as("coach")
    users.remember_workspace(doctor)
    assert [users.last_workspace(who.token) for who in (doctor, coach)] == ["demo", "club"]
