"""What a note holds, once it is read: prose, definitions, and results with their proofs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from icmsym.proof.kernel.definitions import conjuncts
from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.kernel.terms import Relation, Term, truth
from icmsym.proof.language.problem import Problem
from icmsym.render.blocks import Block, Link

KINDS = ("lemma", "theorem", "corollary", "example", "counterexample")
# Only the note of axioms has this kind.
AXIOM = "axiom"
HEADINGS = (*KINDS, AXIOM)
# A chain that states no more than its steps.
DERIVATION = "derivation"


class Citation(NamedTuple):
    """`source` is None for the induction hypothesis and for the definition of the model."""

    name: str
    source: Result | None = None
    values: tuple[tuple[Term, Term], ...] = ()


@dataclass(frozen=True, eq=False)
class Assertion:
    """A `have` line, or one link of a chain. `remark` is the author's, and is not checked."""

    line: int
    relation: Relation
    citations: tuple[Citation, ...] = ()
    remark: str = ""


@dataclass(eq=False)
class Proof:
    """Facts, then a chain, then cases. The prover does whatever they leave.

    `witnesses` are values for the names that "there is" binds.
    """

    line: int
    citations: tuple[Citation, ...] = ()
    facts: list[Assertion] = field(default_factory=list)
    chain: list[Assertion] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    induction: Induction | None = None
    witnesses: dict[str, Term] = field(default_factory=dict)

    @property
    def has_lines(self) -> bool:
        return bool(self.facts or self.chain or self.cases or self.induction or self.witnesses)

    def parts(self) -> Iterator[Proof]:
        yield self
        inner = [case.proof for case in self.cases]
        inner += [self.induction.base, self.induction.step] if self.induction else []
        for proof in inner:
            yield from proof.parts()

    def all_citations(self) -> Iterator[Citation]:
        for part in self.parts():
            yield from part.citations
            yield from (cited for step in (*part.facts, *part.chain) for cited in step.citations)


class ListShape(NamedTuple):
    """The list is `longer`: one member, and the others."""

    members: Term
    longer: Term


class Case(NamedTuple):
    condition: Relation | ListShape
    proof: Proof


@dataclass(eq=False)
class Induction:
    """On a list or an integer. `longer` is what the step is about, if the author says so."""

    members: Term
    base: Proof
    step: Proof
    longer: Term | None = None


@dataclass(frozen=True, eq=False)
class Result:
    """`source` is its text, `note` the name of its note, and `read_as` what its LaTeX says.

    The `witness` of a counterexample has every name. That of another result has some, and helps to
    find a point that satisfies the hypotheses.
    """

    kind: str
    id: str | None
    title: str
    note: str
    line: int
    problem: Problem
    proof: Proof
    source: str = ""
    witness: Point | None = None
    read_as: tuple[str, ...] = ()

    def is_as_stated(self, verdict: str) -> bool:
        return verdict == ("refuted" if self.kind == "counterexample" else "proved")

    @property
    def sources(self) -> list[Result]:
        """The results that are checked before it, since its proof may rest on them."""
        return [*dict.fromkeys(c.source for c in self.proof.all_citations() if c.source)]


def says_only_defined(statement: Relation) -> bool:
    formula = truth(statement)
    while formula.op in ("forall", "lambda", "implies"):
        formula = formula.args[-1]
    return all(part.op == "=" and part.args[0] is part.args[1] for part in conjuncts(formula))


class Define(NamedTuple):
    line: int
    head: Term


class Text(NamedTuple):
    """Markdown, which is printed and not checked."""

    markdown: str
    line: int = 0


class Remark(NamedTuple):
    """What follows a # in a block."""

    line: int
    text: str


class Written(NamedTuple):
    """What a program adds to a note. It makes its blocks from the names of all that is numbered.

    With a `kind`, such as "erratum", it is numbered too.
    """

    blocks: Callable[[Names], Sequence[Block]]
    kind: str = ""
    line: int = 0


Names: TypeAlias = "Mapping[Term | Result | Written, Link]"
Part: TypeAlias = Text | Define | Result | Written


@dataclass(frozen=True, eq=False)
class Note:
    """`definitions` and `citable` hold all that a note which uses this one gets from it."""

    name: str
    parts: tuple[Part, ...]
    definitions: Mapping[str, Term] = field(default_factory=dict)
    citable: Mapping[str, Result] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    unchecked_displays: int | None = None
    remarks: tuple[Remark, ...] = ()

    @property
    def results(self) -> list[Result]:
        return [part for part in self.parts if isinstance(part, Result)]
