"""Poker-tournament mathematics that can be checked.

The names in `__all__` and the module `icmsym.testing` are public. Everything else is internal.
"""

import lazy_loader

# The names are listed in __init__.pyi and load on first use, since SymPy is slow to import.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
