"""Simple values for variables, drawn one by one inside the bounds that hypotheses leave."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor, prod
from random import Random
from typing import NamedTuple, TypeAlias

from icmsym.proof.kernel.definitions import unfold
from icmsym.proof.kernel.signs import negate
from icmsym.proof.kernel.terms import SIGNS, KernelError, Relation, Term
from icmsym.proof.prover.polynomials import Monomial

from .atoms import is_wider
from .quotients import Field

Numbers: TypeAlias = dict[Term, Fraction]
_SIMPLE = [Fraction(n) for n in (0, 1, 2, -1, 3, 4, 5, "1/2", 10, 20, "1/10", 100, "1/100")]
_SMALL, _TINY, _HUGE = Fraction(1, 10), Fraction(1, 1000), 1000
# A point takes its values from one of these. The first ones give the simplest points, and few
# different values keep a large table cheap.
_POOLS: Sequence[Sequence[Fraction | int]] = (
    (1,), (1, 2), (_SMALL,), (0, 1), (1, 2), (1, 2, 3), (0, 1, 2), (1, 10), (1, 2, 3, 4, 5),
    (_SMALL, 2 * _SMALL), (-1, 0, 1, 2), (1, 2, 10, 20), (_TINY, 1, 2, _HUGE), (-2, -1, 1, 3, 7),
    (_TINY, _SMALL / 2, _SMALL, Fraction(1, 3)), (_TINY**2, 1, 2, _HUGE**2), (-10, -1, 1, 2, 100),
)  # fmt: skip
_FURTHEST = 12
_SHARES = Fraction(1, 2), Fraction(1, 2), Fraction(1, 4), Fraction(3, 4), _SMALL, 1 - _SMALL


class Guide(NamedTuple):
    """A polynomial, and the signs that it may have."""

    monomials: dict[Monomial, Fraction]
    signs: frozenset[int]
    variables: frozenset[Term]


def guides_of(hypotheses: Sequence[Relation]) -> list[Guide] | None:
    """From the hypotheses that are polynomial. None if one of them is false outright."""
    guides = []
    for left, op, right in hypotheses:
        if "equity" in (left - right).operations or is_wider(left, right):
            continue
        field = Field([gap := unfold(left - right)])
        try:
            value = field.of(gap)
        except KernelError:
            return None
        if any(atom.op != "variable" for atom in field.atoms) or not (
            value.bottom.is_one() or op == "="
        ):
            continue
        monomials = field.monomials(value.top)
        variables = frozenset(atom for monomial in monomials for atom in monomial)
        if variables:
            guides.append(Guide(monomials, SIGNS[op], variables))
        elif _sign(monomials.get((), Fraction(0))) not in SIGNS[op]:
            return None
    return guides


def draw(
    guides: Sequence[Guide],
    variables: Sequence[Term],
    attempt: int,
    random: Random,
    integers: Sequence[Term],
) -> Numbers | None:
    """None if the values that were drawn leave no room for a later variable."""
    pool = [Fraction(value) for value in _POOLS[attempt % len(_POOLS)]]
    order = list(variables)
    if attempt >= len(_POOLS) and random.random() < 0.3:
        random.shuffle(order)
    point: Numbers = {}
    for name in order:
        ready = (g for g in guides if name in g.variables and g.variables - {name} <= point.keys())
        bounds = [bound for guide in ready if (bound := _bound(guide, name, point))]

        def fits(value: Fraction, bounds: list[tuple[Fraction, frozenset[int]]] = bounds) -> bool:
            return all(_sign(value - root) in signs for root, signs in bounds)

        lows = [root for root, signs in bounds if -1 not in signs]
        highs = [root for root, signs in bounds if 1 not in signs]
        if name in integers:
            near = _integers_near(lows, highs, attempt, random)
            if not (options := list(filter(fits, near))):
                return None
            point[name] = options[0]
            continue
        options = list(filter(fits, pool))
        if not options or (attempt > 2 and random.random() < 0.15):
            options += filter(fits, _near(lows, highs, min(pool) >= 0, random))
        if not options:
            return None
        point[name] = random.choice(options)
    return point


def simplified(numbers: Numbers, is_wanted: Callable[[Numbers], bool]) -> Numbers:
    """Give the variables that share a value the simplest one that will do."""
    for value in sorted(set(numbers.values()), key=lambda value: -abs(value))[:6]:
        for simpler in _SIMPLE[: _SIMPLE.index(value) if value in _SIMPLE else None]:
            changed = {name: simpler if old == value else old for name, old in numbers.items()}
            if is_wanted(changed):
                numbers = changed
                break
    return numbers


def _integers_near(
    lows: list[Fraction], highs: list[Fraction], attempt: int, random: Random
) -> list[Fraction]:
    """The likeliest first. Early attempts stay at the bounds, and later ones stray further."""
    step = random.randint(0, min(attempt // 2, _FURTHEST))
    if lows and (not highs or random.random() < 0.7):
        start, sign = ceil(max(lows)), 1
    elif highs:
        start, sign = floor(min(highs)), -1
    else:
        start, sign = 0, random.choice([1, -1])
    return [Fraction(start + sign * n) for n in (*range(step, -1, -1), 1, 2)]


def _near(
    lows: list[Fraction], highs: list[Fraction], is_positive: bool, random: Random
) -> list[Fraction]:
    """The bounds themselves, and a value beside or between them."""
    if highs and not lows and is_positive and min(highs) > 0:
        # Not 0 itself: it would leave no room for the rest of a chain such as a > b > c > 0.
        return [min(highs), min(highs) * random.choice(_SHARES)]
    ends = [pick(side) for pick, side in ((max, lows), (min, highs)) if side]
    if len(ends) == 2:
        return [*ends, ends[0] + (ends[1] - ends[0]) * random.choice(_SHARES)]
    return [*ends, *(end + (1 if lows else -1) for end in ends)] or [Fraction(-1), Fraction(3)]


def _bound(guide: Guide, name: Term, point: Numbers) -> tuple[Fraction, frozenset[int]] | None:
    """Where the guide is zero, and the signs that the distance from there may have."""
    coefficients = [Fraction(0), Fraction(0)]
    for atoms, weight in guide.monomials.items():
        if (power := atoms.count(name)) > 1:
            return None
        coefficients[power] += prod((point[a] for a in atoms if a is not name), start=weight)
    constant, slope = coefficients
    return (-constant / slope, guide.signs if slope > 0 else negate(guide.signs)) if slope else None


def _sign(value: Fraction) -> int:
    return (value > 0) - (value < 0)
