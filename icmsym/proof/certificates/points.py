"""Points in JSON: a fraction is its text, an irrational number an object with its polynomial and
bounds, and a bet a list of `[chance, amount]`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from flint import fmpq_poly

from icmsym.base.errors import InputError
from icmsym.base.exact import fraction_text, parse_fraction
from icmsym.base.irrational import Irrational, irrational_as_json
from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.definitions import ARITHMETIC, conditions
from icmsym.proof.kernel.evaluation import Bet, Value
from icmsym.proof.kernel.normal_form import Ring
from icmsym.proof.kernel.recursion import ITSELF, is_measured
from icmsym.proof.kernel.terms import Term, as_term, opened, substitute, variable
from icmsym.proof.language.functions import meaning_of
from icmsym.proof.language.parser import parse_expression
from icmsym.proof.language.plain import plain

_X = variable("x")


def shown_number(entry: str | Mapping[str, str]) -> Fraction | Irrational:
    """From `value_as_json`, as users get it."""
    if isinstance(entry, str):
        return parse_fraction(entry)
    return Irrational(entry["polynomial"], *(parse_fraction(entry[end]) for end in ("low", "high")))


def value_as_json(value: Value) -> object:
    if isinstance(value, Root):
        polynomial = _polynomial_text(value.polynomial)
        return irrational_as_json(Irrational(polynomial or None, value.low, value.high))
    if isinstance(value, Bet):
        return [value_as_json(pair) for pair in zip(value.chances, value.amounts, strict=True)]
    if isinstance(value, Sequence):
        return [value_as_json(member) for member in value]
    return _term_text(value) if isinstance(value, Term) else fraction_text(value)


def _term_text(value: Term) -> str:
    """A function is written in k. A recurrence is its own definition."""
    body = opened(value, variable("k")) if value.op == "lambda" else value
    if value.op == "lambda" and body.op == "call" and is_measured(body):
        return plain(substitute(meaning_of(body.args[0]).clauses[0].body, {ITSELF: body.args[0]}))
    return plain(body)


def value_from_json(entry: object, op: str) -> Value:
    match op, entry:
        case "function", str(text):
            return parse_expression(text, "a function of the point")
        case "variable", {"polynomial": str(text), "low": low, "high": high}:
            return Root(_coefficients(text), _number(low), _number(high))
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


def _polynomial_text(coefficients: Sequence[int]) -> str:
    total = None
    for power, n in reversed(list(enumerate(coefficients))):
        monomial = _X**power if power > 1 else _X
        part = as_term(abs(n)) if power == 0 else monomial if abs(n) == 1 else abs(n) * monomial
        if n and total is None:
            total = part if n > 0 else -part
        elif n and total is not None:
            total = total + part if n > 0 else total - part
    return "" if total is None else plain(total)


def _coefficients(text: str) -> tuple[int, ...]:
    term = parse_expression(text, "a polynomial of the point")
    is_arithmetic = term.operations <= {*ARITHMETIC, "number", "variable"}
    if term.free != {_X} or not is_arithmetic or conditions(term):
        raise InputError("an irrational value of the point needs a polynomial in x")
    ring = Ring(term)
    by_power = {int(n): value for (n,), value in ring.expand(ring.form(term)).terms()}
    spelled = fmpq_poly([by_power.get(n, 0) for n in range(max(by_power, default=0) + 1)])
    return tuple(map(int, spelled.numer().coeffs()))
