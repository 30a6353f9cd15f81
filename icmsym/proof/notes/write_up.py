"""Definitions, statements and proofs as blocks, printed from the terms that were checked."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from icmsym.proof.kernel.recursion import ITSELF
from icmsym.proof.kernel.terms import Relation, Term, substitute
from icmsym.proof.language.functions import meaning_of, understood
from icmsym.proof.language.latex_terms import is_comparison
from icmsym.proof.language.notation import as_conditions, is_formula, rounded_digits
from icmsym.proof.language.typeset import Math, Prose, display
from icmsym.render.arithmetic import Notation
from icmsym.render.blocks import (
    Block,
    Code,
    Inline,
    Link,
    Paragraph,
    ProofEnd,
    Span,
    Step,
    Steps,
    run_in,
)
from icmsym.render.boxes import Box
from icmsym.render.formula import Formula
from icmsym.render.prose import prose_line

from .structure import Assertion, Induction, ListShape, Proof, Result

Reasons = Mapping[int, Inline]


def written_definition(head: Term) -> Iterator[Block]:
    for patterns, body in meaning_of(head).clauses:
        call = Term("call", (head, *patterns))
        yield display(Relation(call, "=", substitute(body, {ITSELF: head})))
    if around := understood(head):
        template = "It also depends on {}. Any other value for that follows in square brackets."
        yield Prose(template, [*around])


def numbered_definition(head: Term, number: str) -> list[Block]:
    return [Paragraph("{}", Span([f"Definition {number}."], "strong")), *written_definition(head)]


def written_heading(result: Result, name: Link) -> Paragraph:
    names: list[Inline] = [Span([name], "strong")]
    names += [" (", prose_line(result.title), ")"] if result.title else []
    names += [" [", Code(result.id), "]"] if result.id else []
    return Paragraph("{}.", Span(names))


def as_proof(steps: Iterable[Block]) -> list[Block]:
    return [*run_in([Prose("{}", Span(["Proof."], "emphasis")), *steps]), ProofEnd()]


def written_statement(result: Result) -> Iterator[Block]:
    problem = result.problem
    if given := as_conditions(problem.hypotheses, [problem.statement]):
        yield Prose("If {}, then", [*given])
    yield display(problem.statement)


def written_proof(proof: Proof, reasons: Reasons) -> Iterator[Block]:
    yield from _written_proof(proof, reasons, "")


def _written_proof(proof: Proof, reasons: Reasons, case: str) -> Iterator[Block]:
    if proof.induction:
        yield from _written_induction(proof.induction, reasons)
        return
    for fact in proof.facts:
        if is_comparison(fact.relation):
            yield written_chain([fact], reasons)
        else:
            yield from (Prose("By {},", reasons.get(fact.line, "algebra")), display(fact.relation))
    if proof.chain:
        yield written_chain(proof.chain, reasons)
    for n, (condition, inner) in enumerate(proof.cases, 1):
        name = Span([f"Case {case}{n}:"], "emphasis")
        if isinstance(condition, ListShape):
            lead = Prose("{} the list {} is not empty. Write it as {}.", name, *condition)
        else:
            lead = Prose("{} {}.", name, condition)
        yield from _led(lead, inner, reasons, f"{case}{n}.")
    if proof.line in reasons and all(step.line != proof.line for step in proof.chain):
        # A chain that ends in the claim, up to algebra, needs no closing sentence.
        is_finished = proof.chain and not proof.cases and reasons[proof.line] == ["algebra"]
        if not is_finished:
            yield _follows(_what_is_left(proof, case), reasons[proof.line])


def _led(lead: Prose, proof: Proof, reasons: Reasons, case: str = "") -> list[Block]:
    inner = list(_written_proof(proof, reasons, case))
    return [lead, *inner] if proof.cases else run_in([lead, *inner])


def _what_is_left(proof: Proof, case: str) -> str:
    if proof.cases:
        return f"What remains of case {case[:-1]}" if case else "Any remaining case"
    return "The rest" if proof.facts or proof.chain else "This"


def _follows(what: str, reason: Inline) -> Prose:
    if isinstance(reason, Span):
        return Prose("{} holds, since {}.", what, reason)
    return Prose("{} follows from {}.", what, _in_a_sentence(reason, is_rest=what == "The rest"))


def _in_a_sentence(reason: Inline, *, is_rest: bool = False) -> Inline:
    """Algebra and the hypotheses go without saying, beside anything else."""
    parts: list[Inline] = [*reason] if isinstance(reason, list) else [reason]
    telling = [part for part in parts if part not in ("algebra", "the hypotheses")]
    *others, last = [*["the lines above"] * is_rest, *telling] or parts
    return Span([others, " and ", last]) if others else last


def _written_induction(induction: Induction, reasons: Reasons) -> Iterator[Block]:
    lead = Prose("By induction on the length of {}.", induction.members)
    if induction.base.line == induction.step.line:
        used = _in_a_sentence(reasons.get(induction.base.line, "algebra"))
        yield from run_in([lead, Prose("The base and the step follow from {}.", used)])
        return
    yield lead
    base = Prose("{} the list is empty.", Span(["Base:"], "emphasis"))
    yield from _led(base, induction.base, reasons)
    step = "{} the list is {}, and the claim holds for shorter ones."
    lead = Prose(step, Span(["Step:"], "emphasis"), induction.longer or "not empty")
    yield from _led(lead, induction.step, reasons)


def written_chain(chain: Sequence[Assertion], reasons: Reasons) -> Steps:
    def link(step: Assertion) -> tuple[Term, str, Formula]:
        left, op, right = step.relation
        if is_formula(step.relation):
            digits = rounded_digits(left)
            return left.args[0], "~=", Notation(digits, Box(digits, 0.5 * len(digits)))
        return left, op, Math(right)

    steps = [Step(*link(s)[1:], reasons.get(s.line, ""), s.remark) for s in chain]
    return Steps(Math(link(chain[0])[0]), steps)
