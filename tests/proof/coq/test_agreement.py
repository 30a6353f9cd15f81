"""Coq proves that its definitions give the numbers that the Python functions give."""

from fractions import Fraction
from random import Random

import pytest
from support import coq

import icmsym
from icmsym.base.exact import to_fraction
from icmsym.proof.coq.build import CoqFailure

pytestmark = [pytest.mark.slow, pytest.mark.needs("coqc")]

PAPER_TABLE = [([140 + 2 * w, 10 - w, 10 - w, 50], [1, 1, 1]) for w in (0, 8, -8)]
EDGES = [
    ([70, 30, 0], [50, 30, 20]),
    ([0, 60, 0, 40], [50, 30, 20]),
    ([0, 0, 5, 0], [9, 5, 2, 1, 1]),
    ([100], [50, 30, 20]),
    ([70, 30], [30, 70]),
    ([10**16, 1, 1], [50, 30, 20]),
]


def seeded_cases(seed, count, most_players):
    random = Random(seed)

    def amount():
        return Fraction(random.randint(1, 99), random.choice([1, 1, 2, 7]))

    for _ in range(count):
        others = random.randrange(1, most_players)
        stacks = [amount(), *(amount() if random.random() < 0.7 else 0 for _ in range(others))]
        random.shuffle(stacks)
        yield stacks, [amount() for _ in range(random.randint(1, others + 2))]


def equity_equations(cases):
    return [
        (f"equity {coq.numbers(stacks)} {coq.numbers(prizes)} {seat}", value)
        for stacks, prizes in cases
        for seat, value in enumerate(icmsym.equity(stacks, prizes))
    ]


def prove(equations, folder):
    assert equations
    goals = [
        f"Goal {term} = {coq.number(to_fraction(value))}. calculate. Qed."
        for term, value in equations
    ]
    coq.check("\n".join(["From ICM Require Import Statements Evaluation.", *goals, ""]), folder)


def test_equity(tmp_path):
    seeded = list(seeded_cases(seed=1, count=12, most_players=5))
    assert {min(stacks.count(0), 2) for stacks, _ in seeded} == {0, 1, 2}
    prove(equity_equations([*PAPER_TABLE, *EDGES, *seeded]), tmp_path)


def test_equity_at_larger_tables(tmp_path):
    prove(equity_equations(seeded_cases(seed=2, count=30, most_players=6)), tmp_path)


def test_p_and_q(tmp_path):
    random, equations = Random(3), []
    for k in range(4):
        x, y, *zs = (Fraction(random.randint(1, 19), 101) for _ in range(k + 2))
        equations += [
            (f"p {coq.numbers([y, *zs])}", icmsym.p(y, *zs)),
            (f"q {coq.number(x)} {coq.number(y)} {coq.numbers(zs)}", icmsym.q(x, y, *zs)),
        ]
    prove(equations, tmp_path)


def test_a_tiny_disagreement_is_noticed(tmp_path):
    term, value = equity_equations(PAPER_TABLE)[0]
    assert value == Fraction(2269, 2280)
    with pytest.raises(CoqFailure, match=r"rejected Script\.v: line 2,"):
        prove([(term, value + Fraction(1, 10**30))], tmp_path)
