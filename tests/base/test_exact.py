import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

import icmsym
from icmsym.base.exact import decimal_text, fraction_text, parse_fraction, to_fraction
from icmsym.base.files import write_whole


@pytest.mark.parametrize(
    "tenth",
    [
        0.1,
        "0.1",
        "1/10",
        "1e-1",
        Decimal("0.1"),
        np.float32(0.1),
        sympy.Rational(1, 10),
        sympy.Float(0.1),
    ],
)
def test_a_float_is_the_decimal_that_it_prints_as(tenth):
    assert to_fraction(tenth) == Fraction(1, 10)


@pytest.mark.parametrize("bad", [True, None, float("nan"), "inf", "", ".", "1/0", "1e999999", "x"])
def test_not_numbers(bad):
    with pytest.raises(icmsym.InputError):
        to_fraction(bad)


def test_long_numbers_leave_the_interpreter_alone():
    limit, number = sys.get_int_max_str_digits(), Fraction(-(3**20000), 2**20000)
    assert parse_fraction(fraction_text(number)) == number
    assert sys.get_int_max_str_digits() == limit


def test_rounding():
    values = Fraction(5, 1000), Fraction(-5, 1000), Fraction(-1, 1000), 12
    assert [decimal_text(value, 2) for value in values] == ["0.01", "-0.01", "0.00", "12.00"]


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "out").write_text("old")
    monkeypatch.setattr("pathlib.Path.write_bytes", full_disk)
    with pytest.raises(icmsym.InputError, match="No space"):
        write_whole(tmp_path / "out", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
