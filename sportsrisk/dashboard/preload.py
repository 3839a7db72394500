"""Importing what pages and jobs need, before there is more than one thread.

Two threads that enter scikit-learn or numba by different modules can each be handed one that is half imported.
"""

from importlib import import_module
from pkgutil import walk_packages

from sportsrisk.dashboard import screens
from sportsrisk.tasks.registry import all_tasks


def preload() -> None:
    """Import every screen and every task's methods. TensorFlow and shap still wait for their first use."""
    for module in walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    for task in all_tasks():
        task.all_methods()
