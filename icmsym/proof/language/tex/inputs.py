"""The files that a document brings in: which may be read, where they are, and how much."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.readers.text import read_text

from .tokens import Token

MAX_PROJECT = 5_000_000
MAX_INPUTS = 1_000
MAX_INPUT_DEPTH = 15
SUFFIXES = (
    ".tex", ".ltx", ".sty", ".cls", ".def", ".cfg", ".clo", ".bbl", ".tikz", ".pgf", ".pdf_tex",
    ".eps_tex", ".pdf_t", ".pstex_t",
)  # fmt: skip
# These come with TeX, and hold no text.
_INSTALLED = {"glyphtounicode", "xy", "xypic", "epsf", "amssym", "amssym.def", "pdfcolor", "insbox"}
# Gives the text of the file with this path. Raises InputError.
Opener = Callable[[str], str]


def read_file(path: str) -> str:
    return read_text(path, MAX_PROJECT)


class Inputs:
    """As in TeX, a path starts from the folder of the main file."""

    def __init__(self, name: str, text: str, open_file: Opener) -> None:
        self.texts = {name: text}
        self._open_file, self._size, self._count = open_file, len(text), 0
        self._reading = [(os.path.normpath(name), Path(name).parent)]
        if self._size > MAX_PROJECT:
            raise LimitError(f"{name} is past the limit of {MAX_PROJECT:,} characters")

    def find(self, typed: str, at: Token, is_needed: bool) -> str | None:
        """The path of the file, which is then in `texts`."""
        typed = typed.strip().strip('"')
        if PureWindowsPath(typed).anchor or typed.startswith(("|", "~")) or "\0" in typed:
            raise at.error(f"{quoted(typed)} is not read; give a path from the main file's folder")
        if "\\" in typed or "#" in typed:
            raise at.error(f"the name {quoted(typed)} is not plain; write the file's name out")
        is_tex = typed.lower().endswith(SUFFIXES)
        folders = dict.fromkeys(folder for _, folder in reversed(self._reading))
        for folder in folders:
            path = os.path.normpath(folder / (typed if is_tex else f"{typed}.tex"))
            if path in self.texts:
                return path
            is_there = os.access(path, os.F_OK)
            if is_there and not Path(path).is_file():
                raise at.error(f"{quoted(path, 200)} is not a plain file, so it is not read")
            try:
                self.texts[path] = self._open_file(path)
            except InputError as error:
                if is_there:
                    raise at.error(str(error), type(error)) from None
            else:
                return path
        if not is_needed or typed.removesuffix(".tex") in _INSTALLED:
            return None
        if not is_tex and os.access(self._reading[0][1] / typed, os.F_OK):
            raise at.error(f"{quoted(typed)} is no TeX file, so it is not read; name it .tex")
        raise at.error(f"there is no TeX file {quoted(typed, 200)} for this {at.text}")

    @contextmanager
    def reading(self, path: str, at: Token, has_own_folder: bool) -> Iterator[str]:
        paths = [path for path, _ in self._reading]
        if path in paths:
            circle = " inputs ".join(map(os.path.basename, [*paths[paths.index(path) :], path]))
            raise at.error(f"the files input each other in a circle: {circle}")
        self._size, self._count = self._size + len(self.texts[path]), self._count + 1
        for amount, limit, what in (
            (len(paths), MAX_INPUT_DEPTH, "levels"),
            (self._count, MAX_INPUTS, "files"),
            (self._size, MAX_PROJECT, "characters"),
        ):
            if amount > limit:
                raise at.error(f"the inputs are past the limit of {limit:,} {what}", LimitError)
        self._reading.append((path, Path(path).parent if has_own_folder else self._reading[0][1]))
        try:
            yield self.texts[path]
        finally:
            self._reading.pop()
