"""Every error and note in the source can be put into words."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import sportsrisk
from sportsrisk.cli.options import as_flag
from sportsrisk.messages import Message, Option, as_argument


def written():
    """Each call that spells out a code and its templates."""
    for path in Path(sportsrisk.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text())) if "child" not in path.parts else ():
            name = ast.unparse(call.func).rpartition(".")[2] if isinstance(call, ast.Call) else ""
            if re.fullmatch(r"Message|(Input|NotAllowed|SignedOut|NoRows|ChoiceNeeded|\w*Store)Error", name):
                yield f"{path.name}:{call.lineno}", call


def test_each_template_has_its_fields_and_none_is_built_from_a_users_text():
    calls = list(written())
    assert len(calls) > 200
    for place, call in calls:
        if place.startswith("messages.py") or not call.args or not isinstance(call.args[0], ast.Constant):
            continue
        code, *templates = call.args
        assert re.fullmatch(r"[a-z_]+", code.value) and templates, place
        parts = [part for template in templates for part in ast.walk(template)]
        assert not any(isinstance(part, ast.JoinedStr) for part in parts), place
        texts = [part.value for part in parts if isinstance(part, ast.Constant)]
        used = {field for text in texts for _, field, _, _ in Formatter().parse(text) if field}
        assert used <= {keyword.arg for keyword in call.keywords}, place


@pytest.mark.parametrize(
    ("option", "command", "python"),
    [
        (Option("units", {"Hb": "g/dL"}), '--unit "Hb=g/dL"', "choices=Choices(units={'Hb': 'g/dL'})"),
        (Option("day_first", False), "--month-first", "read_table(FILE, day_first=False)"),
        (Option("ignore", ["Days out"]), '--ignore "Days out"', "choices=Choices(ignore=['Days out'])"),
        (Option("id", 'a "b" $c'), """--id 'a "b" $c'""", """id='a "b" $c'"""),
        (Option("id", ""), '--id ""', "id=''"),
    ],
)
def test_each_interface_words_a_remedy_its_own_way(option, command, python):
    message = Message("example", "{cell} is unclear.", "Use {option}.", cell="{x}", option=option)
    assert message.worded(as_flag) == f"{{x}} is unclear. Use {command}."
    assert message.worded(as_argument) == str(message) == f"{{x}} is unclear. Use {python}."
    assert message.worded(None) == "{x} is unclear."
