"""What is at the cursor: an id, a definition or a result, and what could be typed there."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from icmsym.proof.kernel.terms import Term
from icmsym.proof.language.plain import plain, plain_clauses
from icmsym.proof.notes.checked import checked_result
from icmsym.proof.notes.fences import Page
from icmsym.proof.notes.library import is_listed, library
from icmsym.proof.notes.listing import law_of
from icmsym.proof.notes.marked import is_latex
from icmsym.proof.notes.mistakes import Unreadable
from icmsym.proof.notes.proofs import DEFINITION, INDUCTION, LIBRARY
from icmsym.proof.notes.reading import NoteReader
from icmsym.proof.notes.structure import KINDS, Define, Note, Result

from .drafts import Draft, without_place

_ID, _NAME = re.compile(r"\w[\w.:'-]*"), re.compile(r"[^\W\d]\w*")
# The text before an id: after `by` or a comma outside brackets, or in a link of the prose.
_BEFORE_CITED = re.compile(r"\bby\s(?:.*(?:,|\sand\s))?\s*$")
_BEFORE_LINKED = re.compile(r"\]\(#$")
_MARK = re.compile(r"%+\s*icmsym\b", re.IGNORECASE)
_DISPLAY_END = re.compile(r"\\\]|\$\$|\\end\b")
_LONGEST_LINE = 2000


class Place(NamedTuple):
    name: str
    line: int


class Choice(NamedTuple):
    """It replaces the text from the column `start` to the cursor."""

    text: str
    start: int
    summary: str = ""
    about: str = ""


class Cursor:
    """`row` and `column` count from 0."""

    def __init__(self, draft: Draft, row: int, column: int) -> None:
        self._draft, self._row, self._column = draft, row, column
        self._line = draft.lines[row][:_LONGEST_LINE]
        read = draft.reading.opened.note
        self._note = read if read.parts else draft.last_read or read

    def explanation(self) -> str | None:
        if cited := self._cited():
            return repr(law_of(cited))
        if defined := self._defined():
            return "\n".join(f"define {clause}" for clause in plain_clauses(defined))
        return "\n\n".join(map(self._as_read, self._results_here())) or None

    def origin(self) -> Place | None:
        if cited := self._cited():
            return Place(cited.note, cited.line)
        head = self._defined()
        places = (
            Place(note.name, part.line)
            for note in (self._notes_in_use() if head else ())
            for part in note.parts
            if isinstance(part, Define) and part.head is head
        )
        return next(places, None)

    def choices(self) -> Iterator[Choice]:
        start = self._word(_ID)[0]
        before = self._line[:start]
        if _BEFORE_LINKED.search(before):
            yield from (_choice(r.id, start, r) for r in self._note.results if r.id)
        elif self._is_citing(before):
            yield from (_choice(id, start, result) for id, result in self._citable().items())
            yield from (Choice(word, start) for word in (f"{INDUCTION} on", DEFINITION))
        elif self._is_checked and not self._is_latex:
            start = self._word(_NAME)[0]
            shared = {name: head for name, head in library().definitions.items() if is_listed(name)}
            for name, head in {**shared, **self._note.definitions}.items():
                yield Choice(name, start, "definition", "\n".join(plain_clauses(head)))

    def _citable(self) -> dict[str, Result]:
        """Nothing below the cursor, nor the result that it is in."""
        here = self._results_here()
        own = {
            id: result
            for id, result in self._note.citable.items()
            if not self._draft.is_here(result.note)
            or (result.line <= self._row and result not in here)
        }
        shared = {
            LIBRARY + id if id in self._note.citable else id: result
            for id, result in library().citable.items()
            if is_listed(id)
        }
        return {id: r for id, r in (own | shared).items() if r.kind != "counterexample"}

    def _cited(self) -> Result | None:
        start, word = self._word(_ID)
        before, id = self._line[:start], word.rstrip(".")
        if self._is_citing(before) or _BEFORE_LINKED.search(before):
            return self._note.citable.get(id) or library().citable.get(id.removeprefix(LIBRARY))
        return None

    def _defined(self) -> Term | None:
        start, name = self._word(_NAME)
        if not self._is_checked or self._is_latex or self._line.lstrip().startswith(KINDS):
            return None
        is_called = self._line[start + len(name) :].startswith("(")
        shared = library().definitions if is_called else {}
        return self._note.definitions.get(name) or shared.get(name)

    def _as_read(self, result: Result) -> str:
        answer = self._draft.answers.get(result)
        if answer and (answer.verdict != "proved" or result.kind == "counterexample"):
            return without_place(checked_result(result, answer))
        lines = [repr(law_of(result))]
        steps = (step for part in result.proof.parts() for step in (*part.facts, *part.chain))
        lines += [f"this line: {plain(s.relation)}" for s in steps if s.line == self._row + 1]
        if answer is None:
            return "\n".join([*lines, "not checked yet"])
        reason = dict(answer.reasons).get(self._row + 1, answer.reason)
        return "\n".join([*lines, f"proved, by {reason}"])

    def _results_here(self) -> list[Result]:
        """A display may hold several."""
        results = [
            r for r in self._draft.reading.opened.note.results if self._draft.is_here(r.note)
        ]
        if not self._is_latex:
            return [r for r in results if r.line <= self._row + 1 <= _last_line(r)]
        lines = self._draft.lines
        marks = [n for n, line in enumerate(lines, 1) if _MARK.search(line)]
        mark = max((n for n in marks if n <= self._row + 1), default=len(lines) + 1)
        following = min((n for n in marks if n > mark), default=len(lines) + 1)
        shown = [r for r in results if mark <= r.line < following]
        last = max(map(_last_step, shown), default=following)
        end = next((n for n in range(last, following) if _DISPLAY_END.search(lines[n - 1])), last)
        return shown if self._row + 1 <= end else []

    def _is_citing(self, before: str) -> bool:
        above = self._draft.lines[self._row - 1].rstrip() if self._row else ""
        text = f"{above[-_LONGEST_LINE:]} {before}" if above.endswith(",") else before
        cited = _BEFORE_CITED.search(text)
        return bool(cited and cited[0].count("(") == cited[0].count(")") and self._is_checked)

    def _word(self, pattern: re.Pattern[str]) -> tuple[int, str]:
        """Its start and its text. It is empty if the cursor touches none."""
        touched = (w for w in pattern.finditer(self._line) if w.start() <= self._column <= w.end())
        return next(((word.start(), word[0]) for word in touched), (self._column, ""))

    @cached_property
    def _is_latex(self) -> bool:
        return is_latex(self._draft.name, self._draft.text)

    @cached_property
    def _is_checked(self) -> bool:
        """Whether the cursor is in a block, or in the comments of a mark."""
        if not self._is_latex:
            blocks = Page(self._draft.text).blocks
            return any(block.start < self._row < block.end for block in blocks)
        for line in reversed(self._draft.lines[: self._row + 1]):
            if _MARK.search(line) or not line.lstrip().startswith("%"):
                return bool(_MARK.search(line))
        return False

    def _notes_in_use(self) -> Iterator[Note]:
        yield self._note
        texts = self._draft.reading.opened.texts
        reader = NoteReader(lambda name: texts.get(name, ""), library)
        for name in texts:
            try:
                yield reader.note(name)
            except Unreadable as error:
                yield error.note
        yield library()


def _choice(id: str, start: int, result: Result) -> Choice:
    return Choice(id, start, result.title or result.kind, repr(law_of(result)))


def _last_step(result: Result) -> int:
    parts = list(result.proof.parts())
    steps = (step.line for part in parts for step in (*part.facts, *part.chain))
    return max([*steps, *(part.line for part in parts)])


def _last_line(result: Result) -> int:
    """Its source lacks the empty lines."""
    return max(_last_step(result), result.line + result.source.count("\n"))
