"""From a path or a text to a note. The texts are kept, so that a child process reads the same."""

from typing import NamedTuple

from icmsym.base.errors import InputError
from icmsym.base.files import FilePath
from icmsym.readers.text import read_text, source_name

from .library import library
from .reading import MAX_BYTES, NoteReader
from .structure import Note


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


def reopened(name: str, texts: dict[str, str]) -> Note:
    return NoteReader(texts.__getitem__, library).note(name)
