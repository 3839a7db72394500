"""The accounts, audit and backup tabs of the Settings page."""

from datetime import date
from functools import partial
from typing import get_args

import pandas as pd
import streamlit as st

from sportsrisk.club.accounts import users
from sportsrisk.club.accounts.audit import audit_trail
from sportsrisk.club.store import backup
from sportsrisk.club.store.access import Role
from sportsrisk.club.store.folder import data_folder
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.server import session
from sportsrisk.errors import InputError
from sportsrisk.tables import table_bytes

AUDIT_ROWS_SHOWN = 500
AUDIT_HEADINGS = {"at": "When", "account": "Who", "action": "Did", "subject": "What", "athlete": "Athlete"}
ROLE_CAPTIONS = ("Sees and changes everything", "Sees statuses and advice, and enters markers")
PASSWORD_HINT = f"At least {users.SHORTEST_PASSWORD} characters: try a few words"
FORM_WIDTH = 560


def show_accounts() -> None:
    existing = users.list_accounts(session.actor())
    if not existing:
        st.info(
            "Nobody signs in yet, so anyone at this computer sees everything. Add your own account first: "
            "from then on everybody signs in, to the Demo too.",
            icon=":material/lock_open:",
        )
    for account in existing:
        with st.container(border=True, horizontal=True, vertical_alignment="center", width=FORM_WIDTH):
            st.markdown(f"**{widgets.plain(account.name)}** · {account.role}", width="stretch")
            if st.button("New password", key=f"password:{account.name}"):
                _change_password(account.name)
            if st.button("Remove", key=f"remove:{account.name}"):
                _remove(account.name)
    _add_account(first=not existing)


def _add_account(first: bool) -> None:
    added = st.session_state.get("accounts.added", 0)
    # A new key empties the form after a success only.
    with st.form(f"add_account:{added}", width=FORM_WIDTH):
        st.subheader("Your own account" if first else "Add an account", anchor=False)
        name, typed = st.text_input("Name", autocomplete="off"), _ask_password()
        role: Role = "doctor"
        if not first:
            role = st.radio("Role", get_args(Role), 1, str.title, captions=ROLE_CAPTIONS)
        if st.form_submit_button("Add account", type="primary"):
            with widgets.errors_shown():
                users.add_account(session.actor(), name, role, _agreed(*typed))
                st.session_state["accounts.added"] = added + 1
                st.rerun()


def _ask_password() -> tuple[str, str]:
    """Ask for a password twice, since a slip in the only doctor's would shut everybody out."""
    box = partial(st.text_input, type="password", autocomplete="new-password")
    return box("Password", placeholder=PASSWORD_HINT), box("Type it again")


def _agreed(password: str, again: str) -> str:
    if password != again:
        raise InputError("passwords_differ", "The two passwords differ. Type both again.")
    return password


@st.dialog("New password")
def _change_password(name: str) -> None:
    with st.form("new_password", border=False):
        st.caption(f"{widgets.plain(name)} will be signed out everywhere.")
        typed = _ask_password()
        if st.form_submit_button("Change password", type="primary"):
            with widgets.errors_shown():
                users.set_password(session.actor(), name, _agreed(*typed))
                st.toast("The password is changed.", icon=":material/check_circle:")
                st.rerun()


@st.dialog("Remove this account?")
def _remove(name: str) -> None:
    st.write(f"{widgets.plain(name)} will be signed out at once. What they did stays in the audit log.")
    if st.button("Remove account", type="primary"):
        with widgets.errors_shown():
            users.remove_account(session.actor(), name)
            st.rerun()


def show_audit() -> None:
    elsewhere = " Sign-ins and backups are logged in Club." if session.in_demo() else ""
    st.caption(f"Who viewed, changed or exported what.{elsewhere}")
    search = st.text_input("Search", placeholder="An athlete, an account or an action")
    trail = audit_trail(session.actor(), search, AUDIT_ROWS_SHOWN)
    if trail.empty:
        st.info("Nothing in the log matches. Try fewer words.")
        return
    shown = trail.assign(at=trail["at"].map(widgets.local_time))
    st.dataframe(shown.rename(columns=AUDIT_HEADINGS), hide_index=True)
    if len(trail) == AUDIT_ROWS_SHOWN:
        st.caption(f"The newest {AUDIT_ROWS_SHOWN} entries. The download has them all.")
    widgets.download(
        "Download the log", lambda: _audit_file(audit_trail(session.actor(), search)), "audit-log.csv"
    )


def _audit_file(trail: pd.DataFrame) -> bytes:
    """Return the audit log as CSV, without athletes' names, so that it can go to an auditor."""
    stamped = trail.assign(at=trail["at"].dt.strftime("%Y-%m-%dT%H:%M:%SZ"))
    return table_bytes(stamped.drop(columns="athlete"), ".csv")


def show_backup() -> None:
    st.subheader("Back up", anchor=False)
    st.write(
        "One file with everything: Club and Demo, models, accounts and the audit log. "
        "It holds medical data and is not encrypted, so keep it somewhere safe, on another disk."
    )
    name = f"sportsrisk-backup-{date.today()}.zip"
    widgets.download(
        "Download a backup", lambda: backup.backup_bytes(session.actor()), name, marked=False, type="primary"
    )
    last = backup.last_backup(session.actor())
    made = (
        f"The last backup was made on {widgets.local_time(last)}." if last else "No backup has been made yet."
    )
    st.caption(f"{made} The data folder is {widgets.plain(data_folder())}")
    _restore()
    _kept_copies()


def _restore() -> None:
    st.subheader("Restore", anchor=False)
    upload = st.file_uploader("A backup file")
    if upload is None:
        return
    st.warning(
        "This replaces everything with the backup and signs everybody out. Accounts and passwords go back "
        "to what they were then. A copy of today's data is kept in the data folder.",
        icon=":material/warning:",
    )
    if st.button("Replace everything with this backup", type="primary"):
        with widgets.errors_shown(), st.spinner("Checking and restoring"):
            backup.restore_backup(session.actor(), upload)
            session.reset()
            st.toast("The backup is restored.", icon=":material/check_circle:", duration="long")
            st.rerun()


def _kept_copies() -> None:
    if copies := backup.kept_copies(session.actor()):
        st.subheader("Kept from before a restore", anchor=False)
        st.caption(
            "Each can be restored in turn. They also hold any athlete erased since: delete them once sure."
        )
        st.text("\n".join(copy.name for copy in copies))
        if widgets.confirmed("Delete these copies", "What only they hold will be lost.", "copies"):
            backup.delete_kept_copies(session.actor())
            st.rerun()
