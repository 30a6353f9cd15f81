"""What the child process does."""

import base64
import pickle
from importlib import import_module

from icmsym.base.confined import Message, OnStep
from icmsym.proof.notes.library import library

from .judging import judge
from .report import UNKNOWN, Judgement


def start_job(_: OnStep) -> Message:
    """So that the first display's time limit is not spent on this."""
    import_module("scipy.integrate")
    library()
    return {}


def display_job(_: OnStep, claims: str, takes_positives: bool) -> Message:
    """The parent process packed the claims."""
    unpacked = pickle.loads(base64.b64decode(claims))
    try:
        return {"found": judge(unpacked, takes_positives=takes_positives)}
    except MemoryError:
        raise
    except Exception as error:  # The other displays still deserve their verdicts.
        return {"found": Judgement(UNKNOWN, f"a bug in icmsym, to be reported: {error!r}")}
