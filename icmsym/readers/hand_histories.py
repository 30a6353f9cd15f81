"""The text of each hand in PHH files, one at a time: `.phh` or `.phhs`, gzipped or not."""

import gzip
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from icmsym.base.errors import InputError, LimitError
from icmsym.base.files import FilePath
from icmsym.base.progress import OnProgress

ENDINGS = (".phh", ".phhs", ".phh.gz", ".phhs.gz")
MAX_UNPACKED_BYTES = 200_000_000
MAX_HAND_LENGTH = 100_000
# In a .phhs file each hand is a TOML table. A dotted header is a table inside the hand.
_HEADER = re.compile(r"""\s*\[\s*(?:([\w-]+)|"([^"]*)"|'([^']*)')\s*\]\s*(?:#.*)?\s*""")


class HandText(NamedTuple):
    """`label` is the hand's header, or None in a file of one hand. `line` is where it starts."""

    source: str
    label: str | None
    line: int
    text: str

    @property
    def where(self) -> str:
        if self.label is None:
            return self.source
        return f"{self.source}, hand {self.label} (line {self.line})"


def history_files(paths: Iterable[FilePath]) -> tuple[dict[Path, int], list[str]]:
    """The files named and those in the folders named, with their sizes; and notes on the others."""
    named, others = [], []
    for path in map(Path, paths):
        if not path.is_dir():
            named.append(path)
            continue
        inside = sorted(file for file in path.rglob("*") if not file.is_dir())
        histories = [file for file in inside if _is_history(file.relative_to(path))]
        if not histories:
            raise InputError(f"the folder {path} holds no file that ends in {', '.join(ENDINGS)}")
        named += histories
        others += sorted(set(inside).difference(histories))
    distinct = {}
    for file in named:
        with _explained(file):
            distinct[os.path.realpath(file)] = file
    files = {file: _unpacked_size(file) for file in distinct.values()}
    notes = []
    if others:
        notes.append(
            f"Files left out, as hidden or not named like PHH: {len(others):,}; "
            f"the first is {others[0]}."
        )
    if len(files) < len(named):
        notes.append(f"Files named more than once, and read once: {len(named) - len(files):,}.")
    return files, notes


def hand_texts(files: dict[Path, int], progress: OnProgress) -> Iterator[HandText]:
    total, done = sum(files.values()), 0
    for file in files:
        for hand in _split(_lines(file), str(file)):
            progress("Replaying hands", min(done, total), total)
            yield hand
            done += len(hand.text)
    progress("Replaying hands", total, total)


def _is_history(file: Path) -> bool:
    """Systems and editors keep hidden copies, such as `._a.phh` and `.Trash/a.phh`."""
    return file.name.lower().endswith(ENDINGS) and not any(p.startswith(".") for p in file.parts)


def _is_packed(file: Path) -> bool:
    return file.suffix.lower() == ".gz"


def _unpacked_size(file: Path) -> int:
    """The size that a gzip file states for itself wraps around at 4 GB, so it is measured."""
    with _explained(file):
        if not _is_packed(file):
            return file.stat().st_size
        with gzip.open(file) as stream:
            while stream.read(2**20):
                if stream.tell() > MAX_UNPACKED_BYTES:
                    raise LimitError(
                        f"{file} unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes; "
                        "split it, or unpack it yourself"
                    )
            return stream.tell()


def _lines(file: Path) -> Iterator[str]:
    opener = gzip.open if _is_packed(file) else open
    with _explained(file), opener(file, "rt", encoding="utf-8-sig") as stream:
        yield from iter(partial(stream.readline, MAX_HAND_LENGTH + 1), "")


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{file} is not a whole gzip file ({error}); fetch it again") from None
    except UnicodeDecodeError:
        raise InputError(
            f"{file} is not UTF-8 text, as PHH must be; save it so, or end its name in .gz if it "
            "is gzipped"
        ) from None
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except LimitError:
        raise
    except ValueError as error:  # No file can have that name.
        raise InputError(f"cannot read {file}: {error}") from None


def _split(lines: Iterable[str], source: str) -> Iterator[HandText]:
    """A file that has content before any header is one hand, whatever tables follow."""
    hand, is_single = HandText(source, None, 1, ""), False
    body, length = list[str](), 0
    for number, line in enumerate(lines, 1):
        if not is_single and (header := _HEADER.fullmatch(line)):
            if hand.label is not None:
                yield hand._replace(text="".join(body))
            hand, body, length = HandText(source, "".join(header.groups("")), number, ""), [], 0
        elif hand.label is None and line.strip()[:1] not in ("", "#"):
            is_single = True
        body.append(line)
        length += len(line)
        if length > MAX_HAND_LENGTH:
            raise LimitError(
                f"{hand.where} is longer than the limit of {MAX_HAND_LENGTH:,} characters for a "
                "hand; in a file of several hands, each needs a header such as [1]"
            )
    if hand.label is None and not is_single:
        raise InputError(f"{source} holds no hand")
    yield hand._replace(text="".join(body))
