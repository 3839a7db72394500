"""scikit-learn estimators and samplers that know nothing of sport."""

import lazy_loader

# The names are in `__init__.pyi`. Each loads on first use, so that scoring imports only its own learner.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
