"""Whether a step looks true, at a few points that satisfy its hypotheses."""

import math
import random
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice
from operator import itemgetter

import numpy as np

from icmsym.proof.language.syntax import Node

from .floats import UNDEFINED, OutOfReach, Values
from .translation import PI
from .trees import has, letters, number

_POINTS, _TRIES, _TRIES_WITH_EQUATIONS = 8, 240, 24
_MOST_EFFORT = 3_000
_DIRECTIONS = {">": 1, ">=": 1, "<": -1, "<=": -1}
_DESCENT, _STRIDES, _CLEARLY = 60, (1.5, 0.4, 0.1, 0.01), 1e-5
_ONE = number(1)
_SCALES = (1, 0.3, 4, 1, 0.1, 2, 30, 0.6)


class Sampler:
    """Names are positive, as most authors take them to be, unless the hypotheses say otherwise
    or it `is_wide`. The points are the same in every run."""

    def __init__(
        self, given: Sequence[Node], about: Node, bets: set[str], *, is_wide: bool = False
    ) -> None:
        self._bets, self._is_wide = bets, is_wide
        self._equations = [tree for tree in given if _is_equation(tree)]
        self._conditions = [tree for tree in given if not _is_equation(tree)]
        lists = [n for tree in (*given, about) for n in tree.walk() if n.op == "list" and n.args]
        self._ends = {members.text: members.args[0].text for members in lists}
        sets = [tree for tree in given if tree.op == "in" and tree.args[0].op == "name"]
        self._whole = {tree.args[0].text for tree in sets if tree.args[1].text != "reals"}
        self._whole |= set(self._ends.values())
        self._signed = {tree.args[0].text for tree in sets if tree.args[1].text == "reals"}
        self._random = random.Random(0)
        self._found: list[Values] = []
        self._more = self._search()

    @property
    def effort(self) -> int:
        """How many terms of sums and integrals were worked out at its points."""
        return sum(point.effort for point in self._found)

    def points(self) -> Iterator[Values]:
        yield from list(self._found)
        for point in self._more:
            self._found.append(point)
            yield point

    @cached_property
    def _level_points(self) -> list[Values]:
        """Those at which the names are alike, as they are where many inequalities are sharp."""
        points = (Values(partial(self._level, x), self._bets, self._ends) for x in (1.0, 0.5))
        return [*filter(self._fits, points)]

    def _level(self, value: float, name: str) -> float:
        return math.pi if name == PI else 2 if self._is_whole(name) else value

    def _is_whole(self, name: str) -> bool:
        return name in self._whole or name.startswith("#")

    def looks_true(self, goal: Node, enough: int = _POINTS) -> bool | None:
        """None if no point tells."""
        found = self.holds_at_samples(goal, enough)
        is_order = goal.text in _DIRECTIONS and not has([goal], "bind")
        return not self._hunt(goal) if found and is_order else found

    def holds_at_samples(self, goal: Node, enough: int = _POINTS) -> bool | None:
        seen = unreachable = 0
        for point in islice(self.points(), 4 * enough):
            try:
                if not point.holds(goal):
                    return False
                seen += 1
            except UNDEFINED:
                continue
            except OutOfReach:
                unreachable += 1
            is_costly = has([goal], "bind") and goal.text == "="
            if seen >= (3 if is_costly else enough) or unreachable > 3 or not letters(goal):
                break
        return True if seen else None

    def failing(self, goal: Node) -> Iterator[Values]:
        for point in islice(self.points(), 3 * _POINTS):
            with suppress(*UNDEFINED, OutOfReach):
                if not point.holds(goal):
                    yield point

    def least_margin(self, goal: Node, *, is_near: bool = False) -> tuple[float, Values | None]:
        """By what share of its sides an inequality holds where it is tightest, and that point.
        Random descents start from the tightest sample, and from where all names are alike."""
        far, terms = 10 if is_near else 1e4, [*goal.args]
        if number(0) in terms:  # Then the other side's parts give the scale.
            terms = [part for side in terms for part in (side.args if side.op == "+" else [_ONE])]

        def margin(point: Values) -> float:
            with suppress(*UNDEFINED, OutOfReach):
                left, right = map(point.value, goal.args)
                if all(1 / far <= abs(point[name]) <= far for name in _movable(point)):
                    scale = max(abs(point.value(term)) for term in terms) or 1
                    return _DIRECTIONS[goal.text] * (left - right) / scale
            return math.inf

        found: list[tuple[float, Values | None]] = [(math.inf, None)]
        for is_level in (False, True):
            starts = self._level_points if is_level else islice(self.points(), 5 * _POINTS)
            if (start := min(starts, key=margin, default=None)) is not None:
                found.append(self._descended(start, margin, is_level=is_level))
        return min(found, key=itemgetter(0))

    def _descended(
        self, best: Values, margin: Callable[[Values], float], *, is_level: bool
    ) -> tuple[float, Values]:
        chosen, least, names = random.Random(0), margin(best), _movable(best)
        for n in range(_DESCENT // (3 if self._equations else 1) * bool(names)):
            if least < -_CLEARLY or (is_level and abs(least) < _CLEARLY and n > 3):
                break
            point, factor = best.moved(), math.exp(chosen.gauss(0, _STRIDES[n % len(_STRIDES)]))
            for name in names if is_level else chosen.sample(names, chosen.randint(1, len(names))):
                point[name] *= factor
            if self._fits(point) and (found := margin(point)) < least:
                least, best = found, point
        return least, best

    def simplified(self, point: Values, goal: Node, turn: int) -> dict[str, Fraction] | None:
        """Simple fractions near a point at which the goal fails. One name after another is
        rounded, from the name `turn` on, and the equations move the others."""
        names, found = _movable(point), dict[str, Fraction]()
        counts = [name for name in point if name in self._whole - {*self._ends.values()}]
        for name in (*counts, *names[turn:], *names[:turn]):
            for value in map(Fraction, (2, 3, 1)) if name in counts else _simpler(point[name]):
                near = point.moved()
                near[name] = int(value) if name in counts else float(value)
                with suppress(*UNDEFINED, OutOfReach):
                    if self._fits(near, {*found, name}) and not near.holds(goal):
                        point, found[name] = near, value
                        break
        for name in point.keys() - found.keys() - {PI}:
            found[name] = Fraction(point[name]).limit_denominator(10**5)
            if self._equations and not math.isclose(found[name], point[name], abs_tol=1e-12):
                return None
        return found

    def _hunt(self, goal: Node) -> bool:
        """A point at which it clearly fails is the first to be tried from then on."""
        least, point = self.least_margin(goal)
        if point is not None and least < -_CLEARLY:
            self._found.insert(0, point)
        return least < -_CLEARLY

    def _fits(self, point: Values, fixed: Container[str] = ()) -> bool:
        with suppress(*UNDEFINED, OutOfReach):
            return self._solve(point, fixed) and all(map(point.holds, self._conditions))
        return False

    def is_needed(self, condition: Node, term: Node) -> bool:
        """Whether the term looks undefined wherever the condition fails, and it does fail."""
        fails = False
        for point in islice(self.points(), 2 * _POINTS):
            with suppress(*UNDEFINED, OutOfReach):
                if not point.holds(condition):
                    fails = True
                    if math.isfinite(point.value(term)):
                        return False
        return fails

    def _search(self) -> Iterator[Values]:
        tries = _TRIES_WITH_EQUATIONS if self._equations else _TRIES
        effort = 0
        # Equations that are linear in the other names are solved in one step.
        curved = (n for tree in self._equations for n in tree.walk() if n.op in ("^", "notation"))
        bent = letters(*curved)
        for n in range(tries):
            is_wide = self._is_wide or (2 * n > tries and not self._found)
            point = self._drawn(_SCALES[n % len(_SCALES)], is_wide=is_wide)
            fits = self._fits(point, bent if n % 3 == 2 else ())
            effort += point.effort
            if fits:
                yield point
            if effort > _MOST_EFFORT:
                return

    def _drawn(self, scale: float, *, is_wide: bool) -> Values:
        def draw(name: str) -> float:
            if name == PI:
                return math.pi
            if self._is_whole(name):
                return self._random.randint(1, 4 if name in self._ends.values() else 7)
            may_be_negative = is_wide or name in self._signed
            sign = self._random.choice((-1, 1)) if may_be_negative else 1
            return sign * scale * self._random.uniform(0.05, 1)

        return Values(draw, self._bets, self._ends)

    def _solve(self, point: Values, fixed: Container[str]) -> bool:
        """Move the point onto the equations, by the method of Gauss and Newton."""
        if not self._equations:
            return True

        def gaps() -> list[float]:
            return [point.gap(equation) for equation in self._equations]

        for _ in range(14):
            now = np.array(gaps())
            if not (worst := np.abs(now).max()) < 1e12:
                return False
            if worst < 1e-13:
                return True
            free = [name for name in _movable(point) if name not in fixed]
            if not free or point.effort > _MOST_EFFORT:
                return False
            slopes, scales = [], [max(abs(point[name]), 1e-2) for name in free]
            for name, scale in zip(free, scales, strict=True):
                value, point[name] = point[name], point[name] + 1e-7 * scale
                slopes.append((np.array(gaps()) - now) / 1e-7)
                point[name] = value
            moves = np.linalg.lstsq(np.array(slopes).T, now, rcond=1e-6)[0]
            if np.abs(moves).max() < 1e-12:
                break
            for name, move, scale in zip(free, moves, scales, strict=True):
                point[name] -= float(move) * scale
        return all(map(point.holds, self._equations))


def _movable(point: Values) -> list[str]:
    return [name for name, value in point.items() if isinstance(value, float) and name != PI]


def _simpler(value: float) -> Iterator[Fraction]:
    """Fractions of the same sign, the simplest first."""
    sign = -1 if value < 0 else 1
    near = [Fraction(value).limit_denominator(most) for most in (1, 2, 5, 30, 1000)]
    yield from filter(None, dict.fromkeys([*map(Fraction, (sign, 2 * sign, sign / 2)), *near]))


def _is_equation(tree: Node) -> bool:
    is_plain = tree.op == "chain" and tree.text == "="
    return is_plain and all(side.op != "list" for side in tree.args)


def is_the_papers(tree: Node) -> bool:
    """Whether it defines p, q or g as "The Independent Chip Model and Risk Aversion" does."""
    is_theirs = tree.op == "chain" and tree.args[0].op == "notation" and tree.args[0].text in "pqg"
    return is_theirs and Sampler([], tree, set()).looks_true(tree) is True
