"""Runs with dots, such as z_1, ..., z_k, in a list, a sum or a product."""

from typing import NamedTuple

from icmsym.base.errors import LimitError
from icmsym.proof.language.limits import MAX_VARIABLES
from icmsym.proof.language.notation import ATOM

from . import vocabulary as v
from .layout import Sign
from .symbols import Index, Scope, Symbol


class Piece(NamedTuple):
    """Plain text, how tightly it binds, and its first sign. A list has a `length`."""

    text: str
    level: int
    at: Sign
    symbol: Symbol | None = None
    length: Index | None = None

    def within(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


# A piece, and the operator or comma before it.
Item = tuple[str, Piece]


def folded(items: list[Item], scope: Scope, function: str = "") -> list[Item]:
    """Each run becomes its members. A list among them goes into `function`, if there is one."""
    done: list[Item] = []
    left = items[::-1]
    while left:
        joint, piece = left.pop()
        if piece.text != v.DOTS:
            done.append((joint, piece))
            continue
        before, after = _neighbours(done, joint, -1), _neighbours(left, joint, 1)
        if not before or not after or before[0][0].stem != after[0][0].stem or joint == "/":
            raise piece.at.error(
                "these dots are not read; they must stand between a letter's first and last "
                "subscripts, as in z_1, \\dots, z_k or z_1 + \\dots + z_k or z_1 \\cdots z_k"
            )
        for member in members(before[0][0].stem, before[-1][1], after[-1][1], piece.at, scope):
            is_wrapped = function and member.length
            text = f"{function}({member.text})" if is_wrapped else member.text
            done.append((joint, member._replace(text=text)))
        scope.in_runs.update(at for _, _, at in before + after)
    return done


def _neighbours(stack: list[Item], joint: str, step: int) -> list[tuple[Symbol, Index, Sign]]:
    """Takes the members with consecutive subscripts from the top of the stack."""
    found: list[tuple[Symbol, Index, Sign]] = []
    while stack and stack[-1][0] == joint:
        piece = stack[-1][1]
        if piece.symbol is None or piece.symbol.position is None:
            break
        if found and piece.symbol != found[-1][0].at(found[-1][1].plus(step)):
            break
        if found and found[-1][1] == Index("", 1) and step < 0:
            break
        found.append((piece.symbol, piece.symbol.position, piece.at))
        stack.pop()
    return found


def members(stem: Symbol, first: Index, last: Index, at: Sign, scope: Scope) -> list[Piece]:
    """Those up to z_k are one list, and any after it have names of their own."""
    run = f"{stem.at(first)}, ..., {stem.at(last)}"
    found = []
    if first.letter or (first.offset != 1 if last.letter else last.offset < first.offset):
        raise at.error(f"{run} is not read; a list runs upward, from 1 if its end is a letter")
    if last.letter:
        length = Index(last.letter, min(last.offset, 0))
        if (other := scope.lengths.setdefault(stem, length)) != length:
            raise at.error(
                f"{stem} runs to both {other} and {last}; let the shortest list end at a plain "
                "letter, as z_k does beside z_{k+1}"
            )
        found.append(Piece(f"{scope.name(stem, at)}...", ATOM, at, length=length))
        first = Index(last.letter, 1)
    if last.offset - first.offset >= MAX_VARIABLES:
        raise at.error(f"{run} is past the limit of {MAX_VARIABLES} variables", LimitError)
    for step in range(last.offset - first.offset + 1):
        member = stem.at(first.plus(step))
        found.append(Piece(scope.variable(member, at), ATOM, at, member))
        scope.standing.add(found[-1].text)
    return found
