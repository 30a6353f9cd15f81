"""Rules for sums and products over a range: term by term, without some terms, and as one sum."""

from collections.abc import Sequence

from icmsym.proof.derived.connectives import claims, supposing
from icmsym.proof.derived.equations import itself
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import conditions, within
from icmsym.proof.kernel.propositions import generalize, specialize, tautology
from icmsym.proof.kernel.terms import (
    ONE,
    Operand,
    Term,
    abstract,
    claim,
    opened,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.steps import congruence, same, then

from .atoms import by_law, defined, distance, instance, tidy

KINDS = {"summation": "sum", "multiplication": "product"}


def count(total: Term) -> Term:
    """The number of terms, unless it is negative."""
    return tidy(total.args[2] - total.args[1] + 1)


def over(total: Term, low: Term, high: Term) -> Term:
    return total.with_args([total.args[0], low, high])


def by_range_law(context: Context, total: Term, law: str, /, **values: Operand) -> Theorem:
    f, a, b = total.args
    return by_law(context, total, f"{KINDS[total.op]}-{law}", f=f, a=a, b=b, **values)


class Range:
    """The range of a sum or a product. `inside` knows that k is in it, and nothing else of k."""

    def __init__(self, context: Context, total: Term) -> None:
        self.outside, self.total = context, total
        function, self.low, self.high = total.args
        self.k = context.new_name("k ", total)
        self._guard = within(self.k, self.low, self.high)
        self.inside = Context(context.attempt, claims(self._guard), (), context.lemmas, context)
        self.body = opened(function, self.k)
        for needed in conditions(total):
            if needed.left.op == "forall" and (known := context.known(needed)):
                is_inside = map(logic.assume, claims(self._guard))
                here = specialize(known, self.k)
                self.inside.note(tautology(claim(here.conclusion.left.args[1]), here, *is_inside))

    def function(self, body: Term) -> Term:
        """Its variable has the name that the author gave."""
        return self.total.args[0].with_args(abstract(self.k, body).args)

    def of(self, body: Term) -> Term:
        return self.total.with_args([self.function(body), self.low, self.high])

    def by_terms(self, law: str, /, *shown: Theorem, **values: Operand) -> Theorem:
        """A law about this range, of which each "for all" was shown of k."""
        general = [generalize(self.k, supposing(self._guard, self.inside.settle(t))) for t in shown]
        theorem = instance(self.outside, law, a=self.low, b=self.high, **values)
        premises = (h for h in theorem.hypotheses if h.left.op == "forall")
        return self.outside.settle(
            logic.discharge(theorem, *(tautology(h, *general) for h in premises))
        )

    def termwise(self, equation: Theorem) -> Theorem:
        """The totals of two terms that are equal."""
        f, h = (self.function(side) for side in equation.conclusion[::2])
        return self.by_terms(f"{KINDS[self.total.op]}-termwise", equation, f=f, h=h)

    def joined(self, pieces: Sequence[tuple[Term, Term]]) -> tuple[Term, Theorem]:
        """Each weight times its core, added up; and its total by the totals of the cores."""
        (weight, core), *others = pieces
        if not others and weight is ONE:
            return core, defined(self.outside, self.of(core))
        rest, equation = self.joined(others) if others else (None, None)
        body = weight * core if rest is None else weight * core + rest
        values = {"c": weight, "f": self.function(core), "s": self.function(body)}
        if rest is None or equation is None:
            return body, self.by_terms("sum-multiple", itself(body), **values)
        whole = self.by_terms("sum-linear", itself(body), h=self.function(rest), **values)
        return body, logic.rewrite(whole, equation)

    def in_pieces(self, equation: Theorem, pieces: Sequence[tuple[Term, Term]]) -> Theorem:
        """The total of the equation's left side, whose right side is made of the pieces."""
        body, split = self.joined(pieces)
        return then(self.termwise(then(equation, same(equation.conclusion.right, body))), split)


def trimmed(context: Context, total: Term, low: Term, high: Term) -> Theorem:
    """As the total over a range that lacks a few terms at each end, with those terms."""
    equation, (_, a, b) = defined(context, total), total.args
    for _ in range(distance(b, high) or 0):
        step = by_range_law(context, over(total, a, b), "last")
        step = with_ends(step, over(total, a, b - 1), a, b := tidy(b - 1))
        equation = logic.rewrite(equation, step)
        context.note(step)
    for _ in range(distance(low, a) or 0):
        step = by_range_law(context, over(total, a, b), "first")
        step = with_ends(step, over(total, a + 1, b), a := tidy(a + 1), b)
        equation = logic.rewrite(equation, step)
        context.note(step)
    return with_ends(equation, over(total, a, b), low, high)


def with_ends(equation: Theorem, total: Term, low: Term, high: Term) -> Theorem:
    """With the ends of a total on the right side written otherwise."""
    _, a, b = total.args
    if a is low and b is high:
        return equation
    change = congruence(total, [None, same(a, low), same(b, high)], from_old=True)
    return logic.side_conditions(equation, logic.rewrite(equation, change))
