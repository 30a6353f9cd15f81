"""Factorials and binomial coefficients. Inside Pascal's triangle the second become the first."""

from collections.abc import Iterator

from icmsym.proof.kernel.terms import ZERO, Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.theory import Theory

from .atoms import by_law, computed, first_of, is_news, laws, offset, others_like, tidy

_MOST_STEPS = 30


class Factorials(Theory):
    symbols = frozenset(["factorial", "binomial"])

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        if atom.op == "factorial":
            return computed(atom) or _step(context, atom)
        return computed(atom) or first_of(context, atom, _of_few, _by_place, _by_neighbour)

    def facts_about(self, context: Context, atom: Term) -> Iterator[Theorem]:
        if not is_news(context, atom):
            return
        if atom.op == "binomial":
            n, k = atom.args
            yield from laws(context, "binomial-natural", n=n, k=k)
            if -_MOST_STEPS < offset(k) < 0:
                yield from laws(context, "binomial-next", n=n, k=k)
            if 0 < offset(n) < _MOST_STEPS:
                yield from laws(context, "binomial-below", n=tidy(n - 1), k=k)
            return
        [n] = atom.args
        yield from laws(context, "factorial-size", n=n)
        for [m] in (other.args for other in others_like(context, atom)):
            yield from laws(context, "factorial-rises", m=m, n=n)
            yield from laws(context, "factorial-rises", m=n, n=m)


def _step(context: Context, atom: Term) -> Theorem | None:
    """Towards an argument without a constant term."""
    [n] = atom.args
    if n.op == "number" or not 0 < abs(offset(n)) <= _MOST_STEPS:
        return None
    if offset(n) < 0:
        return by_law(context, atom, "factorial-before", n=n)
    return by_law(context, atom, "factorial-step", n=tidy(n - 1))


def _of_few(context: Context, atom: Term) -> Theorem | None:
    n, k = atom.args
    if k.op == "number" and 0 < k.value <= _MOST_STEPS:
        return by_law(context, atom, "binomial-after", n=n, k=k.value - 1)
    return None


def _by_place(context: Context, atom: Term) -> Theorem | None:
    n, k = atom.args
    if context.may_show(k < 0) or context.may_show(k > n):
        return by_law(context, atom, "binomial-outside", n=n, k=k)
    for low, high in ((ZERO, k), (k, n)):
        if not context.may_show(low <= high):
            context.waiting[Term("<=", (low, high))] = None
            return None
    return by_law(context, atom, "binomial-inside", n=n, k=k)


def _by_neighbour(context: Context, atom: Term) -> Theorem | None:
    n, k = atom.args
    if k.op != "number" and 0 < offset(k) <= _MOST_STEPS:
        return by_law(context, atom, "binomial-after", n=n, k=tidy(k - 1))
    return None
