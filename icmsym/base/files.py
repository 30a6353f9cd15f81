"""Reading and writing files, with one clear message when it cannot be done."""

import os
import secrets
from pathlib import Path
from typing import TypeAlias

from .errors import InputError, LimitError

FilePath: TypeAlias = str | os.PathLike[str]
"""The name of a file, as text or as a `pathlib.Path`."""


def read_bytes(path: FilePath, limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > limit:
        raise LimitError(f"{path} is larger than the limit of {limit:,} bytes")
    return content


def write_whole(path: FilePath, content: str | bytes) -> None:
    """Write the file completely, or leave what was there."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A pipe or a device cannot be replaced, and a directory gives its own error.
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".icmsym-{secrets.token_hex(6)}")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
