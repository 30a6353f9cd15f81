import csv
import io
import re
from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.finishing_orders import enumerated, ladder, prize_lists, uneven

from icmsym import InputError, LimitError, wager
from icmsym.base.exact import parse_fraction

FLIP = ["1/2:16,-8,-8,0", "1/2:-16,8,8,0"]
AWKWARD_NAMES = ["=1+1", r"\input{x} 100% $_&#", "Zoë|*\n\x1b[2J", "W" * 60]


def flip(changes):
    return [("1/2", changes), ("1/2", [-change for change in changes])]


@pytest.fixture(scope="module")
def long_wager():
    return wager(uneven(12), ladder(12), flip([1001, -1001] + [0] * 10))


def test_the_papers_counterexample():
    bet = wager([140, 10, 10, 50], [1, 1, 1], FLIP)
    assert bet.fair
    assert bet.before == (F(2269, 2280), F(883, 1680), F(883, 1680), F(761, 798))
    assert bet.after[1] == F(342720482407, 644744947392)
    assert [change > 0 for change in bet.change] == [False, True, True, False]


@given(st.lists(st.integers(1, 9), min_size=2, max_size=5), prize_lists(), st.data())
def test_after_is_the_mean_of_the_enumerated_outcomes(stacks, prizes, data):
    chance = data.draw(st.fractions(0, 1, max_denominator=9))
    endings = [data.draw(st.permutations(stacks)), [sum(stacks)] + [0] * (len(stacks) - 1)]
    changes = [[a - b for a, b in zip(ending, stacks, strict=True)] for ending in endings]
    bet = wager(stacks, prizes, zip([chance, 1 - chance], changes, strict=True))
    first, second = (enumerated(ending, prizes) for ending in endings)
    assert [outcome.equities for outcome in bet.outcomes] == [first, second]
    assert bet.after == tuple(
        chance * a + (1 - chance) * b for a, b in zip(first, second, strict=True)
    )
    assert bet.fair == all(
        chance * a + (1 - chance) * b == 0 for a, b in zip(*changes, strict=True)
    )


@pytest.mark.parametrize("model", ["icm", "ruin"])
@pytest.mark.parametrize(
    ("ties", "expected"), [("share", (50, 20, 20, 20, 1)), ("stack", (50, 15, 30, 15, 1))]
)
def test_players_who_bust_together(ties, expected, model):
    bet = wager([5, 1, 2, 1, 0], [50, 30, 20, 10, 1], ["1:4,-1,-2,-1,0"], ties=ties, model=model)
    assert bet.after == expected
    assert not bet.fair


def test_an_approximate_change_that_is_only_noise_is_zero():
    bet = wager([5, 3, 2], [1], flip([1, -1, 0]), model="brownian")
    assert (bet.method, bet.change) == ("approximate", (Decimal(0),) * 3)
    assert "exact" not in bet.csv()


@pytest.mark.parametrize(
    ("outcomes", "message"),
    [
        (["1/2:1,-1,0"], "add up to 1/2, not 1"),
        ([], "add up to 0, not 1"),
        (["2:1,-1,0", "-1:1,-1,0"], "between 0 and 1"),
        (["1:1,-1"], "2 changes for 3 players"),
        (["1:6,2,0"], "add up to 8, not 0"),
        (["1:4,-4,0"], "player 2 loses 4 but has only 3"),
        (["1:-1,0,1"], "player 3 is out already"),
        (["1,-1,0"], "like 1/2:16"),
        (["half:1,-1,0"], "not a number"),
        ([(1, 5)], "must be a list"),
        (["1/1001:0,0,0"] * 1001, "at most 1,000"),
    ],
)
def test_bad_outcomes(outcomes, message):
    with pytest.raises(InputError, match=message):
        wager([5, 3, 0], [2, 1], outcomes)


def test_bad_options():
    with pytest.raises(InputError, match="ties"):
        wager([5, 3], [1], ["1:0,0"], ties="toss")
    with pytest.raises(InputError, match="1 names for 2 players"):
        wager([5, 3], [1], ["1:0,0"], names=["Ann"])
    with pytest.raises(LimitError, match="--bounded"):
        wager(uneven(30), range(30), [(1, [0] * 30)])


def test_names_stay_text():
    bet = wager([140, 10, 10, 50], [1, 1, 1], FLIP, names=AWKWARD_NAMES)
    assert next(csv.DictReader(io.StringIO(bet.csv())))["player"] == "'=1+1"
    assert r"\input" not in bet.latex()
    assert "\x1b" not in repr(bet) + bet.csv() + bet._repr_markdown_()
    assert {line.count("|") for line in bet._repr_markdown_().splitlines()[2:]} == {6}


def test_long_answers_read_back_from_csv_latex_and_repr(long_wager):
    rows = list(csv.DictReader(io.StringIO(long_wager.csv())))
    assert len(rows[0]["after_exact"]) > 2 * 4300
    assert tuple(parse_fraction(row["after_exact"]) for row in rows) == long_wager.after
    assert float(rows[0]["change"]) == pytest.approx(float(long_wager.change[0]), rel=1e-14)
    source = long_wager.latex(fractions=True).replace("\\allowbreak%\n", "")
    assert tuple(map(parse_fraction, re.findall(r"after: ([\d/]+)", source))) == long_wager.after
    assert "Player 12" in repr(long_wager)
    assert repr(long_wager.outcomes[0].equities[0]) in repr(long_wager.outcomes)


@pytest.mark.needs("pdflatex")
@pytest.mark.parametrize("fractions", [False, True])
def test_latex_compiles(fractions, pdflatex):
    awkward = wager([140, 10, 10, 50], [1, 1, 1], FLIP, names=AWKWARD_NAMES)
    unfair = wager([10**16, 10**9, 7, 1], [10**6, 1], ["1/3:1,-1,0,0", "2/3:0,0,0,0"])
    fragment = unfair.latex(fragment=True, fractions=fractions)
    source = awkward.latex(fractions=fractions).replace(
        r"\end{document}", fragment + r"\end{document}"
    )
    assert pdflatex(source).stat().st_size > 0


@pytest.mark.slow
@pytest.mark.needs("pdflatex")
def test_long_fractions_break_across_lines(long_wager, pdflatex):
    assert pdflatex(long_wager.latex(fractions=True)).stat().st_size > 0
