import subprocess
import sys
import threading

from sportsrisk.dashboard import warming


def test_an_import_waits_while_a_page_runs(monkeypatch):
    imported = threading.Event()
    monkeypatch.setattr(warming, "import_module", lambda module: imported.set())
    with warming.held_back():
        threading.Thread(target=warming._import_when_idle, args=["anything"]).start()
        assert not imported.wait(0.1)
    assert imported.wait(30)


def test_it_loads_numba_but_neither_tensorflow_nor_shap():
    program = """
import sys
from sportsrisk.dashboard import warming
warming.PAUSE_S = 0
with warming.held_back():
    pass
warming._warm()
print([name for name in ("numba", "tensorflow", "keras", "shap") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "['numba']"
