"""Amounts as exact SymPy expressions. Text is read as a number and never evaluated."""

from sympy import Expr, Float, Rational

from .exact import to_fraction


def to_expression(value: object) -> Expr:
    """A number or an expression, with each float read as the decimal that it prints as."""
    if isinstance(value, Expr) and not isinstance(value, Float):
        return value.xreplace({number: to_expression(number) for number in value.atoms(Float)})
    number = to_fraction(value)
    return Rational(number.numerator, number.denominator)
