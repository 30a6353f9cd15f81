"""Natural deduction for "for all" and "there is"."""

from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import both, definition, implication, negation
from icmsym.proof.kernel.propositions import deduce, generalize, specialize, tautology
from icmsym.proof.kernel.terms import Term, opened, truth, variable
from icmsym.proof.kernel.theorem import Theorem

from .connectives import denial, follows, spelled, supposing


def for_all(proposition: Term, name: Term, theorem: Theorem) -> Theorem:
    """From its body at a name that no hypothesis mentions."""
    body = follows(opened(proposition.args[0], name), theorem)
    return follows(proposition, generalize(name, body))


def witnessed(proposition: Term, value: Term, theorem: Theorem) -> Theorem:
    """A "there is", from its body at the value. It assumes that the value is defined."""
    nowhere = _nowhere(proposition) > 0
    return follows(proposition, deduce(nowhere, specialize(logic.assume(nowhere), value)), theorem)


def obtained(known: Theorem, name: Term, theorem: Theorem) -> Theorem:
    """From a "there is". The theorem may assume the `claims` of its body at a new name."""
    body, failure = opened(truth(known.conclusion).args[0], name), denial(theorem.conclusion)
    never = follows(negation(body), supposing(body, theorem), logic.assume(failure))
    return tautology(theorem.conclusion, deduce(failure, generalize(name, never)), known)


def inwards(denied: Term) -> Theorem | None:
    """`not P iff Q`, where Q has the `not` one step further in. None if P has no parts."""
    match (inside := spelled(denied.args[0])).op, inside.args:
        case "not", (one,):
            same = one
        case "and", (one, other):
            same = implication(one, negation(other))
        case "or", (one, other):
            same = both(negation(one), negation(other))
        case "implies", (one, other):
            same = both(one, negation(other))
        case "iff", (one, other):
            same = Term("iff", (one, negation(other)))
        case "exists", _:
            same = _nowhere(inside)
        case "forall", (predicate,):
            same = Term("exists", (predicate.with_args([negation(predicate.args[0])]),))
            ways = _entailing(inside, _nowhere(same)), _entailing(_nowhere(same), inside)
            return follows(Term("iff", (denied, same)), *ways)
        case _:
            return None
    return follows(Term("iff", (denied, same)))


def _entailing(one: Term, other: Term) -> Theorem:
    """Of two "for all" whose bodies have the same truth table."""
    name = variable("any ")
    return deduce(one > 0, for_all(other, name, specialize(logic.assume(one > 0), name)))


def _nowhere(exists: Term) -> Term:
    return (definition(exists) or exists).args[0]
