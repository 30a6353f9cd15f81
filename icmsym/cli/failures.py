"""How a command ends when it gives no verdict. No failure may exit with status 0, 1 or 3."""

import errno
import io
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, NoReturn, TextIO, cast

from icmsym.base.errors import InputError

from .output import BAD_INPUT, BUG, CLOSED_PIPE, INTERRUPTED, note


class _WriteFailed(Exception):
    """No OSError, since Typer and Rich would turn a closed pipe into status 1."""


class _Watched:
    """A standard stream, whose failures can be told from any other OSError."""

    def __init__(self, stream: TextIO, title: str) -> None:
        self._stream, self._title = stream, title

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> Any:
        return self._attempt(self._stream.write, text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[..., object], *arguments: str) -> object:
        try:
            return action(*arguments)
        except OSError as error:
            # Python would try the rest again as it exits, and change the status.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())
            raise _WriteFailed(f"cannot write {self._title}: {error.strerror}") from error


class _Closed(io.StringIO):
    def write(self, text: str) -> int:
        raise OSError(errno.EBADF, "it is closed")


@contextmanager
def failures_as_statuses() -> Iterator[None]:
    out = cast(TextIO, _Watched(sys.stdout or _Closed(), "standard output"))
    err = cast(TextIO, _Watched(sys.stderr or io.StringIO(), "standard error"))
    with redirect_stdout(out), redirect_stderr(err):
        try:
            try:
                yield
            finally:
                out.flush()
        except (InputError, _WriteFailed) as error:
            if isinstance(error.__cause__, BrokenPipeError):
                sys.exit(CLOSED_PIPE)
            _end(BAD_INPUT, f"Error: {error}")
        except MemoryError:
            _end(BAD_INPUT, "Error: there is not enough memory for this input")
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        except Exception:
            _end(BUG, f"{traceback.format_exc()}This is a bug in icmsym, and no verdict.")


def _end(status: int, message: str) -> NoReturn:
    with suppress(_WriteFailed):
        note(message)
    sys.exit(status)
