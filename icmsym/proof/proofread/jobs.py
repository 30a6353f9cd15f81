"""What the child process does."""

import base64
import pickle

from icmsym.base.confined import Message, OnStep

from .clock import OutOfTime, within
from .judging import judge
from .report import UNKNOWN, Judgement


def start_job(_: OnStep) -> Message:
    """So that the first display's time is not spent on imports."""
    return {}


def display_job(_: OnStep, claims: str, takes_positives: bool, seconds: float) -> Message:
    """The parent process packed the claims."""
    unpacked = pickle.loads(base64.b64decode(claims))
    try:
        found = within(seconds, lambda: judge(unpacked, takes_positives=takes_positives))
    except OutOfTime:
        found = Judgement(UNKNOWN, f"the time limit of {seconds:g} s was reached")
    except MemoryError:
        raise
    except Exception as error:  # The other displays still deserve their verdicts.
        found = Judgement(UNKNOWN, f"a bug in icmsym, to be reported: {error!r}")
    return {"found": found}
