"""The search for the sign of an elementary term.

Each move leaves simpler terms, and is tried only if samples say that those have the signs needed.
Laws, factors and bounds come to an end by themselves. Derivatives and cases use up the depth.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import NamedTuple

from icmsym.base.exact import as_fraction
from icmsym.proof.derived.equations import itself
from icmsym.proof.derived.piecewise import branch
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import (
    ONE,
    ZERO,
    KernelError,
    Relation,
    Term,
    as_term,
    relate,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.given import NotShown
from icmsym.proof.prover.roots import simplest_between
from icmsym.proof.prover.signs.facts import as_fact
from icmsym.proof.tactics.arithmetic import by_arithmetic
from icmsym.proof.tactics.atoms import atoms_of, subterms
from icmsym.proof.tactics.side_goals import absurd
from icmsym.proof.tactics.signs import has_sign
from icmsym.proof.tactics.steps import after, both_ways
from icmsym.proof.tactics.theory import Method
from icmsym.proof.tactics.tidying import normal

from . import bounds, monotony
from .laws import is_root, merged, separated, without_square
from .regions import MIRRORED, WEAK, Region, Show, as_product, negated, sign_from
from .samples import rounded
from .shapes import (
    TRANSCENDENTAL,
    coefficients_in,
    denominator_of,
    factors_of,
    is_transcendental,
    log,
    product_of,
    reduced,
    replaced,
    roots_of,
    size,
    transcendental_atoms,
)

_TRIES_OF_A_KIND, _LONGEST_TERM = 2, 3000


class Goal(NamedTuple):
    """`term > 0` or `term >= 0`, of a normal form."""

    region: Region
    term: Term
    op: str
    depth: int

    @property
    def relation(self) -> Relation:
        return relate(self.term, self.op, ZERO)


class Search:
    def __init__(self) -> None:
        self._shown: dict[object, Theorem] = {}
        self._failed: dict[object, float] = {}

    def show(self, region: Region, term: Term, op: str, *, depth: int) -> Theorem:
        """`term op 0`, which assumes only the region's hypotheses. Raises NotShown."""
        show, context = self._with(depth), region.context
        if (key := (region, term, op)) in self._shown:
            return self._shown[key]
        if not region.samples.allow(term, op) or size(term) > _LONGEST_TERM:
            raise NotShown(relate(term, op, 0))
        if op == "=":
            found = both_ways(show(region, term, ">="), show(region, term, "<="))
        elif op == "!=":
            found = self._nonzero(region, term, depth)
        elif op[0] == "<":
            found = negated(show(region, -term, MIRRORED[op]), term)
        else:
            tidy = normal(context, term)
            found = logic.chain(tidy, self._sign(Goal(region, tidy.conclusion.right, op, depth)))
        self._shown[key] = context.settle(logic.restate(found, relate(term, op, 0)))
        return self._shown[key]

    def _with(self, depth: int) -> Show:
        return partial(self.show, depth=depth)

    def _nonzero(self, region: Region, term: Term, depth: int) -> Theorem:
        if (side := region.samples.comparison(term)) in (">", "<"):
            return self.show(region, term, side, depth=depth)
        return _first(relate(term, "!=", 0), self._cases(Goal(region, term, "!=", depth)))

    def _sign(self, goal: Goal) -> Theorem:
        key = goal.region, reduced(goal.term), goal.op
        if self._failed.get(key, -1) >= goal.depth:
            raise NotShown(goal.relation)
        goal.region.context.attempt.spend(5)
        self._failed[key] = float("inf")  # While it is open.
        try:
            found = _first(goal.relation, self._moves(goal), goal.region.context.settle)
        except NotShown:
            self._failed[key] = goal.depth if is_transcendental(goal.term) else float("inf")
            raise
        del self._failed[key]
        return found

    def _moves(self, goal: Goal) -> Iterator[Method]:
        region, term, op, depth = goal
        if found := has_sign(region.context, term, op):
            yield lambda: found
        if not region.samples.all:
            yield partial(absurd, region.context, goal.relation)
            return
        if not term.free:
            yield partial(algebra.compute, goal.relation)
        if not is_transcendental(term) or _holds_for_any_values(goal):
            yield partial(_by_prover, goal)
        if not is_transcendental(term):
            yield from self._by_given(goal)
            return
        if piece := next((t for t in subterms([term]) if t.op in ("abs", "min", "max")), None):
            yield partial(self._by_branches, goal, piece)
            return
        apart = separated(region.context, term)
        if _weight(apart.conclusion.right) < _weight(term):
            yield partial(self._through, goal, apart)
        powers = factors_of(term).powers
        if sum(n for n in powers.values() if n > 0) > 1:
            yield partial(self._by_factors, goal)
        yield from self._by_given(goal)
        if together := merged(region.context, term):
            yield partial(self._through, goal, together)
        yield from self._by_bounds(goal)
        if min(powers.values(), default=0) < 0:
            yield partial(self._by_factors, goal)
        if depth > 0:
            shallower = goal._replace(depth=depth - 1)
            yield from islice(self._by_slopes(shallower), 2 * _TRIES_OF_A_KIND)
            yield from self._by_both_sides(shallower)
            yield from self._cases(shallower)
            if apart.conclusion.right is not term:
                yield partial(self._through, shallower, apart)

    def _through(self, goal: Goal, equation: Theorem) -> Theorem:
        other = equation.conclusion.right
        return after(equation, self.show(goal.region, other, goal.op, depth=goal.depth))

    def _by_branches(self, goal: Goal, piece: Term) -> Theorem:
        """A branch need not be supposed to be taken, if the goal holds with it anyway."""
        region, term, _, depth = goal
        gap = piece.args if piece.op != "abs" else (piece.args[0], ZERO)
        proofs = {}
        for which, side in enumerate(("<=", ">=") if piece.op == "min" else (">=", "<=")):
            equation = logic.rewrite(itself(term), branch(piece, which))
            case = region.also(relate(gap[0], side, gap[1]))
            if region.samples.allow(gap[0] - gap[1], side):
                with suppress(NotShown):
                    taken = logic.restate(
                        self.show(region, gap[0] - gap[1], side, depth=depth), case.hypotheses[-1]
                    )
                    return logic.discharge(self._through(goal, equation), taken)
            proofs[side] = partial(self._in_branch, goal, case, equation)
        below, above = (proofs[side]() for side in ("<=", ">="))
        return logic.cases(*gap, below, below, above)

    def _in_branch(self, goal: Goal, case: Region, equation: Theorem) -> Theorem:
        places = (
            partial(self._through, goal._replace(region=r), equation) for r in (goal.region, case)
        )
        return _first(goal.relation, places, case.context.settle)

    def _by_factors(self, goal: Goal) -> Theorem:
        region, term, op, depth = goal
        number, powers = factors_of(term)
        wanted: dict[Term, str | None] = {}
        for factor, n in powers.items():
            side = region.samples.comparison(factor)
            if op == ">" or n < 0:
                wanted[factor] = side[0] if side else "!="
            else:
                wanted[factor] = WEAK[side] if side and n % 2 else None
            if side is None and n % 2:
                raise NotShown(goal.relation)
        names = {factor: variable(f"factor {i}") for i, factor in enumerate(powers)}
        shape = number * product_of([(names[factor], n) for factor, n in powers.items()])
        parts: dict[Term, Theorem | Term] = {
            names[factor]: self.show(region, factor, side, depth=depth) if side else factor
            for factor, side in wanted.items()
        }
        return sign_from(term, shape, parts)

    def _by_given(self, goal: Goal) -> Iterator[Method]:
        if goal.depth > 0:
            given = bounds.given_bounds(goal.region, goal.term)
            yield from self._using(goal._replace(depth=goal.depth - 1), given)

    def _by_bounds(self, goal: Goal) -> Iterator[Method]:
        region, term, _, depth = goal
        atoms = transcendental_atoms(term)
        for atom in [atom for atom in atoms if atom.free] or atoms[:1]:
            if atom.free:
                near = _near_lowest(goal, atom) if depth > 1 and len(term.free) == 1 else None
                found = bounds.approximations(region, term, atom, near)
            else:
                found = bounds.decimals(atom)
            yield from islice(self._using(goal, found), _TRIES_OF_A_KIND)

    def _using(self, goal: Goal, candidates: Iterator[bounds.Bound]) -> Iterator[Method]:
        region, term, op, depth = goal
        for bound in candidates:
            with suppress(KernelError):
                if ops := bounds.fitting(region.samples, term, op, bound):
                    yield partial(
                        bounds.by_bound, region, term, bound, ops, self._with(depth), self._with(0)
                    )

    def _by_slopes(self, goal: Goal) -> Iterator[Method]:
        region, term, op, depth = goal

        def method(divisor: Term, quotient: Term, name: Term, anchor: Term) -> Theorem:
            show = self._with(depth)
            shown = monotony.from_anchor(region, quotient, op, name, anchor, show)
            return as_product(term, shown, show(region, divisor, ">"))

        for divisor, quotient, name, slope in _slopes(region, term):
            for anchor in islice(monotony.anchors(region, quotient, name, slope), 1):
                yield partial(method, divisor, quotient, name, anchor)

    def _by_both_sides(self, goal: Goal) -> Iterator[Method]:
        """Where the numerator is `a - b` with an exponential or a root as a factor of one."""
        region, term = goal[:2]
        below = denominator_of(term)
        if (side := region.samples.comparison(below)) not in (">", "<"):
            return
        scale = below if side == ">" else -below
        for atom in (a for a in atoms_of(term) if a.op in ("exp", "sqrt")):
            rest, *others = coefficients_in(term, atom)
            if sum(other is not ZERO for other in others) == 1 and rest is not ZERO:
                whole = reduced(term * scale)
                without = reduced(replaced(whole, atom, ZERO))
                for more, less in ((whole - without, -without), (without, without - whole)):
                    if region.samples.allow(less, ">" if atom.op == "exp" else ">="):
                        yield partial(
                            self._compared, goal, atom, reduced(more), reduced(less), scale
                        )

    def _compared(self, goal: Goal, atom: Term, more: Term, less: Term, scale: Term) -> Theorem:
        """By their logarithms or their squares."""
        region, term, op, depth = goal
        context, show = region.context, self._with(depth)
        if atom.op == "exp":
            gap = separated(context, log(more) - log(less))
            signs = [show(region, side, ">") for side in (more, less)]
        else:
            gap = without_square(more**2 - less**2, atom)
            signs = [show(region, side, ">=") for side in (more, less)]
        larger = logic.chain(gap, show(region, gap.conclusion.right, op))
        law = ("by-logs" if atom.op == "exp" else "by-squares") + ("-weak" if op == ">=" else "")
        order = logic.discharge(context.use(law, x=more, y=less), larger, *signs)
        inverse = show(region, 1 / scale, ">")
        return as_product(term, as_fact(order), inverse)

    def _cases(self, goal: Goal) -> Iterator[Method]:
        def method(cut: Term) -> Theorem:
            below, above = (
                self.show(
                    goal.region.also(relate(cut, side, 0)), goal.term, goal.op, depth=goal.depth
                )
                for side in ("<=", ">=")
            )
            return logic.cases(cut, ZERO, below, below, above)

        for cut in islice(_cuts(goal.region, goal.term), _TRIES_OF_A_KIND):
            yield partial(method, cut)


def _first(
    goal: Relation, methods: Iterator[Method], settle: Callable[[Theorem], Theorem] = lambda t: t
) -> Theorem:
    with suppress(KernelError):
        for method in methods:
            with suppress(NotShown, KernelError):
                return settle(logic.restate(method(), goal))
    raise NotShown(goal)


def _by_prover(goal: Goal) -> Theorem:
    if (found := by_arithmetic(goal.region.context, goal.relation)) is None:
        raise NotShown(goal.relation)
    return found


def _holds_for_any_values(goal: Goal) -> bool:
    """Whether the signs of the atoms seem to be enough, or they are roots."""
    return all(
        goal.region.samples.allow(replaced(goal.term, atom, other), goal.op)
        for atom in transcendental_atoms(goal.term)
        if atom.free and not is_root(atom)
        for other in (
            (atom * 1000, atom / 1000) if atom.op == "log" else (atom**40, ONE + (atom - 1) / 1000)
        )
    )


def _weight(term: Term) -> tuple[int, int]:
    atoms = [t for t in subterms([reduced(term)]) if t.op in TRANSCENDENTAL]
    return sum(1 + (atom.op == "power") for atom in atoms if atom.free), len(atoms)


def _near_lowest(goal: Goal, atom: Term) -> Term | None:
    """A simple number near the atom's argument, where the term is least."""
    for sample in islice(goal.region.samples.low_points(goal.term), 1):
        if value := rounded(sample.value(atom.args[0])):
            ends = sorted(as_fraction(value) * Fraction(n, 20) for n in (19, 21))
            return as_term(simplest_between(*ends))
    return None


def _slopes(region: Region, term: Term) -> list[tuple[Term, Term, Term, Term]]:
    """A positive divisor, the quotient, a name and the derivative in it. The simplest first."""
    below = denominator_of(term)
    parts = [
        c
        for atom in transcendental_atoms(term)
        for c in coefficients_in(term, atom)
        if c is not ZERO
    ]
    divisors = [ONE, 1 / below, *(part / below for part in parts)]
    divisors += [
        part * atom / below
        for atom in transcendental_atoms(term)
        if atom.op == "exp"
        for part in coefficients_in(term, atom)[1:2]
        if part is not ZERO
    ]
    found = {}
    for divisor in (product_of([*factors_of(d).powers.items()]) for d in divisors):
        if (side := region.samples.comparison(divisor)) in (">", "<"):
            divisor = divisor if side == ">" else -divisor
            quotient = term if divisor is ONE else reduced(term / divisor)
            for name in sorted(term.free, key=repr):
                found[divisor, name] = (
                    divisor,
                    quotient,
                    name,
                    reduced(monotony.slope_at(quotient, name)),
                )
    return sorted(found.values(), key=lambda entry: _difficulty(entry[3]))


def _difficulty(term: Term) -> tuple[int, int]:
    """A factor that is an atom has a sign that is easy to tell."""
    hard = [f for f, n in factors_of(term).powers.items() if n > 0 and f.op != "exp"]
    atoms = {t for t in subterms(hard) if t.op in TRANSCENDENTAL and t.free}
    return len(atoms), sum(size(f) for f in hard if is_transcendental(f))


def _cuts(region: Region, term: Term) -> Iterator[Term]:
    """What changes sign in the term or its derivatives; and then the middle of one name's range."""
    atoms = [t for t in subterms([term]) if t.op in ("exp", "log") and t.free]
    parts = [term, *(c for atom in atoms for c in coefficients_in(term, atom)[1:])]
    parts += [atom.args[0] - (atom.op == "log") for atom in atoms]
    parts += [slope for *_, slope in _slopes(region, term)[:2]]
    cuts: list[Term] = []
    for factor in dict.fromkeys(f for part in parts for f in factors_of(part).powers):
        roots = (
            name - root for name in sorted(factor.free, key=repr) for root in roots_of(factor, name)
        )
        cuts += roots if is_transcendental(factor) else [factor]
    if len(term.free) == 1:
        (name,) = term.free
        values = sorted(as_fraction(sample.point[name]) for sample in region.samples.all)
        if (low := values[len(values) // 3]) < (high := values[2 * len(values) // 3]):
            cuts.append(name - simplest_between(low, high))
    return (cut for cut in dict.fromkeys(cuts) if region.samples.comparison(cut) is None)
