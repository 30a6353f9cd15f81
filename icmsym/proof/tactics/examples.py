"""Points for statements about lists, bets, functions, definitions and large tables.

Lists are made short, bets get two outcomes, and functions become polynomials. The kernel evaluates
the statement as it was written, so no table is expanded.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain, islice, product, tee
from math import comb, prod
from random import Random

from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import add_up, collapse, definition, whole
from icmsym.proof.kernel.evaluation import Bet, Point, Value, evaluate, holds
from icmsym.proof.kernel.sums import mean
from icmsym.proof.kernel.terms import (
    FUNCTIONS,
    LISTS,
    ONE,
    KernelError,
    Relation,
    Term,
    as_term,
    fold,
    items,
    opened,
    relate,
    substitute,
    variable,
)
from icmsym.proof.kernel.theorem import sides
from icmsym.proof.language.poker import TABLES
from icmsym.proof.language.problem import variables_of
from icmsym.proof.prover.orders import paid_orders
from icmsym.proof.prover.polynomials import written
from icmsym.proof.prover.signs.domain import Domain
from icmsym.proof.prover.witness.hunt import Hunt

from .atoms import WIDER, atoms_of, subterms
from .drawing import Numbers, draw, guides_of, simplified
from .quotients import expansion
from .scales import on_separate_scales

_LONGEST_LIST, _LONGEST_ALONE, _MOST_SHAPES, _MOST_STATES = 4, 100, 40, 4000
_SAMPLES, _MOST_DOUBLINGS = 200, 14
_MOST_TERMS = 40_000


def example(hypotheses: Sequence[Relation], *about: Relation) -> Point | None:
    """A point that satisfies the hypotheses, and has a value for each name in the relations."""
    # Building a shape costs more than trying it, and an early one nearly always fits.
    *passes, last = tee(_shapes(hypotheses, about), 3)
    for tries, shapes in zip((6, 100), passes, strict=True):
        for shape in shapes:
            if (numbers := next(filter(shape.fits, shape.drawn(tries)), None)) is not None:
                return shape.point(numbers)
    return next((p for shape in islice(last, 6) if (p := shape.hunted(None)) is not None), None)


def witness(hypotheses: Sequence[Relation], broken: Relation, *, thoroughly: bool) -> Point | None:
    """A point that satisfies the hypotheses, at which the relation is false or undefined."""
    shapes = list(_shapes(hypotheses, [broken]))
    tries = max((1500 if thoroughly else 60) // (len(shapes) or 1), 5)
    for shape in shapes:
        is_witness = partial(shape.breaks, broken)
        for numbers in filter(is_witness, shape.drawn(tries // (1 + shape.size // 12))):
            return shape.point(simplified(numbers, is_witness))
    for shape in shapes[:1]:
        if (far := shape.doubled(broken, _MOST_DOUBLINGS if thoroughly else 5)) is not None:
            return shape.point(far)
    for shape in chain(shapes, _long_shapes(hypotheses, [broken]) if shapes else ()):
        for numbers in filter(partial(shape.breaks, broken), shape.scaled_apart(broken)):
            return shape.point(numbers)
    hunted = (shape.hunted(broken) for shape in shapes[: 4 * thoroughly])
    return next((point for point in hunted if point is not None), None)


def samples(hypotheses: Sequence[Relation], relation: Relation) -> Iterator[tuple[Point, bool]]:
    """Some points that satisfy the hypotheses, each with whether the relation holds there."""
    shapes = list(_shapes(hypotheses, [relation]))
    for shape in shapes:
        tries = max(_SAMPLES // len(shapes), 5) // (1 + shape.size // 12)
        for numbers in filter(shape.fits, shape.drawn(tries)):
            with suppress(KernelError):
                if shape.is_cheap(relation, point := shape.point(numbers)):
                    yield point, holds(relation, point)


def extremes(hypotheses: Sequence[Relation], names: Sequence[Term]) -> Iterator[Point]:
    """Simple points that satisfy the hypotheses, those on the most borders first."""
    about = [collapse("len", name) > 0 for name in names]
    for shape in islice(_shapes(hypotheses, about), 4):
        inside = [shape.point(n) for n in filter(shape.fits, shape.drawn(60))]
        borders = [h._replace(op="=") for h in hypotheses if h.op in ("<=", ">=")]
        yield from sorted(inside, key=lambda point: -sum(holds(b, point) for b in borders))


def _shapes(hypotheses: Sequence[Relation], about: Sequence[Relation]) -> Iterator["_Shape"]:
    names = variables_of([*hypotheses, *about])
    if any(name.op in FUNCTIONS for name in names):
        return iter(())
    lists = [name for name in names if name.op in LISTS]
    longest = _LONGEST_LIST if len(lists) < 5 else 2 if len(lists) < 8 else 1
    lengths = islice(product(range(longest + 1), repeat=len(lists)), 5000)
    shapes = (
        _Shape(hypotheses, about, dict(zip(lists, choice, strict=True)))
        for choice in sorted(lengths, key=lambda choice: (sum(choice), max(choice, default=0)))[
            :400
        ]
    )
    short = islice((shape for shape in shapes if shape.guides is not None), _MOST_SHAPES)
    first = next(short, None)
    return chain([first], short) if first else islice(_long_shapes(hypotheses, about), 2)


def _long_shapes(hypotheses: Sequence[Relation], about: Sequence[Relation]) -> Iterator["_Shape"]:
    """A single list may be as long as the prizes, or as a number beside its length."""
    lists = [name for name in variables_of([*hypotheses, *about]) if name.op in LISTS]
    counts = sides([h for h in hypotheses if "len" in (h.left - h.right).operations])
    sizes = [int(t.value) + 1 for t in subterms(counts) if t.op == "number"]
    sizes += [len(t.args[1].args) for t in subterms(sides(about)) if t.op in TABLES]
    if len(lists) == 1:
        for length in range(_LONGEST_LIST + 1, min(max(sizes, default=0), _LONGEST_ALONE) + 1):
            if (shape := _Shape(hypotheses, about, {lists[0]: length})).guides is not None:
                yield shape


def _terms_in(term: Term, point: Point) -> Fraction:
    """About how many terms its sums and products have whose length the point decides."""
    found = Fraction(0)
    for total in atoms_of(term):
        if total.op in ("summation", "multiplication"):
            function, low, high = total.args
            count = evaluate(high - low, point) if (high - low).free else None
            if count and count > 0:
                middle = Term("floor", ((low + high) / 2,))
                found += count * (1 + _terms_in(opened(function, middle), point))
    return found


class _Shape:
    """The statement for lists of given lengths, over plain variables."""

    def __init__(
        self, hypotheses: Sequence[Relation], about: Sequence[Relation], lengths: dict[Term, int]
    ) -> None:
        self._hypotheses, self._names = hypotheses, variables_of([*hypotheses, *about])
        self._values = {
            name: items(
                Term("bet" if name.op == "bets" else "variable", name=f"{name.name} {i}")
                for i in range(n)
            )
            for name, n in lengths.items()
        }
        by = [t.args[1] for t in subterms(sides([*hypotheses, *about])) if t.op == "diff"]
        for name in (name for name in self._names if name.op == "function"):
            powers = [ONE, *(v**n for v in dict.fromkeys(by) for n in (1, 2, 3))]
            self._values[name] = add_up(
                variable(f"{name.name} {i}") * t for i, t in enumerate(powers)
            )
        leaves = [
            v
            for name in self._names
            for v in variables_of(
                [self._values.get(name, name) > 0]
                if name.op not in LISTS
                else [i > 0 for i in self._values[name].args]
            )
        ]
        self._bets = [leaf for leaf in leaves if leaf.op == "bet"]
        self._outcomes = [
            {bet: variable(f"{bet.name} {side}") for bet in self._bets} for side in ("down", "up")
        ]
        self._variables = [leaf for leaf in dict.fromkeys(leaves) if leaf.op == "variable"]
        self._variables += [outcome[bet] for bet in self._bets for outcome in self._outcomes]
        self.size = len(self._variables)
        self._chances, self._plain = [as_term(Fraction(1, 2))] * 2, []
        if fair := [bet for bet in self._bets if relate(mean(bet), "=", 0) in hypotheses]:
            down, up = (outcome[fair[0]] for outcome in self._outcomes)
            self._chances, self._plain = [up / (up - down), -down / (up - down)], [down < 0, up > 0]
        self._plain += [
            h
            for given in logic.instances(hypotheses, self._values)
            for h in self._in_outcomes(given)
        ]
        self.guides = guides_of(self._plain)
        self._has_steps = any("floor" in t.operations for t in sides([*hypotheses, *about]))
        self._integers = [v for v in self._variables if (whole(v) > 0) in self._plain]

    def drawn(self, tries: int) -> Iterator[Numbers]:
        random, seen = Random(0), set()
        for attempt in range(tries):
            numbers = draw(self.guides or [], self._variables, attempt, random, self._integers)
            if numbers and self._has_steps and attempt % 3 == 2:
                numbers = {v: n if v in self._integers else n / 2 for v, n in numbers.items()}
            if numbers is not None and (key := frozenset(numbers.items())) not in seen:
                seen.add(key)
                yield numbers

    def doubled(self, broken: Relation, times: int) -> Numbers | None:
        """A witness with a large integer: the least, if halving the gap is cheap."""
        if not self._integers:
            return None
        for start, name in product(islice(filter(self.fits, self.drawn(12)), 1), self._integers):

            def is_witness(n: int, start: Numbers = start, name: Term = name) -> bool:
                return self.breaks(broken, start | {name: Fraction(n)})

            sizes = (2**n for n in range(4, times + 1))
            if high := next(filter(is_witness, sizes), 0):
                least = bisect_left(range(high), True, key=is_witness) if high <= 1024 else high
                return start | {name: Fraction(least)}
        return None

    def scaled_apart(self, broken: Relation) -> Iterator[Numbers]:
        with suppress(KernelError):
            written_out = sides(self._in_outcomes(logic.instance(broken, self._values)))
            if tables := [t for t in subterms(written_out) if t.op == "equity"]:
                # A player who is all in would fall behind the tiny stacks.
                seated = [s > 0 for table in tables for s in table.args[0].args if s.free]
                inside = (n for n in self.drawn(40) if all(holds(h, n) for h in seated))
                for numbers in islice(inside, 2):
                    yield from on_separate_scales(tables, numbers)

    def fits(self, numbers: Numbers) -> bool:
        with suppress(KernelError):
            point = self.point(numbers)
            return all(self.is_cheap(h, point) and holds(h, point) for h in self._hypotheses)
        return False

    def breaks(self, relation: Relation, numbers: Numbers) -> bool:
        with suppress(KernelError):
            point = self.point(numbers)
            is_false = self.is_cheap(relation, point) and not holds(relation, point)
            return is_false and self.fits(numbers)
        return False

    def hunted(self, broken: Relation | None) -> Point | None:
        """By the prover's own hunt, among the tables in which everybody has chips."""
        with suppress(KernelError):
            goals = (
                self._in_outcomes(logic.instance(broken, self._values))
                if broken is not None
                else []
            )
            parts = list(subterms(sides([*goals, *self._plain])))
            # A call is left where no clause of its definition fits.
            if any(part.op == "call" or part.op in WIDER for part in parts):
                return None
            tables = [part for part in parts if part.op == "equity"]
            if any(paid_orders(*(len(part.args) for part in t.args)) > 100 for t in tables):
                return None
            given = [
                *dict.fromkeys([*self._plain, *(s > 0 for t in tables for s in t.args[0].args)])
            ]
            region = Domain(given).region
            if region.contradiction:
                return None
            hunt = Hunt(given, region, *goals[:1])
            found = hunt.quick() or hunt.thorough()
            if found is not None and all(isinstance(n, Fraction) for n in found.values()):
                numbers = dict.fromkeys(self._variables, Fraction(0)) | dict(found)
                if self.fits(numbers) if broken is None else self.breaks(broken, numbers):
                    return self.point(numbers)
        return None

    def is_cheap(self, relation: Relation, point: Point) -> bool:
        """Equal stacks are counted together, so a large table needs many of them."""
        if sum(_terms_in(side, point) for side in relation[::2]) > _MOST_TERMS:
            return False
        if self.size < 10:
            return True
        for table in (t for t in subterms(sides([relation])) if t.op in TABLES and t.is_closed):
            opponents = [s for s in table.args[0].args[1:] if s.op not in LISTS and not s.is_random]
            counts = Counter(point.get(stack, stack) for stack in opponents).values()
            places = min(len(table.args[1].args), len(opponents))
            sets = sum(comb(len(opponents), ahead) for ahead in range(places))
            if min(prod(count + 1 for count in counts), sets) > _MOST_STATES:
                return False
        return True

    def _in_outcomes(self, relation: Relation) -> list[Relation]:
        def write_out(node: Term, args: list[Term]) -> Term:
            if (
                node.op in ("call", "each", "first", "len")
                and (meaning := definition(node)) is not None
            ):
                return fold(meaning, write_out, parts)
            if node.op == "E":
                pairs = zip(self._chances, self._outcomes, strict=True)
                return add_up(chance * substitute(args[0], outcome) for chance, outcome in pairs)
            return Term("equity", tuple(args)) if node.op in TABLES else node.with_args(args)

        def parts(node: Term) -> Sequence[Term]:
            return () if node.op in ("call", "each") else node.args

        left, right = (fold(side, write_out, parts) for side in relation[::2])
        return list(
            dict.fromkeys(
                logic.instance(Relation(left, relation.op, right), o) for o in self._outcomes
            )
        )

    def point(self, numbers: Numbers) -> Point:
        chances = tuple(evaluate(chance, numbers) or Fraction(0) for chance in self._chances)

        def single(leaf: Term) -> Fraction | Bet:
            if leaf.op != "bet":
                return numbers[leaf]
            return Bet(chances, tuple(numbers[outcome[leaf]] for outcome in self._outcomes))

        def value(name: Term) -> Value:
            if name.op in LISTS:
                return [single(member) for member in self._values[name].args]
            if name.op != "function":
                return single(name)
            unknown = {
                v: as_term(n) for v, n in numbers.items() if v.name.startswith(f"{name.name} ")
            }
            return written(expansion(substitute(self._values[name], unknown)) or {})

        return {name: value(name) for name in self._names}
