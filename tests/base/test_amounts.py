from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import icmsym
from icmsym.base.amounts import to_amount, to_chance
from icmsym.base.errors import InputError, LimitError
from icmsym.base.exact import fraction_text
from icmsym.readers.column import read_column
from icmsym.readers.lists import list_entries


def parse_list(text, what):
    return read_column(list_entries(text, what)).values


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("7k", 7000),
        ("1.25M", 1_250_000),
        ("-2/7", "-2/7"),
        ("−40", -40),
        ("4.000", 4),
        (".5", "1/2"),
        ("1,234,567.5", "2469135/2"),
        ("1,20,000", 120_000),
        ("7'500", 7500),
        ("7\u00a0500", 7500),
        ("-$12.50", "-25/2"),
        ("12 €", 12),
        ("1.5E+3", 1500),
        ("32bb", 32),
    ],
)
def test_amount(text, value):
    assert to_amount(text, "--pot") == Fraction(value)


@pytest.mark.parametrize(
    "text",
    ["", "k", "nan", "inf", "1,5", "1.000.000", "12,34,5", "1/0", "4²", "1 1/2", "40%", "-$-4"],
)
def test_what_is_no_amount_is_refused_under_its_name(text):
    with pytest.raises(InputError, match=r"^--pot: "):
        to_amount(text, "--pot")


@pytest.mark.parametrize("text", ["1e999999", "9" * 100_001], ids=["exponent", "length"])
def test_limits(text):
    with pytest.raises(LimitError):
        to_amount(text, "--pot")


def test_long_numbers_read_back():
    value = Fraction(7**9000, 3**9500)
    assert to_amount(fraction_text(value), "x") == value


def test_python_values():
    values = [0.1, Decimal("0.1"), "1/10", Fraction(1, 10)]
    assert {to_amount(value, "x") for value in values} == {Fraction(1, 10)}
    assert to_chance("10%", "x") == to_chance(0.1, "x") == Fraction(1, 10)
    for value in (None, True, float("nan"), [1]):
        with pytest.raises(InputError, match=r"^stack 2: .* is not a number"):
            to_amount(value, "stack 2")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("7k,4k,1.5k", [7000, 4000, 1500]),
        ("7,000 4,250", [7000, 4250]),
        ("7,000; 4,250", [7000, 4250]),
        ("7,000, 4,250", [7000, 4250]),
        ("60, 25, 15,", [60, 25, 15]),
        ("[60 , 25]", [60, 25]),
        ("60%,40%,0", [60, 40, 0]),
        ("60 %, 40 %", [60, 40]),
        ("7 k 4 k", [7000, 4000]),
        ("16,-8,-8,0", [16, -8, -8, 0]),
        ("100,200", [100, 200]),
        ("169,301,817", [169, 301, 817]),
        ("500,50,200", [500, 50, 200]),
        ("5 500 3 250", [5, 500, 3, 250]),
        ("1.125,2.375", [1.125, 2.375]),
        ("7.5000,900", [7.5, 900]),
        ("7/2,0", [3.5, 0]),
        ("2/4,1/4", [0.5, 0.25]),
        ("€9 4EUR 2", [9, 4, 2]),
    ],
)
def test_list(text, values):
    assert parse_list(text, "--stacks") == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7,000,4,000", "with a space between"),
        ("7 000 4 000", "part of a larger number"),
        ("$1,500,$900", "part of a larger number"),
        ("12,05", "part of a larger number"),
        ("7 500; 4 250", "one number or several"),
        ("60,,40", "item 2: the number is missing"),
        ("60,25, 15", 'item 1: "60,25"'),
        ("60%,40", "different units"),
        ("$60,€40", "different units"),
        ("20bb,4000", "different units"),
        (" ", "is empty"),
        ("6,400,2,750", 'as in "6 400 2 750" or "6,400 2,750"'),
        ("[50,100]", 'as in "50 100" or "50100"'),
        ("900,1,500", "group thousands"),
        ("1,200.50,800.25", "group thousands"),
        ("2,500€", "group thousands"),
        ("7.500,900", "write 7500 or 7.5000"),
        ("4000/2500", "a fraction or two amounts"),
        ("67/33", "a fraction or two amounts"),
        ("50/100 900 700", "leave out the blinds"),
        ("4501/45bb 30bb", "a fraction or two amounts"),
        ("1,001/46 900", "a fraction or two amounts"),
        ("$10bb $5bb", "two units"),
        ("$60 40chips", "different units"),
    ],
)
def test_doubtful_list(text, message):
    with pytest.raises(InputError, match=message):
        parse_list(text, "--stacks")


@given(st.lists(st.integers(-(10**12), 10**12), min_size=2), st.sampled_from([" ", ", ", ";"]))
def test_grouped_lists_read_back(values, separator):
    assert parse_list(separator.join(f"{value:,}" for value in values), "x") == values


@pytest.mark.parametrize(
    ("text", "value"), [("5k", 5000), ("$1,250", 1250), ("1  /  3", Fraction(1, 3)), ("1e3", 1000)]
)
def test_every_function_reads_an_amount_alike(text, value):
    assert icmsym.equity([1], [text]) == (value,)
    assert icmsym.nash([[text]], [[0]])[0].values[0] == value
    assert icmsym.p(text) == icmsym.small_pot(1, 1, pool=text) == value
