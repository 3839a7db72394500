"""A user's file in a page: kept across pages, read once, with a question wherever it is ambiguous."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from sportsrisk.club import layouts
from sportsrisk.dashboard.components import widgets
from sportsrisk.dashboard.server import session
from sportsrisk.tables import ChoiceNeededError, Choices, Sheet, read_sheet
from sportsrisk.tasks.samples import template

FILE_TYPES = ("csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods")
_TAKEN = "uploads.taken"


@dataclass
class Upload:
    """`options` are the user's answers for `read_sheet`; `mapping`, `units` and `missing` are about columns.

    `said` has them all in words. They are remembered for the `layout`, which is known once the file is read.
    """

    name: str
    data: bytes
    digest: str
    options: dict[str, Any] = field(default_factory=dict)
    mapping: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)
    said: dict[str, str] = field(default_factory=dict)
    layout: str = ""
    sheet: Sheet | None = None


def upload_sheet(
    label: str, key: str, read: Callable[..., Sheet] = read_sheet, types: Sequence[str] | None = FILE_TYPES
) -> Sheet | None:
    """Ask for a file, and return its table once there is one that can be read."""
    # The box hands its file over and gives way to an empty one. Were it to keep the file, then any run without
    # the box, such as one that shows a progress bar, would end as if the user had removed it.
    widget = f"upload:{key}:{st.session_state.get(_TAKEN, {}).get(key, 0)}"
    st.file_uploader(label, types, key=widget, on_change=_take, args=[key, widget])
    upload = _uploads().get(key)
    if upload is None:
        return None
    _show_in_use(upload, key)
    if upload.sheet is None:
        with _asking(upload), st.spinner("Reading the file"):
            upload.sheet = read(upload.data, name=upload.name, **upload.options)
        upload.layout = layouts.layout_of(upload.sheet.headers)
    for note in upload.sheet.notes:
        st.caption(f":material/info: {widgets.plain(note)}")
    return upload.sheet


def offer_template(task: str, label: str = "Download the template") -> None:
    widgets.download(label, partial(template, task), f"{task}-template.xlsx", marked=False)


def provide(key: str, name: str, data: bytes) -> None:
    """Put a file in place as if it had been uploaded."""
    _uploads()[key] = Upload(name, data, hashlib.sha256(data).hexdigest())


def move_to_club(key: str) -> None:
    """Switch to Club, taking only this upload along, and say so. Rerun next."""
    upload = _uploads()[key]
    session.switch("club")
    _uploads()[key] = upload
    st.toast("Your file is real data, so you are now in Club.", icon=":material/lock:", duration="long")


def identity(sheet: Sheet) -> str:
    """Return a key for a job or a widget that changes with the file and the way of reading it."""
    upload = _upload_of(sheet)
    return f"{upload.digest[:24]}{sorted(upload.options.items())}{sorted(upload.units.items()) or ''}"


def table_identity(sheet: Sheet) -> str:
    """Return a key like `identity` that outlasts an answer about decimal marks or dates."""
    upload = _upload_of(sheet)
    return f"{upload.digest[:24]}{upload.options.get('sheet', '')}"


@contextmanager
def asking(sheet: Sheet) -> Iterator[Choices]:
    """Turn an ambiguity in the sheet into a question that stops the page. Yield the answers so far."""
    upload = _upload_of(sheet)
    with _asking(upload):
        yield Choices(dict(upload.mapping), dict(upload.units), missing=dict(upload.missing))


@contextmanager
def _asking(upload: Upload) -> Iterator[None]:
    try:
        yield
    except ChoiceNeededError as error:
        before = _remembered(upload).get(_question(error))
        if before is not None and before in error.candidates and _question(error) not in upload.said:
            _apply(upload, error, before)
            st.rerun()
        st.warning(widgets.plain(error), icon=":material/help:")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Which is it?", width="content")
            for answer, words in error.candidates.items():
                st.button(widgets.plain(words), on_click=_answer, args=[upload, error, answer], wrap=True)
        st.stop()


def _question(error: ChoiceNeededError) -> str:
    return f"{error.option}:{error.variable}"


def _remembered(upload: Upload) -> dict[str, str | bool]:
    """Return earlier answers for this layout. They settle only what a file leaves open."""
    return layouts.get_replies(session.actor(), upload.layout) if upload.layout else {}


def _answer(upload: Upload, error: ChoiceNeededError, answer: str | bool) -> None:
    if upload.layout:
        layouts.set_replies(session.actor(), upload.layout, _remembered(upload) | {_question(error): answer})
    _apply(upload, error, answer)


def _apply(upload: Upload, error: ChoiceNeededError, answer: str | bool) -> None:
    upload.said[_question(error)] = error.candidates[answer]
    if error.option in ("mapping", "units", "missing"):
        getattr(upload, error.option)[error.variable] = str(answer)
    else:
        upload.options[error.option], upload.sheet = answer, None


def _forget(key: str, upload: Upload) -> None:
    if _remembered(upload):
        layouts.set_replies(session.actor(), upload.layout, {})
    provide(key, upload.name, upload.data)


def _show_in_use(upload: Upload, key: str) -> None:
    said = f" ({widgets.plain('; '.join(upload.said.values()))})" if upload.said else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":material/description: Using **{widgets.plain(upload.name)}**{said}", width="content")
        if said:
            st.button("Ask me again", f"again:{key}", on_click=_forget, args=[key, upload])
        st.button("Remove", f"remove:{key}", on_click=_drop, args=[key], icon=":material/close:")


def _take(key: str, widget: str) -> None:
    if file := st.session_state.get(widget):
        provide(key, file.name, file.getvalue())
        st.session_state.setdefault(_TAKEN, Counter())[key] += 1


def _drop(key: str) -> None:
    _uploads().pop(key, None)


def _uploads() -> dict[str, Upload]:
    return st.session_state.setdefault("uploads", {})


def _upload_of(sheet: Sheet) -> Upload:
    return next(upload for upload in _uploads().values() if upload.sheet is sheet)
