"""Each guard of the kernel refuses for its own reason, so that none can go missing unnoticed."""

import pytest
from icmsym.proof.kernel.jensen import FairBets, jensen, one_bet
from support.random_terms import w, x, y

from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import diff, p
from icmsym.proof.kernel.induction import base_case, suppose
from icmsym.proof.kernel.logic import assume
from icmsym.proof.kernel.terms import ONE, ZERO, AllPositive, KernelError, Term, relate
from icmsym.proof.kernel.theorem import Statement
from icmsym.proof.prover.given import Given

Z, f = Term("list", name="z:k"), Term("function", name="f")
SQUARE = w * w
CONVEX = Given().show(diff(SQUARE, w, 2) > 0)
DEFINED = algebra.identity(SQUARE, SQUARE)


def bets(curvature=CONVEX, defined=DEFINED):
    return jensen(curvature, defined, w, -ONE, ONE)


def supposed(relation):
    return suppose(Statement(frozenset(), relation), Z)


GUARDS = [
    ("compare a term with zero", lambda: algebra.structure(x, assume(x > y))),
    ("only an equation can", lambda: algebra.differentiate(assume(x < y), w)),
    ("that is no bound", lambda: algebra.coefficients(ONE, x < 0)),
    ("that is no bound", lambda: algebra.coefficients(ONE, x > y)),
    ("only an equity", lambda: algebra.reorder(p(x, y), 1)),
    ("no contradiction", lambda: logic.absurd(assume(x < y), ONE < 0)),
    ("only a list has members", lambda: logic.instances([AllPositive(x)], {})),
    ("runs over a list", lambda: base_case(Statement(frozenset(), x > 0), x)),
    ("by position", lambda: assume(relation=x > 0)),
    ("not the value's curvature", lambda: bets(defined=algebra.identity(-SQUARE, -SQUARE))),
    ("not the value's curvature", lambda: bets(Given().show(diff(SQUARE, w, 2) > -1))),
    ("has no sign", lambda: bets(Given().show(relate(diff(SQUARE, w, 2), "!=", 0)))),
    ("induction is unfinished", lambda: bets(supposed(diff(SQUARE, w, 2) < 0))),
    ("induction is unfinished", lambda: bets(defined=supposed(DEFINED.conclusion))),
    (
        "written out",
        lambda: bets(Given().equal(diff(f - f, w, 2), 0), algebra.identity(f - f, ZERO)),
    ),
    ("only Jensen's", lambda: FairBets(frozenset(), SQUARE, "<", w, -ONE, ONE, object())),
    ("needs a theorem and outcomes", lambda: one_bet(bets())),
    ("needs a theorem and outcomes", lambda: one_bet(CONVEX, (ONE, ONE))),
]


@pytest.mark.parametrize(("complaint", "attempt"), GUARDS, ids=[name for name, _ in GUARDS])
def test_guard(complaint, attempt):
    with pytest.raises(KernelError, match=complaint):
        attempt()


def test_a_split_needs_its_terms_defined():
    case = algebra.structure(ONE)
    assert logic.cases(1 / x, ZERO, case, case, case).hypotheses == {relate(x, "!=", 0)}


def test_one_bet_assumes_all_that_makes_a_bet_fair():
    assert one_bet(bets(), (x, ONE), (y, -ONE)).hypotheses == {
        x > 0,
        y > 0,
        relate(x + y, "=", 1),
        relate(x * ONE + y * -ONE, "=", 0),
        relate(ONE, "!=", 0),
        -ONE <= ONE,
        ONE <= ONE,
        -ONE <= -ONE,
    }
