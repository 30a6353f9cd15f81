import pytest
from sympy import Rational, cancel, symbols

import icmsym

x, y, w, z = symbols("x y w z")


def test_the_papers_formulas():
    assert icmsym.p() == 1
    assert icmsym.p(x, y, z) == x * y * z / ((1 - x) * (1 - x - y))
    assert icmsym.q(x, y, z) == icmsym.p(y, x, z) + icmsym.p(y, z, x)
    assert cancel(icmsym.g(w, y, z) - (y + w) / ((1 - y - w) * (1 - y - w - z))) == 0


def test_floats_are_read_as_decimals():
    assert icmsym.p(0.5, 0.1 * x) == x * Rational(1, 10)


def test_text_is_never_evaluated():
    with pytest.raises(icmsym.InputError, match="not a number"):
        icmsym.p("__import__('os')")


def test_a_pole_is_an_error():
    with pytest.raises(icmsym.InputError, match="no chips are left"):
        icmsym.p(1, 0)
