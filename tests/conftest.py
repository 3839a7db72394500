from pathlib import Path

import pytest

PUBLIC_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def public_data():
    """The folder of real public data sets, which is not part of the repository."""
    if not PUBLIC_DATA.is_dir():
        pytest.skip("the public data sets are not beside this checkout")
    return PUBLIC_DATA


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, so that no test can touch a user's own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SPORTSRISK_HOME", str(folder))
    return folder
