import re
import subprocess
import sys
import zipfile
from importlib.metadata import distribution

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from sportsrisk.dashboard.navigation import SCREENS
from sportsrisk.dashboard.paths import APP_ROOT
from tests.browser.harness import Server
from tests.browser.wire import Wire
from tests.people import sign_in_as

# The Mozilla licence binds only changes to its own files, which we do not make.
PERMISSIVE = re.compile(r"\b(MIT|0?BSD|Apache|ISC|PSF|Python Software Foundation|MPL|Mozilla|Unlicense)\b")
# Words of the MIT, BSD and Apache licences, for packages that give the text and no name.
PERMISSIVE_TEXT = re.compile(r"hereby granted, free of charge|Redistribution and use in|under the Apache")


def direct_requirements():
    return [Requirement(line) for line in (APP_ROOT / "requirements.txt").read_text().split()]


def all_dependencies():
    found, waiting = {}, direct_requirements()
    while waiting:
        wanted = waiting.pop()
        if (key := (canonicalize_name(wanted.name), *wanted.extras)) not in found:
            found[key] = distribution(wanted.name)
            waiting += [
                need
                for need in map(Requirement, found[key].requires or [])
                if not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *wanted.extras))
            ]
    return list(found.values())


def allows_mit(package):
    fields = package.metadata
    classifiers = [line for line in fields.get_all("Classifier", []) if line.startswith("License")]
    name = fields.get("License-Expression") or " ".join(classifiers) or fields.get("License", "")[:80]
    if "GPL" in name:
        return False
    texts = (file.read_text() for file in package.files if file.name.upper().startswith("LICEN"))
    return bool(PERMISSIVE.search(name)) or any(map(PERMISSIVE_TEXT.search, texts))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=APP_ROOT, check=True
    )
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_the_package_and_the_app_and_nothing_else(wheel):
    def files(*patterns):
        return {path.relative_to(APP_ROOT).as_posix() for each in patterns for path in APP_ROOT.glob(each)}

    app = files("app.py", ".streamlit/config.toml", "assets/*.svg", "assets/*.css", "assets/*.png") | {
        f"pages/{name}.py" for name in SCREENS
    }
    package = files("sportsrisk/**/*.py", "sportsrisk/**/*.pyi", "sportsrisk/**/templates/*.html")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert shipped == package | {f"sportsrisk/_app/{name}" for name in app}


def test_the_wheel_serves_the_dashboard_from_another_folder(wheel, home, tmp_path):
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    with (tmp_path / "site/sportsrisk/_app/pages/settings.py").open("a") as page:
        page.write("import streamlit; streamlit.text('From the wheel')")
    server = Server(home)
    server.environment["PYTHONPATH"] = str(tmp_path / "site")
    with server, Wire(server, sign_in_as("doctor"), "settings") as visitor:
        assert [text.body for text in visitor.find("text")] == ["From the wheel"]
        assert b"#102a38" in visitor.heard, "The theme was not found"


def test_every_dependency_is_pinned_and_no_host_is_named():
    pins = (APP_ROOT / "constraints.txt").read_text()
    assert "://" not in pins
    for wanted in direct_requirements():
        pinned = re.search(rf"^{wanted.name}==(\S+)", pins, re.MULTILINE)
        assert pinned and pinned[1] in wanted.specifier, f"Run `make constraints` for {wanted}"


def test_every_dependency_allows_the_mit_licence():
    packages = all_dependencies()
    assert len(packages) > len(direct_requirements())
    assert [package.name for package in packages if not allows_mit(package)] == []
