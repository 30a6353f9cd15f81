"""Checked notes as an article: the author's prose and results, the references, and an appendix."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from types import MappingProxyType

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
from .front_matter import FrontMatter, split_front_matter
from .glossary import glossary
from .reasons import sources_of
from .structure import AXIOM, HEADINGS, Define, Note, Remark, Result, Text, Written
from .write_up import (
    written_definition,
    written_proof,
    written_remark,
    written_statement,
    written_witness,
)

_LEGEND = (
    "The definitions, statements and steps are printed from the terms that icmsym checked; the "
    "text around them is not checked. The reason for a step stands in round brackets, and a step "
    "without one is algebra. An arrow says what takes the place of a name in a cited result, and "
    "its other names stay as they are."
)
_NUMBERED = re.compile(rf"({'|'.join(HEADINGS)})(?:[-\s](\d+))?", re.IGNORECASE)


class Article:
    """A result from elsewhere is stated in the appendix, and proved there if it has an answer.

    Raises InputError if the front matter, a reference or a citation cannot be followed.
    """

    def __init__(
        self,
        notes: Sequence[Note],
        answers: Mapping[Result, Answer],
        symbols: Mapping[str, str] = MappingProxyType({}),
        supplements: Sequence[Note] = (),
    ) -> None:
        """`symbols` adds to the notes' notation, and `supplements` come after the references."""
        self._answers, self._main = answers, len(notes)
        notes = [*notes, *supplements]
        bodies, fronts = zip(*map(without_front_matter, notes), strict=True)
        self._notes = [bodies[0], *map(_with_heading, bodies[1:], fronts[1:])]
        front = fronts[0] or FrontMatter()
        # An article refers to its results by number; a handout's reader needs the ids too.
        self._shows_ids = fronts[0] is None
        self._works = Bibliography(
            [
                Path(note.name).parent / file
                for note, its in zip(notes, fronts, strict=True)
                for file in (its.bibliography if its else ())
            ]
        )
        parts = [part for note in self._notes for part in note.parts]
        self._own = [part for part in parts if isinstance(part, Result)]
        self._outside = self._cited_from_elsewhere(parts)
        self._names: dict[object, Link] = {}
        self._sections: dict[str, Link] = {}
        self._has_title = self._number(is_titled=bool(front.title))
        symbols = {**symbols, **{n: s for its in fronts if its for n, s in its.notation.items()}}
        self._check_notation(symbols)
        self.front, blocks = self._written(front)
        self.blocks = told_apart(blocks, symbols)

    def latex(self, *, fragment: bool = False) -> str:
        body = Latex(NARROW if fragment else ARTICLE).blocks(self.blocks)
        return document(self.front, body, fragment=fragment)

    @property
    def names(self) -> dict[Result, Link]:
        return {result: self._names[result] for result in (*self._own, *self._outside)}

    def _cited_from_elsewhere(self, parts: Sequence[object]) -> list[Result]:
        own = set(self._own)
        found = {s: None for part in parts if isinstance(part, Written) for s in part.sources}
        for result in (waiting := [*self._own, *found]):
            if result in self._answers:
                new = [
                    s for s in sources_of(result, self._answers[result]).values() if s not in found
                ]
                found |= dict.fromkeys(new)
                waiting += (source for source in new if source not in own)
        outside = [result for result in found if result not in own]
        notes = [*dict.fromkeys(result.note for result in outside)]
        return sorted(outside, key=lambda result: (notes.index(result.note), result.line))

    def _number(self, *, is_titled: bool) -> bool:
        """Whether the first heading is the title. An id such as theorem-1 keeps its number, and
        the others then count by section."""
        has_title = not is_titled and len(self._notes) == 1 and _opens_with_title(self._notes[0])
        entries = [entry for note in self._notes for entry in _outline(note, has_title)]
        ids = [result.id for result in self._own]
        kept = {r: n for r in self._own if (n := _own_number(r)) and ids.count(r.id) == 1}
        self._headings: list[tuple[int, Link | None]] = [(0, None)] if has_title else []
        section = count = 0
        for entry in entries:
            if isinstance(entry, Heading):
                is_top = entry.level == 1
                section, count = section + is_top, 0 if is_top and kept else count
                link = Link(str(section), f"section-{section}")
                self._headings.append(
                    (entry.level, replace(link, is_target=True) if is_top else None)
                )
                self._sections.setdefault(_slug(entry.text), link)
            elif isinstance(entry, Result) and entry in kept:
                self._name(entry, kept[entry])
            else:
                count += 1
                number = f"{section}.{count}" if kept else str(count)
                self._name(entry.head if isinstance(entry, Define) else entry, number)
        return has_title

    def _name(self, named: Term | Result, number: str) -> None:
        kind = "definition" if isinstance(named, Term) else named.kind
        self._names[named] = Link(f"{kind.title()} {number}", f"{kind}-{number}")

    def _check_notation(self, symbols: Mapping[str, str]) -> None:
        for name in symbols:
            is_own = any(name in note.definitions for note in self._notes)
            if not is_own and name not in library.library().definitions:
                raise InputError(
                    f"the notation gives a symbol to {quoted(name)}, which is not defined"
                )

    def _written(self, matter: FrontMatter) -> tuple[Front, list[Block]]:
        # The appendix is numbered before it is known which definitions it needs.
        for n, result in enumerate(self._outside, 1):
            self._name(result, f"B.{n}")
        self._note = self._notes[0]
        texts = [p.markdown for note in self._notes for p in note.parts if isinstance(p, Text)]
        self._prose = prose = Manuscript([matter.abstract, *texts], self._refer, self._works.cite)
        title = prose.line(matter.title) if matter.title else "A checked note"
        front = Front(title, [*map(prose.line, matter.authors)], prose.line(matter.date))
        head: list[Block] = [*prose.footnotes()]
        if abstract := prose.blocks(matter.abstract):
            head.append(Environment("abstract", "Abstract", abstract))
        body = [block for note in self._notes[: self._main] for block in self._parts(note)]
        later = [block for note in self._notes[self._main :] for block in self._parts(note)]
        if self._has_title and isinstance(body[0], Heading):
            front, body = front._replace(title=body[0].text), body[1:]
        if failing := [r for r in self._own if not r.is_as_stated(self._answers[r].verdict)]:
            links = [self._names[result] for result in failing]
            head.append(Alert(Span(["Not everything here holds as stated: see ", links, "."])))
        appendix = [*self._appendix([*body, *later])]
        appendix += [Heading(1, "Supplement"), *later] if later else []
        works = [*self._works.blocks()]
        return front, [
            *head,
            *body,
            *([Heading(1, "References"), *works] if works else []),
            *appendix,
        ]

    def _appendix(self, body: Sequence[Block]) -> Iterator[Block]:
        cited = [block for result in self._outside for block in self._result(result, ())]
        heads = [h for h in definitions_in(terms_in([*body, *cited])) if h not in self._names]
        for n, head in enumerate(heads, 1):
            self._name(head, f"A.{n}")
        defined = [self._definition(head) for head in heads]
        yield Heading(1, "Appendix A. Notation")
        yield from (Prose(_LEGEND), *glossary([*defined, *cited, *body]), *defined)
        if cited:
            yield from (Heading(1, "Appendix B. Results that are cited"), *cited)

    def _refer(self, text: Inline, id: str) -> Inline:
        """A text such as "Lemma", or the id itself, gives way to the result's name."""
        words = Terminal().inline(text).strip()
        results = {r.id: r for r in (*self._outside, *self._own, *self._note.results) if r.id}
        named = results.get(id) or self._note.definitions.get(id)
        if name := self._names.get(named):
            is_name = words in ("", id) or _NUMBERED.fullmatch(words) or words == "Definition"
            return name if is_name else Span([text, " (", name, ")"])
        if section := self._sections.get(id):
            name = replace(section, text=f"Section {section.text}")
            if section.text == "0":
                return text
            return name if words in ("", "Section") else Span([text, " (", name, ")"])
        if named or id in self._note.citable or id in library.library().citable:
            return text if words else Code(id)
        nearest = get_close_matches(id[:80], [*results, *self._sections], cutoff=0.5)
        hint = f"; the nearest ids are {', '.join(nearest)}" if nearest else ""
        raise InputError(
            f"{self._note.name} refers to {quoted('#' + id)}, which is no result or heading{hint}"
        )

    def _parts(self, note: Note) -> Iterator[Block]:
        self._note, remarks = note, list(note.remarks)
        starts = [*(part.line for part in note.parts[1:]), float("inf")]
        for part, end in zip(note.parts, starts, strict=False):
            own = [remark for remark in remarks if remark.line < end]
            del remarks[: len(own)]
            if isinstance(part, Result):
                yield from self._result(part, own)
                continue
            if isinstance(part, Define):
                yield self._definition(part.head)
            elif isinstance(part, Written):
                yield from part.blocks(self.names)
            else:
                yield from map(self._with_number, self._prose.blocks(part.markdown))
            yield from map(written_remark, own)
        if count := note.unchecked_displays:
            yield Prose("Displays with no mark, which were not checked: {}.", count)

    def _with_number(self, block: Block) -> Block:
        if not isinstance(block, Heading):
            return block
        level, number = self._headings.pop(0)
        return Heading(level, block.text, number)

    def _definition(self, head: Term) -> Block:
        lead = Prose("The function {} is given by", head)
        blocks = lettered([lead, *written_definition(head)])
        return Environment("statement", replace(self._names[head], is_target=True), blocks)

    def _result(self, result: Result, remarks: Sequence[Remark]) -> list[Block]:
        answer, name = self._answers.get(result), self._names[result]
        holds = answer is None or result.is_as_stated(answer.verdict)
        title = [self._prose.line(result.title)] if result.title else []
        is_false = holds and result.kind == "counterexample"
        statement = written_statement(result.problem, is_false=is_false)
        inner, later = _remarks_on(result, remarks)
        after: list[Block] = []
        if answer is None:
            title.append(_origin(result))
        elif answer.verdict == "proved" and result.kind != AXIOM:
            links = {id: self._names[source] for id, source in sources_of(result, answer).items()}
            inner, later = (
                [r for r in rs if not _is_on_a_step(r, result)] for rs in (inner, later)
            )
            after = [Environment("proof", "Proof", written_proof(result, answer, links, inner))]
        else:
            statement[-1:] = run_in([statement[-1], *_evidence(result, answer)])
            later = [*inner, *later]
            title += ["a side is undefined"] if answer.is_undefined else []
        title += [Code(result.id)] if result.id and answer and self._shows_ids else []
        heading = Span([part for words in title for part in ("; ", words)][1:]) if title else ""
        stated = Environment("statement", replace(name, is_target=True), statement, heading)
        blocks = lettered([stated, *self._prose.footnotes(), *after, *map(written_remark, later)])
        if answer and not holds:
            return [
                Alert(f"{_failure(result, answer)}: {name.text} below, at line {answer.line}."),
                *blocks,
            ]
        return blocks


def without_front_matter(note: Note) -> tuple[Note, FrontMatter | None]:
    match note.parts:
        case (Text(markdown), *others):
            front, rest = split_front_matter(markdown, note.name)
            return replace(note, parts=(Text(rest), *others)), front
    return note, None


def _with_heading(note: Note, front: FrontMatter | None) -> Note:
    """An article has one front, so that of a later note opens a section."""
    if front is None or not (front.title or front.abstract):
        return note
    lines = (
        f"# {' '.join(front.title.split())}",
        ", ".join(front.authors),
        front.date,
        front.abstract,
    )
    return replace(note, parts=(Text("\n\n".join(lines)), *note.parts))


def _outline(note: Note, has_title: bool) -> list[Heading | Define | Result]:
    """All that is numbered. Its highest headings get the level 1."""
    found: list[Heading | Define | Result] = []
    for part in note.parts:
        if isinstance(part, Text):
            found += (b for b in Manuscript().blocks(part.markdown) if isinstance(b, Heading))
        elif not isinstance(part, Written):
            found.append(part)
    found = found[1:] if has_title else found
    top = min((entry.level for entry in found if isinstance(entry, Heading)), default=1)
    return [e._replace(level=e.level - top + 1) if isinstance(e, Heading) else e for e in found]


def _opens_with_title(note: Note) -> bool:
    first = note.parts[0] if note.parts else None
    blocks = Manuscript().blocks(first.markdown) if isinstance(first, Text) else []
    return bool(blocks) and isinstance(blocks[0], Heading) and blocks[0].level == 1


def _own_number(result: Result) -> str | None:
    found = _NUMBERED.fullmatch(result.id or "")
    return found[2] if found and found[1] == result.kind else None


def _slug(heading: Inline) -> str:
    return re.sub(r"[^\w-]", "", Terminal().inline(heading).lower().replace(" ", "-"))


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
