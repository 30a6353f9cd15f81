"""Simple values for variables, drawn one by one inside the bounds that hypotheses leave."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import ceil, floor, prod
from random import Random
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from flint import fmpq

from icmsym.proof.kernel.definitions import unfold
from icmsym.proof.kernel.signs import Signs, negate
from icmsym.proof.kernel.terms import SIGNS, KernelError, Relation, Term
from icmsym.proof.prover.polynomials import Polynomial
from icmsym.proof.prover.program import sign

from .atoms import is_wider
from .quotients import Field

Numbers: TypeAlias = dict[Term, Fraction]
N = TypeVar("N", Fraction, fmpq)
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


class Bounds(Generic[N]):
    """On one name, from comparisons `slope*(name - root)` with zero: root, whether the slope is
    positive, and the signs that are allowed."""

    def __init__(self, lines: Iterable[tuple[N, bool, Signs]]) -> None:
        self._sides: list[tuple[N, Signs]] = [
            (root, signs if rises else negate(signs)) for root, rises, signs in lines
        ]
        self.ends: list[N] = [root for root, _ in self._sides]
        self.low: N | None = max((r for r, signs in self._sides if -1 not in signs), default=None)
        self.high: N | None = min((r for r, signs in self._sides if 1 not in signs), default=None)

    def allow(self, value: N) -> bool:
        return all(sign(value - root) in signs for root, signs in self._sides)


class Guide(NamedTuple):
    """A polynomial, and the signs that it may have."""

    monomials: Polynomial
    signs: Signs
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
        elif sign(monomials.get((), Fraction(0))) not in SIGNS[op]:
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
        bounds = Bounds(line for guide in ready if (line := _line(guide, name, point)))
        if name in integers:
            near = _integers_near(bounds, attempt, random)
            if not (options := list(filter(bounds.allow, near))):
                return None
            point[name] = options[0]
            continue
        options = list(filter(bounds.allow, pool))
        if not options or (attempt > 2 and random.random() < 0.15):
            options += filter(bounds.allow, _near(bounds, min(pool) >= 0, random))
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


def _integers_near(bounds: Bounds[Fraction], attempt: int, random: Random) -> list[Fraction]:
    """The likeliest first. Early attempts stay at the bounds, and later ones stray further."""
    step = random.randint(0, min(attempt // 2, _FURTHEST))
    if bounds.low is not None and (bounds.high is None or random.random() < 0.7):
        start, side = ceil(bounds.low), 1
    elif bounds.high is not None:
        start, side = floor(bounds.high), -1
    else:
        start, side = 0, random.choice([1, -1])
    return [Fraction(start + side * n) for n in (*range(step, -1, -1), 1, 2)]


def _near(bounds: Bounds[Fraction], is_positive: bool, random: Random) -> list[Fraction]:
    """The bounds themselves, and a value beside or between them."""
    low, high = bounds.low, bounds.high
    if high is None:
        return [Fraction(-1), Fraction(3)] if low is None else [low, low + 1]
    if low is not None:
        return [low, high, low + (high - low) * random.choice(_SHARES)]
    # Not 0 itself: it would leave no room for the rest of a chain such as a > b > c > 0.
    return [high, high * random.choice(_SHARES) if is_positive and high > 0 else high - 1]


def _line(guide: Guide, name: Term, point: Numbers) -> tuple[Fraction, bool, Signs] | None:
    coefficients = [Fraction(0), Fraction(0)]
    for atoms, weight in guide.monomials.items():
        if (power := atoms.count(name)) > 1:
            return None
        coefficients[power] += prod((point[a] for a in atoms if a is not name), start=weight)
    constant, slope = coefficients
    return (-constant / slope, slope > 0, guide.signs) if slope else None
