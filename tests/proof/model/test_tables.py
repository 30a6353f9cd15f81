"""The model's tables against `icmsym.equity`, with which they share no arithmetic."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
from support.plain_values import World

import icmsym
from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.definitions import conditions, definition
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.terms import KernelError, Term, as_term, fold, items, variable
from icmsym.proof.language.plain import plain
from icmsym.proof.language.poker import TABLES, p
from icmsym.proof.model.declarations import DEFINITIONS
from icmsym.proof.model.tables import as_payout, first_prize, reorder, shared_prize


def random_tables(count):
    random = Random(0)
    for _ in range(count):
        stacks = random.choices([0, 0, 1, 2, 2, 7], k=random.randint(1, 4))
        stacks.insert(random.randint(0, len(stacks)), random.randint(1, 9))
        prizes = [random.randint(1, 9), *random.choices(range(6), k=random.randrange(len(stacks)))]
        yield stacks, prizes, icmsym.equity(stacks, prizes)[0]


def table(op, stacks, prizes):
    return Term(op, (items(stacks), items(prizes)))


def expanded(term):
    """Arithmetic alone, by the rules that the stacks allow."""

    def parts(node):
        if node.op == "payout" and node.args[1].args:
            theorems = first_prize(node), shared_prize(node)
            (fitting,) = (t for t in theorems if all(holds(h, {}) for h in t.hypotheses))
            return [fitting.conclusion.right]
        return [definition(node)] if node.op in ("payout", "each", "len") else node.args

    def rebuild(node, below):
        return below[0] if node.op in ("payout", "each", "len") else node.with_args(below)

    return fold(term, rebuild, parts)


def test_values():
    tables = list(random_tables(80))
    assert sum(stacks.count(0) > 1 and stacks[0] == 0 for stacks, _, _ in tables) >= 5
    for stacks, prizes, expected in tables:
        for op in ("payout", "icm", "equity"):
            wanted = None if op == "equity" and 0 in stacks else expected
            assert evaluate(table(op, stacks, prizes), {}) == wanted
            assert World.at({}).value(table(op, stacks, prizes)) == (wanted,)


def test_the_quick_values_are_those_of_the_definitions():
    random = Random(1)
    for _ in range(60):
        stacks = random.choices([-1, 0, 0, 0, 1, 2, 2, 2, 7, 7], k=random.randint(1, 4))
        prizes = random.choices(range(-1, 5), k=random.randrange(6))
        for op in TABLES:
            call = Term("call", (DEFINITIONS[op], items(stacks), items(prizes)))
            assert evaluate(table(op, stacks, prizes), {}) == evaluate(call, {})


def test_expansions():
    for stacks, prizes, expected in random_tables(30):
        payout = as_payout(table("icm", stacks, prizes)).conclusion.right
        algebra.identity(expanded(payout), as_term(expected))
        if 0 not in stacks:
            algebra.identity(table("equity", stacks, prizes), as_term(expected))


@pytest.mark.parametrize(
    ("op", "stacks", "expected"),
    [("payout", [0, 0, 0], Fraction(5, 3)), ("icm", [0, 0, 0], None), ("payout", [2, -1], None)],
)
def test_tables_without_chips(op, stacks, expected):
    assert evaluate(table(op, stacks, [3, 2]), {}) == expected


def test_a_fraction_of_numpy_integers_does_not_overflow():
    large = as_term(Fraction(np.int64(2**40 + 123)))
    assert evaluate(large * large, {}) == (2**40 + 123) ** 2


@pytest.mark.parametrize("op", TABLES)
def test_reordering_assumes_only_that_the_table_is_defined(op):
    a, b, c, d = map(variable, "abcd")
    before = table(op, [a, b, Term("list", name="z"), c + 1, d], [a])
    theorem = reorder(before, 3, 1, 4, 2)
    assert plain(theorem.conclusion.right) == f"{op}([a, c + 1, b, d, z...], [a])"
    assert theorem.hypotheses == set(conditions(before))


@pytest.mark.parametrize(
    ("attempt", "complaint"),
    [
        (lambda: as_payout(variable("x")), "that is no table"),
        (lambda: first_prize(table("equity", [1, 2], [1])), "that is no payout"),
        (lambda: first_prize(table("payout", [1], [Term("list", name="m")])), "written out"),
        (lambda: shared_prize(table("payout", [1], [])), "written out"),
        (lambda: reorder(p(1, 2), 1), "only a table has opponents"),
        (lambda: reorder(table("icm", [1, 2, 3], [1]), 0, 2), "exactly one seat"),
    ],
)
def test_a_rule_says_why_it_does_not_apply(attempt, complaint):
    with pytest.raises(KernelError, match=complaint):
        attempt()
