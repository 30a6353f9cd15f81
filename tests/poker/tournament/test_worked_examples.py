import re
from fractions import Fraction
from random import Random

import pytest

from icmsym import bluff, equity, equity_latex, wager
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.language.parser import parse_expression
from icmsym.proof.language.tex import translate
from icmsym.render.arithmetic import exact, letter, worked

PAPER = [140, 10, 10, 50], [1, 1, 1], ["1/2:16,-8,-8,0", "1/2:-16,8,8,0"]


def printed_values(document):
    """Reads each printed line back, and checks its arithmetic; gives the last value by name."""
    found = {}
    for display in re.findall(r"\\begin\{align\*\}(.*?)\\end\{align\*\}", document, re.DOTALL):
        for line in display.replace("\\\\\n&\\qquad {}", "").split(r"\\[1ex]"):
            exactly, _, rounded = line.partition(r"\approx")
            name, *sides = exactly.strip("&\n ").split(" = ")
            (value,) = {evaluate(parse_expression(translate(s, ""), ""), {}) for s in sides}
            assert not rounded or abs(Fraction(rounded.strip()) - value) <= Fraction(1, 20_000)
            found[name] = value
    return found


def test_a_small_table_is_worked_place_by_place():
    found = printed_values(equity_latex([50, 30, 20], [70, 30]))
    assert (found["A_{1}"], found["A_{2}"]) == (Fraction(1, 2), Fraction(19, 56))
    assert (found["E_{A}"], found["T"]) == (Fraction(1265, 28), 100)
    assert "A_{3}" not in found


def test_every_printed_line_is_true():
    random = Random(1)
    for _ in range(15):
        stacks = [random.choice([0, 2, 5, 12.5, "1/3"]) for _ in range(random.randint(0, 3))] + [7]
        prizes = [random.choice([0, 1, 2.5, 30]) for _ in range(random.randint(1, 5))]
        found = printed_values(equity_latex(stacks, prizes))
        assert tuple(found[f"E_{{{x}}}"] for x in "ABCD"[: len(stacks)]) == equity(stacks, prizes)


def test_a_slip_in_the_working_is_never_printed():
    with pytest.raises(ArithmeticError):
        worked(letter("x"), Fraction(3), exact(1) + exact(1))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--stacks 1,2,3,4,5,6 --prizes 3,2,1", "156 products"),
        ("--stacks 1,1,1,1,1,1,1,1,1,1 --prizes 1", "more than 9 players"),
        ("--stacks 100000007,271828183,314159269,77777771 --prizes 3,2,1", "20 digits"),
        ("--stacks 1,2,3 --prizes 2,1 --model ruin", "only the ICM"),
        ("--stacks 1,2,3 --prizes 2,1 --bounded", "bounds"),
    ],
)
def test_a_larger_table_says_why_it_has_no_working(cli, options, reason):
    status, out, _ = cli("equity", *options.split(), "--latex", "-", "--fragment")
    assert status == 0
    assert out.startswith("% Written") and "documentclass" not in out and "align" not in out
    assert reason in out.partition("The working is not shown")[2]


def test_the_working_of_a_wager():
    bet = wager(*PAPER)
    found = printed_values(bet.latex())
    assert (found["M_{A}"], found[r"\Delta_{D}"]) == (bet.after[0], bet.change[3])
    assert "align" not in bet.latex(working=False)
    all_in = wager([5, 3, 2], [50, 30, 20], ["1:5,-3,-2"], ties="stack")
    assert printed_values(all_in.latex())["E_{C}"] == 20
    assert "more than 6 outcomes" in wager([1, 1], [1], ["1/7:0,0"] * 7).latex()
    ruin = wager([1, 2, 3], [2, 1], ["1:1,0,-1"], model="ruin")
    assert printed_values(ruin.latex())["M_{A}"] == ruin.after[0]


@pytest.mark.parametrize("prior", ["0", "1/3", "3/4", "9/10", "1"])
@pytest.mark.parametrize("bet", [0, 50])
@pytest.mark.parametrize("table", [{}, {"stacks": [200, 50, 100], "prizes": [65, 35]}])
def test_the_working_of_a_bluff(prior, bet, table):
    result = bluff(100, bet, prior=prior, **table)
    found = printed_values(result.latex().partition("The proofs are")[0])
    assert (found[r"V(\text{bettor})"], found[r"V(\text{caller})"]) == result.values
    if prior == "1/3" and bet:
        assert (found["c"], found["f"]) == (result.call, result.bluff)


@pytest.mark.needs("pdflatex")
def test_the_documents_fit_a_plain_article(cli, pdflatex):
    names = ["Zoë & $_#", "W" * 60, r"\input{x}", "D", "E"]
    wide = "--stacks", ",".join(map(str, range(1001, 1007))), "--prizes", "5,3,2", "--places"
    extras = ["--bubble", "--fractions"], ["--bounded", "--digits", "20"]
    parts = [
        equity_latex([5200, 3100, 2400, 1300, 800], [500, 300, 200], names=names, fragment=True),
        equity_latex(["1/3", 12.5, 10**9, 0], [7, 5, 2, 1], fragment=True),
        *(cli("equity", *wide, *more, "--latex", "-", "--fragment")[1] for more in extras),
        wager(*PAPER).latex(fragment=True),
        bluff(1000, 1000, stacks="5k,2k,1k,1k", prizes=[50, 30, 20]).latex(fragment=True),
    ]
    preamble = r"\documentclass[11pt]{article}\usepackage{amsmath,amsthm,booktabs,longtable,array}"
    assert pdflatex(rf"{preamble}\begin{{document}}{''.join(parts)}\end{{document}}").exists()
