"""From a path or a text to a note. The texts are kept, so that a child process reads the same."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from icmsym.base.errors import InputError
from icmsym.base.files import FilePath
from icmsym.readers.text import read_text, source_name

from .fences import Page, is_our_name
from .library import is_in_library, library
from .marked import is_latex
from .mistakes import Unreadable
from .reading import MAX_BYTES, NoteReader, Opener
from .structure import Note, Result

_AFTER_A_SIGN = re.compile(r"(?:%|```)[\s{.:!]*+([\w-]+)")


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


def note_files(name: str, text: str, open_file: Opener) -> list[str]:
    """The file and those that it inputs, or none if it is some other document.

    A mistyped note is a note, so that its mistake is reported.
    """
    if not is_latex(name, text):
        page = Page(text)
        return [name] if page.blocks or any(page.strays()) else []
    texts = {name: text}
    if re.search(r"\\(?:input|include|subfile|import|subimport)\b", text):
        from icmsym.proof.language.tex import scan_latex

        with suppress(InputError):
            texts = scan_latex(text, name, open_file).texts
    words = (word for text in texts.values() for word in _AFTER_A_SIGN.findall(text))
    return list(texts) if any(map(is_our_name, words)) else []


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
