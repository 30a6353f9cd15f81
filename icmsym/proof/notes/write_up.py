"""A checked note as blocks. Each formula is printed from the terms that were checked."""

from collections.abc import Iterator, Mapping, Sequence

from icmsym.base.confined import Message
from icmsym.proof.kernel.recursion import ITSELF
from icmsym.proof.kernel.terms import Relation, Term, substitute
from icmsym.proof.language.functions import meaning_of
from icmsym.proof.language.notation import as_conditions, is_formula
from icmsym.proof.language.typeset import Math, Prose, display
from icmsym.render.blocks import Block, Step, Steps, Strong

from .answers import witness_in, witness_text
from .structure import Assertion, Define, ListShape, Note, Proof, Result


def written_note(note: Note, answers: Mapping[Result, Message]) -> Iterator[Block]:
    for part in note.parts:
        if isinstance(part, Define):
            yield Prose("{}", Strong("Definition."))
            yield from written_definition(part.head)
        elif isinstance(part, Result):
            yield from _written_result(part, answers[part])
        elif part.markdown.strip():
            yield from (Prose("{}", " ".join(text.split())) for text in part.markdown.split("\n\n"))


def written_definition(head: Term) -> Iterator[Block]:
    for patterns, body in meaning_of(head).clauses:
        call = Term("call", (head, *patterns))
        yield display(Relation(call, "=", substitute(body, {ITSELF: head})))


def written_statement(result: Result) -> Iterator[Block]:
    problem = result.problem
    if given := as_conditions(problem.hypotheses, [problem.statement]):
        yield Prose("If {}, then", [*given])
    yield display(problem.statement)


def written_proof(proof: Proof, reasons: Mapping[int, str]) -> Iterator[Block]:
    if induction := proof.induction:
        yield Prose("By induction on {}. When the list is empty:", induction.members)
        yield from written_proof(induction.base, reasons)
        yield Prose("When it is {}:", induction.longer or "longer")
        yield from written_proof(induction.step, reasons)
        return
    for fact in proof.facts:
        yield Prose("By {},", reason_of(fact, reasons))
        yield display(fact.relation)
    if proof.chain:
        yield written_chain(proof.chain, reasons)
    for condition, inner in proof.cases:
        if isinstance(condition, ListShape):
            yield Prose("Case {} = [{}].", *condition)
        else:
            yield Prose("Case {}.", condition)
        yield from written_proof(inner, reasons)
    if proof.line in reasons:
        yield Prose("{} follows by {}.", "The rest" if proof.cases else "It", reasons[proof.line])


def written_chain(chain: Sequence[Assertion], reasons: Mapping[int, str]) -> Steps:
    def link(step: Assertion) -> tuple[Term, str, Term]:
        left, op, right = step.relation
        return (
            (left.args[0], "~=", left.args[1]) if is_formula(step.relation) else (left, op, right)
        )

    steps = [Step(link(s)[1], Math(link(s)[2]), reason_of(s, reasons)) for s in chain]
    return Steps(Math(link(chain[0])[0]), steps)


def reason_of(step: Assertion, reasons: Mapping[int, str]) -> str:
    """What the author remarked was not checked, and must not look as if it were."""
    checked = reasons.get(step.line, "").partition(";")[0]
    return f'{checked}; the author remarks: "{step.remark}"' if step.remark else checked


def _written_result(result: Result, answer: Message) -> Iterator[Block]:
    name = " ".join(filter(None, [result.kind.title(), result.id]))
    yield Prose("{} {}", Strong(f"{name}."), f"{result.title} ({answer['verdict']})".strip())
    yield from written_statement(result)
    if answer["verdict"] == "proved":
        yield from written_proof(result.proof, dict(answer["reasons"]))
    elif (witness := witness_in(answer)) is not None:
        yield Prose("Line {} fails at {}.", str(answer["line"]), witness_text(witness))
    else:
        yield Prose("Line {} is not shown: {}.", str(answer["line"]), answer["reason"])
