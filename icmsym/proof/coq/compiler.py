"""Running Coq, or Rocq as it is called from version 9 on."""

import shutil
import subprocess
from pathlib import Path

from icmsym.base.children import run_child
from icmsym.base.errors import InputError

LIBRARY = "ICM"
COMPILERS = (("coqc",), ("rocq", "compile"))
SECONDS_PER_FILE = 600
MESSAGE_LENGTH = 240


class CoqFailure(Exception):
    """Coq did not confirm the proofs, so it has shown nothing."""


def require_coq() -> None:
    """Raise `InputError`, saying how to install Coq, if it is missing."""
    _compiler()


def _compiler() -> tuple[str, ...]:
    for command in COMPILERS:
        if shutil.which(command[0]):
            return command
    raise InputError(
        "--coq needs Coq 8.16 or later, or Rocq, and neither coqc nor rocq is on the PATH. "
        "On Debian or Ubuntu, install it with `sudo apt install coq`"
    )


def compile_file(source: Path) -> None:
    """Compile one file, which may import those already compiled in its folder."""
    command = _compiler()
    name = command[0]
    try:
        run = run_child(
            [*command, "-q", "-noglob", "-Q", ".", LIBRARY, source.name],
            cwd=source.parent,
            seconds=SECONDS_PER_FILE,
        )
    except subprocess.TimeoutExpired:
        raise CoqFailure(f"{name} did not finish {source.name} in {SECONDS_PER_FILE} s") from None
    except OSError as error:
        raise CoqFailure(f"{name} could not be run: {error.strerror}") from None
    if run.returncode != 0:
        complaint = _last_complaint(run.stderr.decode(errors="replace"))
        reason = complaint or f"exit status {run.returncode}"
        raise CoqFailure(f"{name} rejected {source.name}: {reason}")


def _last_complaint(stderr: str) -> str:
    """The error on one line. Warnings come before it, each under a `File` heading of its own."""
    complaint = " ".join(stderr.rpartition('File "')[2].split())
    complaint = complaint.partition('.v", ')[2] or complaint
    return complaint if len(complaint) <= MESSAGE_LENGTH else complaint[:MESSAGE_LENGTH] + "..."
