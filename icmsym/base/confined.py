"""Work in a child process, under limits of time and memory.

A signal cannot interrupt one long FLINT operation, and FLINT aborts when an allocation fails, so
only a process can be limited. The child is a fresh interpreter that never imports the caller's
main module: notebooks and scripts without a `__main__` guard work. It speaks JSON lines.
"""

import gc
import json
import math
import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import astuple, dataclass
from numbers import Real
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, TypeAlias

from .children import run_child
from .errors import InputError, LimitError

SECONDS, MEGABYTES = 30, 2000
Message: TypeAlias = dict[str, Any]
# How a job hands over what it has so far, in case it is stopped.
OnStep: TypeAlias = Callable[[Any], None]


@dataclass(frozen=True)
class Limits:
    seconds: float = SECONDS
    megabytes: int = MEGABYTES

    def __post_init__(self) -> None:
        if not (isinstance(self.seconds, Real) and 0 < self.seconds <= 1_000_000):
            raise InputError("the time limit must be above 0 and at most 1,000,000 seconds")
        if not (isinstance(self.megabytes, Real) and 200 <= self.megabytes <= 10_000_000):
            raise InputError("the memory limit must be from 200 to 10,000,000 megabytes")


class ConfinedRun(NamedTuple):
    """Without a result, `stopped` says why. `progress` is what the job reported until then."""

    result: Message | None
    progress: list[Any]
    stopped: str = ""


def run_confined(job: str, request: Mapping[str, object], limits: Limits) -> ConfinedRun:
    """Call `module:function` as `function(report, **request)`. Its InputError is raised here."""
    order = {"job": job, "request": request, "limits": [float(n) for n in astuple(limits)]}
    # The child must find the same packages, and none in the working directory.
    path = os.pathsep.join([*filter(None, sys.path), str(Path(__file__).parents[2])])
    try:
        child = run_child(
            [sys.executable, "-P", "-X", "int_max_str_digits=0", "-m", __name__],
            json.dumps(order).encode(),
            seconds=float(limits.seconds),
            # Each BLAS thread reserves address space, which the memory limit counts.
            env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
        )
        output = child.stdout
    except subprocess.TimeoutExpired as late:
        child, output = None, late.stdout or b""
    progress = []
    for line in output.splitlines():
        # FLINT's last words, or a line that was cut short, are not JSON.
        message = None
        with suppress(ValueError):
            message = json.loads(line)
        match message:
            case {"progress": step}:
                progress.append(step)
            case {"result": result}:
                return ConfinedRun(result, progress)
            case {"error": complaint, "is_limit": is_limit}:
                raise (LimitError if is_limit else InputError)(complaint)
    return ConfinedRun(None, progress, _cause(child, limits))


def _cause(child: subprocess.CompletedProcess[bytes] | None, limits: Limits) -> str:
    """Which limit stopped the child. Anything else is a bug, and must not pass for "unknown"."""
    if child is None:
        return f"the time limit of {float(limits.seconds):g} s was reached"
    last_words = (child.stdout[-300:] + child.stderr[-3000:]).decode(errors="replace").strip()
    if any(sign in last_words for sign in ("MemoryError", "allocat", "failed to map")):
        return f"the memory limit of {int(limits.megabytes):,} MB was reached"
    if child.returncode < 0:
        return f"the process was ended by signal {-child.returncode}, perhaps for lack of memory"
    if "RecursionError" in last_words:
        return "the limit on the depth of recursion was reached"
    raise RuntimeError(f"the child process failed:\n{last_words}")


def _serve() -> None:
    def send(**message: object) -> None:
        print(json.dumps(message), flush=True)

    order = json.load(sys.stdin)
    gc.set_threshold(200_000)  # Frequent collections would only rescan terms that stay alive.
    job = resolve_name(order["job"])
    _limit_this_process(*map(math.ceil, order["limits"]))
    try:
        send(result=job(lambda step: send(progress=step), **order["request"]))
    except InputError as error:
        send(error=str(error), is_limit=isinstance(error, LimitError))
    os._exit(0)  # Freeing millions of terms one by one would only use up the time.


def _limit_this_process(seconds: int, megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        # The parent keeps the time. The CPU limit ends a child whose parent is suspended.
        for kind, most in (
            (resource.RLIMIT_AS, megabytes << 20),
            (resource.RLIMIT_CPU, seconds + 2),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # A lower limit is in force already.
                resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    _serve()
