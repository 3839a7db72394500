"""Small pieces that every page uses."""

import codecs
import mimetypes
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import PurePath
from typing import Any

import streamlit as st

from sportsrisk.club.store.access import Permission
from sportsrisk.club.store.transaction import AuditEntry, log_action
from sportsrisk.dashboard.navigation import SCREENS, screens_for
from sportsrisk.dashboard.server import session
from sportsrisk.dashboard.server.gate import owner_mark
from sportsrisk.errors import SportsriskError
from sportsrisk.messages import Message

PAGE_TITLE = "shell.page_title"
UNEXPECTED = (
    "Something went wrong on this page. Reload it to try again; the server's console has the details."
)

# Streamlit finds addresses and `:codes:` after it has undone the escapes. A word joiner hides them.
_SPOTTED_LATER = re.compile(r"(?<=:)(?=[^\s\d])|(?<=www)(?=\.)|(?<=@)", re.IGNORECASE)


def header(title: str, lead: str = "") -> None:
    """Draw the page's title, and one sentence on what it answers."""
    st.title(title, anchor=False)
    if lead:
        st.caption(lead)


def in_words(text: object) -> str:
    """Word a message or an error for a page, which has widgets in place of options."""
    message = text.message if isinstance(text, SportsriskError) else text
    return message.worded(None) if isinstance(message, Message) else str(message)


def plain(text: object) -> str:
    """Escape text or a message for Markdown, so that it can become no link, image or formatting."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", _SPOTTED_LATER.sub("\u2060", in_words(text)))


def capitalised(text: str) -> str:
    """Capitalise the first letter only: `str.capitalize` would turn °C into °c."""
    return text[:1].upper() + text[1:]


def show_error(error: Exception) -> bool:
    """Show a message that was written for the user; any other may quote a patient's data."""
    st.error(plain(error) if isinstance(error, SportsriskError) else UNEXPECTED, icon=":material/error:")
    return True


@contextmanager
def errors_shown() -> Iterator[None]:
    """Show the block's message for the user in place, and go on with the rest of the page."""
    try:
        yield
    except SportsriskError as error:
        show_error(error)


def chart(figure: Any, **options: Any) -> Any:
    """Draw a Plotly figure. Takes the options of `st.plotly_chart`, such as `key` and `alt`."""
    return st.plotly_chart(figure, config={"displayModeBar": False}, **options)


def tabs(sections: Mapping[str, Callable[[], object]], key: str) -> None:
    """Draw tabs, and run only the open one's function."""
    for tab, show in zip(st.tabs(list(sections), key=key, on_change="rerun"), sections.values(), strict=True):
        if tab.open:
            with tab, errors_shown():
                show()


def download(
    label: str, data: bytes | Callable[[], bytes], file_name: str, *, marked: bool = True, **options: Any
) -> None:
    """Offer a download that is logged, and served to this sign-in alone. A callable runs on the click.

    In the Demo the file's name says that it is simulated, unless it is not `marked`, as for a blank template.
    """
    if marked and session.in_demo() and "simulated" not in file_name.lower():
        file_name = f"SIMULATED-{file_name}"
    file_name = re.sub(r"[^\w.() -]", "_", file_name)
    # The file's name may hold an athlete's, which the audit log must not.
    subject = f"a {PurePath(file_name).suffix} file from {st.session_state.get(PAGE_TITLE, 'a page')}"

    def produce() -> bytes:
        log_action(session.actor(), Permission.DOWNLOAD, AuditEntry("exported", subject))
        # Without the mark, Excel on Windows garbles a CSV file's accents.
        mark = codecs.BOM_UTF8 if file_name.endswith(".csv") else b""
        return mark + (data() if callable(data) else data)

    kind = mimetypes.guess_type(file_name)[0] or "application/octet-stream"
    # Streamlit tells large files apart by samples and type; the edition keeps it from serving an old one.
    mime = f"{kind}; {owner_mark(session.actor().token)}; edition={secrets.token_hex(8)}"
    options = {"key": f"download:{label}:{file_name}", "icon": ":material/download:", **options}
    st.download_button(label, session.with_actor(produce), file_name, mime, on_click="ignore", **options)


def confirmed(label: str, warning: str, key: str) -> bool:
    """Draw a button for what cannot be undone. Return True once it is pressed again, under its `warning`."""
    with st.popover(label, icon=":material/delete:", key=f"confirm:{key}"):
        st.caption(warning)
        return st.button(f"{label} for good", type="primary", key=f"confirmed:{key}")


def local_time(moment: datetime) -> str:
    """Write a UTC time from the store by the visitor's clock."""
    return f"{moment - timedelta(minutes=st.context.timezone_offset or 0):%d %b %Y, %H:%M}"


def link(page: str, label: str | None = None) -> None:
    """Draw a link to a page, such as `"train"`, for those who may open it."""
    screen = SCREENS[page]
    if screen in screens_for(session.user()):
        st.page_link(screen.path, label=label or screen.title, icon=screen.symbol)


def go_to(page: str) -> None:
    """Leave for another page at once."""
    st.switch_page(SCREENS[page].path)
