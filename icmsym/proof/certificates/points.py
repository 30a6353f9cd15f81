"""Points in JSON: a number is a fraction's text, a bet is a list of `[chance, amount]`."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from icmsym.base.errors import InputError
from icmsym.base.exact import fraction_text, parse_fraction
from icmsym.proof.kernel.evaluation import Bet, Point, Value
from icmsym.proof.kernel.terms import Term
from icmsym.proof.language.parser import parse_expression
from icmsym.proof.language.plain import plain


def point_as_json(point: Point) -> dict[str, object]:
    return {name.name: _written(value) for name, value in point.items()}


def point_from_json(entries: Mapping[str, object], names: Iterable[Term]) -> dict[Term, Value]:
    return {name: _read(entries[name.name], name.op) for name in names if name.name in entries}


def _written(value: Value) -> object:
    if isinstance(value, Bet):
        return [_written(pair) for pair in zip(value.chances, value.amounts, strict=True)]
    if isinstance(value, Sequence):
        return [_written(member) for member in value]
    return plain(value) if isinstance(value, Term) else fraction_text(value)


def _read(entry: object, op: str) -> Value:
    match op, entry:
        case "function", str(text):
            return parse_expression(text, "a function of the point")
        case "list", list(members):
            return [_number(member) for member in members]
        case "bets", list(members):
            return [_bet(member) for member in members]
    return _bet(entry) if op == "bet" else _number(entry)


def _number(entry: object) -> Fraction:
    if not isinstance(entry, str):
        raise InputError("a value of the point must be a string")
    return parse_fraction(entry)


def _bet(entry: object) -> Bet:
    if not isinstance(entry, list) or not all(isinstance(p, list) and len(p) == 2 for p in entry):
        raise InputError("a bet of the point must be a list of [chance, amount]")
    return Bet(tuple(_number(c) for c, _ in entry), tuple(_number(amount) for _, amount in entry))
