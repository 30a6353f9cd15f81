"""What every operation of the kernel means, written again from docs/trust.md.

It shares no code with the kernel: names are looked up and never substituted, and derivatives are
taken with dual numbers. A value is a tuple with one entry for each outcome, None where undefined.
"""

import operator
from fractions import Fraction
from functools import lru_cache
from itertools import count
from math import ceil, comb, factorial, floor, isqrt, prod

from icmsym.proof.kernel.evaluation import Bet

COMPARE = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
FUNCTIONS = ("lambda", "mapping", "partial")
RATIONAL = {"+", "-", "*", "/", "neg", "^", "number", "variable", "index", "lambda"}
SAMPLES = 0, 1, -1, 2, 3, Fraction(1, 2), -2, Fraction(-1, 3), 7
ONE, LEVELS = Fraction(1), count()


class Irrational(Exception):
    """The point cannot be judged in fractions."""


class Sampled(Irrational):
    """A "for all" held at every number that was tried, or a "there is" at none."""


class Dual:
    """value + slope*e, where e*e = 0. Each derivative has an e of its own level."""

    def __init__(self, level, value, slope):
        self.level, self.value, self.slope = level, value, slope

    def _split(self, other):
        level = max(self.level, getattr(other, "level", -1))
        return level, *parts(self, level), *parts(other, level)

    def __add__(self, other):
        level, a, da, b, db = self._split(other)
        return Dual(level, a + b, da + db)

    def __mul__(self, other):
        level, a, da, b, db = self._split(other)
        return Dual(level, a * b, da * b + a * db)

    def __rtruediv__(self, other):
        inverse = ONE / self.value
        return Dual(self.level, inverse, -self.slope * inverse * inverse) * other

    def __truediv__(self, other):
        return self * (ONE / other)

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    __radd__, __rmul__ = __add__, __mul__


def parts(number, level):
    is_dual = getattr(number, "level", None) == level
    return (number.value, number.slope) if is_dual else (number, Fraction(0))


def real(number):
    return real(number.value) if isinstance(number, Dual) else number


def root(square):
    if square < 0:
        return None
    found = Fraction(isqrt(square.numerator), isqrt(square.denominator))
    if found * found != square:
        raise Irrational
    return found


def power(base, exponent):
    whole = prod([base] * abs(int(exponent)), start=ONE)
    return whole if exponent >= 0 else ONE / whole


def is_whole(number):
    return number is not None and Fraction(number).denominator == 1


def any_power(base, exponent):
    if is_whole(exponent):
        if abs(exponent) > 50:
            raise Irrational
        return power(base, exponent)
    if base <= 0:
        return 0 if base == 0 < exponent else None
    if is_whole(2 * exponent):
        return any_power(root(base), 2 * exponent)
    raise Irrational


def only_at(number, value, is_defined=lambda _: True):
    def function(argument):
        if argument != number and is_defined(argument):
            raise Irrational
        return value if argument == number else None

    return function


def integers(low, high):
    if high - low > 50:
        raise Irrational
    return range(ceil(low), floor(high) + 1)


def rounds(value, shown, places):
    unit = Fraction(10) ** -int(places)
    gap, half = value - shown, unit / 2
    return abs(gap) < half or (abs(gap) == half and gap * shown < 0)


def in_order(shares):
    return prod(share / (ONE - sum(shares[:i])) for i, share in enumerate(shares))


@lru_cache(maxsize=1 << 14)
def payout(stacks, prizes):
    if not prizes:
        return 0
    weights = stacks if any(map(real, stacks)) else [ONE] * len(stacks)
    seats = [i for i in range(1, len(stacks)) if weights[i] and prizes[1:]]
    later = sum(weights[i] * payout(stacks[:i] + stacks[i + 1 :], prizes[1:]) for i in seats)
    return (weights[0] * prizes[0] + later) / sum(weights)


def table(is_allowed):
    def value(stacks, prizes):
        if not is_allowed([*map(real, stacks)]):
            return None
        return payout((stacks[0], *sorted(stacks[1:], key=real)), tuple(prizes))

    return value


POINTWISE = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "neg": operator.neg, "^": power, "abs": abs, "min": min, "max": max, "sqrt": root,
    "and": operator.mul, "or": operator.add, "rounds": rounds, **COMPARE,
    "not": operator.not_, "implies": lambda a, b: bool(b or not a),
    "iff": lambda a, b: bool(a) == bool(b), "integer": is_whole,
    "power": any_power, "floor": floor, "exp": only_at(0, 1), "log": only_at(1, 0, lambda a: a > 0),
    "factorial": lambda n: factorial(int(n)) if is_whole(n) and n >= 0 else None,
    "binomial": lambda n, k: (
        (k >= 0 and comb(int(n), int(k))) if is_whole(n) and is_whole(k) and n >= 0 else None
    ),
    "at": lambda zs, i: zs[int(i) - 1] if is_whole(i) and 1 <= i <= len(zs) else None,
    "sum": sum, "product": prod, "len": len, "p": in_order,
    "first": lambda zs: [*zs, 0][0],
    "least": lambda zs: min([1, *zs]),
    "falling": lambda zs: min([0, *map(operator.sub, zs, [*zs[1:], 0])]),
    "q": lambda x, y, zs, then: sum(
        in_order([y, *zs[:i], x, *zs[i:], *then]) for i in range(len(zs) + 1)
    ),
    "g": lambda w, y, zs: (y + w) / prod(1 - y - w - sum(zs[:i]) for i in range(len(zs) + 1)),
    "payout": table(lambda stacks: min(stacks) >= 0),
    "icm": table(lambda stacks: min(stacks) >= 0 and max(stacks) > 0),
    "equity": table(lambda stacks: min(stacks) > 0),
}  # fmt: skip


class World:
    """A point, with a memory of the values at it."""

    def __init__(self, chances, names, bound=()):
        self.chances, self.names, self.bound, self.known = chances, names, bound, {}

    @classmethod
    def at(cls, point, chances=(ONE,)):
        def spread(value):
            if isinstance(value, list):
                return [spread(member) for member in value]
            if isinstance(value, Bet):
                return value.amounts
            if getattr(value, "op", None) == "lambda":
                return value, cls(chances, {})
            return (Fraction(value),) * len(chances) if isinstance(value, int | Fraction) else value

        return cls(chances, {name: spread(value) for name, value in point.items()})

    def holds(self, relation):
        pairs = zip(self.value(relation.left), self.value(relation.right), strict=True)
        return all(None not in pair and COMPARE[relation.op](*pair) for pair in pairs)

    def value(self, term):
        if term not in self.known:
            self.known[term] = self._compute(term)
        return self.known[term]

    def _where(self, names):
        return World(self.chances, self.names | names, self.bound)

    def _applied(self, function, argument):
        """The argument is one number, the same in every outcome."""
        world = self
        while function.op != "lambda":
            function, world = world.names[function]
        inside = World(self.chances, world.names, ((argument,) * len(self.chances), *world.bound))
        return inside.value(function.args[0])

    def _in_each_outcome(self, function, *terms):
        """`function` takes the outcome, and the values of the terms in it."""
        found = (function(i, *(self.value(t)[i] for t in terms)) for i in range(len(self.chances)))
        return tuple(Fraction(v) if isinstance(v, int) else v for v in found)

    def _quantified(self, i, predicate, wanted):
        """Whether the predicate has this truth somewhere."""
        body, tried = predicate.args[0], None
        guard = body.args[0] if body.op == ("and" if wanted else "implies") else body
        shape = guard.args[0].args if guard.op == guard.args[0].op == "and" else ()
        if [part.op for part in (*shape, guard.args[-1])] == ["integer", ">=", "<="]:
            ends = shape[1].args[1], guard.args[1].args[1]
            names = {part.args[0] for part in (*shape, guard.args[1])}
            if [repr(name) for name in names] == ["#0"] and not any(end.reach for end in ends):
                low, high = (self.value(end)[i] for end in ends)
                tried = [] if None in (low, high) else integers(low, high)
        for number in SAMPLES if tried is None else tried:
            if bool(self._applied(predicate, Fraction(number))[i]) == wanted:
                return True
        if tried is None:
            raise Sampled
        return False

    def _with_lambda(self, term):
        function, *rest = term.args

        def total(i, low, high):
            if not is_whole(low) or not is_whole(high):
                return None
            terms = [self._applied(function, Fraction(k))[i] for k in integers(low, high)]
            return None if None in terms else (sum if term.op == "summation" else prod)(terms)

        def at(i, value):
            return None if value is None else self._applied(function, value)[i]

        def slope(i, value):
            if not function.operations <= RATIONAL:
                raise Irrational
            level = next(LEVELS)
            found = None if value is None else at(i, Dual(level, value, ONE))
            return None if found is None else parts(found, level)[1]

        match term.op:
            case "forall":
                return self._in_each_outcome(lambda i: not self._quantified(i, function, False))
            case "exists":
                return self._in_each_outcome(lambda i: self._quantified(i, function, True))
            case "summation" | "multiplication":
                return self._in_each_outcome(total, *rest)
            case "apply" | "slope":
                return self._in_each_outcome(at if term.op == "apply" else slope, *rest)
            case "mapped":
                return [tuple(at(i, z[i]) for i in range(len(z))) for z in self.value(rest[0])]
        raise Irrational

    def _compute(self, term):
        outcomes = range(len(self.chances))
        match term.op, term.args:
            case "number", _:
                return (term.value,) * len(outcomes)
            case "function", _:
                return self.value(self.names[term])
            case "index", _:
                return self.bound[int(term.value)]
            case "lambda" | "mapping" | "partial", _:
                return [(term, self)]
            case op, [function, *_] if function.op in FUNCTIONS and op != "items":
                return self._with_lambda(term)
            case "span", ends:
                lows, highs = map(set, map(self.value, ends))
                if len(lows) + len(highs) > 2:
                    raise Irrational
                if not all(map(is_whole, lows | highs)):
                    return [(None,) * len(outcomes)]
                return [(Fraction(k),) * len(outcomes) for k in integers(*lows, *highs)]
            case "if", [condition, one, other]:
                return self._in_each_outcome(
                    lambda i, c: self.value(one if c else other)[i], condition
                )
            case "items", members:
                values = [self.value(member) for member in members]
                return [one for v in values for one in (v if isinstance(v, list) else [v])]
            case _, ():
                return self.names.get(term, term)
            case "E", [inside]:
                values = self.value(inside)
                mean = None if None in values else sum(map(operator.mul, self.chances, values))
                return (mean,) * len(outcomes)
            case "diff", [inside, by]:
                level = next(LEVELS)
                nudged = tuple(v if v is None else Dual(level, v, ONE) for v in self.value(by))
                moved = self._where({by: nudged})
                return tuple(v if v is None else parts(v, level)[1] for v in moved.value(inside))
            case "each", [body, member, others, members]:
                zs = self.value(members)
                bodies = [
                    self._where({member: z, others: zs[:i] + zs[i + 1 :]}).value(body)
                    for i, z in enumerate(zs)
                ]
                return self._pointwise(lambda summands, _: sum(summands), [bodies, zs])
            case "call", [head, *groups]:
                groups = [self.value(group) for group in groups]
                result = self._call(self.value(head), groups, head.op == "itself")
                numbers = [
                    g for g, arg in zip(groups, term.args[1:], strict=True) if not is_function(arg)
                ]
                return self._pointwise(lambda value, *_: value, [result, *numbers])
        found = self._pointwise(POINTWISE[term.op], [self.value(arg) for arg in term.args])
        is_truth = term.op in (*COMPARE, "rounds", "integer")
        return tuple(Fraction(bool(v)) for v in found) if is_truth else found

    def _pointwise(self, function, arguments):
        def in_outcome(i):
            given = [[z[i] for z in a] if isinstance(a, list) else a[i] for a in arguments]
            if any(a is None or (isinstance(a, list) and None in a) for a in given):
                return None
            try:
                found = function(*given)
            except ZeroDivisionError:
                return None
            return Fraction(found) if isinstance(found, int) else found

        return tuple(map(in_outcome, range(len(self.chances))))

    def _call(self, head, groups, is_recursive):
        for patterns, body in head.meaning.clauses:
            matches = [_match(p.args, group) for p, group in zip(patterns, groups, strict=True)]
            if None not in matches:
                names = {leaf: head for leaf in body.free if leaf.op == "itself"}
                names |= {name: value for pairs in matches for name, value in pairs}
                if measure := head.meaning.measure:
                    size, *others = set(groups[measure[0]][measure[1]])
                    if others:
                        raise Irrational
                    if size is None or (
                        is_recursive and not (is_whole(size) and 0 <= size < self.names["size"])
                    ):
                        break
                    if size > 20:
                        raise Irrational
                    names["size"] = size
                return World(self.chances, names).value(body)
        return (None,) * len(self.chances)


def is_function(group):
    return any(item.op in FUNCTIONS for item in group.args)


def _match(names, values):
    """Pairs of a name and its value, or None."""
    for i, name in enumerate(names):
        if name.op == "list" and len(values) >= len(names) - 1:
            end = len(values) - len(names[i + 1 :])
            return list(zip(names, [*values[:i], values[i:end], *values[end:]], strict=True))
    return list(zip(names, values, strict=True)) if len(names) == len(values) else None
