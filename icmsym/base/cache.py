"""Results that are slow to compute, kept between runs. Deleting any of them loses only time."""

import hashlib
import os
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import InputError
from .files import write_whole


class CacheWarning(UserWarning):
    """A result could not be kept, or a kept one was damaged."""


def cache_folder() -> Path:
    """The folder that ICMSYM_CACHE names, or else the user's own. It may not exist yet."""
    from platformdirs import user_cache_path

    chosen = os.environ.get("ICMSYM_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("icmsym", appauthor=False)


class CacheFile:
    """A line with the name, the format's version and a checksum, then the compressed content."""

    def __init__(self, name: str, version: int) -> None:
        self._title = f"icmsym {name} version {version}"
        self.path = cache_folder() / f"{name}.v{version}"

    def read(self) -> bytes | None:
        """None if the file is missing or damaged."""
        try:
            header, _, packed = self.path.read_bytes().partition(b"\n")
        except OSError:
            return None
        if header != self._header(packed):
            warnings.warn(f"{self.path} is damaged, and is computed again", CacheWarning, 2)
            return None
        return zlib.decompress(packed)

    def write(self, content: bytes) -> None:
        """A folder that cannot be written costs a warning, and not the result."""
        packed = zlib.compress(content, 1)
        try:
            write_whole(self.path, self._header(packed) + b"\n" + packed)
        except InputError as error:
            advice = "set ICMSYM_CACHE to another folder to keep this work"
            warnings.warn(f"{error}; {advice}", CacheWarning, 2)

    @contextmanager
    def locked(self, waiting: Callable[[], None]) -> Iterator[None]:
        """Keep other processes from doing the same work. Files are whole without the lock too."""
        from filelock import FileLock, Timeout

        lock = FileLock(f"{self.path}.lock")
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            while not lock.is_locked:
                try:
                    lock.acquire(timeout=0.2)
                except Timeout:
                    waiting()
        try:
            yield
        finally:
            lock.release()

    def _header(self, packed: bytes) -> bytes:
        return f"{self._title} sha256 {hashlib.sha256(packed).hexdigest()}".encode()
