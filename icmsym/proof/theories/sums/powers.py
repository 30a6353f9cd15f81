"""Powers with an integer exponent. In a normal form neither base nor exponent can be split."""

from collections.abc import Iterator
from fractions import Fraction

from flint import fmpz

from icmsym.proof.derived.equations import flip
from icmsym.proof.kernel.definitions import ARITHMETIC, whole
from icmsym.proof.kernel.terms import ONE, ZERO, Term, as_term, relate, truth
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import written
from icmsym.proof.tactics.arithmetic import by_arithmetic
from icmsym.proof.tactics.atoms import is_wider
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import Field, expansion
from icmsym.proof.tactics.steps import gap_of
from icmsym.proof.tactics.theory import Theory

from .atoms import by_equation, by_law, first_of, is_known, is_news, laws, offset, others_like, tidy

_MINUS_ONE = as_term(-1)
_HIGHEST_POWER, _LARGEST_FACTORED = 200, 10**12
_AGAINST_ONE = (
    "power-above-one", "power-below-one", "power-at-least-one", "power-at-most-one", "power-small",
)  # fmt: skip


class Powers(Theory):
    symbols = frozenset(["power"])

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        exponent = atom.args[1]
        if exponent.op == "number" or not context.may_show(whole(exponent) > 0):
            return None
        _place_base(context, atom.args[0])
        return first_of(context, atom, _of_unit, _step, _of_sum, _of_multiple, _of_product)

    def facts_about(self, context: Context, atom: Term) -> Iterator[Theorem]:
        x, n = atom.args
        if not is_news(context, atom) or not context.may_show(whole(n) > 0):
            return
        _place_base(context, x)
        if x is _MINUS_ONE:
            yield from laws(context, "sign-size", n=n)
        yield from laws(context, "power-positive", "power-weak", "power-nonzero", x=x, n=n)
        yield from laws(context, "power-integer", x=x, n=n)
        yield from laws(context, *_AGAINST_ONE, x=x, n=n)
        if x.op == "number":
            yield from laws(context, "bernoulli", x=x, n=n)
        if -_HIGHEST_POWER < offset(n) < 0 and n.op != "number":  # The base may be 0.
            yield from laws(context, "power-step", x=x, n=n)
        for other in others_like(context, atom):
            yield from _compared(context, atom, other)


def _place_base(context: Context, x: Term) -> None:
    """Where hypotheses that are not linear put it, as `r = (1 - p)/p` does."""
    if x.operations <= {*ARITHMETIC, "number", "variable"} and ("base", x) not in context.failed:
        context.failed.add(("base", x))
        given = (gap_of(h) for h in context.given if not is_wider(truth(h)))
        forms = (expansion(gap) for gap in given if gap.free & x.free)
        if any(form is None or max(map(len, form), default=0) > 1 for form in forms):
            for goal in (x > 0, x - 1 < 0, x - 1 > 0):
                if not context.may_show(goal) and (found := by_arithmetic(context, goal)):
                    context.add(context.settle(found))


def _of_unit(context: Context, atom: Term) -> Theorem | None:
    x, n = atom.args
    if x is ONE:
        return by_law(context, atom, "power-of-one", n=n)
    if x is ZERO and is_known(context, n > 0):
        return by_law(context, atom, "power-of-zero", y=n)
    return None


def _step(context: Context, atom: Term) -> Theorem | None:
    x, n = atom.args
    return by_law(context, atom, "power-step", x=x, n=tidy(n - 1)) if 0 < offset(n) < 4 else None


def _of_sum(context: Context, atom: Term) -> Theorem | None:
    x, n = atom.args
    form = expansion(n) or {}
    for monomial in sorted(form, key=len) if len(form) > 1 else ():
        part = written({monomial: form[monomial]})
        if abs(form[monomial]) <= _HIGHEST_POWER and any(
            laws(context, "power-sum", x=x, m=tidy(n - part), n=part)
        ):
            return by_law(context, atom, "power-sum", x=x, m=tidy(n - part), n=part)
    return None


def _of_multiple(context: Context, atom: Term) -> Theorem | None:
    x, n = atom.args
    match list((expansion(n) or {}).items()):
        case [(monomial, times)] if times != 1 and abs(times) <= _HIGHEST_POWER:
            m = written({monomial: Fraction(1)})
            if x is not _MINUS_ONE:
                return by_equation(
                    context, atom, flip(context.use("power-of-power", x=x, m=m, n=times))
                )
            if times % 2:
                return by_law(context, atom, "sign-parity", m=times // 2 * m, n=m)
            return by_law(context, atom, "sign-parity", m=times // 2 * m, n=0)
    return None


def _of_product(context: Context, atom: Term) -> Theorem | None:
    x, n = atom.args
    if x.op == "power":
        return by_law(context, atom, "power-of-power", x=x.args[0], m=x.args[1], n=n)
    field = Field([x])
    value = field.of(x)
    if value.top.is_zero():
        return None
    number, factors = value.top.factor()
    parts = [_oriented(context, written(field.monomials(f))) for f, _ in value.bottom.factor()[1]]
    if not parts and number.q > 1:
        parts = [as_term(int(number.q))]
    if parts:
        top = field.factored(field.of(x * parts[0]))
        return by_law(context, atom, "power-of-quotient", x=top, y=parts[0], n=n)
    parts = [_oriented(context, written(field.monomials(factor))) for factor, _ in factors]
    if 1 < abs(number.p) < _LARGEST_FACTORED:
        parts.append(as_term(int(fmpz(number.p).factor()[0][0])))
    if not parts or (rest := tidy(x / parts[0])) is ONE:
        return None
    return by_law(context, atom, "power-of-product", x=parts[0], y=rest, n=n)


def _oriented(context: Context, factor: Term) -> Term:
    """It or its negative: the one that is known not to be negative, or else `1 - p` for `p - 1`."""
    one, other = (tidy(-factor), factor) if offset(factor) < 0 else (factor, tidy(-factor))
    return other if not context.may_show(one >= 0) and context.may_show(other >= 0) else one


def _compared(context: Context, atom: Term, other: Term) -> Iterator[Theorem]:
    (x, n), (y, m) = atom.args, other.args
    if x is y:
        for low, high in ((m, n), (n, m)):
            names = "power-rises", "power-falls", "power-never-falls", "power-never-rises"
            yield from laws(context, *names, x=x, m=low, n=high)
    elif n is m and context.may_show(x >= 0) and context.may_show(y >= 0):
        # A lower exponent says more, and has the same atoms.
        if all(map(context.may_show, [x > 0, y > 0, n >= 1])) and x.op != "number":
            yield from _by_base(context, x, y, n - 1)
        yield from _by_base(context, x, y, n)


def _by_base(context: Context, x: Term, y: Term, n: Term) -> Iterator[Theorem]:
    for low, high in ((x, y), (y, x)):
        if context.may_show(relate(low, "<=", high)):
            return laws(context, "larger-base-strict", "larger-base", x=low, y=high, n=n)
    return laws(context, "bases-agree", x=x, y=y, n=n)
