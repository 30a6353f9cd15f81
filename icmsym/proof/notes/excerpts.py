"""Results of the notes that ship with icmsym, checked in this process and printed on their own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from icmsym.proof.shipped import shipped
from icmsym.render.blocks import Block

from .answers import Answer, answer_for
from .checking import Checker
from .library import library
from .reading import NoteReader
from .ruling import Ruling
from .structure import Note, Part, Result, Text

if TYPE_CHECKING:
    from .outline import Chapter

_READER = NoteReader(lambda name: Path(name).read_text(encoding="utf-8"), library)
_CHECKER, _ONE_AT_A_TIME = Checker(), RLock()


def shipped_note(name: str) -> Note:
    with _ONE_AT_A_TIME:
        return _READER.note(str(shipped(name)))


def ruling_of(result: Result) -> Ruling:
    with _ONE_AT_A_TIME:
        return _CHECKER.lenient_ruling(result)


@cache
def explained(result: Result) -> Answer:
    return answer_for(ruling_of(result), is_explained=True)


def _leading_to(result: Result, note: Note) -> list[Part]:
    """The prose and the definitions since the last result or heading."""
    from icmsym.render.prose import split_at_headings

    from .outline import chapter_of

    parts = chapter_of(note).note.parts
    above = parts[: parts.index(result)] if result in parts else ()
    found: list[Part] = []
    for part in takewhile(lambda part: not isinstance(part, Result), reversed(above)):
        if not isinstance(part, Text):
            found.append(part)
            continue
        for level, markdown in reversed([*split_at_headings(part.markdown)]):
            if level:
                return found[::-1]
            found.append(Text(markdown, part.line))
    return found[::-1]


def with_their_leads(results: Iterable[Result], note: Note) -> Iterator[Part]:
    for result in results:
        yield from (*_leading_to(result, note), result)


def excerpt(note: Note, parts: Iterable[Part]) -> "Chapter":
    """It keeps the note's notation and sources, and has no title and no appendix."""
    from .front_matter import FrontMatter
    from .outline import Chapter, chapter_of, sections_of

    whole = chapter_of(note).front or FrontMatter()
    front = FrontMatter(bibliography=whole.bibliography, notation=whole.notation)
    return Chapter(replace(note, parts=tuple(parts), remarks=()), front, False, sections_of(note))


def written_excerpt(note: Note, parts: Sequence[Part]) -> list[Block]:
    from .article import Article  # Its libraries are slow to import.

    answers = {part: explained(part) for part in parts if isinstance(part, Result)}
    return Article([excerpt(note, parts)], answers, is_excerpt=True).blocks
