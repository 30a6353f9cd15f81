"""One version of a file in the editor: what can be read of it, and the verdicts so far."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Literal, NamedTuple

from icmsym.base.errors import InputError
from icmsym.proof.notes.answers import Answer
from icmsym.proof.notes.checked import CheckedResult, checked_result
from icmsym.proof.notes.library import is_in_library, library
from icmsym.proof.notes.mistakes import Mistake, Unreadable, located
from icmsym.proof.notes.reading import MAX_BYTES, NoteReader
from icmsym.proof.notes.sources import Opened, note_files, with_sources
from icmsym.proof.notes.structure import Note, Result
from icmsym.readers.text import cleaned, read_text

# By this comment, editors know the main file of a chapter.
_ROOT = re.compile(r"(?im)^%\s*!\s*TeX\s+root\s*=\s*(\S.*?)\s*$")


class Finding(NamedTuple):
    """Lines and columns count from 1. Without a column it is about the whole line."""

    severity: Literal["error", "warning", "information"]
    text: str
    line: int
    column: int = 0


class Reading(NamedTuple):
    opened: Opened
    mistakes: list[Mistake]
    waiting: Sequence[tuple[str, int]]


@dataclass(eq=False)
class _Outcome:
    """It passes from draft to draft while its result is unchanged. `line` is where that was."""

    written_at: float
    answer: Answer | None = None
    line: int = 0


@dataclass(eq=False)
class Draft:
    """`buffers` has the text of every file that is open, by its resolved path."""

    name: str
    text: str
    version: int | None
    buffers: Mapping[Path, str]
    # For hovering and completing while nothing of this draft can be read.
    last_read: Note | None = None
    outcomes: dict[Hashable, _Outcome] = field(default_factory=dict)
    answers: dict[Result, Answer] = field(default_factory=dict)
    _reading: Reading | None = None
    _lock: Lock = field(default_factory=Lock)
    _outcome_of: dict[Result, _Outcome] = field(default_factory=dict)
    _failures: list[Finding] = field(default_factory=list)

    @cached_property
    def lines(self) -> list[str]:
        return re.split(r"\r\n?|\n", self.text)

    @property
    def reading(self) -> Reading:
        """Read once, by the thread that needs it first."""
        with self._lock:
            self._reading = self._reading or self._read()
            return self._reading

    def _read(self) -> Reading:
        texts: dict[str, str] = {}

        def text_of(name: str) -> str:
            if name not in texts:
                buffer = self.text if self.is_here(name) else self.buffers.get(Path(name).resolve())
                texts[name] = read_text(name, MAX_BYTES) if buffer is None else cleaned(buffer)
            return texts[name]

        nothing = Opened(Note(self.name, ()), texts)
        if not note_files(self.name, text_of(self.name), text_of):
            return Reading(nothing, [], [])
        root = _ROOT.search(self.text[:2000]) if self.name.endswith(".tex") else None
        name = str(Path(self.name).parent / root[1]) if root else self.name
        try:
            read = Reading(Opened(NoteReader(text_of, library).note(name), texts), [], [])
        except Unreadable as error:
            mistakes = [self._placed(mistake.message, texts) for mistake in error.mistakes]
            read = Reading(Opened(error.note, texts), mistakes, error.waiting)
        except InputError as error:
            return Reading(nothing, [self._placed(str(error), texts)], [])
        self.last_read = read.opened.note
        return read

    def is_here(self, name: str) -> bool:
        return name == self.name or Path(name).resolve() == Path(self.name).resolve()

    def may_read(self, stem: str) -> bool:
        """Whether a file with this name matters here. Unless it was read, any may."""
        texts = self._reading.opened.texts if self._reading else None
        return texts is None or any(stem in name or stem in text for name, text in texts.items())

    def unchecked(self) -> list[Result]:
        """The latest edit comes first. What no edit has touched takes its earlier verdict."""
        note = self.reading.opened.note
        own = [r for r in note.results if self.is_here(note.name) or self.is_here(r.note)]
        if not self._outcome_of and own:
            earlier, now, outcomes = self.outcomes, monotonic(), {}
            for result in with_sources(own):
                key = self._key(result)
                outcome = self._outcome_of[result] = earlier.get(key) or _Outcome(now)
                outcomes[key] = outcome
                if outcome.answer:
                    self._enter(result, outcome.answer.moved(result.line - outcome.line))
            self.outcomes = outcomes
        own.sort(key=lambda result: -self._outcome_of[result].written_at)
        return [result for result in with_sources(own) if result not in self.answers]

    def settle(self, result: Result, answer: Answer) -> None:
        outcome = self._outcome_of[result]
        outcome.answer, outcome.line = answer, result.line
        self._enter(result, answer)

    def findings(self) -> Iterator[Finding]:
        """A result that holds has none."""
        for line, column, complaint, _ in self.reading.mistakes:
            # The editor shows the place, so the copy of the line with a pointer is left out.
            yield Finding("error", re.sub(r"\n.*\n *\^$", "", complaint), line, column)
        for line in dict.fromkeys(self.line_of(*place) for place in self.reading.waiting):
            yield Finding("information", "not checked, since it needs what cannot be read", line)
        yield from self._failures

    def line_of(self, name: str, line: int) -> int:
        """For a place in another file, the line that names that file."""
        if self.is_here(name):
            return line
        naming = re.compile(rf'[{{"“/]{re.escape(Path(name).stem)}[.}}]')
        return next((n for n, text in enumerate(self.lines, 1) if naming.search(text)), 1)

    def _placed(self, message: str, texts: Mapping[str, str]) -> Mistake:
        name = next((name for name in texts if message.startswith(f"{name}, line")), self.name)
        if self.is_here(name):
            return located(message, name)
        return Mistake(self.line_of(name, 0), 0, message, message)

    def _enter(self, result: Result, answer: Answer) -> None:
        self.answers[result] = answer
        if not result.is_as_stated(answer.verdict):
            found = checked_result(result, answer)
            text = without_place(found) if self.is_here(result.note) else repr(found)
            line = self.line_of(result.note, found.line)
            self._failures.append(
                Finding("warning" if found.verdict == "unknown" else "error", text, line)
            )

    def _key(self, result: Result) -> Hashable:
        """All that its verdict depends on. Terms that are written alike are one object."""
        problem, first = result.problem, result.line
        steps = (
            (
                part.line - first,
                *part.witnesses.items(),
                *(case.condition for case in part.cases),
                *((step.line - first, step.relation) for step in (*part.facts, *part.chain)),
            )
            for part in result.proof.parts()
        )
        values = (citation.values for citation in result.proof.all_citations())
        sources = (s if is_in_library(s) else self._outcome_of[s] for s in result.sources)
        stated = result.kind, result.source, problem.statement, *problem.hypotheses
        return *stated, repr(result.witness), *steps, *values, *sources


def without_place(found: CheckedResult) -> str:
    return repr(found).partition(f":{found.line}: ")[2]
