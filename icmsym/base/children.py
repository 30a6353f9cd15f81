"""No child process outlives its parent, however the parent ends."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

# A killed parent runs no code, but the system closes its end of a pipe.
_KEEPER = 'read -r _; kill -s KILL -- "-$0" "$0"'


@contextmanager
def tied(pid: int) -> Iterator[None]:
    """If this process dies inside the block, the child and the group that it leads are killed.

    A shell waits for that, so the child may be any program, or deep inside one FLINT operation.
    """
    if os.name != "posix":
        yield
        return
    with subprocess.Popen(
        ["/bin/sh", "-c", _KEEPER, str(pid)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as keeper:
        try:
            yield
        finally:
            keeper.kill()


def run_child(
    words: Sequence[str], given: bytes = b"", *, seconds: float, **options: Any
) -> subprocess.CompletedProcess[bytes]:
    """`subprocess.run`, with the output captured and the child `tied`."""
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, **options) as child,
        tied(child.pid),
    ):
        try:
            output, errors = child.communicate(given, seconds)
        finally:
            child.kill()
    return subprocess.CompletedProcess(words, child.returncode, output, errors)


def end_with_parent(parent: int) -> None:
    """The `initializer` for a pool, which does not tell its workers' ids. Pass `os.getpid()`."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


def kill_group(leader: int | None) -> None:
    if leader and hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
