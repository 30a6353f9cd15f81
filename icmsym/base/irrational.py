"""An irrational number in an answer."""

from dataclasses import dataclass
from fractions import Fraction

from .exact import decimal_text, fraction_text, magnitude


@dataclass(frozen=True)
class Irrational:
    """A real algebraic number, where a witness or a value cannot be a fraction.

    Attributes:
        polynomial: In x, with whole coefficients. The number is its only root between the bounds.
            It is None for the value of a side whose polynomial would be too long to find.
        low: A fraction below the number.
        high: A fraction above it.

    >>> print(Irrational("x^2 - 2", Fraction("1.414213"), Fraction("1.414214")))
    the root of x^2 - 2 between 1.414213 and 1.414214
    """

    polynomial: str | None
    low: Fraction
    high: Fraction

    def __float__(self) -> float:
        return float((self.low + self.high) / 2)

    def __str__(self) -> str:
        places = max(-magnitude(self.high - self.low), 0)
        low, high = (
            decimal_text(end, places) if (end * 10**places).denominator == 1 else fraction_text(end)
            for end in (self.low, self.high)
        )
        kind = f"the root of {self.polynomial}" if self.polynomial else "a number"
        return f"{kind} between {low} and {high}"


def irrational_as_json(number: Irrational) -> dict[str, str | None]:
    low, high = fraction_text(number.low), fraction_text(number.high)
    return {"polynomial": number.polynomial, "low": low, "high": high}
