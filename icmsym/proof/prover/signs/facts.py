"""Small steps on facts, which are theorems that compare a term with zero."""

from collections.abc import Callable, Sequence

from icmsym.proof.derived.equations import flip
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ONE, SIGNS, ZERO, Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem

ONE_IS_POSITIVE = algebra.structure(ONE)


def term_of(fact: Theorem) -> Term:
    return fact.conclusion.left


def op_of(fact: Theorem) -> str:
    return fact.conclusion.op


def implies(op: str, wanted: str) -> bool:
    return SIGNS[op] <= SIGNS[wanted]


def as_fact(theorem: Theorem) -> Theorem:
    """Any comparison, as `t > 0`, `t >= 0`, `t = 0` or `t != 0`."""
    theorem = flip(theorem) if op_of(theorem) in ("<", "<=") else theorem
    left, op, right = theorem.conclusion
    return theorem if right is ZERO else logic.restate(theorem, relate(left - right, op, ZERO))


def supposing(term: Term, op: str) -> Theorem:
    return logic.assume(relate(term, op, ZERO))


def weakened(fact: Theorem, op: str) -> Theorem:
    return fact if op_of(fact) == op else logic.restate(fact, relate(term_of(fact), op, ZERO))


def rewritten(fact: Theorem, *equations: Theorem) -> Theorem:
    return flip(logic.rewrite(flip(fact), *equations))


def through(equation: Theorem, fact: Theorem) -> Theorem:
    """From `a = b` and a fact about b, the fact about a. The equation shows that b is defined."""
    return logic.chain(equation, logic.side_conditions(equation, fact))


def clash(fact: Theorem, other: Theorem) -> Theorem:
    """`0 != 0` or the like, from facts that give one term no sign in common."""
    if op_of(fact) == "!=":
        fact, other = other, fact
    return logic.chain(flip(fact), logic.side_conditions(fact, other))


def by_cases(
    term: Term, ops: Sequence[str], goal: Relation, show: Callable[[Theorem], Theorem | None]
) -> Theorem | None:
    """`ops` cover the three signs of the term, and `show` proves the goal from each supposition."""
    proofs: dict[int, Theorem] = {}
    for op in ops:
        if (proof := show(supposing(term, op))) is None:
            return None
        proofs |= dict.fromkeys(SIGNS[op], weakened(proof, goal.op))
    return logic.cases(term, ZERO, proofs[-1], proofs[0], proofs[1])
