"""What the rules must keep as a hypothesis, leave alone or mark."""

import ast
from pathlib import Path

import pytest
from support.random_theorems import MEMBER, OTHERS, R, Z, a, b, call, define, each, w, x, y

import icmsym
from icmsym.proof.kernel import algebra, bets, logic, sums
from icmsym.proof.kernel.definitions import conditions, definition, diff, of_items
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.induction import LIMIT, suppose
from icmsym.proof.kernel.logic import assume
from icmsym.proof.kernel.terms import (
    ONE,
    ZERO,
    KernelError,
    Term,
    abstract,
    items,
    relate,
    substitute,
)
from icmsym.proof.kernel.theorem import Statement
from icmsym.proof.kernel.verdicts import require_proof
from icmsym.proof.language.poker import equity, p, q
from icmsym.proof.model.tables import first_prize

PACKAGE = Path(icmsym.__file__).parent
TOTAL, SIZE = of_items("sum", Z), of_items("len", Z)


def equation(left, right):
    return assume(relate(left, "=", right))


def test_a_pole_that_cancels_is_still_a_condition():
    assert algebra.identity(x / x, ONE).hypotheses == {relate(x, "!=", 0)}
    assert evaluate((x + y) * (y / (x + y)), {x: 1, y: -1}) is None


def test_substitution_is_simultaneous():
    assert substitute(x / y, {x: y, y: x}) is y / x
    assert evaluate(x / y, {x: 0, y: 0}) is None


def test_an_instance_needs_its_values_defined():
    theorem = logic.instantiate(algebra.identity(x - x, ZERO), {x: 1 / y})
    assert theorem.hypotheses == {relate(y, "!=", 0)}


def test_the_zero_polynomial_is_not_positive():
    assert algebra.coefficients(x - x, x > 0).conclusion.op == "="


def test_a_sign_is_strict_only_if_a_summand_is():
    assert algebra.coefficients(x * y + y, x > 0, y >= 0).conclusion.op == ">="
    assert algebra.coefficients(x * y + x, x > 0, y >= 0).conclusion.op == ">"


def test_nothing_is_rewritten_under_a_derivative():
    slope = diff(x, x)
    assert logic.rewrite(equation(slope, slope), equation(x, ONE)).conclusion.right is slope


def test_a_case_that_was_skipped_stays_a_hypothesis():
    square = [algebra.structure(x**2, assume(case)) for case in (x < 0, x > 0)]
    assert logic.cases(x, ZERO, square[0], square[0], square[1]).hypotheses == {x < 0}


def test_equity_needs_positive_stacks():
    assert evaluate(equity([x, y], [1]), {x: 1, y: 0}) is None


def test_a_chained_comparison_cannot_drop_its_first_half():
    with pytest.raises(TypeError):
        _ = 0 < x < 1


def test_a_split_needs_its_terms_defined():
    case = algebra.structure(ONE)
    assert logic.cases(1 / x, ZERO, case, case, case).hypotheses == {relate(x, "!=", 0)}


def test_one_bet_assumes_all_that_makes_the_outcomes_a_bet():
    theorem = bets.one_bet(sums.on_average(assume(w > 0)), items([x, y]), {w: items([a, 1 / b])})
    assert theorem.conclusion == (x * a + y * (1 / b) > x * 0 + y * 0)
    chances = {x > 0, y > 0, relate(x + y, "=", 1)}
    assert theorem.hypotheses == {*chances, a > 0, 1 / b > 0, relate(b, "!=", 0)}


def test_a_strict_sum_needs_a_member():
    theorem = sums.termwise(algebra.structure(ONE), each(ONE, Z), each(ZERO, Z), a, R)
    assert theorem.hypotheses == {SIZE > 0}


def image(body, *members):
    return Term("mapped", (abstract(x, body), items(members)))


def bounded_by_image(body):
    least = of_items("least", image(body, Z))
    theorem = assume(substitute(body, {x: a}) >= least)
    return sums.termwise(theorem, each(substitute(body, {x: MEMBER}), Z), each(least, Z), a, R)


def test_a_member_is_bounded_by_the_image_of_its_list_only_where_that_is_defined():
    assert bounded_by_image(y - x).hypotheses == set()
    assert bounded_by_image(1 / x).hypotheses == set(conditions(image(1 / x, Z))) != set()


def test_the_image_of_a_list_may_not_mention_the_member():
    least = of_items("least", image(a - x, Z))
    theorem = logic.discharge(algebra.identity(a - a, ZERO), assume(a - a >= least))
    with pytest.raises(KernelError, match="must be new"):
        sums.termwise(theorem, each(MEMBER - MEMBER, Z), each(ZERO, Z), a, R)


def test_the_image_of_another_list_says_nothing_of_a_member():
    least = of_items("least", image(x, Term("list", name="u")))
    with pytest.raises(KernelError, match="must be new"):
        sums.termwise(assume(a >= least), each(MEMBER, Z), each(least, Z), a, R)


@pytest.mark.parametrize("inner", [Z, Term("span", (ONE, y))])
def test_a_sum_over_a_mapped_list_keeps_its_value_when_unfolded(inner):
    squares, point = image(x * x + y, inner), {Z: [2, 3, 5], y: 3}
    others = each(MEMBER * of_items("sum", OTHERS), squares)
    for term in (of_items("sum", squares), of_items("len", squares), others):
        assert evaluate(definition(term), point) == evaluate(term, point) is not None


def test_an_inner_sum_hides_the_member_of_an_outer_one():
    inner = each(MEMBER, OTHERS)
    assert definition(each(MEMBER * inner, x, y)) is x * each(MEMBER, y) + y * each(MEMBER, x)


def test_a_call_that_no_clause_fits_is_undefined():
    term = call(define("h", ([x], x)), [x, y])
    assert conditions(term) == [relate(term, "=", term)]
    assert evaluate(term, {x: 1, y: 1}) is None


def test_the_first_prize_goes_by_chips_only_if_there_are_any():
    table = Term("payout", (items([x, y]), items([1])))
    assert first_prize(table).hypotheses == {x >= 0, y >= 0, x + y > 0}


def test_an_induction_hypothesis_keeps_its_conditions_and_its_list_shorter():
    supposed = suppose(Statement(frozenset([TOTAL < 1]), TOTAL <= 1), Z)
    longer = logic.instantiate(supposed, {Z: items([Z, a])})
    assert longer.hypotheses == {of_items("sum", Z, a) < 1, of_items("len", Z, a) < LIMIT}
    assert longer.suppositions == supposed.suppositions


def test_a_result_that_supposes_itself_is_no_proof():
    supposed = suppose(Statement(frozenset(), ONE < 0), Z)
    with pytest.raises(KernelError, match="rest on an induction hypothesis"):
        require_proof(supposed, ONE < 0, [SIZE < LIMIT], {Z: [], LIMIT: 1})


def test_hypotheses_that_contradict_each_other_prove_nothing():
    theorem = logic.absurd(logic.chain(assume(x < 0), assume(ZERO < x)), ONE < 0)
    with pytest.raises(KernelError, match="does not satisfy"):
        require_proof(theorem, ONE < 0, [x < 0, ZERO < x], {x: 1})


def test_q_is_equation_1_and_not_the_lemma_or_the_recurrence():
    with pytest.raises(KernelError, match="differ"):
        algebra.identity(q(x, y, Z), y / (x + y) * p(x + y, Z) - p(y, Z, 1 - x - y - TOTAL))
    with pytest.raises(KernelError, match="differ"):
        algebra.identity(q(x, y, Z, a), q(x, y, Z) * a / (1 - x - y - TOTAL) + p(y, Z, a, x))
    # Unlike the lemma's right side, equation (1) has no pole at x + y = 0.
    assert relate(x + y, "!=", 0) not in algebra.identity(q(x, y, a), q(x, y, a)).hypotheses


def nodes(folder):
    return [node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_text()))]


def test_no_check_is_an_assert():
    assert not any(isinstance(node, ast.Assert) for node in nodes(PACKAGE))
