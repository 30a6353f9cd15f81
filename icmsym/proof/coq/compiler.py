"""Running coqc."""

import shutil
import subprocess
from pathlib import Path

from icmsym.base.children import run_child
from icmsym.base.errors import InputError

LIBRARY = "ICM"
SECONDS_PER_FILE = 600
MESSAGE_LENGTH = 240


class CoqFailure(Exception):
    """Coq did not confirm the proofs, so it has shown nothing."""


def require_coq() -> None:
    """Raise `InputError`, saying how to install Coq, if it is missing."""
    if shutil.which("coqc") is None:
        raise InputError(
            "--coq needs Coq, and coqc is not on the PATH. On Debian or Ubuntu, install it with "
            "`sudo apt install coq`; the proofs are written for Coq 8.16"
        )


def compile_file(source: Path) -> None:
    """Compile one file, which may import those already compiled in its folder."""
    try:
        run = run_child(
            ["coqc", "-q", "-noglob", "-Q", ".", LIBRARY, source.name],
            cwd=source.parent,
            seconds=SECONDS_PER_FILE,
        )
    except subprocess.TimeoutExpired:
        raise CoqFailure(f"coqc did not finish {source.name} in {SECONDS_PER_FILE} s") from None
    except OSError as error:
        raise CoqFailure(f"coqc could not be run: {error.strerror}") from None
    if run.returncode != 0:
        complaint = _last_complaint(run.stderr.decode(errors="replace"))
        reason = complaint or f"exit status {run.returncode}"
        raise CoqFailure(f"coqc rejected {source.name}: {reason}")


def _last_complaint(stderr: str) -> str:
    """The error on one line. Warnings come before it, each under a `File` heading of its own."""
    complaint = " ".join(stderr.rpartition('File "')[2].split())
    complaint = complaint.partition('.v", ')[2] or complaint
    return complaint if len(complaint) <= MESSAGE_LENGTH else complaint[:MESSAGE_LENGTH] + "..."
