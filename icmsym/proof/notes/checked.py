"""`icmsym.check`: notes go to a child process, and a verdict on each result comes back."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING

from icmsym.base.confined import MEGABYTES, SECONDS, Limits
from icmsym.base.errors import InputError, quoted, shortened
from icmsym.base.files import FilePath
from icmsym.base.progress import OnProgress
from icmsym.proof.language.plain import plain, plain_conditions
from icmsym.render.blocks import Alert, Block, Heading, Listing, Paragraph
from icmsym.render.result import Shown
from icmsym.render.safe_text import printable

from .answers import Answer, WitnessValue, witness_text
from .note_worker import NoteWorker
from .sources import Opened, open_note, with_sources
from .structure import Define, Note, Result

if TYPE_CHECKING:
    from .article import Article

_LONGEST_HEADLINE = 70


@dataclass(frozen=True, repr=False)
class CheckedResult:
    """One result of a note. It is true if it is `ok`: proved, or a counterexample and refuted.

    Attributes:
        id: Its id, if it has one.
        kind: `lemma`, `theorem`, `corollary`, `example` or `counterexample`.
        title: Its title, or empty.
        verdict: `proved`, `refuted` or `unknown`.
        file: The name of its note.
        line: The line of the result, or of its first step that is not proved.
        statement: Its conclusion, printed from the terms that were checked.
        given: Its hypotheses, likewise.
        goal: Unless it is proved, what was refuted or is left: the statement, or a step.
        witness: The point at which `goal` fails, if it is refuted.
        reason: How it was shown, or what was in the way.
        advice: If it is unknown, what may help: the lines that passed, the facts at hand, the laws
            that nearly fit, and whether `goal` held at the points that were sampled.
        replayed: Whether the kernel replayed it from the cache, so that no search was needed.
    """

    id: str | None
    kind: str
    title: str
    verdict: str
    file: str
    line: int
    statement: str
    given: tuple[str, ...]
    goal: str | None
    witness: dict[str, WitnessValue] | None
    reason: str
    advice: tuple[str, ...]
    replayed: bool
    _found: Answer = field(compare=False)
    _read_as: tuple[str, ...] = field(compare=False, default=())

    @property
    def ok(self) -> bool:
        return self.verdict == ("refuted" if self.kind == "counterexample" else "proved")

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        name = self.id or shortened(self.statement, _LONGEST_HEADLINE)
        lines = [f"{self.file}:{self.line}: {self.kind} {name}: {self.verdict}"]
        if self.ok and self.witness:
            lines[0] += f" at {witness_text(self.witness)}"
        return printable("\n  ".join([*lines, *self._details()]))

    def _details(self) -> list[str]:
        is_failure = not self.ok and self.verdict != "proved"
        given = self.given if self.ok or self._found.given is None else self._found.given
        lines = [f"given {', '.join(given)}"] if given else []
        if is_failure:
            is_step = self.goal not in (None, self.statement)
            label = (
                "goal left" if self.witness is None else "false step" if is_step else "statement"
            )
            lines.insert(0, f"{label}: {self.goal or self.statement}")
            lines += [self.reason] if self.witness is None else self._found.at_witness()
            lines += self.advice
        elif not self.ok:
            lines.append("the statement is true, so it has no counterexample")
        elif self._found.is_undefined:
            lines.append(self.reason)
        if self._read_as:
            # The reading of a mark begins with its hypotheses.
            lines = [line for line in lines if is_failure or line not in self._read_as]
            lines.append("read as: " + "\n           ".join(self._read_as))
        return lines


@dataclass(frozen=True, repr=False)
class CheckedNotes(Shown):
    """The results of one or more notes, in order. Iterate over it, or index it by an id."""

    results: tuple[CheckedResult, ...]
    _notes: tuple[Opened, ...] = field(compare=False)
    _listed: Sequence[Result] = field(compare=False)
    _answers: dict[Result, Answer] = field(compare=False)
    _limits: Limits = field(compare=False)

    @property
    def ok(self) -> bool:
        """Whether something was checked, and every result is as its note says."""
        return bool(self.results) and all(self.results)

    @property
    def unchecked_displays(self) -> int:
        """How many displays of the LaTeX files have no mark, or are marked to be skipped."""
        return sum(note.unchecked_displays or 0 for note, _ in self._notes)

    def __bool__(self) -> bool:
        return self.ok

    def __iter__(self) -> Iterator[CheckedResult]:
        return iter(self.results)

    def __getitem__(self, id: str) -> CheckedResult:
        return {result.id: result for result in self}[id]

    def __repr__(self) -> str:
        def group(result: CheckedResult) -> str:
            is_against = result.kind == "counterexample" and result.verdict != "unknown"
            return (
                f"{'counterexample' if result.ok else 'counterexample that is true'}"
                if is_against
                else result.verdict
            )

        counts = Counter(map(group, self))
        tally = (
            f"{n} {name.replace('example', 'examples').replace(' is ', ' are ') if n > 1 else name}"
            for name, n in counts.items()
        )
        return "\n".join([*map(repr, self), ", ".join(tally) + "." + self._left_out()])

    def _left_out(self) -> str:
        count = self.unchecked_displays
        if count == 1:
            return " 1 display has no mark or is skipped, and was not checked."
        return (
            f" {count} displays have no mark or are skipped, and were not checked." if count else ""
        )

    def latex(self, *, fragment: bool = False) -> str:
        """The notes as a document, or with `fragment` as a file for `\\input`.

        Raises:
            InputError: The front matter, a reference or a citation cannot be followed.
        """
        return self._article().latex(fragment=fragment)

    def certificate(self) -> str:
        """The text of a certificate for `recheck`, with every result of the note.

        Raises:
            InputError: There are several notes, or a result is not as the note says.
        """
        if len(self._notes) > 1 or not self.ok:
            raise InputError("a certificate is for one note, all of whose results hold")
        with NoteWorker(self._limits) as worker:
            return worker.certificate(self._notes[0], self._listed)

    def _article(self) -> "Article":
        from .article import Article  # Its libraries are slow to import.
        from .outline import chapter_of

        notes = [self._as_far_as_checked(note) for note, _ in self._notes]
        answers = {r: self._explained[r] for note in notes for r in note.results}
        return Article([*map(chapter_of, notes)], answers)

    @cached_property
    def _explained(self) -> dict[Result, Answer]:
        """The proofs are replayed for their grounds. Past a limit, one keeps its bare reasons."""
        answers = dict(self._answers)
        with NoteWorker(self._limits) as worker:
            for opened in self._notes:
                for result in opened.note.results:
                    if result in answers and answers[result].verdict == "proved":
                        again = worker.answer(opened, result, answers, is_explained=True)
                        answers[result] = again if again.verdict == "proved" else answers[result]
        return answers

    def _as_far_as_checked(self, note: Note) -> Note:
        if all(result in self._answers for result in note.results):
            return note
        parts = tuple(
            part
            for part in note.parts
            if isinstance(part, Define) or (isinstance(part, Result) and part in self._answers)
        )
        starts, kept = [part.line for part in note.parts], {part.line for part in parts}
        remarks = (r for r in note.remarks if starts[bisect_right(starts, r.line) - 1] in kept)
        return replace(note, parts=parts, remarks=tuple(remarks))

    def _blocks(self) -> list[Block]:
        try:
            article = self._article()
        except InputError as error:
            return [Alert(str(error)), Listing(repr(self))]
        title, authors, date = article.front
        byline = [Paragraph("{}", [*authors, date] if date else [*authors])] if authors else []
        return [Heading(0, title), *byline, *article.blocks]


def check(
    *notes: FilePath,
    only: str | Iterable[str] = (),
    time_limit: float = SECONDS,
    memory_limit: int = MEGABYTES,
    progress: OnProgress | None = None,
) -> CheckedNotes:
    '''Check every result of one or more notes.

    Args:
        notes: Paths of Markdown or LaTeX files. A string of several lines is a note itself.
        only: Ids. These results alone are listed, and only they and what they cite are checked.
        time_limit: Seconds for each result. Past them its verdict is unknown.
        memory_limit: Megabytes, likewise.
        progress: Called with a note's name, the notes that are done, and their number.

    Returns:
        A verdict on each result. It is true only if all are as their notes say.

    Raises:
        InputError: A note cannot be read, cites an unknown id, has no result, or is past a limit.

    >>> check("""```icmsym
    ... define odds(pot, bet) = bet/(pot + 2*bet)
    ... lemma half
    ... given pot > 0, bet > 0
    ... show odds(pot, bet) < 1/2
    ... ```""")
    the note:3: lemma half: proved
      given pot > 0, bet > 0
    1 proved.
    '''
    limits = Limits(time_limit, memory_limit)
    if not notes:
        raise InputError("give a note to check: its path, or its text")
    ids = [only] if isinstance(only, str) else list(map(str, only))
    answers: dict[Result, Answer] = {}
    with NoteWorker(limits) as worker:
        opened = tuple(map(open_note, notes))
        chosen = _chosen([one.note for one in opened], ids)
        for done, (one, results) in enumerate(zip(opened, chosen, strict=True)):
            if progress:
                progress(one.note.name, done, len(opened))
            for result in with_sources(results):
                answers[result] = worker.answer(one, result, answers)
    listed = [result for results in chosen for result in results]
    checked = tuple(checked_result(result, answers[result]) for result in listed)
    return CheckedNotes(checked, opened, listed, answers, limits)


def _chosen(notes: Sequence[Note], ids: Sequence[str]) -> list[list[Result]]:
    """The id of a mark stands for all the statements of its display."""
    known = [result.id for note in notes for result in note.results if result.id]
    for id in ids:
        if id not in known:
            nearest = get_close_matches(id[:80], known, cutoff=0.5)
            hint = f"; the nearest ids are {', '.join(nearest)}" if nearest else ""
            raise InputError(f"there is no result {quoted(id)} to check{hint}")

    def is_chosen(result: Result, note: Note) -> bool:
        is_marked = note.unchecked_displays is not None
        mark = re.sub(r"\.\d+$", "", result.id or "")
        return not ids or result.id in ids or (is_marked and mark in ids)

    return [[result for result in note.results if is_chosen(result, note)] for note in notes]


def checked_result(result: Result, found: Answer) -> CheckedResult:
    problem = result.problem
    return CheckedResult(
        id=result.id,
        kind=result.kind,
        title=result.title,
        verdict=found.verdict,
        file=result.note,
        line=found.line,
        statement=plain(problem.statement),
        given=plain_conditions(problem.hypotheses, problem.statement),
        goal=None if found.verdict == "proved" else found.goal or plain(problem.statement),
        witness=found.witness,
        reason=found.reason,
        advice=found.advice,
        replayed=found.is_replayed,
        _found=found,
        _read_as=result.read_as,
    )
