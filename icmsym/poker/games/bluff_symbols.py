"""The closed forms of the river game, for a pot, bet or prior that is a SymPy expression."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce

import sympy
from sympy import Expr

from icmsym.base.amounts import to_expression
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.definitions import multiply
from icmsym.proof.kernel.terms import (
    SIGNS,
    KernelError,
    Relation,
    Term,
    as_term,
    fold,
    relate,
    substitute,
    variable,
)
from icmsym.proof.language.from_sympy import as_text
from icmsym.proof.language.parser import parse_conditions
from icmsym.proof.language.plain import plain
from icmsym.proof.prover.given import Given, NotShown

from .regimes import CLOSED_FORMS, FREE_BET, MIXED, ClosedForm, P, Span, b, h, prove

MAX_DIGITS = 200
MAX_DEGREE = 7
_OPERATIONS: dict[str, Callable[..., Expr]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "^": operator.pow, "neg": operator.neg,
}  # fmt: skip


@dataclass(frozen=True)
class Regime:
    """Where `condition` holds, every bluff and call in the two ranges is an equilibrium."""

    name: str
    condition: Expr
    bluff_range: tuple[Expr, Expr]
    call_range: tuple[Expr, Expr]
    values: tuple[Expr, Expr]
    _general: ClosedForm = field(repr=False, compare=False)
    _conditions: tuple[Relation, ...] = field(repr=False, compare=False)
    _terms: tuple[Span, Span, Term] = field(repr=False, compare=False)


class Instance:
    """The general closed forms, with the user's expressions for P, b and h."""

    def __init__(self, pot: object, bet: object, prior: object) -> None:
        amounts = [to_expression(amount) for amount in (pot, bet, prior)]
        numbers = (number for amount in amounts for number in amount.atoms(sympy.Rational))
        if any(max(abs(number.p), number.q) >= 10**MAX_DIGITS for number in numbers):
            raise LimitError(f"beside symbols, a number has at most {MAX_DIGITS} digits; round it")
        known = Given(*_assumed_signs(amounts))
        if sum(map(_degree, amounts)) > MAX_DEGREE:
            raise LimitError(
                f"the pot, the bet and the prior hold more than {MAX_DEGREE} symbols, counting "
                "repeats and powers; give each one symbol, and use .subs on the answer"
            )
        self._symbols = {x.name: x for amount in amounts for x in amount.free_symbols}
        self.values = dict(zip((P, b, h), map(_term, amounts), strict=True))
        if (domain := self._undecided(known, (P > 0, b >= 0, h >= 0, h <= 1))) is None:
            raise InputError("these cannot be a pot above 0, a bet of 0 or more, and a chance")
        self.domain, self._given = domain, known.also(*domain)

    def regimes(self) -> tuple[Regime, ...]:
        """All but those whose conditions are shown to be false."""
        found = ((form, self._undecided(self._given, form.conditions)) for form in CLOSED_FORMS)
        return tuple(self._regime(form, left) for form, left in found if left is not None)

    def _regime(self, form: ClosedForm, conditions: Sequence[Relation]) -> Regime:
        prove(form)
        bluff, call = (Span(*map(self._here, span)) for span in (form.bluff, form.call))
        values = [self._here(value) for value in form.values]
        relations = (
            sympy.Rel(
                self._expression(left), self._expression(right), op.replace("=", "==", op == "=")
            )
            for left, op, right in conditions
        )
        pairs = [(self._expression(x), self._expression(y)) for x, y in (bluff, call, values)]
        return Regime(
            form.name, sympy.And(*relations), pairs[0], pairs[1], pairs[2],
            form, tuple(conditions), (bluff, call, values[0]),
        )  # fmt: skip

    def _undecided(self, given: Given, conditions: Iterable[Relation]) -> list[Relation] | None:
        """The conditions that are not shown to be true, or None if one is shown to be false."""
        left_over: list[Relation] = []
        for left, op, right in conditions:
            condition = relate(self._here(left), op, self._here(right))
            signs = _signs(given.also(*left_over), condition.left - condition.right)
            if not signs & SIGNS[op]:
                return None
            if not signs <= SIGNS[op]:
                left_over.append(condition)
        return left_over

    def _here(self, general: Term) -> Term:
        """Distinct names go in as they are. SymPy tidies the rest, and the kernel checks that."""
        term = substitute(general, self.values)
        names = {self.values[x] for x in general.free if self.values[x].op == "variable"}
        if len(names) == len(general.free):
            return term
        try:
            tidy = _term(sympy.factor(self._expression(term)))
            return algebra.identity(term, tidy).conclusion.right
        except (InputError, KernelError):
            raise InputError(f"{plain(general)} is undefined for this pot, bet and prior") from None

    def _expression(self, term: Term) -> Expr:
        def build(node: Term, parts: list[Expr]) -> Expr:
            if node.op == "variable":
                return self._symbols[node.name]
            return _OPERATIONS[node.op](*parts) if parts else to_expression(node.value)

        return fold(term, build)


def in_every_regime(regimes: Sequence[Regime], part: str) -> tuple[Expr, Expr]:
    """A range or the values, each as one expression."""
    pairs = [getattr(regime, part) for regime in regimes]
    conditions = [regime.condition for regime in regimes]
    # Evaluated, a Piecewise merges equal answers and multiplies out their conditions.
    first, second = (
        sympy.Piecewise(*zip(answers, conditions, strict=True), evaluate=False)
        if len(set(answers)) > 1
        else answers[0]
        for answers in zip(*pairs, strict=True)
    )
    # At b = 0 the mixed formulas give the right answers too, save the top of the bluffing range.
    if [regime._general for regime in regimes] == [MIXED, FREE_BET]:
        return pairs[0][0], second if part == "bluff_range" else pairs[0][1]
    return first, second


def _signs(given: Given, term: Term) -> frozenset[int]:
    try:
        found = given.sign(term)
    except (NotShown, KernelError):
        found = None
    return SIGNS[found.conclusion.op] if found else frozenset([-1, 0, 1])


def _assumed_signs(amounts: Sequence[Expr]) -> list[Relation]:
    """Symbols are read as the prover reads them, and refused where it refuses them."""
    _, signs = as_text(sympy.Ge(sympy.Add(*amounts, evaluate=False), 0, evaluate=False), ())
    return [relation for sign in signs for relation in parse_conditions(sign)]


def _degree(expression: Expr) -> int:
    """A bound on the degree over a common denominator."""
    if expression.is_Pow:
        return _degree(expression.base) * abs(int(expression.exp))
    return 1 if expression.is_Symbol else sum(map(_degree, expression.args))


def _term(expression: Expr) -> Term:
    """Written as one would by hand: one fraction bar, and no minus sign that can be avoided."""
    if expression.is_Symbol:
        return variable(expression.name)
    if expression.is_Rational:
        return as_term(Fraction(int(expression.p), int(expression.q)))
    if expression.is_Add:
        first, *others = sorted(expression.as_ordered_terms(), key=_is_negated)
        return reduce(
            lambda total, x: total - _term(-x) if _is_negated(x) else total + _term(x),
            others, _term(first),
        )  # fmt: skip
    if expression.is_Mul or (expression.is_Pow and expression.exp.is_Integer):
        return _quotient(expression)
    raise InputError(f"{quoted(str(expression))} is not a rational function of its symbols")


def _is_negated(expression: Expr) -> bool:
    return bool(expression.as_coeff_Mul()[0] < 0)


def _quotient(expression: Expr) -> Term:
    number, rest = expression.as_coeff_Mul()
    top: list[Term] = [] if abs(number.p) == 1 else [as_term(abs(int(number.p)))]
    bottom: list[Term] = [] if number.q == 1 else [as_term(int(number.q))]
    is_negative = number < 0
    for factor in rest.as_ordered_factors():
        base, power = factor.args if factor.is_Pow and factor.exp.is_Integer else (factor, 1)
        if is_negative and power % 2 and base.is_Add and any(map(_is_negated, base.args)):
            base, is_negative = -base, False
        raised = _term(base) if abs(power) == 1 else _term(base) ** abs(int(power))
        (top if power > 0 else bottom).append(raised)
    size = multiply(top) / multiply(bottom) if bottom else multiply(top)
    return -size if is_negative else size
