"""The library: the notes that ship with icmsym, whose results anybody may cite."""

from functools import cache
from pathlib import Path
from threading import RLock

from icmsym.proof.kernel.definitions import TABLES
from icmsym.proof.shipped import shipped

from .reading import NoteReader
from .structure import Note, Result

# A second thread would take a note that is half read for a circle.
_ONE_READER = RLock()


def shipped_steps(key: str) -> str:
    """A file of the cache for the shipped notes, so that a first run need not search."""
    return _shipped_files().get(key, b"").decode()


@cache
def _shipped_files() -> dict[str, bytes]:
    from zipfile import ZipFile  # Slow to import, and most statements need no table.

    if not (path := shipped("steps.zip")).is_file():
        return {}
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@cache
def _reader() -> NoteReader:
    return NoteReader(lambda name: Path(name).read_text(encoding="utf-8"), None)


def _note(name: str) -> Note:
    with _ONE_READER:
        return _reader().note(str(shipped(name)))


def library() -> Note:
    return _note("library.md")


def background() -> list[Result]:
    """The facts about lists that are used without being cited."""
    return _note("lists.md").results


def is_in_library(result: Result) -> bool:
    return result.note in (str(shipped("library.md")), str(shipped("lists.md")))


def laws() -> list[Result]:
    return [result for result in library().results if result.kind in ("theorem", "corollary")]


def table_laws() -> list[Result]:
    """The results that are tried on any statement about a table."""
    marks = {*TABLES, "call"}
    return [law for law in laws() if marks & law.problem.statement.left.operations]


def before(result: Result) -> dict[str, Result]:
    """The library's results that this one may rest on."""
    own = background()
    known = own if result in own else [*own, *library().results]
    earlier = known[: known.index(result)] if result in known else known
    return {other.id: other for other in earlier if other.id}
