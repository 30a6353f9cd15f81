"""Reading and writing files, with one clear message when it cannot be done."""

import errno
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from .errors import InputError, LimitError

FilePath: TypeAlias = str | os.PathLike[str]
"""The name of a file, as text or as a `pathlib.Path`."""
# How every document of ours begins.
HEADER = "% Written by icmsym."
_DOCUMENTS = (".tex", ".ltx", ".bib", ".md", ".markdown")
_MOST_LINKS = 40


def read_bytes(path: FilePath, limit: int) -> bytes:
    with _explained("read", path), Path(path).open("rb") as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise LimitError(f"{path} is larger than the limit of {limit:,} bytes")
    return content


def write_whole(path: FilePath, content: str | bytes) -> None:
    """Write the file completely, or leave what was there. A stream is written to as it stands."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = replaced_file(path)
    with _explained("write", path):
        if target:
            _replace(target, data)
        elif (descriptor := _descriptor(Path(path))) is None:
            Path(path).write_bytes(data)
        else:
            # Opening it anew would empty the log behind `>>`, or write at another position.
            if sys.stdout:
                sys.stdout.flush()
            with os.fdopen(descriptor, "wb", closefd=False) as stream:
                stream.write(data)


def require_ours(path: FilePath, way_out: str = "choose another name") -> None:
    """Refuse to replace a file, unless it is empty or has our header."""
    if (target := replaced_file(path)) and target.exists():
        with _explained("read", path), target.open(encoding="utf-8-sig", errors="replace") as file:
            start = file.read(len(HEADER))
        if start not in ("", HEADER):
            raise InputError(f"{path} was not written by icmsym, and is not replaced; {way_out}")


def spare_documents(path: FilePath) -> None:
    """A table or a certificate has no header, but it never belongs in somebody's paper or note."""
    if Path(os.path.realpath(path)).suffix.lower() in _DOCUMENTS:
        require_ours(path)


def replaced_file(path: FilePath) -> Path | None:
    """The file that writing would create or replace, after links; None for a pipe or a device."""
    with _explained("write", path):
        target = Path(os.path.realpath(path))
        if _descriptor(Path(path)) is not None:
            return None
        if target.is_dir() or os.fspath(path).endswith(os.sep):
            raise _failure(errno.EISDIR)
        if target.exists() and not target.is_file():
            return None
        if not target.parent.is_dir():
            raise _failure(errno.ENOENT)
        # Replacing asks only the folder's permission, and would overwrite a protected file.
        if not all(os.access(p, os.W_OK) for p in (target, target.parent) if p.exists()):
            raise _failure(errno.EACCES)
        return target


def _descriptor(path: Path) -> int | None:
    """The open file that a name such as /dev/stdout or /dev/fd/3 stands for."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    raise _failure(errno.ELOOP)


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".icmsym-{secrets.token_hex(6)}")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _failure(code: int) -> OSError:
    return OSError(code, os.strerror(code))


@contextmanager
def _explained(verb: str, path: FilePath) -> Iterator[None]:
    if not os.fspath(path):
        raise InputError(f"cannot {verb} a file whose name is empty")
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot {verb} {path}: {cause}") from error
