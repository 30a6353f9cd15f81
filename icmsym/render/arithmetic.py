"""Sums and products that are printed as they were built, and know their exact value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from .blocks import Step, Steps
from .boxes import Box, bracket, fraction, row
from .formula import Formula, Number
from .number_text import amount_text, decimal

_SUM, _PRODUCT, _ATOM = range(3)


@dataclass(frozen=True)
class Notation(Formula):
    """Symbols that the product wrote; never a user's text."""

    plain: str
    typeset: Box

    def text(self) -> str:
        return self.plain

    def box(self) -> Box:
        return self.typeset


def letter(name: str, subscript: str = "") -> Notation:
    tex = f"{name}_{{{subscript}}}" if subscript else name
    return Notation(name + subscript, Box(tex, 0.8 + 0.5 * len(subscript)))


@dataclass(frozen=True)
class Arithmetic(Notation):
    value: Fraction
    level: int = _ATOM

    def __add__(self, other: Arithmetic) -> Arithmetic:
        return self._joined("+", "+", other._within(_PRODUCT), self.value + other.value, _SUM)

    def __sub__(self, other: Arithmetic) -> Arithmetic:
        return self._joined("-", "-", other._within(_PRODUCT), self.value - other.value, _SUM)

    def __mul__(self, other: Arithmetic) -> Arithmetic:
        left, right = self._within(_PRODUCT), other._within(_PRODUCT)
        return left._joined("*", r"\cdot", right, self.value * other.value, _PRODUCT)

    def __truediv__(self, other: Arithmetic) -> Arithmetic:
        box = fraction(self.typeset, other.typeset)
        return Arithmetic(f"({self.plain})/({other.plain})", box, self.value / other.value)

    def _joined(
        self, sign: str, tex: str, other: Arithmetic, value: Fraction, level: int
    ) -> Arithmetic:
        box = row([self.typeset, Box(f" {tex} ", 1.25 if level == _SUM else 0.75) + other.typeset])
        return Arithmetic(f"{self.plain} {sign} {other.plain}", box, value, level)

    def _within(self, level: int) -> Arithmetic:
        if self.level >= level:
            return self
        return Arithmetic(f"({self.plain})", bracket(self.typeset), self.value)


def exact(value: Fraction | int) -> Arithmetic:
    number = Number(value)
    return Arithmetic(number.text(), number.box(), Fraction(value), _SUM if value < 0 else _ATOM)


def amount(value: Fraction) -> Arithmetic:
    """Chips or money as they were probably typed: 12.5 stays a decimal."""
    text = amount_text(value)
    if "." not in text:
        return exact(value)
    return Arithmetic(text, Box(text, 0.5 * len(text)), value, _SUM if value < 0 else _ATOM)


def added(terms: Iterable[Arithmetic]) -> Arithmetic:
    first, *others = [*terms] or [exact(0)]
    return sum(others, first)


def worked(name: Formula, result: Fraction, *forms: Arithmetic) -> Steps:
    """The name equals each form, then the result as a fraction and as a decimal.

    The result comes from elsewhere, so a slip in the working cannot reach the page.
    """
    if any(form.value != result for form in forms):
        raise ArithmeticError(f"the working of {name.text()} misses its value: this is a bug")
    if forms and forms[-1].plain.lstrip("-").replace(".", "").isdecimal():
        last = forms[-1]
    else:
        last = exact(result)
    distinct = {form.typeset.tex: form for form in (*forms, last)}
    steps = [Step("=", form) for form in distinct.values()]
    if "/" in last.plain:
        text = decimal(result)
        is_exact = Fraction(text) == result
        text = text.rstrip("0") if is_exact and "e" not in text else text
        digits, _, power = text.partition("e")
        tex = digits + rf" \times 10^{{{power}}}" * bool(power)
        steps.append(Step("=" if is_exact else "~=", Notation(text, Box(tex, 0.55 * len(tex)))))
    return Steps(name, steps, run_on=True)
