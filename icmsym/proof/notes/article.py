"""Checked notes as an article: the notation, what is taken from elsewhere, then the notes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from icmsym.proof.language.functions import definitions_in
from icmsym.proof.language.plain import plain
from icmsym.proof.language.typeset import Prose, display, terms_in, told_apart
from icmsym.render.blocks import (
    Alert,
    Block,
    Code,
    Heading,
    Inline,
    Link,
    Paragraph,
    Span,
    run_in,
)
from icmsym.render.prose import prose_blocks

from . import library
from .answers import Answer, side_text, witness_text
from .glossary import glossary
from .reasons import reasons_in, sources_of
from .structure import Define, Note, Result
from .write_up import (
    as_proof,
    numbered_definition,
    written_heading,
    written_proof,
    written_statement,
)

_LEGEND = (
    "The definitions, statements and steps are printed from the terms that icmsym checked, and "
    "the reason for a step is in round brackets. The text around them is the author's, and is "
    "not checked."
)
_PAPER = '"The Independent Chip Model and Risk Aversion" by George T. Gilbert, arXiv:0911.3100'


class Article:
    """A first heading becomes the `title`. Definitions and results share one count."""

    def __init__(self, notes: Sequence[Note], answers: Mapping[Result, Answer]) -> None:
        self._answers = answers
        self._outside = list(
            dict.fromkeys(
                source
                for result in answers
                for source in sources_of(result, answers[result]).values()
                if source not in answers
            )
        )
        parts = [part for note in notes for part in note.parts]
        numbered = [p.head if isinstance(p, Define) else p for p in parts if _is_numbered(p)]
        self._numbers: dict[object, str] = dict(zip(numbered, map(str, count(1)), strict=False))
        self._numbers |= {result: f"B{n}" for n, result in enumerate(self._outside, 1)}
        body = [block for note in notes for block in self._note(note)]
        self.title: Inline = "A checked note"
        if len(notes) == 1 and isinstance(body[0], Heading) and body[0].level == 1:
            self.title = body[0].text
            del body[0]
            body = [b._replace(level=b.level - 1) if isinstance(b, Heading) else b for b in body]
        self.blocks = told_apart(list(self._around(body, len(notes))))

    def _around(self, body: list[Block], notes: int) -> Iterator[Block]:
        failing = [
            self._link(r)
            for r, answer in self._answers.items()
            if not r.is_as_stated(answer.verdict)
        ]
        if failing:
            yield Alert(Span(["Not everything here holds as stated: see ", [*failing], "."]))
        yield Prose(_LEGEND)
        cited = [block for result in self._outside for block in self._cited(result)]
        heads = [h for h in definitions_in(terms_in([*cited, *body])) if h not in self._numbers]
        self._numbers |= {head: f"A{n}" for n, head in enumerate(heads, 1)}
        taken = [
            *(block for head in heads for block in numbered_definition(head, self._numbers[head])),
            *cited,
        ]
        notation = glossary([*taken, *body])
        for name, section in (("Notation", notation), ("What is used from elsewhere", taken)):
            yield from [Heading(1, name), *section] if section else []
        if (notation or taken) and not isinstance(body[0], Heading):
            yield Heading(1, "The note" if notes == 1 else "The notes")
        yield from body
        if any(not t.operations.isdisjoint({"p", "q", "g"}) for t in terms_in(notation)):
            yield from (Heading(1, "Sources"), Prose(f"The notation follows {_PAPER}."))

    def _link(self, result: Result, *, is_target: bool = False) -> Link:
        number = self._numbers[result]
        return Link(f"{result.kind.title()} {number}", f"result-{number}", is_target)

    def _note(self, note: Note) -> Iterator[Block]:
        for part in note.parts:
            if isinstance(part, Define):
                yield from numbered_definition(part.head, self._numbers[part.head])
            elif isinstance(part, Result):
                yield from self._result(part, self._answers[part])
            else:
                yield from prose_blocks(part.markdown)
        if note.unchecked_displays:
            yield Prose(
                "Displays with no mark, which were not checked: {}.", note.unchecked_displays
            )

    def _heading(self, result: Result) -> Paragraph:
        return written_heading(result, self._link(result, is_target=True))

    def _cited(self, result: Result) -> Iterator[Block]:
        place = "icmsym's library" if library.is_in_library(result) else Code(result.note)
        lead = run_in([self._heading(result), Prose("Proved in {}.", place)])
        yield from run_in([*lead, *written_statement(result)])

    def _result(self, result: Result, answer: Answer) -> Iterator[Block]:
        heading, statement = self._heading(result), list(written_statement(result))
        is_against = result.kind == "counterexample"
        if not result.is_as_stated(answer.verdict):
            name = self._link(result).text
            yield Alert(f"{_failure(result, answer)}: {name} below, at line {answer.line}.")
        lead = [Prose("The following is false.")] * (
            is_against and result.is_as_stated(answer.verdict)
        )
        yield from run_in([*run_in([heading, *lead]), *statement])
        if answer.verdict == "proved":
            links = {name: self._link(cited) for name, cited in sources_of(result, answer).items()}
            yield from as_proof(written_proof(result.proof, reasons_in(answer, links)))
        elif (witness := answer.witness) is None:
            yield Prose("There is no proof: {}.", answer.reason)
        else:
            if step := _false_step(result, answer):
                yield from (Prose("This step of its proof is false:"), step)
            at = [Prose("It fails at {}.", Code(witness_text(witness)))] * bool(witness)
            sides = Prose("The left side is {}, the right {}.", *map(side_text, answer.sides))
            yield from run_in([*at, sides] if answer.values else at)


def _is_numbered(part: object) -> bool:
    return isinstance(part, Define | Result)


def _false_step(result: Result, answer: Answer) -> Block | None:
    goal = answer.goal
    if goal is None or goal == plain(result.problem.statement):
        return None
    steps = (step for part in result.proof.parts() for step in (*part.facts, *part.chain))
    found = next((step.relation for step in steps if plain(step.relation) == goal), None)
    return Prose("{}", Code(goal)) if found is None else display(found)


def _failure(result: Result, answer: Answer) -> str:
    if result.kind == "counterexample":
        return "NO COUNTEREXAMPLE" if answer.verdict == "proved" else "NOT REFUTED"
    is_false = answer.verdict == "refuted" and _false_step(result, answer) is None
    return "FALSE" if is_false else "NOT PROVED"
