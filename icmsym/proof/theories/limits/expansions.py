"""How each kind of atom is expanded at infinity."""

from fractions import Fraction
from math import factorial

from icmsym.proof.derived.connectives import follows
from icmsym.proof.derived.equations import identity_over, itself
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import add_up, both
from icmsym.proof.kernel.terms import ZERO, Relation, Term, as_term, relate, truth
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.quotients import reduced
from icmsym.proof.tactics.steps import congruence, same, then
from icmsym.proof.tactics.tidying import Undecided, canonical, normal
from icmsym.proof.theories.analysis.shapes import exp, log

from .asymptotics import ORDERS, Asymptotics
from .outcomes import LIMITING, WorkOut, cite, opposite, value_of
from .pieces import piece

_TAYLOR = {
    "exp": [Fraction(1, factorial(n)) for n in range(ORDERS[-1] + 1)],
    "log": [Fraction(0), *(Fraction((-1) ** (n + 1), n) for n in range(1, ORDERS[-1] + 1))],
}
_MOST_GROWING_TERMS, _MOST_CONDITIONS = 6, 8


def step(work_out: WorkOut, far: Asymptotics, atom: Term, order: int) -> Theorem:
    """`atom = something simpler`. It stays if it has joined the scale."""
    context = far.context
    if atom in far.limits:
        limit = far.limits[atom].conclusion.right
        far.tending_to(rest := atom + as_term(-1) * limit, ZERO)
        return _with_small(far, same(atom, limit + rest), rest)
    match atom.op, atom.args:
        case "exp", (power,):
            return _exponential(far, power, order)
        case "log", (Term(op="factorial", args=(n,)),):
            bound = context.use("log-factorial", n=n)
            return _nearly(far, atom, n * log(n) - n, n, bound)
        case "log", (inside,):
            return _logarithm(far, inside, order)
        case "sqrt", (inside,):
            return context.use("root-by-exp" if far.holds(inside > 0) else "root-of-zero", x=inside)
        case "power", (base, power):
            return _power(far, base, power)
        case "floor", (inside,) if far.growth(far.largest_part(inside).scale) > 0:
            return _nearly(far, atom, inside, log(far.base), context.use("floor-near", x=inside))
        case op, _ if op in LIMITING:
            if value_of(outcome := worked_out_far(work_out, far, atom)) is None:
                raise NotShown(relate(atom, "=", atom))
            return outcome
    if found := piece(context, atom, far.holds):
        return found
    if (tidy := normal(context.also(far.base >= 1), atom)).conclusion.right is not atom:
        return tidy
    if atom.op != "factorial":
        raise NotShown(relate(atom, "=", atom))
    far.add_to_scale(context.use("factorial-positive", n=atom.args[0]))
    return itself(atom)


def worked_out_far(work_out: WorkOut, far: Asymptotics, atom: Term) -> Theorem:
    """Its outcome, given what holds eventually."""
    known: list[Relation] = []
    asked = atom.args[1] < atom.args[2] if atom.op == "integral" else far.base > 0
    for _ in range(_MOST_CONDITIONS):
        if far.varies(asked.left, asked.right):
            known.append(asked if far.holds(asked) else opposite(asked))
        try:
            return work_out(far.context.also(*known), atom)
        except Undecided as error:
            if not far.varies(*(asked := error.relation)[::2]):
                raise
    raise NotShown(relate(atom, "=", atom))


def _exponential(far: Asymptotics, power: Term, order: int) -> Theorem:
    growing: list[Term] = []
    while far.growth((part := far.largest_part(power - add_up(growing))).scale) > 0:
        growing.append(part.coefficient * part.scale)
        if len(growing) > _MOST_GROWING_TERMS:
            raise NotShown(relate(exp(power), "=", exp(power)))
    large = add_up(growing)
    constant = ZERO if far.growth(part.scale) else part.coefficient
    if growing:
        far.add_to_scale(far.context.use("exp-positive", x=large))
    if large is power:
        return itself(exp(power))
    law = far.context.use("exp-in-parts", x=power, a=large, c=constant)
    outer, inner = law.conclusion.right.args
    tidy = congruence(outer, [_constant(far, part) for part in outer.args])
    return then(law, congruence(outer * inner, [tidy, _taylor(far, inner, inner.args[0], order)]))


def _logarithm(far: Asymptotics, inside: Term, order: int) -> Theorem:
    if not far.holds(inside > 0):
        raise NotShown(inside > 0)
    _, scale, _, c = far.leading(inside)
    equation = far.as_exponential(scale)
    power = equation.conclusion.right.args[0]
    law = cite(far.context, "log-in-parts", equation, x=inside, c=c, w=scale, a=power)
    outer, inner = law.conclusion.right.args
    tidy = congruence(outer, [_constant(far, outer.args[0]), None])
    near = _taylor(far, inner, inner.args[0].args[1], order)
    return then(law, congruence(outer + inner, [tidy, near]))


def _constant(far: Asymptotics, term: Term) -> Theorem | None:
    return None if far.varies(term) else canonical(far.context, term)


def _taylor(far: Asymptotics, atom: Term, u: Term, order: int) -> Theorem:
    """`exp(u)` or `log(1 + u)` as a polynomial in u and a small multiple of its last power."""
    if not far.varies(u):
        return canonical(far.context, atom)
    limit = far.limit(u)
    if value_of(limit) is not ZERO:
        limit = far.limits[u] = then(
            limit, far.context.show(relate(limit.conclusion.right, "=", 0))
        )
    law = far.context.use(f"{atom.op}-expansion", x=u)
    rest = law.conclusion.right.args[1].args[1]
    far.limits[rest] = far.cite(f"{atom.op}-expansion-rest", limit, f=u)
    coefficients, small = _TAYLOR[atom.op], rest
    for coefficient in coefficients[:order:-1]:
        small = u * (coefficient + small)
    far.tending_to(small, ZERO)
    shape = small
    for coefficient in coefficients[order:0:-1]:
        shape = u * (coefficient + shape)
    shape = coefficients[0] + shape
    rearranged = identity_over(law.conclusion.right, shape, lambda node: node in (u, rest))
    return _with_small(far, then(law, rearranged), small, u)


def _with_small(far: Asymptotics, equation: Theorem, small: Term, *kept: Term) -> Theorem:
    return logic.rewrite(equation, far.small(small), *map(itself, kept))


def _power(far: Asymptotics, base: Term, power: Term) -> Theorem:
    context, atom = far.context, Term("power", (base, power))
    if far.holds(base > 0):
        return context.use("real-power", x=base, y=power)
    if reduced(base + 1) is ZERO:
        tidy = normal(context, atom)
        if tidy.conclusion.right.op != "power" or tidy.conclusion.right.args[1] is not power:
            return tidy
        bound = context.use("signs-alternate", n=power)
        sign = bound.conclusion.left.args[0]
        spelled = congruence(atom, [same(base, sign.args[0]), None])
        return then(spelled, _nearly(far, sign, ZERO, log(far.base), bound))
    if far.holds(base < 0):
        return context.use("power-of-negative", x=base, n=power)
    zero = congruence(atom, [logic.assume(relate(base, "=", 0)), None])
    return then(zero, context.use("power-of-zero", y=power))


def _nearly(far: Asymptotics, atom: Term, near: Term, scale: Term, bound: Theorem) -> Theorem:
    """From `abs(atom - near) <= b`, where b is small beside the scale."""
    gap, most = bound.conclusion.left.args[0], bound.conclusion.right
    bounded = follows(
        both(truth(bound.conclusion), truth(scale > 0)), bound, logic.assume(scale > 0)
    )
    premises = far.limit(most / scale), far.eventually(bounded)
    far.limits[gap / scale] = far.cite("limit-dominated", *premises, f=gap, h=most, s=scale)
    return _with_small(far, same(atom, near + scale * (gap / scale)), gap / scale)
