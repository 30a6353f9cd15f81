"""The library: the notes that ship with icmsym, whose results anybody may cite."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, TypeVar

from icmsym.proof.language.poker import TABLES
from icmsym.proof.shipped import shipped

from .reading import NoteReader
from .structure import AXIOM, HEADINGS, Note, Result

if TYPE_CHECKING:
    from zipfile import ZipFile

_LIBRARY, _ORDERS, _COUNTING = "library.md", "orders.md", "counting.md"
# Each may rest on those before it.
NOTES = (
    "axioms.md", "lists.md", "sums.md", _LIBRARY, _ORDERS, _COUNTING, "seats.md", "analysis.md",
    "limits.md",
)  # fmt: skip
_LEMMAS_ALONE = ("axioms.md", "sums.md", "seats.md", "analysis.md", "limits.md")
_BLOCK = re.compile(r"^```icmsym$.*?^```$", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(rf"^(?:{'|'.join(HEADINGS)}) (\S+)", re.MULTILINE)
_DEFINITION = re.compile(r"^define (\w+)", re.MULTILINE)
T = TypeVar("T")

# A second thread would take a note that is half read for a circle.
_ONE_READER = RLock()


def shipped_steps(key: str) -> list[str]:
    """Files of the cache for the shipped notes, so that a first run need not search."""
    return [archive.read(key).decode() for archive in _archives() if key in archive.NameToInfo]


@cache
def _archives() -> list["ZipFile"]:
    from zipfile import ZipFile  # Slow to import, and most statements need no table.

    paths = sorted(shipped("steps").glob("*.zip"))
    return [ZipFile(BytesIO(path.read_bytes())) for path in paths]


@cache
def _reader() -> NoteReader:
    return NoteReader(lambda name: Path(name).read_text(encoding="utf-8"), None)


def _note(name: str) -> Note:
    with _ONE_READER:
        return _reader().note(str(shipped(name)))


@cache
def library() -> Note:
    """A note is read only when something of it is asked for."""
    definitions = _Shelf(_defining, lambda name: _note(_defining()[name]).definitions[name])
    return _Library(str(shipped(_LIBRARY)), (), definitions, _Shelf(_homes, _result))


class _Library(Note):
    @property
    def results(self) -> list[Result]:
        return _note(_LIBRARY).results


@cache
def _result(id: str) -> Result:
    """Most proofs need few of the lemmas, so a note of lemmas alone is read one at a time."""
    if (home := _homes()[id]) not in _LEMMAS_ALONE:
        return _note(home).citable[id]
    text = _text(home)
    block, start = next(
        (block, heading.start())
        for block in _BLOCK.finditer(text)
        for heading in _HEADING.finditer(text, *block.span())
        if heading[1] == id
    )
    following = _HEADING.search(text, start + 1, block.end())
    lines = text[start : following.start() if following else block.end() - len("```")]
    alone = "\n" * (text.count("\n", 0, start) - 1) + f"```icmsym\n{lines}```\n"
    return NoteReader(lambda _: alone, library).note(str(shipped(home))).citable[id]


@cache
def _text(name: str) -> str:
    return shipped(name).read_text(encoding="utf-8")


class _Shelf(Mapping[str, T]):
    def __init__(self, homes: Callable[[], Mapping[str, str]], find: Callable[[str], T]) -> None:
        self._homes, self._find = homes, find

    def __getitem__(self, name: str) -> T:
        with _ONE_READER:
            return self._find(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._homes())

    def __len__(self) -> int:
        return len(self._homes())


@cache
def _homes(naming: re.Pattern[str] = _HEADING, *notes: str) -> dict[str, str]:
    """The note that has each id, or each other name."""
    blocks = ((name, block) for name in notes or NOTES for block in _BLOCK.findall(_text(name)))
    return {id: name for name, block in blocks for id in naming.findall(block)}


def _defining() -> dict[str, str]:
    return _homes(_DEFINITION, _LIBRARY, _ORDERS, _COUNTING)


def is_listed(name: str) -> bool:
    """Of an id or a definition. What only older notes need is not offered to a new one."""
    return _COUNTING not in (_homes().get(name), _defining().get(name))


def background() -> list[Result]:
    """The facts about lists that are used without being cited."""
    return _note("lists.md").results


def is_in_library(result: Result) -> bool:
    return result.note in _paths()


@cache
def _paths() -> list[str]:
    return [str(shipped(name)) for name in NOTES]


def laws() -> list[Result]:
    return [result for result in library().results if result.kind in ("theorem", "corollary")]


def table_laws() -> list[Result]:
    """The results that are tried on any statement about a table."""
    marks = {*TABLES, "call"}
    return [law for law in laws() if marks & law.problem.statement.left.operations]


def earlier(result: Result, id: str) -> Result | None:
    """The library's result with this id, if the given result may rest on it."""
    if (home := _homes().get(id)) is None:
        return None
    if result.kind == AXIOM:  # It has no proof, but its point may need one.
        return library().citable[id]
    # A shipped note may also be checked as any other is, by a path of the user's.
    own = _homes().get(result.id or "") if Path(result.note).name in NOTES else None
    if own is not None and NOTES.index(home) > NOTES.index(own):
        return None
    found = library().citable[id]
    return None if home == own and found.line >= result.line else found
