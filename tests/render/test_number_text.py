from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icmsym.base.exact import magnitude
from icmsym.render.number_text import amount_text, cell_text, outward, rounded

NUMBERS = st.builds(lambda x, power: x * F(10) ** power, st.fractions(), st.integers(-40, 40))


@given(NUMBERS, NUMBERS, st.integers(1, 15))
def test_bounds_round_outward_by_less_than_a_last_digit(first, second, digits):
    low, high = sorted([first, second])
    below, above = map(F, outward(low, high, digits))
    unit = max(abs(low), abs(high)) / 10 ** (digits - 1)
    assert low - unit <= below <= low
    assert high <= above <= high + unit


@given(NUMBERS.filter(bool), st.integers(0, 8))
def test_only_zero_prints_as_zero(value, places):
    shown = F(rounded(value, places))
    assert shown * value > 0
    assert abs(shown - value) <= F(1, 2 * 10**places)
    assert F(10) ** magnitude(value) <= abs(value) < F(10) ** (magnitude(value) + 1)


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (F(1, 3), "33.33%"),
        (Decimal("0.3"), "30%"),
        (Decimal("0.123456"), "12.35%"),
        (Decimal("2E-9"), "2e-7%"),
        ((F(1, 3), F(1, 3)), "33.33..33.34%"),
        ((F(1), F(1)), "100%"),
        (None, "-"),
    ],
)
def test_percentages(cell, text):
    assert cell_text(cell, 2, percent=True) == text


def test_amounts_are_never_rounded():
    assert [*map(amount_text, [F(5000), F(25, 2), F(1, 3)])] == ["5000", "12.5", "1/3"]
