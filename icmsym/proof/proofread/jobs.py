"""What the child process does."""

import base64
import pickle
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from icmsym.base.confined import Message, OnStep

from .judging import judge
from .report import UNKNOWN, Judgement


class _OutOfTime(BaseException):
    """No Exception, so that no search takes it for a "no"."""


def start_job(_: OnStep) -> Message:
    """So that the first display's time is not spent on imports."""
    return {}


def display_job(_: OnStep, claims: str, takes_positives: bool, seconds: float) -> Message:
    """The parent process packed the claims."""
    unpacked = pickle.loads(base64.b64decode(claims))
    try:
        with _processor_time(seconds):
            found = judge(unpacked, takes_positives=takes_positives)
    except _OutOfTime:
        found = Judgement(UNKNOWN, f"the time limit of {seconds:g} s was reached")
    except MemoryError:
        raise
    except Exception as error:  # The other displays still deserve their verdicts.
        found = Judgement(UNKNOWN, f"a bug in icmsym, to be reported: {error!r}")
    return {"found": found}


@contextmanager
def _processor_time(seconds: float) -> Iterator[None]:
    """So a busy machine gives the same verdicts, and no new process need start at the limit."""
    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGPROF, _interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _interrupt(_: int, frame: FrameType | None) -> None:
    """Only inside `judge`, and not where an import would be left half done."""
    running = [outer.f_code for outer, _ in traceback.walk_stack(frame)]
    is_importing = any(code.co_filename.startswith("<frozen importlib") for code in running)
    if judge.__code__ in running and not is_importing:
        raise _OutOfTime
