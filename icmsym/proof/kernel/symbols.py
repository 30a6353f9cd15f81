"""The record of each operation of logic, arithmetic, lists and analysis.

A value of None is undefined. Evaluation itself knows the symbols that look at an argument only
when they need it. The axioms say the rest, and alone speak of limits, series and integrals.
"""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial, reduce
from math import prod
from typing import Any

from . import reals
from .definitions import (
    add_up,
    both,
    collapse,
    defined,
    either,
    falls,
    implication,
    multiply,
    negation,
    of_items,
    whole,
    within,
)
from .derivative import plus, times
from .recursion import body_of, is_measured
from .terms import (
    LISTS,
    ONE,
    SIGNS,
    SYMBOLS,
    VARIABLE,
    ZERO,
    Relation,
    Symbol,
    Term,
    applied,
    as_term,
    can_open,
    is_total,
    items,
    lifted,
    opened,
    substitute,
)

ALL, NONE, LAST = slice(None), slice(0), slice(-1, None)
_MINUS_ONE = as_term(-1)


def everywhere(*_: Term) -> list[Relation]:
    return []


def has_list(members: Sequence[Term]) -> bool:
    return any(member.op in LISTS for member in members)


def real(
    takes: str,
    domain: Callable[..., list[Relation] | None] | None,
    meaning: Callable[..., Term | None] | None,
    value: Callable[..., Any] | None,
    slope: Callable[..., Term] | None,
    *,
    is_smooth: bool,
) -> Symbol:
    """A number that needs all of its arguments."""
    return Symbol(tuple(takes.split()), "real", ALL, domain, meaning, value, slope, is_smooth)


def _proposition(takes: str, meaning: Callable[..., Term] | None) -> Symbol:
    return Symbol(tuple(takes.split()), "proposition", NONE, everywhere, meaning, None, None, False)


# Logic


def _rounds(value: Term, shown: Term, places: Term) -> Term:
    """A half rounds away from zero."""
    half = Fraction(1, 2) / Fraction(10) ** int(places.value)
    above = Term("<=" if shown.value > 0 else "<", (as_term(shown.value - half), value))
    below = Term("<=" if shown.value < 0 else "<", (value, as_term(shown.value + half)))
    return both(above, below)


def _exists(predicate: Term) -> Term:
    return negation(Term("forall", (predicate.with_args([negation(predicate.args[0])]),)))


def _where_branches_are(_: Term, one: Term, other: Term) -> list[Relation] | None:
    return [] if is_total(one) and is_total(other) else None


def _where_applied(function: Term, _: Term) -> list[Relation] | None:
    return [] if function.op == "mapping" else None


def _applied(function: Term, value: Term) -> Term | None:
    return opened(function, value) if can_open(function, value) else None


def _call(*args: Term) -> Term | None:
    call = Term("call", args)
    return None if is_measured(call) else body_of(call)


SYMBOLS |= {
    **{op: _proposition("real real", None) for op in SIGNS},
    **{op: _proposition("proposition proposition", None) for op in ("implies", "iff")},
    "and": _proposition("proposition proposition", operator.mul),
    "or": _proposition("proposition proposition", operator.add),
    "not": _proposition("proposition", None),
    "integer": _proposition("real", None),
    "rounds": _proposition("real number integer", _rounds),
    "forall": _proposition("predicate", None),
    "exists": _proposition("predicate", _exists),
    "if": Symbol(
        ("proposition", "real", "real"), "real", NONE, _where_branches_are, None, None, None, False
    ),
    "lambda": Symbol(("real",), "function", NONE, everywhere, None, None, None, False),
    "apply": Symbol(
        ("function", "real"), "real", LAST, _where_applied, _applied, None, None, False
    ),
    "call": Symbol((), "real", slice(1, None), None, _call, None, None, True),
    "items": Symbol((), "list", ALL, everywhere, None, lambda *values: list(values), None, True),
}


# Arithmetic


def _nonzero(divisor: Term) -> list[Relation]:
    return [] if divisor.op == "number" and divisor.value else [Relation(divisor, "!=", ZERO)]


def _natural(term: Term) -> list[Relation]:
    return [whole(term) > 0, term >= 0]


def _where_raised(base: Term, power: Term) -> list[Relation]:
    is_positive, is_zero, is_nonzero = (Term(op, (base, ZERO)) for op in (">", "=", "!="))
    is_whole = both(whole(power), either(is_nonzero, Term(">=", (power, ZERO))))
    return [either(is_positive, is_whole, both(is_zero, Term(">", (power, ZERO)))) > 0]


def _whole_power(base: Term, power: Term) -> Term | None:
    is_small = power.op == "number" and power.value.denominator == 1 and abs(power.value) <= 1000
    return base ** int(power.value) if is_small else None


def _slope_of_quotient(node: Term, da: Term, db: Term) -> Term:
    top = plus(da, times(node, times(_MINUS_ONE, db)))
    return ZERO if top is ZERO else top / node.args[1]


def _slope_of_whole_power(node: Term, da: Term, _: Term) -> Term:
    base, power = node.args
    return ZERO if power.value == 0 else times(power * base ** (int(power.value) - 1), da)


def _slope_of_power(node: Term, da: Term, db: Term) -> Term:
    base, power = node.args
    by_base = ZERO if da is ZERO else power * da / base
    return times(node, plus(by_base, times(db, Term("log", (base,)))))


_rational = partial(real, meaning=None, is_smooth=True)
_rough = partial(real, meaning=None, is_smooth=False)
SYMBOLS |= {
    "+": _rational("real real", everywhere, value=operator.add, slope=lambda _, a, b: plus(a, b)),
    "-": _rational(
        "real real",
        everywhere,
        value=operator.sub,
        slope=lambda _, da, db: plus(da, times(_MINUS_ONE, db)),
    ),
    "neg": _rational(
        "real", everywhere, value=operator.neg, slope=lambda _, a: times(_MINUS_ONE, a)
    ),
    "*": _rational(
        "real real",
        everywhere,
        value=operator.mul,
        slope=lambda t, da, db: plus(times(da, t.args[1]), times(t.args[0], db)),
    ),
    "/": _rational(
        "real real", lambda _, b: _nonzero(b), value=reals.quotient, slope=_slope_of_quotient
    ),
    "^": _rational(
        "real integer",
        lambda base, power: _nonzero(base) if power.value < 0 else [],
        value=reals.power,
        slope=_slope_of_whole_power,
    ),
    "power": real(
        "real real", _where_raised, _whole_power, reals.power, _slope_of_power, is_smooth=False
    ),
    "sqrt": _rough(
        "real",
        lambda a: [a >= 0],
        value=lambda a: reals.power(a, Fraction(1, 2)),
        slope=lambda root, da: da / (2 * root),
    ),
    "exp": _rough("real", everywhere, value=reals.exp, slope=times),
    "log": _rough("real", lambda a: [a > 0], value=reals.log, slope=lambda t, a: a / t.args[0]),
    "abs": _rough(
        "real", everywhere, value=lambda a: max(a, -a), slope=lambda t, a: a * t.args[0] / t
    ),
    "min": _rough("real real", everywhere, value=min, slope=None),
    "max": _rough("real real", everywhere, value=max, slope=None),
    "floor": _rough("real", everywhere, value=reals.floor, slope=None),
    "factorial": _rough("real", _natural, value=reals.factorial, slope=None),
    "binomial": _rough(
        "real real", lambda n, k: [*_natural(n), whole(k) > 0], value=reals.binomial, slope=None
    ),
}


# Lists, and sums


def _is_unknown(members: Term) -> bool:
    return len(members.args) == 1 and has_list(members.args)


def _smallest(terms: Sequence[Term], start: Term) -> Term:
    return reduce(lambda one, other: Term("min", (one, other)), terms, start)


def _as_mapped(members: Term) -> tuple[Term, ...]:
    """The function and its list, if the items are one mapped list whose function can be moved."""
    is_mapped = [item.op for item in members.args] == ["mapped"]
    return members.args[0].args if is_mapped and members.args[0].args[0].is_closed else ()


def _total(members: Term) -> Term:
    if not (found := _as_mapped(members)):
        return add_up(members.args)
    function, inner = found
    if inner.args[0].op == "span":
        return Term("summation", (function, *inner.args[0].args))
    member = Term("member", name="y")
    return Term("each", (applied(function, member), member, Term("others", name="r"), inner))


def _length(members: Term) -> Term:
    if found := _as_mapped(members):
        return Term("len", found[1:])
    return add_up(of_items("len", m) if m.op in LISTS else ONE for m in members.args)


def _first(members: Term) -> Term | None:
    return None if has_list(members.args[:1]) else next(iter(members.args), ZERO)


def _least(members: Term) -> Term | None:
    parts = [collapse("least", member) for member in members.args]
    return None if _is_unknown(members) else _smallest(parts, ONE)


def _falling(members: Term) -> Term | None:
    if has_list(members.args[:1]):
        return None
    return _smallest([left - right for left, _, right in falls(members.args)], ZERO)


def _at(members: Term, place: Term) -> Term | None:
    is_place = place.op == "number" and place.value.denominator == 1
    if is_place and 1 <= place.value <= len(members.args):
        ahead = members.args[: int(place.value)]
        return None if has_list(ahead) else ahead[-1]
    return None


def _member(values: list[reals.Real], place: reals.Real) -> reals.Real | None:
    number = reals.as_integer(place)
    return values[number - 1] if number is not None and 1 <= number <= len(values) else None


def _each(body: Term, member: Term, others: Term, members: Term) -> Term | None:
    if found := _as_mapped(members):
        function, inner = found
        rest = Term("mapped", (function, items([others])))
        values = {member: applied(function, member), others: items([rest])}
        return Term("each", (substitute(body, values), member, others, inner))
    if _is_unknown(members):
        total = "sum" if body is member else "len" if body is ONE else None
        return Term(total, (members,)) if total else None
    parts = []
    for i, item in enumerate(members.args):
        before, after = members.args[:i], members.args[i + 1 :]
        if item.op in LISTS:
            inner = substitute(body, {others: items([*before, others, *after])})
            parts.append(Term("each", (inner, member, others, items([item]))))
        else:
            parts.append(substitute(body, {member: item, others: items([*before, *after])}))
    return add_up(parts)


def _throughout(function: Term, value: Term, low: Term, high: Term) -> list[Relation]:
    """That the value, a term in the nearest variable, is defined at each of these integers."""
    body = implication(within(VARIABLE, lifted(low), lifted(high)), defined(value))
    return [] if is_total(function.args[0]) else [Term("forall", (function.with_args([body]),)) > 0]


def _where_summed(function: Term, low: Term, high: Term) -> list[Relation]:
    return [whole(low) > 0, whole(high) > 0, *_throughout(function, function.args[0], low, high)]


def _where_mapped(function: Term, members: Term) -> list[Relation]:
    value = applied(lifted(function), Term("at", (lifted(members), VARIABLE)))
    return _throughout(function, value, ONE, Term("len", (members,)))


def _where_placed(members: Term, place: Term) -> list[Relation]:
    return [whole(place) > 0, place >= 1, place <= Term("len", (members,))]


_of_list = partial(real, "items", everywhere, slope=None)
SYMBOLS |= {
    "sum": _of_list(_total, lambda z: sum(z, Fraction(0)), is_smooth=True),
    "product": _of_list(
        lambda z: multiply(z.args), lambda z: prod(z, start=Fraction(1)), is_smooth=True
    ),
    "len": _of_list(_length, lambda z: Fraction(len(z)), is_smooth=True),
    "first": _of_list(_first, lambda z: next(iter(z), Fraction(0)), is_smooth=True),
    "least": _of_list(_least, lambda z: min([Fraction(1), *z]), is_smooth=False),
    "falling": _of_list(
        _falling, lambda z: min([Fraction(0), *map(operator.sub, z, [*z[1:], 0])]), is_smooth=False
    ),
    "at": real("items real", _where_placed, _at, _member, None, is_smooth=False),
    # The sum of a body over each member of the items, which leaves a list of the others.
    "each": Symbol(
        ("real", "member", "others", "items"), "real", LAST, None, _each, None, None, False
    ),
    "span": Symbol(
        ("real", "real"), "list", ALL, lambda *ends: [whole(end) > 0 for end in ends],
        None, None, None, False,
    ),
    "mapped": Symbol(("lambda", "items"), "list", ALL, _where_mapped, None, None, None, False),
    "summation": _rough("lambda real real", _where_summed, value=None, slope=None),
    "multiplication": _rough("lambda real real", _where_summed, value=None, slope=None),
    "E": real(
        "closed", everywhere, lambda t: None if t.is_random else t, None, None, is_smooth=False
    ),
}  # fmt: skip


# Analysis

SYMBOLS |= {
    "diff": real("real variable", everywhere, None, None, None, is_smooth=True),
    **{
        op: _rough("lambda" + " real" * points, None, value=None, slope=None)
        for op, points in {
            "slope": 1, "limit_at": 1, "limit_above": 1, "limit_below": 1,
            "limit_at_infinity": 0, "limit_at_minus_infinity": 0, "sequence_limit": 0, "series": 1,
            "integral": 2, "integral_above": 1, "integral_below": 1, "integral_over_line": 0,
        }.items()
    },
}  # fmt: skip
