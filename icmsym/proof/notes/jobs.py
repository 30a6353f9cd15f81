"""What the child process does for `prove` and `derive`. Theorems stay here; text goes back."""

from icmsym.base.confined import Message, OnStep
from icmsym.base.exact import fraction_text
from icmsym.proof.certificates.acceptance import require_proof
from icmsym.proof.certificates.writer import certificate_text
from icmsym.proof.kernel.terms import Relation
from icmsym.proof.language.derivation_file import Line, parse_derivation
from icmsym.proof.language.problem import parse_problem
from icmsym.proof.language.typeset import Phrase, Prose, display
from icmsym.proof.prover.calculation import Calculation, Link
from icmsym.proof.prover.decision import Decider, Decision
from icmsym.proof.prover.given import Given
from icmsym.proof.prover.program import Point
from icmsym.render.blocks import Block
from icmsym.render.latex import Latex
from icmsym.render.markdown import Markdown

LONGEST_REASON = 60


def prove_job(report: OnStep, text: str, given: list[str]) -> Message:
    problem = parse_problem(text, given)
    decider = Decider(problem.hypotheses, report)
    decision = decider.decide(problem.statement)
    answer = _answer(decision, decider)
    if decision.theorem is not None:
        answer["certificate"] = certificate_text(problem, decision.theorem, decision.point)
    return answer


def derive_job(report: OnStep, text: str, name: str) -> Message:
    """Reports each step's position before the methods that are tried on it."""
    chain = parse_derivation(text, name)
    decider = Decider(chain.hypotheses, report)
    steps = []
    point: Point = {}
    for position, line in enumerate(chain.steps):
        report(position)
        decision = decider.decide(line.relation)
        if decision.theorem is None:
            return _answer(decision, decider) | {"step": position}
        steps.append(Link(decision.theorem, _reason(line, decision)))
        point |= decision.point
    calculation = Calculation(Given(), chain.steps[0].relation.left, tuple(steps))
    require_proof(calculation.theorem, chain.conclusion, chain.hypotheses, point)
    blocks = _write_up(calculation, chain.hypotheses)
    written = {"latex": Latex().blocks(blocks), "markdown": Markdown().blocks(blocks)}
    return {"verdict": "proved", **written}


def _answer(decision: Decision, decider: Decider) -> Message:
    answer: Message = {
        "verdict": decision.verdict,
        "reason": decision.reason,
        "tried": decider.tried,
    }
    if decision.values is not None:
        answer["witness"] = {v.name: fraction_text(value) for v, value in decision.point.items()}
        answer["values"] = [None if v is None else fraction_text(v) for v in decision.values]
    return answer


def _reason(line: Line, decision: Decision) -> str:
    """The author's comment if it fits on a line, and else the first method."""
    fits = 0 < len(line.comment) <= LONGEST_REASON
    return line.comment if fits else decision.reason.partition(";")[0]


def _write_up(calculation: Calculation, hypotheses: tuple[Relation, ...]) -> list[Block]:
    given: list[Phrase] = list(hypotheses)
    lead = Prose("Suppose that {}. Then", given) if given else Prose("For all real values,")
    summary: list[Block] = [Prose("Hence"), display(calculation.theorem.conclusion)]
    return [lead, calculation.written(), *(summary if len(calculation.steps) > 1 else [])]
