"""With numbers put in, the formulas give what the numbers give."""

from fractions import Fraction

import pytest
from sympy import Rational, symbols

import icmsym
from icmsym.base.errors import InputError, LimitError

a, b, d, m, r = symbols("a b d m r", positive=True)
x, y = symbols("x y")
POINT = {a: 3, b: 7, d: 2, m: 11, r: Rational(1, 3), x: 5, y: 4}


def at_point(value):
    if isinstance(value, list | tuple):
        return tuple(map(at_point, value))
    return Fraction(str(value.subs(POINT))) if hasattr(value, "subs") else value


@pytest.mark.parametrize("places", [None, 2, 9])
@pytest.mark.parametrize("stacks", [[x, y, 3], [0, a, 0, a + b], [x]])
def test_place_chances(stacks, places):
    found = icmsym.place_chances(stacks, places=places)
    assert at_point(found) == icmsym.place_chances(at_point(stacks), places=places)


@pytest.mark.parametrize(
    ("stacks", "prizes"),
    [
        ([x, x + d, x + d + b], [m, 5, 1]),
        ([a + d, 0, a, a], [m, 5, 2, 1]),
        ([5, 3, 2], [m, y]),
        ([a, a + d, 2 * a + d], [m, m, m]),
    ],
)
def test_bubble_factors(stacks, prizes):
    found = icmsym.bubble_factors(stacks, prizes)
    numeric = icmsym.bubble_factors(at_point(stacks), at_point(prizes))
    for name in ("factors", "break_even", "risk_premium"):
        assert at_point(getattr(found, name)) == getattr(numeric, name)


@pytest.mark.parametrize("ties", ["share", "stack"])
@pytest.mark.parametrize(
    ("stacks", "outcomes", "fair"),
    [
        ([x, x + d, y], [("1/2", [x, -x, 0]), ("1/2", [-x, x, 0])], True),
        ([a, 0, a + d, b], [(r, [-a, 0, -a - d, 2 * a + d]), (1 - r, [0, 0, 0, 0])], False),
        ([5, 3, 2], [(r, [3, -3, 0]), (1 - r, [-3, 3, 0])], False),
    ],
)
def test_wager(stacks, outcomes, fair, ties):
    prizes = [m, 5, 2, 1]
    found = icmsym.wager(stacks, prizes, outcomes, ties=ties)
    numeric = icmsym.wager(*at_point([stacks, prizes, outcomes]), ties=ties)
    for name in ("stacks", "before", "after", "change", "chip_change"):
        assert at_point(getattr(found, name)) == getattr(numeric, name)
    assert [at_point(o.equities) for o in found.outcomes] == [o.equities for o in numeric.outcomes]
    assert found.fair is fair


@pytest.mark.parametrize(
    ("outcomes", "cause"),
    [
        ([(1, [-d, d, 0])], "do not decide whether player 1 has chips after outcome 1"),
        ([(1, [-a, -b, a + b])], "do not decide whether player . outranks"),
        ([(1, [-a - d, a + d, 0])], "player 1 loses"),
        ([(1, [d, 0, 0])], "changes add up to"),
        ([(r, [0, 0, 0])], "chances add up to"),
    ],
)
def test_a_wager_is_refused_with_the_cause(outcomes, cause):
    with pytest.raises(InputError, match=cause):
        icmsym.wager([a, b, 1], [3, 2, 1], outcomes, ties="stack")


@pytest.mark.parametrize("stacks", [[a, b], [a, a + x], [a, a + symbols("n", nonnegative=True)]])
def test_who_covers_is_never_guessed(stacks):
    with pytest.raises(InputError, match="do not decide whether player 1 covers player 2"):
        icmsym.bubble_factors(stacks, [1])


def test_other_models_and_large_tables_are_refused():
    with pytest.raises(InputError, match="under the ICM"):
        icmsym.place_chances([a, b], model="ruin")
    with pytest.raises(InputError, match="all stacks are zero"):
        icmsym.bubble_factors([0, 0], [m])
    with pytest.raises(LimitError, match="25,000 terms"):
        icmsym.bubble_factors([a] * 12, [1] * 12)


def test_the_formulas_are_shown():
    assert "-m/6" in repr(icmsym.wager([1, 1, 1], [m, m], ["1/2:1,-1,0", "1/2:-1,1,0"]))
    bubble = icmsym.bubble_factors([a, a, a + d], [1, 1])
    assert str(bubble.factors[0][1]) in repr(bubble)
