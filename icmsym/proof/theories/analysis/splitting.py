"""Taking an inequality apart: into factors, its two sides, branches, or cases."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from icmsym.base.exact import as_fraction
from icmsym.proof.derived.equations import itself
from icmsym.proof.derived.piecewise import branch
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.terms import ZERO, Term, relate, variable
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import product_of
from icmsym.proof.prover.roots import simplest_between
from icmsym.proof.prover.signs.facts import as_fact
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import atoms_of, subterms
from icmsym.proof.tactics.quotients import coefficients_in, expansion, factors_of, reduced
from icmsym.proof.tactics.theory import Method

from .laws import separated, without_square
from .monotony import quotients
from .regions import WEAK, Goal, as_product, sign_from
from .shapes import denominator_of, is_transcendental, log, replaced, roots_of

_MOST_CUTS = 2


def by_factors(goal: Goal) -> Theorem:
    number, powers = factors_of(goal.term)
    wanted: dict[Term, str] = {}
    for factor, n in powers.items():
        side = goal.region.samples.comparison(factor)
        if side is None and n % 2:
            raise NotShown(goal.relation)
        if goal.op == ">" or n < 0:
            wanted[factor] = side[0] if side else "!="
        elif side and n % 2:
            wanted[factor] = WEAK[side]
    names = {factor: variable(f"factor {i}") for i, factor in enumerate(powers)}
    shape = number * product_of([(names[factor], n) for factor, n in powers.items()])
    parts = {name: goal.sign(f, wanted[f]) if f in wanted else f for f, name in names.items()}
    return sign_from(goal.term, shape, parts)


def by_logarithms(goal: Goal) -> Iterator[Method]:
    """Of two positive sides, to bring down an exponent that is not linear."""
    for atom in (atom for atom in atoms_of(goal.term) if atom.op == "exp"):
        form = expansion(atom.args[0])
        if form is None or any(len(m) > 1 or (m and m[0].args) for m in form):
            for more, less, scale in _sides(goal, atom, ">"):
                gap = separated(goal.region.context, log(more) - log(less))
                yield partial(_compared, goal, "by-logs", gap, more, less, scale)
                return


def by_squares(goal: Goal) -> Iterator[Method]:
    for atom in (atom for atom in atoms_of(goal.term) if atom.op == "sqrt"):
        for more, less, scale in _sides(goal, atom, ">="):
            gap = without_square(more**2 - less**2, atom)
            yield partial(_compared, goal, "by-squares", gap, more, less, scale)


def _sides(goal: Goal, atom: Term, op: str) -> Iterator[tuple[Term, Term, Term]]:
    """The term as `(more - less)/scale`, with the atom as a factor of one side only."""
    samples, below = goal.region.samples, denominator_of(goal.term)
    rest, *others = coefficients_in(goal.term, atom)
    is_apart = rest is not ZERO and sum(other is not ZERO for other in others) == 1
    if is_apart and (side := samples.comparison(below)) in (">", "<"):
        scale = below if side == ">" else -below
        whole = reduced(goal.term * scale)
        without = replaced(whole, atom, ZERO)
        for more, less in ((whole - without, -without), (without, without - whole)):
            if samples.allow(less, op):
                yield reduced(more), reduced(less), scale


def _compared(goal: Goal, law: str, gap: Theorem, more: Term, less: Term, scale: Term) -> Theorem:
    signs = [goal.sign(side, ">" if law == "by-logs" else ">=") for side in (more, less)]
    larger = goal.through(gap)
    order = goal.region.context.use(law if goal.op == ">" else f"{law}-weak", x=more, y=less)
    order = logic.discharge(order, larger, *signs)
    return as_product(goal.term, as_fact(order), goal.sign(1 / scale, ">"))


def by_branches(goal: Goal, piece: Term) -> Theorem:
    """A branch need not be supposed to be taken, if the goal holds with it anyway."""
    left, right = piece.args if piece.op != "abs" else (piece.args[0], ZERO)
    sides = ("<=", ">=") if piece.op == "min" else (">=", "<=")
    equations = {
        side: logic.rewrite(itself(goal.term), branch(piece, i)) for i, side in enumerate(sides)
    }
    for side, equation in equations.items():
        with suppress(NotShown):
            taken = logic.restate(goal.sign(left - right, side), relate(left, side, right))
            return logic.discharge(goal.through(equation), taken)

    def on(side: str) -> Theorem:
        case = goal._replace(region=goal.region.also(relate(left, side, right)))
        return case.by_first(partial(where.through, equations[side]) for where in (goal, case))

    below = on("<=")
    return logic.cases(left, right, below, below, on(">="))


def by_cases(goal: Goal) -> Iterator[Method]:
    def method(cut: Term) -> Theorem:
        regions = (goal.region.also(relate(cut, side, 0)) for side in ("<=", ">="))
        below, above = (goal.show(region, goal.term, goal.op) for region in regions)
        return logic.cases(cut, ZERO, below, below, above)

    cuts = (
        cut for cut in dict.fromkeys(_cuts(goal)) if goal.region.samples.comparison(cut) is None
    )
    return (partial(method, cut) for cut in islice(cuts, _MOST_CUTS))


def _cuts(goal: Goal) -> Iterator[Term]:
    """The factors of the term's parts and derivatives, and then the middle of a single name."""
    term = goal.term
    atoms = [t for t in subterms([term]) if t.op in ("exp", "log") and t.free]
    parts = [term, *(c for atom in atoms for c in coefficients_in(term, atom)[1:])]
    parts += [atom.args[0] - 1 if atom.op == "log" else atom.args[0] for atom in atoms]
    parts += [quotient.slope for quotient in quotients(goal)[:2]]
    for factor in (factor for part in parts for factor in factors_of(part).powers):
        if not is_transcendental(factor):
            yield factor
            continue
        for name in sorted(factor.free, key=repr):
            yield from (name - root for root in roots_of(factor, name))
    if len(term.free) == 1:
        (name,) = term.free
        values = sorted(as_fraction(sample.point[name]) for sample in goal.region.samples.all)
        if values and (low := values[len(values) // 3]) < (high := values[2 * len(values) // 3]):
            yield name - simplest_between(low, high)
