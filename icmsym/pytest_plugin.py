"""`pytest --icmsym PATH`: each result of a note is a test.

Every run of pytest imports this module, so the checker is loaded only when there is a note.
"""

import re
from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from icmsym.proof.notes.checked import CheckedNotes

_SUFFIXES = (".md", ".markdown", ".tex")
# In a folder, this tells notes from other documents. A note that is mistyped must still fail.
_CHECKED = re.compile(rb"(?:```|~~~|%)[\s{.]*icmsym\b", re.IGNORECASE)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--icmsym",
        action="append",
        default=[],
        metavar="PATH",
        help="check this icmsym note, or the notes in this folder; each result is a test",
    )


def pytest_configure(config: pytest.Config) -> None:
    if paths := config.getoption("icmsym"):
        start = config.invocation_params.dir
        notes = [note for path in paths for note in _notes_at((start / path).resolve())]
        if config.args_source != pytest.Config.ArgsSource.ARGS:
            config.args = []
        config.pluginmanager.register(_Notes(list(dict.fromkeys(notes))))


def _notes_at(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in _SUFFIXES
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.is_file()
        and _CHECKED.search(file.read_bytes().replace(b"\0", b""))
    ]
    if not found:
        raise pytest.UsageError(f"--icmsym: there is no note at {path}")
    return found


class _Notes:
    """Adds the notes to whatever else the session collects."""

    def __init__(self, paths: list[Path]) -> None:
        self._paths = paths

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session):
            for path in self._paths:
                root = collector.config.rootpath
                name = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
                report.result.append(NoteFile.from_parent(collector, path=path, nodeid=name))
        return report


class NoteFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from icmsym.base.errors import InputError
        from icmsym.proof.notes.sources import open_note

        try:
            results = open_note(self.path).note.results
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for index, result in enumerate(results):
            item = ResultItem.from_parent(self, name=result.id or f"line-{result.line}")
            item.note, item.index, item.line = self, index, result.line
            yield item

    @cached_property
    def checked(self) -> "CheckedNotes":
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
