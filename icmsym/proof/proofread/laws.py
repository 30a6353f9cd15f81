"""Means, variances and chances written out by the laws of probability.

The kernel does not check these laws, so each one that is used is a hypothesis of the verdict.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from icmsym.proof.language.binders import unused_name
from icmsym.proof.language.syntax import Node, joined
from icmsym.proof.language.tex.unknowns import CHANCE, CONDITIONAL, UNKNOWN

from .definitions import Definitions, is_derivative
from .distributions import Distribution
from .expansion import (
    ONE,
    TooLong,
    added,
    divided,
    gathered,
    is_finite_sum,
    monomials,
    multiplied,
    negated,
)
from .gaussians import GAUSSIAN, gaussian
from .randomness import Randomness, is_mean
from .said import DEFINITION, Fact, stem
from .tangents import CHAIN_RULE, by_tangents
from .trees import compared, has, is_no_number, letters, name, number, shown

_MOST_CASES = 200
_LINEAR, _ADDITIVE = "the linearity of E", "the additivity of Pr"
_TURNED = {">": "<", ">=": "<=", "=": "=", "!=": "!="}
# An indicator, as whole multiples of the indicators of intersections.
_Indicator = Counter[frozenset[Node]]


class Laws(Definitions):
    """The document's own definitions come first."""

    def __init__(self, facts: Sequence[Fact], *, is_original: bool = False) -> None:
        super().__init__(filter(_is_particular, facts), is_original=is_original)
        self._random = Randomness(facts)

    def written_out(
        self, node: Node, bound: frozenset[str] = frozenset(), within: tuple[Fact, ...] = ()
    ) -> Node:
        found = super().written_out(node, bound, within)
        if (found.op, found.text) != (node.op, node.text):
            return found
        with suppress(TooLong):
            if is_mean(found) and not is_no_number(found):
                return _Expansion(self, self._random, bound, within).of(found)
            if is_derivative(found) and _is_power_series(*found.args[:2]):
                self.laws["that a power series is differentiated term by term"] = None
                series, *by = found.args
                return _with_body(series, replace(found, args=(series.args[2], *by)))
            if line := by_tangents(found, lambda slope: self.defined(slope, bound, within)):
                self.laws |= {CHAIN_RULE: None} if line.text == "diff" else {}
                return line
            if worked_out := gaussian(found):
                self.laws[GAUSSIAN] = None
                self.suppose([worked_out.condition], bound)
                return worked_out.value
        return found

    def defined(self, node: Node, bound: frozenset[str], within: tuple[Fact, ...]) -> Node:
        return super().written_out(node, bound, within)

    def suppose(self, conditions: Iterable[Node], bound: frozenset[str]) -> None:
        free = (tree for tree in conditions if letters(tree) and bound.isdisjoint(letters(tree)))
        self.supposed += free


class _Expansion:
    """Of one mean, among the names that are bound around it."""

    def __init__(
        self, laws: Laws, random: Randomness, bound: frozenset[str], within: tuple[Fact, ...]
    ) -> None:
        self._laws, self._random, self._bound, self._within = laws, random, bound, within

    def of(self, node: Node) -> Node:
        if node.text == CONDITIONAL:
            self._note("the definition of Pr(A | B)")
            return divided(self._chance(joined("and", node.args)), self._chance(node.args[1]))
        if node.text == CHANCE:
            return self._chance(node.args[0])
        if not all(map(self._random.varies, node.args)):
            return node
        if node.text == "E":
            return self._mean(node.args[0])
        return self._variance(node.args[0]) if node.text == "var" else self._covariance(*node.args)

    def _note(self, law: str | Fact) -> None:
        self._laws.laws[str(law)] = None

    def _inside(self, binder: Node) -> "_Expansion":
        bound = self._bound | {binder.args[0].text}
        return _Expansion(self._laws, self._random, bound, self._within)

    def _said(self, node: Node) -> Node | None:
        """By a definition of the document, perhaps that for another member of a sequence."""
        for form, fact in ((node, None), *self._typical(node)):
            if (found := self._laws.defined(form, self._bound, self._within)) != form:
                self._laws.laws |= {str(fact): None} if fact else {}
                return found
        return None

    def _typical(self, node: Node) -> list[tuple[Node, Fact]]:
        """With X in place of the one member of a sequence that is distributed alike."""
        sources = {source for part in node.args for source in self._random.sources(part)}
        if len(sources) != 1 or not (fact := self._random.likeness(member := sources.pop())):
            return []
        typical = name(stem(member.text))
        return [(node.rewritten(lambda part: typical if part == member else part), fact)]

    def _unknown(self, node: Node) -> Node:
        for form, fact in self._typical(node):
            self._note(fact)
            return form
        return node

    def _distribution(self, nodes: Iterable[Node]) -> tuple[Node, Distribution, Fact] | None:
        sources = {source for node in nodes for source in self._random.sources(node)}
        if len(sources) != 1 or not (fact := self._random.distribution(source := sources.pop())):
            return None
        parameters = (self._laws.written_out(a, self._bound, self._within) for a in fact.value.args)
        return source, Distribution(replace(fact.value, args=tuple(parameters))), fact

    def _use(self, distribution: Distribution, fact: Fact) -> None:
        self._note(fact)
        self._laws.suppose(distribution.conditions, self._bound)

    # Means

    def _mean(self, value: Node) -> Node:
        terms = monomials(value, self._random.varies)
        if len(terms) > 1 or terms[0].weight != ONE:
            self._note(_LINEAR)
        return added(multiplied(weight, self._of_product(factors)) for weight, factors in terms)

    def _of_product(self, factors: Sequence[Node]) -> Node:
        if not factors:
            return ONE
        mean = Node("notation", factors[0].at, (body := gathered(factors),), "E")
        if said := self._said(mean):
            return said
        groups, fact = self._random.groups(factors)
        if fact:
            self._note(fact)
            return multiplied(*map(self._of_product, groups))
        if is_finite_sum(body) and not self._random.varies(body.args[1]):
            self._note(_LINEAR)
            return _with_body(body, self._inside(body)._mean(body.args[2]))
        if is_finite_sum(body, "product") and (fact := self._random.independence_along(body)):
            self._note(fact)
            return _with_body(body, self._inside(body)._mean(body.args[2]))
        if not has([body], "bind") and (known := self._distribution([body])):
            return self._by_distribution(body, *known)
        return self._unknown(mean)

    def _by_distribution(self, body: Node, source: Node, law: Distribution, fact: Fact) -> Node:
        self._use(law, fact)
        x = name(unused_name("x", letters(body, law.weight_at(ONE), *law.ends) | self._bound))

        def at_x(node: Node) -> Node:
            if node == source or is_mean(node):
                return x if node == source else node
            return replace(node, args=tuple(map(at_x, node.args)))

        total = law.total(x, multiplied(at_x(body), law.weight_at(x)))
        if worked_out := gaussian(total):
            self._note(GAUSSIAN)
            self._laws.suppose([worked_out.condition], self._bound)
        return worked_out.value if worked_out else total

    def _variance(self, value: Node) -> Node:
        if said := self._said(Node("notation", value.at, (value,), "var")):
            return said
        terms = [term for term in monomials(value, self._random.varies) if term.factors]
        parts = [gathered(term.factors) for term in terms]
        groups, fact = self._random.groups(parts)
        if len(parts) > 1 and len(groups) < len(parts):
            return self._covariance(value, value)
        if fact is None and (parts != [value]):
            self._note("var(a*X + b) = a^2*var(X)")
        elif fact is None and not (is_finite_sum(value) and self._random.independence_along(value)):
            return self._covariance(value, value)
        else:
            self._note(f"{fact or self._random.independence_along(value)}, so that variances add")
            if fact is None:
                return _with_body(value, self._inside(value)._variance(value.args[2]))
        pairs = zip((term.weight for term in terms), map(self._variance, parts), strict=True)
        return added(multiplied(weight, weight, variance) for weight, variance in pairs)

    def _covariance(self, one: Node, other: Node) -> Node:
        self._note(f"the definition of {'var' if one == other else 'cov'}")
        means = multiplied(self._mean(one), self._mean(other))
        return added([self._mean(Node("*", one.at, (one, other), "*")), negated(means)])

    # Chances

    def _chance(self, event: Node) -> Node:
        if said := self._said(_chance_of([event])):
            return said
        terms = [(events, count) for events, count in self._indicator(event).items() if count]
        if len(terms) != 1:
            self._note(_ADDITIVE)
        terms.sort(key=lambda term: (len(term[0]), sorted(map(shown, term[0]))))
        return added(multiplied(number(n), self._of_all(sorted(e, key=shown))) for e, n in terms)

    def _indicator(self, event: Node) -> _Indicator:
        """Its comparisons are those by <, <= and =, with what is random on the left."""
        match event.op, event.args:
            case "not", [inner]:
                return _complement(self._indicator(inner))
            case "and", parts:
                return reduce(_both, map(self._indicator, parts))
            case "or", parts:
                return _complement(reduce(_both, (_complement(self._indicator(p)) for p in parts)))
            case "chain", [_, _, _, *_]:
                pairs = zip(event.signs, pairwise(event.args), strict=True)
                return reduce(_both, (self._indicator(compared(a, s, b)) for s, (a, b) in pairs))
            case "chain", [left, right] if event.text in ("<", "<=", *_TURNED):
                sign, varies = event.text, self._random.varies
                if varies(right) and not varies(left):
                    turned = {**_TURNED, "<": ">", "<=": ">="}[sign]
                    return self._indicator(compared(right, turned, left))
                if opposite := {">": "<=", ">=": "<", "!=": "="}.get(sign):
                    return _complement(self._indicator(compared(left, opposite, right)))
        return Counter({frozenset([event]): 1})

    def _of_all(self, events: Sequence[Node]) -> Node:
        if not events:
            return ONE
        if said := self._said(chance := _chance_of(events)):
            return said
        groups, fact = self._random.groups(events)
        if fact:
            self._note(fact)
            return multiplied(*map(self._of_all, groups))
        every = events[0]
        is_along = len(events) == 1 and every.text == "forall" and every.args[1].op == "range"
        if is_along and (fact := self._random.independence_along(every)):
            self._note(fact)
            each = self._inside(every)._chance(every.args[2])
            return _with_body(replace(every, text="product"), each)
        known = self._distribution(events)
        return (known and self._of_bounds(events, *known)) or self._unknown(chance)

    def _of_bounds(
        self, events: Sequence[Node], source: Node, law: Distribution, fact: Fact
    ) -> Node | None:
        """Each bound is taken to lie between the ends, if that can be said."""
        if any(
            e.op != "chain" or e.args[0] != source or self._random.varies(e.args[1]) for e in events
        ):
            return None
        signs, points = {event.text for event in events}, [event.args[1] for event in events]
        if law.is_discrete:
            found = law.weight_at(points[0]) if signs == {"="} and len(points) == 1 else None
        else:
            least = Node("notation", source.at, tuple(points), "min") if points[1:] else points[0]
            found = law.below(least) if signs <= {"<", "<="} else None
        if found is None:
            return None
        self._use(law, fact)
        low, high = law.ends
        for point in points:
            limits = [compared(low, "<=", point), compared(point, "<=", high)]
            limits = [limit for limit in limits if not has([limit], "infinity")]
            if letters(*limits) and self._bound.isdisjoint(letters(point)):
                self._laws.suppose(limits, self._bound)
            elif not law.is_discrete:  # A mass is 0 or undefined past the ends.
                nowhere = divided(number(0), number(0))
                found = Node("if", point.at, (found, joined("and", limits), nowhere))
        return found


def _is_particular(fact: Fact) -> bool:
    """Not a textbook's definition of a mean or a variance, which the laws supersede."""
    if fact.kind != DEFINITION or fact.head.op != "notation":
        return True
    return not any(is_mean(n) or (n.op == UNKNOWN and n.text != "π") for n in fact.value.walk())


def _is_power_series(series: Node, x: Node) -> bool:
    if (series.op, series.text) != ("bind", "sum") or series.args[1].op != "range":
        return False
    index, ends, body = series.args
    terms = monomials(body, lambda node: x.text in letters(node))
    is_plain = not letters(ends) and index != x
    return is_plain and all(t.factors == (Node("^", x.at, (x, index)),) for t in terms)


def _chance_of(events: Sequence[Node]) -> Node:
    return Node(UNKNOWN, events[0].at, (joined("and", events),), CHANCE)


def _with_body(binder: Node, body: Node) -> Node:
    """It is worked out if the body does not speak of the index."""
    index, ends, _ = binder.args
    if index.text in letters(body):
        return replace(binder, args=(index, ends, body))
    low, high = ends.args
    count = high if low == ONE else added([high, negated(low), ONE])
    return multiplied(count, body) if binder.text == "sum" else Node("^", body.at, (body, count))


def _complement(indicator: _Indicator) -> _Indicator:
    found: _Indicator = Counter({frozenset(): 1})
    found.subtract(indicator)
    return found


def _both(one: _Indicator, other: _Indicator) -> _Indicator:
    if len(one) * len(other) > _MOST_CASES:
        raise TooLong
    found: _Indicator = Counter()
    for events, count in one.items():
        for more, times in other.items():
            found[events | more] += count * times
    return found
