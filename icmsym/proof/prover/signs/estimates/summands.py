"""A term as a sum, and each summand as a rational function times roots."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from icmsym.proof.derived.piecewise import root_squared
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import ARITHMETIC, conditions, multiply
from icmsym.proof.kernel.terms import ONE, ZERO, Relation, Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.problem import variables_of
from icmsym.proof.prover.formulas import pieces
from icmsym.proof.prover.polynomials import length

_ALGEBRAIC = frozenset([*ARITHMETIC, "number", "variable", "sqrt"])
_MOST_VARIABLES, _LONGEST = 8, 400


class Summand(NamedTuple):
    sign: int
    size: Term

    @property
    def term(self) -> Term:
        return self.size if self.sign > 0 else -self.size


class Guess(NamedTuple):
    """A method, and the goal from what that method leaves to show."""

    name: str
    theorem: Theorem


def is_algebraic(relation: Relation) -> bool:
    return (relation.left - relation.right).operations <= _ALGEBRAIC


def may_be_estimated(goal: Relation, hypotheses: Sequence[Relation]) -> bool:
    if goal.op in ("=", "!=") or not is_algebraic(goal):
        return False
    gap, variables = goal.left - goal.right, variables_of([goal, *filter(is_algebraic, hypotheses)])
    is_small = len(variables) <= _MOST_VARIABLES and length(gap) <= _LONGEST
    return is_small and (has_root(gap) or is_fraction(gap))


def has_root(term: Term) -> bool:
    """Of something other than a number."""
    return any(piece.free for piece in pieces([term]))


def is_fraction(term: Term) -> bool:
    return any(op == "!=" and left.free for left, op, _ in conditions(term))


def summands(term: Term, sign: int = 1) -> Iterator[Summand]:
    """A factor is multiplied into a sum if that sum alone has roots or fractions."""
    match term.op, term.args:
        case "+" | "-", (a, b):
            yield from summands(a, sign)
            yield from summands(b, sign if term.op == "+" else -sign)
        case "neg", (a,):
            yield from summands(a, -sign)
        case "number", _ if term.value < 0:
            yield Summand(-sign, -term)
        case "*" | "/", (a, b) if _stays_whole(b, beside=a):
            yield from (Summand(s, term.with_args([part, b])) for s, part in summands(a, sign))
        case "*", (a, b) if _stays_whole(a, beside=b):
            outer = _signed(a, sign)
            yield from (Summand(s, outer.size * part) for s, part in summands(b, outer.sign))
        case "*" | "/", (a, b):
            outer = _signed(a, sign)
            yield Summand(outer.sign, term.with_args([outer.size, b]))
        case _ if term is not ZERO:
            yield Summand(sign, term)


def _signed(factor: Term, sign: int) -> Summand:
    parts = list(summands(factor, sign))
    return parts[0] if len(parts) == 1 else Summand(sign, factor)


def _stays_whole(factor: Term, beside: Term) -> bool:
    if has_root(factor):
        return False
    return has_root(beside) or (is_fraction(beside) and not is_fraction(factor))


def square_of(term: Term) -> Theorem:
    """`term^2`, without the roots that are factors of the term."""
    factors = (base**2 if n == 1 else (base**2) ** n for base, n in _powers(term, 1))
    written = algebra.identity(term**2, multiply(factors))
    return logic.rewrite(written, *map(root_squared, pieces([term])))


def _powers(term: Term, power: int) -> Iterator[tuple[Term, int]]:
    match term.op, term.args:
        case "*" | "/", (a, b):
            yield from _powers(a, power)
            yield from _powers(b, power if term.op == "*" else -power)
        case "^", (base, exponent):
            yield from _powers(base, power * int(exponent.value))
        case "neg", (a,):
            yield from _powers(a, power)
        case _ if term is not ONE:
            yield term, power
