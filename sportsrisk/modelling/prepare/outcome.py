"""The label column: which classes it holds, and which of two is the event."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sportsrisk.errors import InputError
from sportsrisk.messages import Option
from sportsrisk.tables import Sheet
from sportsrisk.tables.parse.ordering import in_order
from sportsrisk.tables.parse.typed import text_values
from sportsrisk.tables.parse.words import MISSING, TRUTH, answer_key
from sportsrisk.tables.variables import Variable

MOST_CLASSES = 40
YES, NO = "yes", "no"
EVENTS = {YES, "injured", "injury", "positive"}
NON_EVENTS = {NO, "uninjured", "not injured", "non injured", "no injury", "healthy", "none", "negative"}


@dataclass(frozen=True)
class Outcome:
    """`codes` index `classes`, spelled as the user spells them; -1 is a row without a label."""

    header: str
    classes: tuple[str, ...]
    codes: np.ndarray


def read_outcome(
    sheet: Sheet, header: str, declared: Variable, binary: bool, positive: object = None
) -> Outcome:
    """Read the label column. Of two classes the event comes second, and a task that flags risk never guesses it."""
    keys, spelling = _keys_and_spellings(sheet, header, declared)
    counts = keys.value_counts()
    _check_class_count(sheet, header, keys, spelling, binary)
    levels = {_key(level): level for level in declared.levels}
    rising = in_order([spelling[key] for key in counts.index])
    order = sorted(counts.index, key=lambda key: rising.index(spelling[key]))
    if not binary and set(order) <= set(levels):
        order, spelling = [key for key in levels if key in spelling], levels
    if len(order) == 2:
        event = _event(order, positive, declared)
        if event is None and (binary or positive is not None):
            raise InputError(
                "event_unclear",
                "{file}, column '{header}' holds '{first}' and '{second}'{asked}. Say which of these is the event.",
                "Give it as {option}.",
                file=sheet.name,
                header=header,
                first=spelling[order[0]],
                second=spelling[order[1]],
                asked="" if positive is None else f", not '{positive}'",
                option=Option("positive", "VALUE"),
            )
        order.sort(key=lambda key: key == event)
    return Outcome(header, tuple(spelling[key] for key in order), pd.Index(order).get_indexer(keys))


def outcome_spellings(sheet: Sheet, header: str, declared: Variable) -> tuple[list[str], str | None]:
    """The column's classes, and the one that looks like the event, for the user to confirm."""
    _, spelling = _keys_and_spellings(sheet, header, declared)
    event = _event(list(spelling), None, declared) if len(spelling) == 2 else None
    return sorted(spelling.values()), spelling[event] if event else None


def match_outcome(sheet: Sheet, header: str, declared: Variable, classes: tuple[str, ...]) -> np.ndarray:
    """Codes into a trained model's `classes`; -1 is a row without a label."""
    keys, spelling = _keys_and_spellings(sheet, header, declared)
    codes = pd.Index([_declared_key(name, declared) for name in classes]).get_indexer(keys)
    for row in np.flatnonzero((codes < 0) & keys.notna())[:1]:
        raise InputError(
            "unknown_outcome",
            "{file}, {address}: the model does not know the outcome '{outcome}'. Use its own: {known}.",
            file=sheet.name,
            address=sheet.address(int(row), header),
            outcome=spelling[keys[row]],
            known=", ".join(classes),
        )
    return codes


def class_order(
    names: list[str], counts: np.ndarray, declared: Variable, binary: bool, positive: object
) -> np.ndarray:
    """The order that `read_outcome` gives these classes, with the rarer of two as the event if none is plain."""
    keys, levels = (
        [_declared_key(name, declared) for name in names],
        [_key(level) for level in declared.levels],
    )
    if binary and len(keys) != 2:
        raise InputError(
            "not_two_outcomes",
            "The outcome holds {count} different values, and this task needs exactly two.",
            count=len(keys),
        )
    if binary:
        event = _event(keys, positive, declared)
        if event is None and positive is not None:
            raise InputError(
                "unknown_positive",
                "The outcome has no value '{positive}'. Choose from: {known}.",
                positive=positive,
                known=", ".join(names),
            )
        return np.argsort([key == (event or keys[counts.argmin()]) for key in keys])
    if set(keys) <= set(levels):
        return np.argsort([levels.index(key) for key in keys])
    return np.argsort([in_order(names).index(name) for name in names])


def _key(text: str) -> str:
    key = answer_key(text)
    return (YES if TRUTH[key] else NO) if key in TRUTH else key


def _declared_key(text: str, declared: Variable) -> str:
    """Return a label's class. Aliases go first, since a task may give '1' a meaning other than yes."""
    aliases = {answer_key(alias): level for alias, level in declared.level_aliases.items()}
    return _key(aliases.get(answer_key(text), text))


def _keys_and_spellings(sheet: Sheet, header: str, declared: Variable) -> tuple[pd.Series, dict[str, str]]:
    """Each row's class, however it was typed, and each class's commonest spelling."""
    typed = pd.Series(text_values(sheet.columns[header], MISSING))
    key_of = {text: _declared_key(text, declared) for text in typed.value_counts().index}
    spelling = {key: re.sub(r"(?<=\d)\.0+$", "", text) for text, key in reversed(key_of.items())}
    return typed.map(key_of), spelling


def _event(keys: list[str], positive: object, declared: Variable) -> str | None:
    if positive is not None:
        wanted = _declared_key(str(positive), declared)
        return wanted if wanted in keys else None
    for key, other in (keys, keys[::-1]):
        # Beside a 2, a 1 stands for yes in some surveys and for no in others.
        is_event = key in EVENTS and other not in EVENTS and not other.isdigit()
        is_denied = other == f"no {key}" or other.replace("negative", "positive") == key
        if is_event or is_denied or (other in NON_EVENTS and key not in NON_EVENTS):
            return key
    return None


def _check_class_count(
    sheet: Sheet, header: str, keys: pd.Series, spelling: dict[str, str], binary: bool
) -> None:
    counts, where = keys.value_counts(), f"{sheet.name}, column '{header}'"
    if len(counts) < 2:
        found = f"holds only '{spelling[counts.index[0]]}'" if len(counts) else "is empty"
        remedy = "fill in its empty cells, which count as unknown" if keys.hasnans else "add the others"
        raise InputError(
            "one_outcome",
            "{where} {found}. A model needs rows of at least two outcomes: {advice}.",
            where=where,
            found=found,
            advice=remedy,
        )
    if len(counts) > MOST_CLASSES:
        raise InputError(
            "too_many_classes",
            "{where} holds {count} different values, too many for an outcome. Choose the column that holds "
            "each row's class.",
            where=where,
            count=len(counts),
        )
    if binary and len(counts) > 2:
        odd = counts.index[-1]
        raise InputError(
            "third_outcome",
            "{file}, {address}: '{outcome}' is one of {count} different outcomes. The column must hold just "
            "two, such as yes and no: correct it, or choose another column.",
            file=sheet.name,
            address=sheet.address(int((keys == odd).argmax()), header),
            outcome=spelling[odd],
            count=len(counts),
        )
