"""Sports-medicine decision support that says how far its models can be believed."""

from sportsrisk.lazy import lazy_names

_MODULES = {
    "ChoiceNeededError": "tables.questions",
    "Choices": "tables.variables",
    "InputError": "errors",
    "Model": "tasks.model",
    "Policy": "tasks.answers",
    "check_load": "tasks.load.check",
    "compare": "tasks.training",
    "estimator": "tasks.estimator",
    "example": "tasks",
    "forecast": "tasks.race.forecasting",
    "load": "tasks.model_file",
    "read_table": "tables",
    "train": "tasks.training",
}
__all__ = list(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)
__version__ = "0.1.0"


def __dir__() -> list[str]:
    return __all__
