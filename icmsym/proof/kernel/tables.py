"""The records of the paper's p, q and g, and of the first player's expected prize at a table."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from flint import fmpq

from .definitions import add_up, g, p, q, rest, spread
from .reals import Real, quotient
from .symbols import has_list, real
from .terms import ONE, SYMBOLS, ZERO, Relation, Term, relate


def _p(shares: Term) -> Term | None:
    if not shares.args or has_list(shares.args[-1:]):
        return None if shares.args else ONE
    *ahead, last = shares.args
    return p(*ahead) * last / rest(*ahead) if ahead else last


def _q(x: Term, y: Term, zs: Term, then: Term) -> Term | None:
    if not zs.args or has_list(zs.args[-1:]):
        return None if zs.args else p(y, x, *then.args)
    *ahead, z = zs.args
    return q(x, y, *ahead, then=[z, *then.args]) + p(y, *ahead, z, x, *then.args)


def _g(w: Term, y: Term, zs: Term) -> Term | None:
    if not zs.args or has_list(zs.args[-1:]):
        return None if zs.args else (y + w) / rest(y, w)
    return g(w, y, *zs.args[:-1]) / rest(y, w, *zs.args)


def _equity(stacks: Term, prizes: Term) -> Term | None:
    if has_list([*stacks.args, *prizes.args]):
        return None
    shares = [stack / add_up(stacks.args) for stack in stacks.args]
    return _over_orders((), shares[0], shares[1:], prizes.args) if prizes.args else ZERO


def _over_orders(
    ahead: tuple[Term, ...], hero: Term, others: Sequence[Term], prizes: Sequence[Term]
) -> Term:
    """Prize times chance, added over every paid order that starts with the players `ahead`."""
    later = [
        _over_orders((*ahead, other), hero, [*others[:i], *others[i + 1 :]], prizes[1:])
        for i, other in enumerate(others if prizes[1:] else ())
    ]
    return add_up([prizes[0] * p(*ahead, hero), *later])


def _all_are(op: str, stacks: Term) -> list[Relation]:
    return spread(relate(Term("least", (stacks,)), op, 0))


def _value(stacks: list[Real], prizes: list[Real]) -> Any:
    if min(stacks) < 0:
        return None
    if all(isinstance(number, Fraction) for number in (*stacks, *prizes)):
        return _rational_payout(tuple(stacks), tuple(prizes))
    return _payout(stacks, prizes, Fraction)


@lru_cache(maxsize=16)  # A witness is evaluated when found, when checked and when printed.
def _rational_payout(stacks: tuple[Fraction, ...], prizes: tuple[Fraction, ...]) -> Fraction:
    """A large table's fractions have thousands of digits, which FLINT reduces far sooner."""
    chips, money = ([fmpq(*n.as_integer_ratio()) for n in part] for part in (stacks, prizes))
    value = _payout(chips, money, fmpq)
    return Fraction(int(value.p), int(value.q))


def _payout(stacks: list[Any], prizes: list[Any], number: Callable[[int], Any]) -> Any:
    """The best prize goes by chips, or else by lot. Equal stacks are counted together."""
    own, sizes = stacks[0], [size for size, _ in groupby(sorted(stacks[1:]))]

    @cache
    def payout(counts: tuple[int, ...], place: int) -> Any:
        if all(prize == 0 for prize in prizes[place:]):
            return number(0)
        chips = own + sum(map(operator.mul, sizes, counts))
        is_empty = chips == 0
        total = (1 if is_empty else own) * prizes[place]
        for i, (size, count) in enumerate(zip(sizes, counts, strict=True)):
            if (weight := count * (1 if is_empty else size)) != 0:
                total += weight * payout((*counts[:i], count - 1, *counts[i + 1 :]), place + 1)
        return quotient(total, number(1 + sum(counts)) if is_empty else chips)

    return payout(tuple(map(stacks[1:].count, sizes)), 0)


SYMBOLS |= {
    "p": real("items", None, _p, None, None, is_smooth=True),
    "q": real("real real items items", None, _q, None, None, is_smooth=True),
    "g": real("real real items", None, _g, None, None, is_smooth=True),
    "payout": real(
        "stacks items",
        lambda stacks, _: _all_are(">=", stacks),
        lambda _, prizes: None if prizes.args else ZERO,
        _value,
        None,
        is_smooth=False,
    ),
    "icm": real(
        "stacks items",
        lambda stacks, _: [*_all_are(">=", stacks), add_up(stacks.args) > 0],
        None,
        lambda stacks, prizes: _value(stacks, prizes) if max(stacks) > 0 else None,
        None,
        is_smooth=False,
    ),
    # Positive stacks make every divisor in an equity positive.
    "equity": real(
        "stacks items",
        lambda stacks, _: _all_are(">", stacks),
        _equity,
        lambda stacks, prizes: _value(stacks, prizes) if min(stacks) > 0 else None,
        None,
        is_smooth=True,
    ),
}
