"""Equational reasoning, derived from the kernel's rules."""

from collections.abc import Callable, Iterable, Sequence

from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import ARITHMETIC
from icmsym.proof.kernel.signs import comparison, negate
from icmsym.proof.kernel.terms import SIGNS, Relation, Term, fold
from icmsym.proof.kernel.theorem import Theorem


def itself(term: Term) -> Theorem:
    return algebra.identity(term, term)


def flip(theorem: Theorem) -> Theorem:
    left, op, right = theorem.conclusion
    return logic.restate(theorem, Relation(right, comparison(negate(SIGNS[op])), left))


def rewrite_both(theorem: Theorem, *equations: Theorem) -> Theorem:
    return flip(logic.rewrite(flip(logic.rewrite(theorem, *equations)), *equations))


def carried(fact: Theorem, term: Term) -> Theorem:
    """The same fact about an equal rational function, wherever that one is defined."""
    if term is fact.conclusion.left:
        return fact
    same = algebra.identity(term, fact.conclusion.left)
    return logic.chain(logic.side_conditions(fact, same) if same.hypotheses else same, fact)


def link(first: Theorem, *others: Theorem) -> Theorem:
    for other in others:
        first = logic.chain(first, other)
    return first


def with_definedness(goal: Theorem, theorems: Iterable[Theorem]) -> Theorem:
    """Drop the goal's side conditions that the theorems already imply."""
    for theorem in theorems:
        goal = logic.side_conditions(theorem, goal)
    return goal


def identity_over(left: Term, right: Term, opaque: Callable[[Term], bool]) -> Theorem:
    """An identity that holds whatever the opaque parts are, so that they are never expanded."""
    names: dict[Term, Term] = {}

    def hide(node: Term, args: list[Term]) -> Term:
        if opaque(node):
            return names.setdefault(node, Term("variable", name=f"part {len(names)}"))
        return node.with_args(args)

    def parts(node: Term) -> tuple[Term, ...]:
        return node.args if node.op in ARITHMETIC and not opaque(node) else ()

    skeleton = algebra.identity(fold(left, hide, parts), fold(right, hide, parts))
    return logic.instantiate(skeleton, {name: part for part, name in names.items()})


def differentiated(equation: Theorem, variable: Term, order: int) -> Theorem:
    for _ in range(order):
        equation = algebra.differentiate(equation, variable)
    return equation


def equal_after(left: Term, right: Term, equations: Sequence[Theorem]) -> Theorem:
    """Apply the equations to both sides, and prove the results equal. Side conditions stay open."""
    start, end = (logic.rewrite(algebra.identity(t, t), *equations) for t in (left, right))
    middle = algebra.identity(start.conclusion.right, end.conclusion.right)
    return link(start, with_definedness(middle, [start, end]), flip(end))
