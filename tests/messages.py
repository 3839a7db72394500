"""Asserting on errors and notes by their codes."""

from contextlib import contextmanager

import pytest

from sportsrisk.errors import InputError


@contextmanager
def refused(code, match=None, kind=InputError):
    """`match` is for what the user must be told of their own file, such as the cell."""
    with pytest.raises(kind, match=match) as caught:
        yield caught
    assert caught.value.code == code


def codes(notes):
    return [note.code for note in notes]


def fields(notes, code):
    """The fields of the one note that has this code."""
    (note,) = (note for note in notes if note.code == code)
    return note.fields
