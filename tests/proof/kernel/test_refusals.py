"""Ways to a false theorem, each of which the kernel must close."""

import ast
from pathlib import Path

import pytest
from icmsym.proof.kernel.jensen import jensen, one_bet
from support.random_terms import w, x, y

import icmsym
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import diff, equity, p
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Term, as_term, relate, substitute
from icmsym.proof.kernel.theorem import Inference, Theorem
from icmsym.proof.prover.given import Given, NotShown

PACKAGE = Path(icmsym.__file__).parent
Z = Term("list", name="z:k")
assume = logic.assume
FAKE = Inference(relate(0, "=", 1), (), frozenset(), frozenset())


def equation(left, right):
    return assume(relate(left, "=", right))


REFUSED = {
    "a float": lambda: x + 0.5,
    "a fractional power": lambda: Term("^", (x, y)),
    "a list as a number": lambda: Z + 1,
    "a forged theorem": lambda: Theorem(frozenset(), x > 0, frozenset(), "assume", (), object()),
    "a look-alike instantiated": lambda: logic.instantiate(FAKE, {}),
    "a look-alike discharged": lambda: logic.discharge(FAKE),
    "a look-alike as a goal": lambda: logic.side_conditions(assume(x > 0), FAKE),
    "a look-alike as a case": lambda: logic.cases(x, y, FAKE, FAKE, FAKE),
    "a look-alike as a premise": lambda: logic.restate(FAKE, FAKE.conclusion),
    "a tuple as a hypothesis": lambda: assume((x, "=", ZERO)),
    "a false identity": lambda: algebra.identity((x + y) ** 2, x**2 + y**2),
    "a divisor that is always zero": lambda: algebra.identity(1 / (x - x), ONE),
    "strengthening": lambda: logic.restate(assume(x >= 0), x > 0),
    "reversing": lambda: logic.restate(assume(x > y), y > x),
    "opposite links": lambda: logic.chain(assume(x < y), assume(y > w)),
    "two inequations": lambda: logic.chain(
        *(assume(relate(a, "!=", b)) for a, b in [(x, y), (y, x)])
    ),
    "a broken chain": lambda: logic.chain(assume(x < y), assume(x < w)),
    "rewriting by an inequality": lambda: logic.rewrite(equation(x, x), assume(x < y)),
    "dividing by what may be zero": lambda: algebra.structure(1 / x, assume(x >= 0)),
    "a square of what may be undefined": lambda: algebra.structure(p(Z) ** 2),
    "mixed coefficients": lambda: algebra.coefficients(x - y, x > 0, y > 0),
    "an unbounded variable": lambda: algebra.coefficients(x + y, x > 0),
    "differentiating at a point": lambda: algebra.differentiate(equation(w, ZERO), w),
    "substituting for the variable of a derivative": lambda: substitute(diff(w * w, w), {w: ONE}),
    "capture under a derivative": lambda: substitute(diff(x * w, w), {x: w}),
    "moving the hero": lambda: algebra.reorder(equity([x, y, w], [1]), 0, 2),
    "no contradiction": lambda: logic.absurd(assume(x <= x), x > 0),
    "cases that disagree": lambda: logic.cases(x, y, assume(x < y), assume(x < y), assume(x > y)),
}


@pytest.mark.parametrize("attempt", REFUSED)
def test_refused(attempt):
    with pytest.raises(KernelError):
        REFUSED[attempt]()


def test_a_pole_that_cancels_is_still_a_condition():
    assert algebra.identity(x / x, ONE).hypotheses == {relate(x, "!=", 0)}
    assert evaluate((x + y) * (y / (x + y)), {x: 1, y: -1}) is None
    with pytest.raises(NotShown):
        Given(x >= 0).equal(x / x, 1)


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
    slope = diff(w, w)
    assert logic.rewrite(equation(slope, slope), equation(w, ONE)).conclusion.right is slope


def test_a_case_that_was_skipped_stays_a_hypothesis():
    square = [algebra.structure(x**2, assume(case)) for case in (x < 0, x > 0)]
    assert logic.cases(x, ZERO, square[0], square[0], square[1]).hypotheses == {x < 0}


def test_equity_needs_positive_stacks():
    assert evaluate(equity([x, y], [1]), {x: 1, y: 0}) is None


def test_a_chained_comparison_cannot_drop_its_first_half():
    with pytest.raises(TypeError):
        _ = 0 < x < 1


class TestJensen:
    value, low, high = 1 / (1 - w), -ONE, ONE / 2
    inside, closed = Given(low < w, w < high), Given(low <= w, w <= high)

    def bets(self, inside, closed):
        curvature = inside.show(diff(self.value, w, 2) > 0)
        defined = closed.show(relate(self.value, "=", self.value))
        return jensen(curvature, defined, w, self.low, self.high)

    def test_a_fair_bet_raises_a_convex_value(self):
        half = ONE / 2
        theorem = one_bet(self.bets(self.inside, self.closed), (half, half), (half, -half))
        left, op, right = Given().settle(theorem).conclusion
        assert (evaluate(left, {}) * 3, op, evaluate(right, {})) == (4, ">", 1)

    @pytest.mark.parametrize("amounts", [(0, 0), (-1, 0), (1, -1)], ids=["none", "unfair", "big"])
    def test_other_bets_leave_a_false_hypothesis(self, amounts):
        outcomes = [(ONE / 2, as_term(amount)) for amount in amounts]
        with pytest.raises((NotShown, KernelError)):
            Given().settle(one_bet(self.bets(self.inside, self.closed), *outcomes))

    def test_the_value_must_be_defined_at_the_ends(self):
        with pytest.raises(KernelError, match="restricts the wager"):
            self.bets(self.inside, self.inside)

    def test_the_curvature_must_cover_the_range(self):
        with pytest.raises(KernelError, match="restricts the wager"):
            self.bets(Given(w < 0), self.closed)


def nodes(folder):
    return [node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_text()))]


def test_no_check_is_an_assert():
    assert not any(isinstance(node, ast.Assert) for node in nodes(PACKAGE))


def test_the_kernel_imports_nothing_of_ours():
    imports = [node for node in nodes(PACKAGE / "proof/kernel") if isinstance(node, ast.ImportFrom)]
    assert imports
    assert all(node.level <= 1 and not node.module.startswith("icmsym") for node in imports)
