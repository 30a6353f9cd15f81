"""What `proofread` answers, and how it shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from icmsym.base.errors import shortened
from icmsym.proof.language.tex import annotated
from icmsym.proof.language.tex.pieces import Document
from icmsym.proof.notes.answers import Answer, WitnessValue

from .reading import Task

PROVED, SUSPECT, ASSUMED, UNKNOWN, UNREAD = VERDICTS = (
    "proved", "suspect", "assumed", "unknown", "unread",
)  # fmt: skip


class Judgement(NamedTuple):
    """Of one chain, as plain JSON. `line` is that of the row, and `answer` has the witness."""

    verdict: str
    reason: str
    line: int = 0
    answer: Any = None
    repair: str | None = None


@dataclass(frozen=True, repr=False)
class Display:
    """The verdict on one display, which starts at `line`. `reason` names the row."""

    file: str
    line: int
    verdict: str
    reason: str
    witness: dict[str, WitnessValue] | None = None
    repair: str | None = None
    _details: tuple[str, ...] = field(default=(), compare=False)

    def __repr__(self) -> str:
        repair = [f"repair: {self.repair}"] if self.repair else []
        heading = f"{self.file}:{self.line}: {self.verdict}: {self.reason}"
        return "\n  ".join([heading, *self._details, *repair])


@dataclass(frozen=True, repr=False)
class Proofreading:
    """True if no display is suspect, unknown or unread. `troubles` are the parts of the document
    that could not be read, such as a missing input."""

    displays: tuple[Display, ...]
    troubles: tuple[str, ...]
    _document: Document = field(compare=False)

    @classmethod
    def of(
        cls,
        document: Document,
        tasks: Sequence[Task],
        found: Sequence[Judgement],
        troubles: Sequence[str],
    ) -> Self:
        displays = [d for task, one in zip(tasks, found, strict=True) for d in _displays(task, one)]
        return cls(tuple(displays), tuple(troubles), document)

    @property
    def ok(self) -> bool:
        return all(display.verdict in (PROVED, ASSUMED) for display in self.displays)

    @property
    def suspects(self) -> tuple[Display, ...]:
        return tuple(display for display in self.displays if display.verdict == SUSPECT)

    def __bool__(self) -> bool:
        return self.ok

    def __iter__(self) -> Iterator[Display]:
        return iter(self.displays)

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self.suspects), self.summary()])

    def latex(self) -> str:
        """A copy of the document, with each verdict in the margin."""
        notes = zip(self._document.displays, map(_note, self.displays), strict=True)
        return annotated(self._document, [*notes])

    def summary(self) -> str:
        counts, total = Counter(display.verdict for display in self.displays), len(self.displays)
        parts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])
        return f"{total} display{'s' * (total != 1)}: {parts}" if total else "There is no display."


def _note(display: Display) -> str:
    if display.verdict != SUSPECT:
        return display.verdict
    return f"{SUSPECT}: {shortened(display.repair, 80)}?" if display.repair else SUSPECT


def _displays(task: Task, found: Judgement) -> Iterator[Display]:
    """Of a chain over several displays, only the one with the row is suspect."""
    starts = [display.at.line for display in task.displays]
    guilty = max((n for n, line in enumerate(starts) if line <= found.line), default=0)
    for n, display in enumerate(task.displays):
        place = display.at.place, display.at.line
        if found.verdict != SUSPECT:
            yield Display(*place, found.verdict, found.reason)
        elif n != guilty:
            yield Display(*place, UNKNOWN, f"its chain is suspect at line {found.line}")
        else:
            answer = Answer(*found.answer)
            details = answer.at_witness()[0 if answer.witness else 1 :]
            yield Display(*place, SUSPECT, found.reason, answer.witness, found.repair, (*details,))
