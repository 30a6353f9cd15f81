import pytest
from support.random_terms import x, y

from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up, p, q
from icmsym.proof.kernel.induction import base_case, induction, step_case, suppose
from icmsym.proof.kernel.terms import ZERO, AllPositive, KernelError, Term, items, relate
from icmsym.proof.kernel.theorem import Statement
from icmsym.proof.prover.calculation import calc
from icmsym.proof.prover.given import Given, NotShown
from icmsym.proof.prover.induction import by_induction

Z, z = Term("list", name="z:k"), Term("variable", name="z")
TOTAL = add_up([Z])
TRUE = Statement(frozenset([AllPositive(Z)]), TOTAL >= 0)


def prove(case, *lemmas):
    return Given(*case.hypotheses).knowing(*lemmas).show(case.conclusion)


BASE = prove(base_case(TRUE, Z))
STEP = prove(step_case(TRUE, Z, z), suppose(TRUE, Z))


def test_a_finished_induction_supposes_nothing():
    theorem = induction(TRUE, Z, z, BASE, STEP)
    assert STEP.suppositions
    assert (theorem.hypotheses, theorem.conclusion) == TRUE
    assert not theorem.suppositions


def test_a_wrong_base_case():
    strict = Statement(TRUE.hypotheses, TOTAL > 0)
    step = prove(step_case(strict, Z, z), suppose(strict, Z))
    with pytest.raises(KernelError, match="the base proves something else"):
        induction(strict, Z, z, BASE, step)


def test_the_author_cannot_choose_the_step():
    reversed_ = Statement(TRUE.hypotheses, TOTAL <= 0)
    with pytest.raises(KernelError, match="the step proves something else"):
        induction(reversed_, Z, z, prove(base_case(reversed_, Z)), suppose(reversed_, Z))


def test_the_step_cannot_assume_a_dropped_side_condition():
    bare = Statement(frozenset(), TRUE.conclusion)
    step = Given(z > 0).knowing(suppose(bare, Z)).show(step_case(bare, Z, z).conclusion)
    with pytest.raises(KernelError, match="the step assumes too much"):
        induction(bare, Z, z, BASE, step)


def test_the_hypothesis_comes_with_its_side_conditions():
    # Each step keeps its side condition only if z >= 0, which nothing says.
    def step(given, hypothesis):
        return calc(add_up([Z]) + z, given.knowing(hypothesis)).compares("<=", 1, by="")

    with pytest.raises(NotShown) as stop:
        by_induction([TOTAL < 1], TOTAL <= 1, Z, z, lambda given: calc(0, given), step)
    assert stop.value.goal == (TOTAL < 1)


def test_the_hypothesis_is_not_for_the_longer_list():
    with pytest.raises(KernelError, match="its own list only"):
        logic.instantiate(suppose(TRUE, Z), {Z: items([Z, z])})


def test_the_step_cannot_suppose_its_own_conclusion():
    cheat = suppose(step_case(TRUE, Z, z), Z)
    with pytest.raises(KernelError, match="another induction hypothesis"):
        induction(TRUE, Z, z, BASE, cheat)
    with pytest.raises(KernelError, match="the base rests"):
        induction(TRUE, Z, z, suppose(base_case(TRUE, Z), Z), STEP)


def test_the_new_member_must_be_new():
    with pytest.raises(KernelError, match="new variable"):
        step_case(Statement(frozenset([relate(z, "=", ZERO)]), TOTAL <= 0), Z, z)


def test_q_is_equation_1_and_not_the_lemma_or_the_recurrence():
    with pytest.raises(KernelError, match="differ"):
        algebra.identity(q(x, y, Z), y / (x + y) * p(x + y, Z) - p(y, Z, 1 - x - y - TOTAL))
    with pytest.raises(KernelError, match="differ"):
        algebra.identity(q(x, y, Z, z), q(x, y, Z) * z / (1 - x - y - TOTAL) + p(y, Z, z, x))
    # Unlike the lemma's right side, equation (1) has no pole at x + y = 0.
    assert relate(x + y, "!=", 0) not in algebra.identity(q(x, y, z), q(x, y, z)).hypotheses
