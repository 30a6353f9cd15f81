"""Statements as chains of comparisons, and several of them as a list of conditions."""

from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

from icmsym.base.errors import LimitError
from icmsym.proof.language.limits import MAX_CONDITIONS

from . import vocabulary as v
from .expressions import expression, value
from .layout import Sign, depths
from .rows import REMARK, Statement
from .runs import Piece, folded
from .symbols import Scope


class TexStep(NamedTuple):
    """How the expression before it compares with its own. `line` is that of the comparison."""

    line: int
    comparison: str
    expression: str
    remark: str = ""


class TexChain(NamedTuple):
    line: int
    first: str
    steps: tuple[TexStep, ...]


def chain_of(statement: Statement, scope: Scope) -> TexChain:
    start = statement.signs[0]
    sides, comparisons, remarks = _sides(statement, scope)
    if statement.joiner == "or":
        raise start.error('"or" between the statements of a display is not read')
    if not comparisons:
        raise start.error("this compares nothing; a statement needs one of = < \\le > \\ge")
    first, *others = (value(side).text for side in sides)
    steps = zip(comparisons, others, remarks[1:], strict=True)
    return TexChain(start.line, first, tuple(TexStep(c.line, c.text, *rest) for c, *rest in steps))


def _sides(statement: Statement, scope: Scope) -> tuple[list[Piece], list[Sign], list[str]]:
    parts: list[list[Sign]] = [[]]
    comparisons: list[Sign] = []
    remarks: list[list[str]] = [[]]
    for sign, depth in zip(statement.signs, depths(statement.signs), strict=True):
        if sign.text == REMARK:
            remarks[-1].append(sign.words)
        elif sign.text in v.COMPARISONS and depth == 0:
            if not parts[-1]:
                raise sign.error("this comparison has nothing on its left")
            comparisons.append(sign)
            parts.append([])
            remarks.append([])
        else:
            parts[-1].append(sign)
    starts = [statement.signs[0], *comparisons]
    sides = [expression(part, at, scope) for part, at in zip(parts, starts, strict=True)]
    return sides, comparisons, ["; ".join(words) for words in remarks]


@dataclass
class _Condition:
    """A side may list several, as in x, y > 0."""

    joiner: str
    sides: list[list[Piece]]
    comparisons: list[str]

    def continues_with(self, other: "_Condition") -> bool:
        """As `0 < x` may with `y < 1`."""
        bound, last, first = self.sides[-2][-1], self.sides[-1][-1], other.sides[0][0]
        return (
            other.joiner == ","
            and len(self.sides) == len(other.sides) == 2
            and self.comparisons[0][0] == other.comparisons[0][0] in "<>"
            and bool(last.symbol and first.symbol and not bound.symbol)
            and last.symbol != first.symbol
        )

    def text(self, scope: Scope) -> str:
        sides = [_listed(side, scope) for side in self.sides]
        if prod(map(len, sides)) > MAX_CONDITIONS:
            complaint = f"there are more conditions than the limit of {MAX_CONDITIONS}"
            raise self.sides[0][0].at.error(complaint, LimitError)
        joints = ["", *(f" {comparison} " for comparison in self.comparisons)]
        chains = (zip(joints, chosen, strict=True) for chosen in product(*sides))
        return ", ".join("".join(joint + side for joint, side in chain) for chain in chains)


def _listed(pieces: list[Piece], scope: Scope) -> list[str]:
    return [piece.text for _, piece in folded([(",", piece) for piece in pieces], scope)]


def formula_text(statements: list[Statement], scope: Scope) -> str:
    """An expression, a chain, or a list of conditions."""
    found: list[_Condition] = []
    waiting: list[Piece] = []
    joiner = ","
    for statement in statements:
        sides, comparisons, _ = _sides(statement, scope)
        joiner = joiner if waiting and statement.joiner != "or" else statement.joiner
        if not comparisons:
            waiting += sides
            continue
        new = _Condition(joiner, [[side] for side in sides], [c.text for c in comparisons])
        if found and found[-1].continues_with(new):
            _share_bounds(found[-1], waiting, new)
        else:
            new.sides[0][:0] = waiting
            found.append(new)
        waiting = []
    if not found:
        return ", ".join(_listed(waiting, scope))
    if waiting and not (found[-1].sides[-1][-1].symbol and all(_is_listed(p) for p in waiting)):
        raise waiting[0].at.error("this compares nothing; a condition needs a comparison")
    found[-1].sides[-1] += waiting
    is_listing = any(len(side) > 1 for condition in found for side in condition.sides)
    if is_listing and any(statement.joiner == "or" for statement in statements):
        raise statements[0].signs[0].error('beside "or", give each variable its own comparison')
    texts = [found[0].text(scope)]
    for condition in found[1:]:
        texts += [
            ", " if condition.joiner == "," else f" {condition.joiner} ",
            condition.text(scope),
        ]
    return "".join(texts)


def _is_listed(piece: Piece) -> bool:
    return bool(piece.symbol) or piece.text == v.DOTS


def _share_bounds(earlier: _Condition, between: list[Piece], later: _Condition) -> None:
    """0 < a, b, c < 1 bounds all three, but 0 < a, b < 1 may be two conditions."""
    if not between:
        (low,), (a,), (b,), (high,) = (side[-1:] for side in earlier.sides + later.sides)
        raise b.at.error(
            f"this may put both {a.text} and {b.text} between {low.text} and {high.text}, or "
            "bound each on one side; write both chains, or put \\text{ and } between the two"
        )
    earlier.sides[-1] += between + later.sides[0]
    earlier.sides += later.sides[1:]
    earlier.comparisons += later.comparisons
