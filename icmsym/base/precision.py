"""The precision of FLINT's balls, which is one setting for the whole process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flint import ctx  # noqa: TID251

_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    """Threads take turns, or each would compute with, and then restore, the other's precision."""
    with _ONE_AT_A_TIME, ctx.workprec(bits):
        yield
