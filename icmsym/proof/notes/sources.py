"""From a path or a text to a note. The texts are kept, so that a child process reads the same."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from icmsym.base.errors import InputError
from icmsym.base.files import FilePath
from icmsym.readers.text import read_text, source_name

from .fences import Page, is_our_name
from .library import is_in_library, library
from .marked import is_latex
from .mistakes import Unreadable
from .reading import MAX_BYTES, NoteReader
from .structure import Note, Result


class Opened(NamedTuple):
    """`texts` has the note and each that it uses, by name."""

    note: Note
    texts: dict[str, str]


def open_note(source: FilePath, *, may_be_empty: bool = False) -> Opened:
    """A string of several lines is the note itself."""
    if isinstance(source, str) and "\n" in source:
        name, text = "the note", source
    else:
        name, text = source_name(source), read_text(source, MAX_BYTES)
    texts = {name: text}

    def text_of(other: str) -> str:
        if other not in texts:
            texts[other] = read_text(other, MAX_BYTES)
        return texts[other]

    note = NoteReader(text_of, library).note(name)
    if not (note.results or may_be_empty):
        raise InputError(f"{name} has no result; write one in a block that begins with ```icmsym")
    return Opened(note, texts)


def read_again(name: str, texts: dict[str, str]) -> Note:
    """An editor has the results checked that can be read, beside those that cannot."""

    def text_of(other: str) -> str:
        if other not in texts:
            raise InputError(f"cannot read {other}")
        return texts[other]

    try:
        return NoteReader(text_of, library).note(name)
    except Unreadable as error:
        return error.note


def is_meant_as_a_note(name: str, text: str) -> bool:
    """Among other documents. A mistyped note is one, so that its mistake is reported."""
    if is_latex(name, text):
        return any(map(is_our_name, re.findall(r"(?:%|```)[\s{.:!]*+([\w-]+)", text)))
    page = Page(text)
    return bool(page.blocks) or any(page.strays())


def with_sources(results: Iterable[Result]) -> list[Result]:
    """Each after all that it rests on, the library aside. A long line of them nests no calls."""
    found: dict[Result, None] = {}
    waiting = [*results][::-1]
    while waiting:
        needed = [s for s in waiting[-1].sources if s not in found and not is_in_library(s)]
        if needed:
            waiting += reversed(needed)
        else:
            found[waiting.pop()] = None
    return list(found)
