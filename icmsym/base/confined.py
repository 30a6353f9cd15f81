"""Work in a child process, under limits of time and memory.

A signal cannot interrupt one long FLINT operation, and FLINT aborts when an allocation fails, so
only a process can be limited. The child is a fresh interpreter that never imports the caller's
main module: notebooks and scripts without a `__main__` guard work. It speaks JSON lines.
"""

import gc
import json
import math
import os
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from importlib import import_module
from numbers import Real
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic, process_time
from types import FrameType
from typing import IO, Any, NamedTuple, Self, TypeAlias, cast

from .children import tied
from .errors import InputError, LimitError

SECONDS, MEGABYTES = 30, 2000
Message: TypeAlias = dict[str, Any]
# How a job hands over what it has so far, in case it is stopped.
OnStep: TypeAlias = Callable[[Any], None]
# In seconds: how often a cancelled job is asked to stop, and how long until its process is killed.
_TICK, _GRACE = 0.02, 1.0
if sys.platform != "win32":
    _STOP = signal.SIGURG  # A child that has no handler yet ignores it.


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
    is_at_limit: bool = False


class Cancelled(BaseException):
    """The job's answer is no longer wanted. No Exception, so that no search takes it for a "no"."""


class Worker:
    """A process that does one job after another, until a limit ends it.

    It starts at once, and imports `module` while the caller does other work.
    """

    def __init__(self, module: str) -> None:
        # The child must find the same packages, and none in the working directory.
        path = os.pathsep.join([*filter(None, sys.path), str(Path(__file__).parents[2])])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-X", "int_max_str_digits=0", "-m", __name__, module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # Each BLAS thread reserves address space, which the memory limit counts.
            env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
        )
        self._orders = cast(IO[bytes], self._process.stdin)
        self._tie = ExitStack()
        self._tie.enter_context(tied(self._process.pid))
        self._messages: SimpleQueue[Message] = SimpleQueue()
        self._last_words = b""
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(
        self,
        job: str,
        request: Mapping[str, object],
        limits: Limits,
        cancel: threading.Event | None = None,
    ) -> ConfinedRun:
        """Call the module's `job(report, **request)`. Its InputError is raised here.

        Once `cancel` is set, the job is interrupted and Cancelled is raised.
        """
        seconds, megabytes = float(limits.seconds), int(limits.megabytes)
        order = {"job": job, "request": request, "seconds": seconds, "megabytes": megabytes}
        deadline, progress = monotonic() + seconds, list[Any]()
        with suppress(OSError):  # If it has died, the listener says so.
            self._orders.write(json.dumps(order).encode() + b"\n")
            self._orders.flush()
        while not (cancel and cancel.is_set()):
            left = deadline - monotonic()
            match self._next(min(left, _TICK) if cancel else left):
                case {"result": result}:
                    return ConfinedRun(result, progress)
                case {"error": complaint, "is_limit": is_limit}:
                    raise (LimitError if is_limit else InputError)(complaint)
                case {"ended": _}:
                    return ConfinedRun(None, progress, *self._cause_of_death(megabytes))
                case {"progress": step}:
                    progress.append(step)
            if left <= 0:
                self.close()
                stopped = f"the time limit of {seconds:g} s was reached"
                return ConfinedRun(None, progress, stopped, is_at_limit=True)
        self._interrupt()
        raise Cancelled

    def close(self) -> None:
        self._process.kill()
        self._tie.close()
        self._process.wait()
        self._listener.join()
        with suppress(OSError):
            self._orders.close()

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as output:
            for line in output:
                # A traceback, FLINT's last words or a line that was cut short are not JSON.
                message = None
                with suppress(ValueError):
                    message = json.loads(line)
                if isinstance(message, dict):
                    self._messages.put(message)
                elif line.strip():
                    self._last_words = (self._last_words + line)[-3000:]
        self._messages.put({"ended": True})

    def _next(self, seconds: float) -> Message | None:
        with suppress(Empty):
            return self._messages.get(timeout=max(seconds, 0))
        return None

    def _interrupt(self) -> None:
        """The process is spared if it stops in time."""
        deadline = monotonic() + _GRACE
        while monotonic() < deadline:
            if sys.platform != "win32":
                self._process.send_signal(_STOP)
            match self._next(_TICK):
                case {"importing": _}:
                    deadline = monotonic() + _GRACE  # A new process would only import it again.
                case {"result": _} | {"error": _} | {"cancelled": _}:
                    return
                case {"ended": _}:
                    break
        self.close()

    def _cause_of_death(self, megabytes: int) -> tuple[str, bool]:
        """And whether a higher limit may help. A crash must not pass for "unknown"."""
        status = self._process.wait()
        self.close()
        last_words = self._last_words.decode(errors="replace").strip()
        if any(sign in last_words for sign in ("MemoryError", "allocat", "failed to map")):
            return f"the memory limit of {megabytes:,} MB was reached", True
        if status < 0:
            return f"the process was ended by signal {-status}, perhaps for lack of memory", False
        if "RecursionError" in last_words:
            return "the limit on the depth of recursion was reached", False
        raise RuntimeError(f"the child process failed:\n{last_words}")


def run_confined(job: str, request: Mapping[str, object], limits: Limits) -> ConfinedRun:
    """One job, named as `module:function`, in a process of its own."""
    module, _, function = job.partition(":")
    with Worker(module) as worker:
        return worker.run(function, request, limits)


def _serve(module: str) -> None:
    gc.set_threshold(200_000)  # Frequent collections would only rescan terms that stay alive.
    if sys.platform != "win32":
        signal.signal(_STOP, _stop)
    jobs = import_module(module)
    for line in sys.stdin:
        order = json.loads(line)
        _limit_this_process(order["seconds"], order["megabytes"])
        try:
            _send(result=_do(getattr(jobs, order["job"]), order["request"]))
        except InputError as error:
            _send(error=str(error), is_limit=isinstance(error, LimitError))
        except Cancelled:
            _send(cancelled=True)


def _do(job: Callable[..., Message], request: Message) -> Message:
    return job(lambda step: _send(progress=step), **request)


def _stop(_: int, frame: FrameType | None) -> None:
    """Only inside a job, and not where an import or a message would be left half done."""
    running = [outer.f_code for outer, _ in traceback.walk_stack(frame)]
    if _send.__code__ in running or _stop.__code__ in running:
        return
    if any(code.co_filename.startswith("<frozen importlib") for code in running):
        _send(importing=True)
    elif _do.__code__ in running:
        raise Cancelled


def _send(**message: object) -> None:
    print(f"\n{json.dumps(message)}", flush=True)


def _limit_this_process(seconds: float, megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        # The parent keeps the time. The CPU limit ends a child whose parent is suspended.
        for kind, most in (
            (resource.RLIMIT_AS, megabytes << 20),
            (resource.RLIMIT_CPU, math.ceil(process_time() + seconds) + 2),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # A lower limit is in force already.
                resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


if __name__ == "__main__":
    _serve(sys.argv[1])
