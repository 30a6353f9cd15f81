"""Checked notes as an article: the author's prose and results, the references, and an appendix."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from icmsym.base.errors import InputError, quoted
from icmsym.proof.kernel.terms import Term
from icmsym.proof.language.functions import definitions_in
from icmsym.proof.language.plain import plain
from icmsym.proof.language.typeset import Prose, display, lettered, terms_in, told_apart
from icmsym.render.blocks import (
    Alert,
    Block,
    Code,
    Environment,
    Front,
    Heading,
    Inline,
    Link,
    Span,
    run_in,
)
from icmsym.render.latex import ARTICLE, NARROW, Latex, document
from icmsym.render.prose import Manuscript
from icmsym.render.terminal import Terminal

from . import library
from .answers import Answer
from .bibliography import Bibliography
from .front_matter import FrontMatter
from .glossary import glossary
from .outline import (
    NUMBERED,
    Chapter,
    Entry,
    Outline,
    ProofOf,
    numbered,
    section_link,
    with_heading,
)
from .reasons import sources_of
from .statements import written_definition, written_remark, written_statement, written_witness
from .structure import AXIOM, Define, Remark, Result, Text, Written
from .write_up import written_proof

_LEGEND = (
    "The definitions, statements and steps are printed from the terms that icmsym checked; the "
    "text around them is not checked. The reason for a step stands in round brackets, and a step "
    "without one is algebra. An arrow says what takes the place of a name in a cited result, and "
    "the other names can be read off the step. Proofs leave out the steps that "
    "only show that a term is defined."
)


class Article:
    """A result from elsewhere is stated in the appendix.

    Raises InputError if the front matter, a reference or a citation cannot be followed.
    """

    def __init__(
        self,
        chapters: Sequence[Chapter],
        answers: Mapping[Result, Answer],
        *,
        is_excerpt: bool = False,
    ) -> None:
        """An excerpt has no appendix, so it calls results by their ids."""
        self._answers, self._is_excerpt = answers, is_excerpt
        self._notes = [chapter.note for chapter in chapters]
        fronts = [(chapter.note, chapter.front) for chapter in chapters if chapter.front]
        # An article refers to its results by number; a handout's reader needs the ids too.
        self._shows_ids = chapters[0].front is None
        files = (Path(note.name).parent / f for note, its in fronts for f in its.bibliography)
        self._works = Bibliography([*dict.fromkeys(files)])
        self._outline = Outline([chapters[0], *map(with_heading, chapters[1:])])
        self._names = self._outline.names
        self._omitted = {slug for chapter in chapters for slug in chapter.omitted}
        self._deferred: dict[Result, list[Block]] = {}
        self._own = [result for note in self._notes for result in note.results]
        self._outside = self._cited_from_elsewhere()
        symbols = {name: symbol for _, its in fronts for name, symbol in its.notation.items()}
        self._check_notation(symbols)
        self._symbols = {*symbols.values()}
        self.front, blocks = self._written(chapters[0].front or FrontMatter())
        self.blocks = told_apart(blocks, symbols)

    def latex(self, *, fragment: bool = False) -> str:
        body = Latex(NARROW if fragment else ARTICLE).blocks(self.blocks)
        return document(self.front, body, fragment=fragment)

    def _cited_from_elsewhere(self) -> list[Result]:
        cited = (s for r in self._own for s in sources_of(r, self._answers[r]).values())
        own = set(self._own)
        outside = [result for result in dict.fromkeys(cited) if result not in own]
        notes = [*dict.fromkeys(result.note for result in outside)]
        return sorted(outside, key=lambda result: (notes.index(result.note), result.line))

    def _check_notation(self, symbols: Mapping[str, str]) -> None:
        for name in symbols:
            is_own = any(name in note.definitions for note in self._notes)
            if not is_own and name not in library.library().definitions:
                raise InputError(
                    f"the notation gives a symbol to {quoted(name)}, which is not defined"
                )

    def _written(self, matter: FrontMatter) -> tuple[Front, list[Block]]:
        outline, self._note = self._outline, self._notes[0]
        # The cited results are numbered before it is known which definitions they need.
        letter = outline.next_letter()
        outline.sections.setdefault("notation", section_link("A"))
        for n, result in enumerate(self._outside, 1):
            outline.name(result, f"{letter}.{n}")
        if self._is_excerpt:
            self._names |= {named: Link(_short_name(named), "") for named in self._names}
        texts = [p.markdown for note in self._notes for p in note.parts if isinstance(p, Text)]
        self._prose = prose = Manuscript([matter.abstract, *texts], self._refer, self._works.cite)
        front = Front(
            prose.line(outline.title or matter.title or "A checked note"),
            [*map(prose.line, matter.authors)],
            prose.line(matter.date),
        )
        head: list[Block] = [*prose.footnotes()]
        if abstract := prose.blocks(matter.abstract):
            head.append(Environment("abstract", "Abstract", abstract))
        body = [block for entry in outline.main for block in self._entry(entry)]
        if count := sum(note.unchecked_displays or 0 for note in self._notes):
            body.append(Prose("Displays with no mark, which were not checked: {}.", count))
        later = [block for entry in outline.appendix for block in self._entry(entry)]
        if failing := [r for r in self._own if not r.is_as_stated(self._answers[r].verdict)]:
            links = [self._names[result] for result in failing]
            head.append(Alert(Span(["Not everything here holds as stated: see ", links, "."])))
        if self._is_excerpt:
            others = [h for h in definitions_in(terms_in(body)) if h not in self._names]
            self._names |= {other: Link(_short_name(other), "") for other in others}
            return front, [*map(self._definition, others), *body, *self._works.blocks()]
        if cited := [block for result in self._outside for block in self._result(result, ())]:
            later += [numbered(Heading(1, "Results that are cited"), letter), *cited]
        notation = self._notation([*body, *later])
        works = [*self._works.blocks()]
        return front, [
            *head,
            *body,
            *([Heading(1, "References"), *works] if works else []),
            *notation,
            *later,
        ]

    def _notation(self, blocks: Sequence[Block]) -> list[Block]:
        heads = [head for head in definitions_in(terms_in(blocks)) if head not in self._names]
        for n, head in enumerate(heads, 1):
            self._outline.name(head, f"A.{n}")
        defined = [self._definition(head) for head in heads]
        heading = numbered(Heading(1, "Notation"), "A")
        return [heading, Prose(_LEGEND), *glossary([*defined, *blocks]), *defined]

    def _refer(self, text: Inline, id: str) -> Inline:
        """A text such as "Lemma", or the id itself, gives way to the result's name."""
        words = Terminal().inline(text).strip()
        results = {r.id: r for r in (*self._outside, *self._own, *self._note.results) if r.id}
        named = results.get(id) or self._note.definitions.get(id)
        if name := named and self._names.get(named):
            is_name = words in ("", id) or NUMBERED.fullmatch(words) or words == "Definition"
            return name if is_name else Span([text, " (", name, ")"])
        if section := self._outline.sections.get(id):
            if section == section_link("0"):
                return text
            is_name = words in ("", "Section", "Appendix")
            return section if is_name else Span([text, " (", section, ")"])
        if named or id in (*self._note.citable, *self._omitted) or id in library.library().citable:
            return text if words else Code(id)
        nearest = get_close_matches(id[:80], [*results, *self._outline.sections], cutoff=0.5)
        hint = f"; the nearest ids are {', '.join(nearest)}" if nearest else ""
        raise InputError(
            f"{self._note.name} refers to {quoted('#' + id)}, which is no result or heading{hint}"
        )

    def _entry(self, entry: Entry) -> Iterator[Block]:
        part, self._note, remarks = entry
        match part:
            case Result():
                yield from self._result(part, remarks)
                return
            case ProofOf(result):
                yield from self._deferred[result]
            case Define():
                yield self._definition(part.head)
            case Written():
                yield from part.blocks(self._names)
            case Heading():
                yield part._replace(text=self._prose.line(str(part.text)))
                yield from self._prose.footnotes()
            case Text():
                yield from self._prose.blocks(part.markdown)
        yield from map(written_remark, remarks)

    def _definition(self, head: Term) -> Block:
        blocks = lettered([*written_definition(head)], self._symbols)
        return Environment("statement", replace(self._names[head], is_target=True), blocks)

    def _result(self, result: Result, remarks: Sequence[Remark]) -> list[Block]:
        answer, name = self._answers.get(result), self._names[result]
        holds = answer is None or result.is_as_stated(answer.verdict)
        title = [self._prose.line(result.title)] if result.title else []
        is_false = holds and result.kind == "counterexample"
        statement = written_statement(result.problem, is_false=is_false)
        inner, later = _remarks_on(result, remarks)
        proof: list[Block] = []
        if answer is None:
            title.append(_origin(result))
        elif answer.verdict == "proved" and result.kind != AXIOM:
            links = {id: self._names[source] for id, source in sources_of(result, answer).items()}
            inner, later = (
                [r for r in rs if not _is_on_a_step(r, result)] for rs in (inner, later)
            )
            heading = Span(["Proof of ", name]) if result in self._outline.deferred else "Proof"
            proof = [Environment("proof", heading, written_proof(result, answer, links, inner))]
        else:
            statement[-1:] = run_in([statement[-1], *_evidence(result, answer)])
            later = [*inner, *later]
            title += ["a side is undefined"] if answer.is_undefined else []
        title += [Code(result.id)] if result.id and answer and self._shows_ids else []
        if proof and result in self._outline.deferred:
            title.append(Span(["proved in ", section_link("B")]))
        words = Span([part for words in title for part in ("; ", words)][1:]) if title else ""
        stated = Environment("statement", replace(name, is_target=True), statement, words)
        blocks = lettered([stated, *proof], self._symbols)
        if result in self._outline.deferred:
            blocks, self._deferred[result] = blocks[:1], blocks[1:]
        blocks[1:1] = self._prose.footnotes()
        blocks += map(written_remark, later)
        if answer and not holds:
            return [
                Alert(f"{_failure(result, answer)}: {name.text} below, at line {answer.line}."),
                *blocks,
            ]
        return blocks


def _short_name(named: Term | Result | Written) -> str:
    if isinstance(named, Term):
        return "Definition"
    return (isinstance(named, Result) and named.id) or named.kind.capitalize()


def _remarks_on(result: Result, remarks: Sequence[Remark]) -> tuple[list[Remark], list[Remark]]:
    """Those inside its proof, and the others."""
    lines = [
        line
        for p in result.proof.parts()
        for line in (p.line, *(s.line for s in (*p.facts, *p.chain)))
    ]
    first = min((line for line in lines if line > result.line), default=0)
    inner = [remark for remark in remarks if 0 < first <= remark.line + 1 <= max(lines) + 1]
    return inner, [remark for remark in remarks if remark not in inner]


def _is_on_a_step(remark: Remark, result: Result) -> bool:
    """Then the step prints it."""
    steps = [step for part in result.proof.parts() for step in (*part.facts, *part.chain)]
    above = [step for step in steps if step.line <= remark.line]
    return bool(above) and remark.text in max(above, key=lambda step: step.line).remark


def _origin(result: Result) -> Inline:
    if result.kind == AXIOM:
        return "an axiom of icmsym"
    place = "icmsym's library" if library.is_in_library(result) else Code(Path(result.note).name)
    return Span([Code(result.id or ""), " in ", place])


def _evidence(result: Result, answer: Answer) -> list[Block]:
    if answer.verdict == "proved":
        return []
    if answer.witness is None:
        return [Prose("There is no proof: {}.", answer.reason)]
    step = _false_step(result, answer)
    lead = [Prose("This step of its proof is false:"), step] if step else []
    return [*lead, written_witness(result.problem, answer)]


def _false_step(result: Result, answer: Answer) -> Block | None:
    goal = answer.goal
    if goal is None or goal == plain(result.problem.statement):
        return None
    steps = (step for part in result.proof.parts() for step in (*part.facts, *part.chain))
    found = next((step.relation for step in steps if plain(step.relation) == goal), None)
    return Prose("{}", Code(goal)) if found is None else display(found, ".")


def _failure(result: Result, answer: Answer) -> str:
    if result.kind == "counterexample":
        return "NO COUNTEREXAMPLE" if answer.verdict == "proved" else "NOT REFUTED"
    is_false = answer.verdict == "refuted" and _false_step(result, answer) is None
    return "FALSE" if is_false else "NOT PROVED"
