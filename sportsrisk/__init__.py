"""Sports-medicine decision support that says how far its models can be believed."""

import lazy_loader

# The names are in `__init__.pyi`. Each loads on first use, so that `--help` answers at once.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__version__ = "0.1.0"
