"""A display's limit of processor time. So a busy machine gives the same verdicts, and no new
process need start at the limit. On Windows only the parent's clock limits a display."""

import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeVar

T = TypeVar("T")
# In seconds: how often the work is asked to stop, once its time is up.
_AGAIN = 0.1


class OutOfTime(BaseException):
    """No Exception, so that no search takes it for a "no"."""


def within(seconds: float, work: Callable[[], T]) -> T:
    """Raises OutOfTime."""
    if sys.platform == "win32":
        return work()
    signal.signal(signal.SIGPROF, _interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds, _AGAIN)
    try:
        return _timed(work)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def stopped_clock() -> Iterator[None]:
    """For work that the process keeps, which would fall on whichever display came first."""
    if sys.platform == "win32":
        yield
        return
    left = signal.setitimer(signal.ITIMER_PROF, 0)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, *left)


def _timed(work: Callable[[], T]) -> T:
    return work()


def _interrupt(_: int, frame: FrameType | None) -> None:
    """Only inside the work, and not where an import would be left half done."""
    running = [outer.f_code for outer, _ in traceback.walk_stack(frame)]
    is_importing = any(code.co_filename.startswith("<frozen importlib") for code in running)
    if _timed.__code__ in running and not is_importing:
        raise OutOfTime
