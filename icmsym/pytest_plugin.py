"""`pytest --icmsym PATH`: each result of a note is a test, beside whatever else is collected.

Every run of pytest imports this module, old versions too. So it asks little of pytest, and loads
the checker only when there is a note.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from icmsym.proof.notes.checked import CheckedNotes

_SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rmd", ".tex", ".ltx")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--icmsym",
        action="append",
        default=[],
        metavar="PATH",
        help="check this icmsym note, or the notes in this folder; each result is a test",
    )


def pytest_configure(config: pytest.Config) -> None:
    if notes := [note for path in _named(config) for note in _notes_at(path)]:
        config.pluginmanager.register(_Notes(list(dict.fromkeys(notes))))


def _named(config: pytest.Config) -> list[Path]:
    return [(config.invocation_params.dir / path).resolve() for path in config.getoption("icmsym")]


def _notes_at(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    from icmsym.proof.notes.sources import note_files
    from icmsym.readers.text import read_text

    def text_of(file: Path) -> str:
        """In any encoding, since another document must not fail the run."""
        return file.read_bytes().replace(b"\0", b"").decode(errors="ignore")

    files = {
        file: note_files(str(file), text_of(file), read_text)
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in _SUFFIXES
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.is_file()
    }
    # A chapter is checked with the document that inputs it, which has its macros.
    chapters = {Path(name) for names in files.values() for name in names[1:]}
    found = [file for file, names in files.items() if names and file not in chapters]
    reached = {Path(name) for file in found for name in files[file]}
    found += [file for file, names in files.items() if names and file not in reached]
    if not found:
        raise pytest.UsageError(f"--icmsym: there is no note at {path}")
    return found


class _Notes:
    def __init__(self, paths: list[Path]) -> None:
        self._paths = paths

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> NoteFile | None:
        """A note that is named as an argument, perhaps with the id of one result."""
        if parent.session.isinitpath(file_path) and file_path.resolve() in self._paths:
            return NoteFile.from_parent(parent, path=file_path)
        return None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        """Adds the other notes, unless the arguments select single results."""
        outcome = yield
        if not isinstance(collector, pytest.Session) or outcome.excinfo:
            return
        config, collected = collector.config, outcome.get_result().result
        if any(isinstance(node, ResultItem) for node in collected):
            return
        named = {node.path.resolve() for node in collected if isinstance(node, NoteFile)}
        for path in self._paths:
            if path not in named:
                root = config.rootpath
                name = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
                collected.append(NoteFile.from_parent(collector, path=path, nodeid=name))


class NoteFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from icmsym.base.errors import InputError
        from icmsym.proof.notes.sources import open_note

        # In a folder, a note may only define what the others use.
        is_named = self.path.resolve() in _named(self.config)
        try:
            results = open_note(self.path, may_be_empty=not is_named).note.results
        except InputError as error:
            # An error in collecting would keep every other test from running.
            unread = UnreadItem.from_parent(self, name="reading")
            unread.complaint = str(error)
            yield unread
            return
        for index, result in enumerate(results):
            item = ResultItem.from_parent(self, name=result.id or f"line-{result.line}")
            item.note, item.index, item.line = self, index, result.line
            yield item

    @cached_property
    def checked(self) -> CheckedNotes:
        from icmsym.proof.notes.checked import check

        return check(self.path)


class ResultItem(pytest.Item):
    note: NoteFile
    index: int
    line: int

    def runtest(self) -> None:
        if not (result := self.note.checked.results[self.index]):
            pytest.fail(repr(result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name


class UnreadItem(pytest.Item):
    complaint: str

    def runtest(self) -> None:
        pytest.fail(self.complaint, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
