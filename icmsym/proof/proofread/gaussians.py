"""Integrals over the whole line of a polynomial times the exponential of a quadratic."""

from typing import NamedTuple

from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.unknowns import UNKNOWN

from .expansion import ONE, added, divided, monomials, multiplied, negated
from .trees import NOWHERE, compared, letters, number

GAUSSIAN = "the Gaussian integrals"
_INFINITY = Node("infinity", NOWHERE)
_LINE = negated(_INFINITY), _INFINITY
_HIGHEST_POWER = 6


class Gaussian(NamedTuple):
    value: Node
    condition: Node


def gaussian(integral: Node) -> Gaussian | None:
    """All its terms have one exponent, -a*x^2 + b*x. Raises TooLong."""
    if (integral.op, integral.text) != ("bind", "integral") or integral.args[1].args != _LINE:
        return None
    x, _, body = integral.args

    def varies(node: Node) -> bool:
        return x.text in letters(node)

    terms = monomials(body, varies)
    exponentials = {tuple(factor for factor in term.factors if factor != x) for term in terms}
    if len(exponentials) != 1 or any(term.factors.count(x) > _HIGHEST_POWER for term in terms):
        return None
    weights: dict[tuple[Node, ...], list[Node]] = {(x,): [], (x, x): []}
    for factor in exponentials.pop():
        if (factor.op, factor.text) != ("notation", "exp"):
            return None
        for weight, powers in monomials(factor.args[0], varies):
            if powers not in weights:
                return None
            weights[powers].append(weight)
    if not weights[x, x]:
        return None
    a, b = negated(added(weights[x, x])), added(weights[x,])
    variance = divided(ONE, multiplied(number(2), a))
    mean = multiplied(b, variance)
    moments = [ONE, mean]
    for n in range(1, max(term.factors.count(x) for term in terms)):
        moments.append(
            added([multiplied(mean, moments[n]), multiplied(number(n), variance, moments[n - 1])])
        )
    width = Node("notation", x.at, (divided(Node(UNKNOWN, x.at, text="π"), a),), "sqrt")
    height = Node("notation", x.at, (divided(multiplied(b, mean), number(2)),), "exp")
    total = added(multiplied(term.weight, moments[term.factors.count(x)]) for term in terms)
    return Gaussian(multiplied(width, height, total), compared(a, ">", number(0)))
