"""Why a workbook cannot be opened."""

from collections.abc import Iterator
from contextlib import contextmanager

from sportsrisk.errors import InputError


def protected(name: str) -> InputError:
    return InputError(f"{name} is protected by a password. Save a copy without one.")


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """zipfile, expat and xlrd meet a damaged file with errors of every kind, down to failed assertions."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"{name} is damaged or cut off. Save or download it again.") from error
