"""How long work may take, and how it says how far it has got.

The unit is a second on a desktop processor, fitted to timings and good to a factor of about
three. An estimate depends on the input alone, so every machine accepts and refuses the same tables.
"""

from collections.abc import Callable
from typing import TypeAlias

EXACT_BUDGET = 10.0
BOUNDS_BUDGET = 300.0

# Called with the part of the work that is done, from 0 to 1.
OnPartDone: TypeAlias = Callable[[float], None]
