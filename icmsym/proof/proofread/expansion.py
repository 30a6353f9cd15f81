"""A tree multiplied out, as far as it speaks of what varies."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from icmsym.proof.language.syntax import Node, row

from .trees import NOWHERE, has, number, shown

ONE = number(1)
_MOST_TERMS, _HIGHEST_POWER = 200, 6


class TooLong(Exception):
    """There would be too many terms."""


class Monomial(NamedTuple):
    """The weight does not vary, and each factor does."""

    weight: Node
    factors: tuple[Node, ...] = ()


def added(parts: Iterable[Node]) -> Node:
    first, *others = [*parts] or [number(0)]
    return row("+", first, [("-", o.args[0]) if o.op == "neg" else ("+", o) for o in others])


def negated(node: Node) -> Node:
    return node.args[0] if node.op == "neg" else Node("neg", node.at, (node,))


def multiplied(*parts: Node) -> Node:
    """Flat, without ones, and with its sign in front."""
    items: list[tuple[str, Node]] = []
    for part in (part.args[0] if part.op == "neg" else part for part in parts):
        items += (
            zip(["*", *part.signs], part.args, strict=True) if part.op == "*" else [("*", part)]
        )
    items = [item for item in items if item[1] != ONE]
    first = items.pop(0)[1] if items and items[0][0] == "*" else ONE
    product = row("*", first, items)
    return negated(product) if sum(part.op == "neg" for part in parts) % 2 else product


def divided(top: Node, bottom: Node) -> Node:
    return Node("*", top.at, (top, bottom), "/")


def gathered(factors: Iterable[Node]) -> Node:
    """Their product, spelt alike in whatever order they come."""
    runs = ((factor, len([*run])) for factor, run in groupby(sorted(factors, key=shown)))
    return multiplied(*(Node("^", NOWHERE, (f, number(n))) if n > 1 else f for f, n in runs))


def monomials(node: Node, varies: Callable[[Node], bool]) -> list[Monomial]:
    """A sum in an exponent becomes a product."""
    if not varies(node):
        return [Monomial(node)]
    match node.op, node.args:
        case "neg", [inner]:
            return [Monomial(negated(w), factors) for w, factors in monomials(inner, varies)]
        case "+", parts:
            signed = zip(["+", *node.signs], parts, strict=True)
            terms = (
                part if sign == "+" else Node("neg", part.at, (part,)) for sign, part in signed
            )
            return [found for term in terms for found in monomials(term, varies)]
        case "*", parts:
            return _product(
                monomials(part, varies) if sign == "*" else [_reciprocal(part, varies)]
                for sign, part in zip(["*", *node.signs], parts, strict=True)
            )
        case "^", [base, Node("number", text=n)] if n.isdecimal() and 0 < int(n) <= _HIGHEST_POWER:
            return _product([monomials(base, varies)] * int(n))
        case "^", [base, exponent] if not varies(base):
            return _powers(lambda part: replace(node, args=(base, part)), exponent, varies)
        case "notation", [exponent] if node.text == "exp":
            return _powers(lambda part: replace(node, args=(part,)), exponent, varies)
    return [Monomial(ONE, (node,))]


def is_finite_sum(node: Node, word: str = "sum") -> bool:
    is_range = (node.op, node.text) == ("bind", word) and node.args[1].op == "range"
    return is_range and not has([node.args[1]], "infinity")


def _reciprocal(node: Node, varies: Callable[[Node], bool]) -> Monomial:
    return Monomial(ONE, (divided(ONE, node),)) if varies(node) else Monomial(divided(ONE, node))


def _product(sums: Iterable[list[Monomial]]) -> list[Monomial]:
    found = [Monomial(ONE)]
    for terms in sums:
        if len(found) * len(terms) > _MOST_TERMS:
            raise TooLong
        found = [
            Monomial(multiplied(a.weight, b.weight), a.factors + b.factors)
            for a in found
            for b in terms
        ]
    return found


def _powers(
    power: Callable[[Node], Node], exponent: Node, varies: Callable[[Node], bool]
) -> list[Monomial]:
    def each() -> Iterator[list[Monomial]]:
        for weight, factors in monomials(exponent, varies):
            if not factors:
                yield [Monomial(power(weight))]
            elif len(factors) == 1 and is_finite_sum(total := factors[0]):
                index, ends, term = total.args
                factor, is_free = power(multiplied(weight, term)), index not in power(weight).walk()
                product = Node("bind", total.at, (index, ends, factor), "product")
                yield [Monomial(ONE, (product if is_free else power(multiplied(weight, total)),))]
            else:
                yield [Monomial(ONE, (power(multiplied(weight, gathered(factors))),))]

    return _product(each())
