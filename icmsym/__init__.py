"""Poker-tournament mathematics that can be checked.

The names in `__all__` and the module `icmsym.testing` are public. Everything else is internal.
"""

import inspect as _inspect

import lazy_loader

from .base.wrong_arguments import explaining as _explaining

# The names are listed in __init__.pyi and load on first use, since SymPy is slow to import.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    value = _load(name)
    if _inspect.isfunction(value):
        value = _explaining(value)
        value.__module__ = __name__  # Where pickle looks for it.
    globals()[name] = value
    return value
