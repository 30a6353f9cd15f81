"""Rational functions as products of powers of polynomials, on python-flint's arithmetic.

Products are never multiplied out, and a sum expands only what its two sides do not share. At a
point where every divisor as written is nonzero, the form has the term's value, and none of the
factors with a negative power is zero.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from flint.utils.flint_exceptions import DomainError

from .definitions import ARITHMETIC
from .terms import KernelError, Term, fold


class Factor:
    """A polynomial with leading coefficient 1 that can be a dictionary key."""

    def __init__(self, polynomial: fmpq_mpoly) -> None:
        self.polynomial = polynomial
        self._hash = hash((len(polynomial), polynomial.degrees()))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Factor) and self.polynomial == other.polynomial


class Form(NamedTuple):
    """Zero exactly when the coefficient is."""

    coefficient: fmpq
    powers: dict[Factor, int]


# Linear terms, of which there are many, stay plain polynomials until they meet anything else.
Value: TypeAlias = Form | fmpq_mpoly


class Ring:
    """The rational functions in the atoms of some unfolded terms."""

    def __init__(self, *terms: Term) -> None:
        seen: dict[Term, None] = {}
        for term in terms:
            fold(term, lambda *_: None, _operands, seen)
        self.atoms = [node for node in seen if node.op not in (*ARITHMETIC, "number")]
        self.context = fmpq_mpoly_ctx.get(("v", max(len(self.atoms), 1)), "lex")
        self._values: dict[Term, Value] = dict(zip(self.atoms, self.context.gens(), strict=False))
        self._forms: dict[Term, Form] = {}

    def form(self, term: Term) -> Form:
        return _as_form(fold(term, self._combine, _operands, self._values))

    def expand(self, form: Form) -> fmpq_mpoly:
        """Multiply out the coefficient and the factors with positive powers."""
        product = self.context.constant(form.coefficient)
        for factor in sorted(form.powers, key=lambda factor: len(factor.polynomial)):
            if form.powers[factor] > 0:
                product *= factor.polynomial ** form.powers[factor]
        return product

    def _combine(self, node: Term, values: list[Value]) -> Value:
        if node.op == "number":
            return self.context.constant(fmpq(node.value.numerator, node.value.denominator))
        if len(values) == 2 and not isinstance(values[0], Form) and not isinstance(values[1], Form):
            left, right = values[0], values[1]
            if node.op in ("+", "-"):
                return left + right if node.op == "+" else left - right
            if node.op == "*" and (left.is_constant() or right.is_constant()):
                return left * right
        forms = [self._form_of(arg, value) for arg, value in zip(node.args, values, strict=False)]
        match node.op, forms:
            case "+", [a, b]:
                return self._add(a, b)
            case "-", [a, b]:
                return self._add(a, Form(-b.coefficient, b.powers))
            case "neg", [a]:
                return Form(-a.coefficient, a.powers)
            case "*", [a, b]:
                return _multiply(a, b)
            case "/", [a, b]:
                return _multiply(a, _power(b, -1))
            case "^", [a, _]:
                return _power(a, int(node.args[1].value))
        raise KernelError(f"{node} is not in this ring")

    def _form_of(self, node: Term, value: Value) -> Form:
        if node not in self._forms:
            self._forms[node] = _as_form(value)
        return self._forms[node]

    def _add(self, a: Form, b: Form) -> Form:
        if a.coefficient == 0 or b.coefficient == 0:
            return b if a.coefficient == 0 else a
        shared = {f: min(a.powers.get(f, 0), b.powers.get(f, 0)) for f in a.powers | b.powers}
        unshare = _power(Form(fmpq(1), shared), -1)
        total = self.expand(_multiply(a, unshare)) + self.expand(_multiply(b, unshare))
        if total.is_zero():
            return Form(fmpq(0), {})
        # Cancelling after each sum is what keeps long sums small.
        for factor in shared:
            try:
                while shared[factor] < 0 and a.powers.get(factor) == b.powers.get(factor):
                    total /= factor.polynomial
                    shared[factor] += 1
            except DomainError:
                continue
        return _multiply(_as_form(total), Form(fmpq(1), shared))


def _as_form(value: Value) -> Form:
    if isinstance(value, Form):
        return value
    lead = value.leading_coefficient()
    return Form(lead, {} if value.is_constant() else {Factor(value / lead): 1})


def _operands(node: Term) -> Sequence[Term]:
    return node.args if node.op in ARITHMETIC else ()


def _multiply(a: Form, b: Form) -> Form:
    powers = dict(a.powers)
    for factor, power in b.powers.items():
        powers[factor] = powers.get(factor, 0) + power
    return Form(a.coefficient * b.coefficient, {f: n for f, n in powers.items() if n})


def _power(a: Form, exponent: int) -> Form:
    if exponent < 0 and a.coefficient == 0:
        raise KernelError("a divisor is zero everywhere")
    powers = {factor: power * exponent for factor, power in a.powers.items() if exponent}
    return Form(a.coefficient**exponent, powers)
