"""How long work reports its progress."""

from collections.abc import Callable
from typing import TypeAlias

# Called with a label, the amount done, and the total.
OnProgress: TypeAlias = Callable[[str, int, int], None]
