"""The rules of the connectives and the quantifiers, and of terms that are worked out lazily."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

from .definitions import both, conditions, defined, definition, either, implication, negation
from .recursion import body_of, is_measured
from .terms import (
    ONE,
    SIGNS,
    ZERO,
    Relation,
    Term,
    abstract,
    claim,
    fold,
    nameless,
    opened,
    relate,
    truth,
)
from .theorem import Inference, Theorem, require, require_new, rule, sides, suppositions_of

_TABLES: dict[str, Callable[..., bool]] = {
    "not": lambda a: not a, "and": lambda a, b: a and b, "or": lambda a, b: a or b,
    "implies": lambda a, b: b or not a, "iff": lambda a, b: a == b,
    "exists": bool, "rounds": bool, ">": bool,
}  # fmt: skip


@rule
def tautology(goal: Relation, *premises: Theorem) -> Inference:
    """The goal follows from the premises, whichever of the propositions in them are true."""
    suppositions_of(*premises)
    against = [negation(truth(relate(*goal))), *(truth(p.conclusion) for p in premises)]
    require(not _can_be_true(nameless(both(*against)), {}), "that is no tautology")
    return Inference(goal, premises)


def _connected(node: Term) -> Sequence[Term]:
    if node.op in ("exists", "rounds"):
        return [definition(node) or node]
    if node.op in SIGNS:
        is_claim = node.op == ">" and node.args[0].is_proposition and node.args[1] is ZERO
        return node.args[:1] if is_claim else ()
    return node.args if node.op in _TABLES else ()


def _can_be_true(proposition: Term, chosen: dict[Term, bool]) -> bool:
    def value(node: Term, parts: list[bool | Term]) -> bool | Term:
        """Its truth, or else an atom on which that depends."""
        if not parts:
            return chosen.get(node, node)
        found = _truth_of(node.op, *[None if isinstance(part, Term) else part for part in parts])
        return next(p for p in parts if isinstance(p, Term)) if found is None else found

    found = fold(proposition, value, _connected)
    if isinstance(found, bool):
        return found
    return any(_can_be_true(proposition, chosen | {found: case}) for case in (False, True))


@cache
def _truth_of(op: str, *parts: bool | None) -> bool | None:
    """None is not known."""
    options = [[False, True] if part is None else [part] for part in parts]
    found = {_TABLES[op](*case) for case in product(*options)}
    return found.pop() if len(found) == 1 else None


@rule
def deduce(premise: Relation, theorem: Theorem) -> Inference:
    """A hypothesis becomes the premise of an implication."""
    suppositions, given = suppositions_of(theorem), truth(relate(*premise))
    require(not given.is_random, "the premise would depend on the outcome")
    conclusion = implication(given, truth(theorem.conclusion)) > 0
    return Inference(conclusion, [], theorem.hypotheses - {premise}, suppositions)


@rule
def generalize(name: Term, theorem: Theorem) -> Inference:
    """What holds of a variable that no hypothesis mentions holds of every number."""
    suppositions_of(theorem)
    require_new([name], sides(theorem.hypotheses))
    return Inference(Term("forall", (abstract(name, truth(theorem.conclusion)),)) > 0, [theorem])


@rule
def specialize(theorem: Theorem, value: Term) -> Inference:
    suppositions_of(theorem)
    general = truth(theorem.conclusion)
    require(general.op == "forall" and value.is_closed, "that is no instance")
    return Inference(claim(opened(general.args[0], value)), [theorem], conditions(value))


@rule
def lazily(term: Term) -> Inference:
    """An `if` is the branch that is taken, and a recursive call its body, if either is defined.

    As a number, a comparison is 1 or 0.
    """

    def is_same(value: Term) -> Term:
        return implication(either(defined(term), defined(value)), Term("=", (term, value)))

    if term.op == "if" or term.op in SIGNS:
        condition, one, other = term.args if term.op == "if" else (term, ONE, ZERO)
        taken = implication(condition, is_same(one))
        return Inference(both(taken, implication(negation(condition), is_same(other))) > 0)
    body = body_of(term) if is_measured(term) else None
    require(body is not None, "that is not worked out lazily")
    return Inference(is_same(body or term) > 0, hypotheses=conditions(*term.args[1:]))
