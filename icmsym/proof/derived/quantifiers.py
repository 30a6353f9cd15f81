"""Natural deduction for "for all" and "there is"."""

from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import definition
from icmsym.proof.kernel.propositions import deduce, generalize, specialize, tautology
from icmsym.proof.kernel.terms import Term, opened, truth
from icmsym.proof.kernel.theorem import Theorem

from .connectives import denial, follows, supposing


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
    never = follows(Term("not", (body,)), supposing(body, theorem), logic.assume(failure))
    return tautology(theorem.conclusion, deduce(failure, generalize(name, never)), known)


def _nowhere(exists: Term) -> Term:
    return (definition(exists) or exists).args[0]
