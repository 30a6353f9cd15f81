"""The closed forms of the river game, for a pot, bet or prior that is a SymPy expression."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import sympy
from sympy import Expr

from icmsym.base.amounts import to_expression
from icmsym.base.errors import InputError, LimitError
from icmsym.proof.derived.connectives import OPPOSITE
from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.terms import (
    KernelError,
    Relation,
    Term,
    fold,
    relate,
    substitute,
)
from icmsym.proof.language.from_sympy import assumed_signs, to_term
from icmsym.proof.language.plain import plain
from icmsym.proof.prover.signs.domain import Domain
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.render.blocks import Inline

from .regimes import (
    FREE_BET,
    MIXED,
    ClosedForm,
    P,
    Span,
    b,
    closed_forms,
    h,
    regime_row,
)

MAX_DIGITS = 200
MAX_DEGREE = 7
_BUDGET = 10
_OPERATIONS: dict[str, Callable[..., Expr]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "^": operator.pow, "neg": operator.neg,
}  # fmt: skip


@dataclass(frozen=True)
class Regime:
    """Where `condition` holds, every bluff and call in the two ranges is an equilibrium.

    A range is its lowest and highest chance, and `values` are the bettor's and the caller's.
    """

    name: str
    condition: Expr
    bluff_range: tuple[Expr, Expr]
    call_range: tuple[Expr, Expr]
    values: tuple[Expr, Expr]
    _general: ClosedForm = field(repr=False, compare=False)
    _row: list[Inline] = field(repr=False, compare=False)


class SymbolicRiver:
    """The general closed forms, with the user's expressions for P, b and h."""

    def __init__(self, pot: Fraction | Expr, bet: Fraction | Expr, prior: Fraction | Expr) -> None:
        amounts = [to_expression(amount) for amount in (pot, bet, prior)]
        numbers = (number for amount in amounts for number in amount.atoms(sympy.Rational))
        if any(max(abs(number.p), number.q) >= 10**MAX_DIGITS for number in numbers):
            raise LimitError(f"beside symbols, a number has at most {MAX_DIGITS} digits; round it")
        known = assumed_signs(amounts)
        if sum(map(_degree, amounts)) > MAX_DEGREE:
            raise LimitError(
                f"the pot, the bet and the prior hold more than {MAX_DEGREE} symbols, counting "
                "repeats and powers; give each one symbol, and use .subs on the answer"
            )
        if any(amount.has(sympy.Derivative) for amount in amounts):
            raise InputError("a derivative is not a rational function; work it out with .doit()")
        self._symbols = {x.name: x for amount in amounts for x in amount.free_symbols}
        self.values = dict(zip((P, b, h), map(to_term, amounts), strict=True))
        if (domain := self._undecided(known, (P > 0, b >= 0, h >= 0, h <= 1))) is None:
            raise InputError("these cannot be a pot above 0, a bet of 0 or more, and a chance")
        self.domain, self._given = domain, [*known, *domain]

    def regimes(self) -> tuple[Regime, ...]:
        """All but those whose conditions are shown to be false."""
        found = ((form, self._undecided(self._given, form.conditions)) for form in closed_forms())
        return tuple(self._regime(form, left) for form, left in found if left is not None)

    def _regime(self, form: ClosedForm, conditions: Sequence[Relation]) -> Regime:
        form.require_proof()
        bluff, call = (Span(*map(self._here, span)) for span in (form.bluff, form.call))
        values = [self._here(value) for value in form.values]
        relations = (
            sympy.Rel(
                self._expression(left), self._expression(right), op.replace("=", "==", op == "=")
            )
            for left, op, right in conditions
        )
        pairs = [(self._expression(x), self._expression(y)) for x, y in (bluff, call, values)]
        row = regime_row(conditions, bluff, call, values[0])
        return Regime(form.name, sympy.And(*relations), pairs[0], pairs[1], pairs[2], form, row)

    def _undecided(
        self, given: Sequence[Relation], conditions: Iterable[Relation]
    ) -> list[Relation] | None:
        """The conditions that are not shown to be true, or None if one is shown to be false."""
        left_over: list[Relation] = []
        for left, op, right in conditions:
            condition = relate(self._here(left), op, self._here(right))
            domain = Domain([*given, *left_over])
            if _is_shown(domain, condition._replace(op=OPPOSITE[op])):
                return None
            if not _is_shown(domain, condition):
                left_over.append(condition)
        return left_over

    def _here(self, general: Term) -> Term:
        """Distinct names go in as they are. SymPy tidies the rest, and the kernel checks that."""
        term = substitute(general, self.values)
        names = {self.values[x] for x in general.free if self.values[x].op == "variable"}
        if len(names) == len(general.free):
            return term
        try:
            tidy = to_term(sympy.factor(self._expression(term)))
            return algebra.identity(term, tidy).conclusion.right
        except LimitError:
            raise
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
    if [regime.name for regime in regimes] == [MIXED, FREE_BET]:
        return pairs[0][0], second if part == "bluff_range" else pairs[0][1]
    return first, second


def _is_shown(domain: Domain, goal: Relation) -> bool:
    try:
        domain.prove(goal, _BUDGET)
    except (NotShown, KernelError):
        return False
    return True


def _degree(expression: Expr) -> int:
    """A bound on the degree over a common denominator."""
    if expression.is_Pow:
        return _degree(expression.base) * abs(int(expression.exp))
    return 1 if expression.is_Symbol else sum(map(_degree, expression.args))
