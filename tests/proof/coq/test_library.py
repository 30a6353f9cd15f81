"""Library.v states what proofs/library.md does."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from support import coq

import icmsym
from icmsym.proof.coq.build import LAWS, law_name

ROOT = Path(__file__).parents[3]
STATED = (coq.SOURCES / "Library.v").read_text(encoding="utf-8")
# The first bettor loses 2 chips or wins 1. It is lopsided, so that the sign of w matters.
BET = "[Build_outcome (1/3) 2; Build_outcome (2/3) (-1)]"


def icm(*stacks, prizes=(9, 5, 2, 1)):
    return icmsym.equity(stacks, prizes)[0]


def by_orders():
    c, y, z = (Fraction(chips, 6) for chips in (1, 2, 3))
    return 9 * icmsym.p(c) + 5 * (icmsym.p(y, c) + icmsym.p(z, c))


# The values of each law's variables, and its two sides there as the library words them.
TABLES = {
    "by-orders": ("(1/6) [2/6; 3/6] [9; 5]", icm(1, 2, 3, prizes=[9, 5]), by_orders()),
    "chip-share": ("2 [0; 5] 9", icm(2, 0, 5, prizes=[9]), Fraction(18, 7)),
    "any-order": ("2 [1; 0] [5] [9; 5; 2; 1]", icm(2, 1, 0, 5), icm(2, 5, 1, 0)),
    "empty-seat": ("2 [3; 5] [9; 5; 2; 1]", icm(2, 0, 3, 5), icm(2, 3, 5)),
    "below-first": ("0 [3; 5] [9; 5; 2; 1]", icm(0, 3, 5), 9),
    "own-stack": ("0 2 [3; 5] [9; 5; 2; 1]", icm(0, 3, 5), icm(2, 3, 5)),
    "opponent": ("2 0 3 [5] 9 [5; 2; 1]", icm(2, 3, 5), icm(2, 0, 5)),
    "theorem-1": (
        f"2 1 [4] {BET} 9 5 [2; 1]",
        (icm(0, 3, 4) + 2 * icm(3, 0, 4)) / 3,
        icm(2, 1, 4),
    ),
    "theorem-2": (
        f"3 2 1 [4] {BET} 9 5 [2; 1]",
        (icm(3, 0, 3, 4) + 2 * icm(3, 3, 0, 4)) / 3,
        icm(3, 2, 1, 4),
    ),
    "merging": ("3 1 2 [4] [5] 9 5 [2; 1]", icm(3, 7, 5), icm(3, 1, 2, 4, 5)),
    "corollary-1": (
        "3 [5] 1 2 [4] [0; 3; 1] 9 5 [2; 1]",
        (icm(3, 7, 3, 1, 5) + 2 * icm(3, 0, 10, 1, 5) + 4 * icm(3, 0, 3, 8, 5)) / 7,
        icm(3, 1, 5, 5, 5),
    ),
}

SIDES = """
From ICM Require Import Statements Library Laws Evaluation Examples.

Ltac sides law left_value right_value :=
  pose proof law as claim;
  repeat lazymatch type of claim with ?condition -> _ =>
    specialize (claim (ltac:(first [exact I | hypothesis]) : condition))
  end;
  lazymatch type of claim with _ ?x ?y =>
    assert (x = left_value) by calculate; assert (y = right_value) by calculate
  end.
"""


def test_every_statement_is_checked_and_in_the_manual():
    assert re.findall(r"^Definition (Law_\w+)", STATED, re.MULTILINE) == [*map(law_name, LAWS)]
    page = (ROOT / "docs" / "coq.md").read_text(encoding="utf-8")
    listed = page.partition("and no others:")[2].partition("\n\n")[0]
    assert re.findall(r"`(\S+)`", listed) == list(LAWS)


@pytest.mark.parametrize("law", LAWS)
def test_the_library_is_quoted_as_it_stands(law):
    library = (ROOT / "proofs" / "library.md").read_text(encoding="utf-8")
    (worded,) = re.findall(rf'^\w+ {law} ".*\n((?:(?:given|show|  ).*\n)+)', library, re.MULTILINE)
    (quoted,) = re.findall(rf"\(\*\* {law}\n(.*?)\*\)\nDefinition {law_name(law)} ", STATED, re.S)
    assert quoted.split() == worded.split()


@pytest.mark.slow
@pytest.mark.needs("coqc")
def test_each_law_applies_to_a_table_and_compares_the_same_amounts(tmp_path):
    goals = []
    for law in LAWS:
        values, *sides = TABLES[law]
        amounts = " ".join(coq.number(Fraction(side)) for side in sides)
        goals.append(f"Goal True. sides ({law_name(law).lower()} {values}) {amounts}. easy. Qed.")
    coq.check("\n".join([SIDES, *goals, ""]), tmp_path)
