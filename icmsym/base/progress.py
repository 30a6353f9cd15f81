"""How long work reports its progress."""

from collections.abc import Callable
from typing import TypeAlias

OnProgress: TypeAlias = Callable[[str, int, int], None]
"""A function that is called with a label, the amount done, and the total."""
