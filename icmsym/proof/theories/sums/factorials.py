"""Factorials and binomial coefficients. Inside Pascal's triangle the second become the first."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from icmsym.proof.derived.connectives import transported
from icmsym.proof.derived.equations import flip
from icmsym.proof.kernel.definitions import add_up, whole
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.terms import Relation, Term, as_term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import expansion
from icmsym.proof.tactics.steps import after, same
from icmsym.proof.tactics.theory import Theory
from icmsym.proof.tactics.tidying import normal

from .atoms import by_law, computed, first_of, is_known, is_news, laws, offset, others_like, tidy

_MOST_STEPS = 30


class Factorials(Theory):
    symbols = frozenset(["factorial", "binomial", "integer"])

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

    def side_goal(self, context: Context, goal: Relation) -> Theorem | None:
        return _takes_integers(context, goal.left) if goal.left.op == "integer" else None


def _takes_integers(context: Context, goal: Term) -> Theorem | None:
    """A polynomial such as `n*(n + 1)/2` does if it is made of binomial coefficients."""
    [term] = goal.args
    form = expansion(term) or {}
    degree = max(map(len, form), default=0)
    if [atom.op for atom in atoms_of(term)] != ["variable"] or not 1 < degree <= _MOST_STEPS:
        return None
    [n] = term.free
    values, parts = [evaluate(term, {n: i}) or Fraction(0) for i in range(degree + 1)], []
    for k in range(degree + 1):
        parts.append(values[0] * Term("binomial", (n, as_term(k))))
        if values[0].denominator > 1:
            return None
        values = [b - a for a, b in pairwise(values)]
    spelled = normal(context, total := add_up(parts))
    equation = after(same(term, spelled.conclusion.right), flip(spelled))
    return transported(goal, equation, context.show(whole(total) > 0))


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
    is_inside = is_known(context, k >= 0) and is_known(context, k <= n)
    return by_law(context, atom, "binomial-inside", n=n, k=k) if is_inside else None


def _by_neighbour(context: Context, atom: Term) -> Theorem | None:
    n, k = atom.args
    if k.op != "number" and 0 < offset(k) <= _MOST_STEPS:
        return by_law(context, atom, "binomial-after", n=n, k=tidy(k - 1))
    return None
