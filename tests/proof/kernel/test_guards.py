"""Each guard of the kernel refuses for its own reason, so that none can go missing unnoticed."""

import ast
import traceback
from fractions import Fraction
from pathlib import Path
from unittest.mock import patch

import pytest
from support.random_theorems import (
    COUNT,
    GROWTH,
    HALF,
    MEMBER,
    OTHERS,
    R,
    W,
    Z,
    a,
    b,
    call,
    define,
    each,
    f,
    h,
    v,
    w,
    x,
    y,
)

from icmsym.proof.axioms import axiom
from icmsym.proof.kernel import algebra, bets, declared, logic, propositions, sums, terms
from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.definitions import definition, diff, negation, of_items, whole
from icmsym.proof.kernel.evaluation import Argued, Bet, as_terms, evaluate, holds
from icmsym.proof.kernel.induction import LIMIT, induction, list_cases, suppose
from icmsym.proof.kernel.logic import assume, instantiate
from icmsym.proof.kernel.normal_form import Ring
from icmsym.proof.kernel.recursion import ITSELF
from icmsym.proof.kernel.sums import mean
from icmsym.proof.kernel.terms import (
    ONE,
    ZERO,
    KernelError,
    Term,
    abstract,
    applied,
    as_term,
    items,
    relate,
    substitute,
)
from icmsym.proof.kernel.theorem import Inference, Statement, Theorem
from icmsym.proof.kernel.verdicts import require_proof, require_witness
from icmsym.proof.language.poker import p

FAKE = Inference(relate(0, "=", 1), (), frozenset(), frozenset())
TRUE, TOTAL, SIZE = algebra.structure(ONE), of_items("sum", Z), of_items("len", Z)
FLIP = Bet((HALF, HALF), (Fraction(-1), Fraction(1)))
ABS = Term("abs", (x,))
# It is 1 where w is not 0, and else 0.
HIDDEN_BET = terms.truth(of_items("len", 1 / w) > 0)
# The lengths of these lists depend on the outcome. They are empty where w is 0.
UP_TO_W = Term("span", (ONE, w))
W_TIMES = Term("mapped", (abstract(x, v), items([UP_TO_W])))
AVERAGE, SIZE_OF = define("average", ([x], mean(x))), define("size", ([x], ABS))


def equation(left, right):
    return assume(relate(left, "=", right))


def claim(conclusion, *hypotheses):
    return Statement(frozenset(hypotheses), conclusion)


def assuming(theorem, relation):
    return logic.discharge(theorem, assume(relation))


def supposed(relation):
    return suppose(claim(relation), Z)


def false_unless_zero():
    """A step that supposes its conclusion for the size 0, which is always smaller."""
    shorter = logic.restate(assume(SIZE > 0), ZERO < SIZE)
    is_natural = algebra.compute(whole(ZERO) > 0), algebra.compute(ZERO >= 0)
    below = logic.chain(shorter, equation(SIZE, LIMIT))
    return logic.discharge(suppose(claim(ONE < 0), ZERO), below, *is_natural)


def every(name, relation):
    return Term("forall", (abstract(name, terms.truth(relation)),))


def slope(body, at=ONE):
    return Term("slope", (abstract(x, body), at))


def one(op, *args):
    return Term(op, tuple(map(as_term, args)))


def itself(*groups):
    return call(ITSELF, *groups)


def payout(stacks, prizes):
    return Term("payout", (items(stacks), items(prizes)))


def guarded(formula, guard=None, otherwise=None):
    """A definition of x that is undefined unless the guard holds."""
    otherwise = otherwise or call(define("nothing", ([], 1 / ZERO)), [])
    body = Term("if", (guard or terms.truth(x > 0), formula, otherwise))
    return define("guarded", ([x], body))


def declaring(head, has_value=lambda: TRUE, asks="domain", groups=((ONE,),)):
    """Asks about a new symbol, which is then forgotten."""
    with patch.dict(terms.SYMBOLS), patch.object(declared, "_DECLARED", {*declared._DECLARED}):
        declared.declare_guarded(head, ["items"], has_value, lambda *_: True, sum)
        return getattr(terms.SYMBOLS[head.name], asks)(*map(items, groups))


def with_value_if_positive(head):
    term = call(head, [x])
    step = algebra.by_definition(term)
    body = step.conclusion.right
    branch = relate(body, "=", body.args[1])
    taken = propositions.tautology(
        branch, propositions.lazily(body), assume(x > 0), algebra.identity(x, x)
    )
    return logic.side_conditions(taken, algebra.identity(term, term))


def one_bet(relation=None, chances=(1,), amounts=(1,), bet=w):
    theorem = sums.on_average(assume(w > 0)) if relation is None else assume(relation)
    return bets.one_bet(theorem, items(chances), {bet: items(amounts)})


def termwise(theorem=None, left=None, right=None, member=a, others=R):
    left, right = left or each(MEMBER, Z), right or each(ZERO, Z)
    return sums.termwise(theorem or assume(member > 0), left, right, member, others)


def split(statement, empty, other, longer=(Z, a)):
    return list_cases(statement, Z, items(longer), empty, other)


NOTHING, MORE = of_items("sum"), of_items("sum", Z, a)
ZERO_SUM = algebra.identity(NOTHING, ZERO)

# Each complaint, and the attempts that must draw it.
GUARDS = {
    # Terms
    "cannot take these": [
        lambda: Term("^", (x, y)),
        lambda: Term("^", (x, as_term(HALF))),
        lambda: Z + 1,
        lambda: GROWTH + 1,
        lambda: Term("tan", (x,)),
        lambda: mean(MEMBER),
        lambda: payout([Z], [1]),
        lambda: Term("each", (x, x, OTHERS, items([Z]))),
    ],
    "may have no derivative": [
        lambda: diff(ABS, x),
        lambda: diff(call(SIZE_OF, [x]), x),
        lambda: diff(diff(ABS * y, y), x),
        lambda: diff(payout([x, y], [1]), x),
        lambda: diff(Term("abs", (f,)), x),
        lambda: instantiate(equation(diff(f, x), y), {f: ABS}),
    ],
    "not an exact number": [
        lambda: x + 0.5,
        lambda: evaluate(x, {x: 0.5}),
        lambda: evaluate(mean(w), {w: Bet((0.5, 0.5), FLIP.amounts)}),
    ],
    "cannot compare": [lambda: relate(x, "==", y), lambda: MEMBER > 0, lambda: Z > 0],
    "cannot stand for": [
        lambda: substitute(TOTAL, {Z: x}),
        lambda: substitute(p(x), {x: items([Z])}),
        lambda: substitute(LIMIT, {LIMIT: ONE}),
    ],
    "would change a derivative": [
        lambda: substitute(diff(x * x, x), {x: y}),
        lambda: substitute(diff(x * y, x), {y: x}),
        lambda: substitute(diff(x * y, x), {y: f}),
        lambda: substitute(diff(TOTAL, x), {Z: items([x])}),
        lambda: algebra.by_definition(each(diff(MEMBER * x, x), x)),
        lambda: algebra.by_definition(call(define("d", ([x, y], diff(x * y, x))), [x, x])),
    ],
    # Theorems
    "only the kernel's rules": [
        lambda: Theorem(frozenset(), x > 0, frozenset(), "assume", (), object())
    ],
    "by position": [lambda: assume(relation=x > 0)],
    "that is no hypothesis": [lambda: assume((x, "=", ZERO))],
    "that is no theorem": [
        lambda: instantiate(FAKE, {}),
        lambda: logic.discharge(FAKE),
        lambda: propositions.tautology(FAKE.conclusion, FAKE),
        lambda: propositions.deduce(x > 0, FAKE),
        lambda: propositions.generalize(x, FAKE),
        lambda: propositions.specialize(FAKE, ONE),
        lambda: require_proof(FAKE, FAKE.conclusion, [], {}),
        lambda: logic.side_conditions(TRUE, FAKE),
        lambda: logic.cases(x, y, FAKE, FAKE, FAKE),
        lambda: logic.restate(FAKE, FAKE.conclusion),
        lambda: bets.one_bet(FAKE, items([1]), {}),
        lambda: induction(claim(FAKE.conclusion), Z, FAKE),
        lambda: split(claim(FAKE.conclusion), FAKE, FAKE),
    ],
    "must be new": [
        lambda: propositions.generalize(x, assume(x > 0)),
        lambda: termwise(),
        lambda: induction(claim(SIZE <= LIMIT), Z, TRUE),
        lambda: split(claim(TOTAL > a), TRUE, TRUE),
        lambda: split(claim(TOTAL > of_items("sum", R)), TRUE, TRUE, (R, a)),
    ],
    # Logic
    "does not restate": [
        lambda: logic.restate(assume(x >= 0), x > 0),
        lambda: logic.restate(assume(x > y), y > x),
    ],
    "does not start where": [lambda: logic.chain(assume(x < y), assume(x < a))],
    "only equations rewrite": [lambda: logic.rewrite(equation(x, x), assume(x < y))],
    "that is no instance": [
        lambda: instantiate(assume(each(x, Z) > 0), {x: MEMBER}),
        lambda: instantiate(TRUE, {LIMIT: ONE}),
        lambda: propositions.specialize(assume(x > 0), ONE),
        lambda: propositions.specialize(assume(every(x, x > 0) > 0), MEMBER),
    ],
    "a constant cannot become a bet": [
        lambda: instantiate(algebra.by_definition(mean(x)), {x: w}),
        lambda: instantiate(algebra.by_definition(mean(x)), {x: HIDDEN_BET}),
        lambda: instantiate(algebra.by_definition(mean(TOTAL)), {Z: items([W])}),
        lambda: instantiate(algebra.identity(call(AVERAGE, [x]), x), {x: w}),
        lambda: instantiate(algebra.by_definition(mean(of_items("len", W))), {W: items([UP_TO_W])}),
        lambda: instantiate(algebra.by_definition(mean(of_items("len", W))), {W: items([W_TIMES])}),
    ],
    "the cases disagree": [
        lambda: logic.cases(x, y, assume(x < y), assume(x < y), assume(x > y)),
    ],
    "the case would depend on the outcome": [
        lambda: logic.cases(w, ZERO, TRUE, TRUE, TRUE),
    ],
    "no contradiction": [
        lambda: logic.absurd(assume(x < y), ONE < 0),
        lambda: logic.absurd(assume(x <= x), ONE < 0),
    ],
    # Propositions
    "no tautology": [
        lambda: propositions.tautology(x > 0),
        lambda: propositions.tautology(x >= 0, assume(negation(terms.truth(x < 0)) > 0)),
        lambda: propositions.tautology(every(x, x > y) > 0, assume(every(y, x > y) > 0)),
    ],
    "the premise would depend on the outcome": [
        lambda: propositions.deduce(w > 0, sums.on_average(assume(w > 0)))
    ],
    "not worked out lazily": [
        lambda: propositions.lazily(x),
        lambda: propositions.lazily(call(GROWTH, [x])),
    ],
    "is no function of": [lambda: abstract(w, w), lambda: abstract(x, Z)],
    "cannot be put into this function": [
        lambda: terms.opened(abstract(x, mean(x)), w),
        lambda: terms.opened(abstract(x, each(x, Z)), MEMBER),
        lambda: terms.opened(abstract(x, diff(x * y, y)), y),
        lambda: terms.opened(abstract(x, diff(x * y, y)), f),
    ],
    "its measure is no argument": [
        lambda: define("h", ([x], x), measure=(0, 1)),
        lambda: define("h", ([Z, x], x), measure=(0, 1)),
    ],
    "cannot take a mean": [
        lambda: define("h", ([x], mean(x)), measure=(0, 0)),
        lambda: define("h", ([x], call(AVERAGE, [x])), measure=(0, 0)),
    ],
    "there is no such axiom": [lambda: axiom("everything")],
    # Verdicts
    "rest on an induction hypothesis": [lambda: require_proof(supposed(ONE < 0), ONE < 0, [], {})],
    "something other than the statement": [lambda: require_proof(TRUE, ONE > 1, [], {})],
    "assume more than is given": [lambda: require_proof(assume(x > 0), x > 0, [], {x: 1})],
    "does not satisfy the hypotheses": [
        lambda: require_proof(assume(x > 0), x > 0, [x > 0], {x: 0}),
        lambda: require_witness(x > 0, [x > 0], {x: 0}),
    ],
    "holds at the witness": [lambda: require_witness(x > 0, [], {x: 1})],
    # Algebra
    "that is no slope at a name": [
        lambda: algebra.differentiable(x),
        lambda: algebra.differentiable(slope(x, ONE)),
    ],
    "the function may not be smooth": [
        lambda: algebra.differentiable(slope(one("abs", x), x)),
        lambda: algebra.differentiable(slope(applied(h, x), x)),
        lambda: algebra.differentiable(slope(x * w, x)),
        lambda: algebra.differentiable(slope(x * f, x)),
        lambda: algebra.differentiable(slope(1 / (x - y), y)),
    ],
    "that is no slope": [lambda: algebra.derivative(x), lambda: algebra.derivative(slope(x * w))],
    "that is another slope": [
        lambda: algebra.derivative(slope(x), equation(slope(x, y), ONE)),
        lambda: algebra.derivative(slope(x), assume(slope(x) > 0)),
    ],
    "no rule gives the slope": [
        lambda: algebra.derivative(slope(one("floor", x))),
        lambda: algebra.derivative(slope(applied(h, x))),
    ],
    "the relation is false": [lambda: algebra.compute(one("exp", 1) > 3)],
    "the two sides differ": [
        lambda: algebra.identity((x + y) ** 2, x**2 + y**2),
        lambda: algebra.identity(mean(HIDDEN_BET), HIDDEN_BET),
    ],
    "a divisor is zero everywhere": [lambda: algebra.identity(1 / (x - x), ONE)],
    "not in this ring": [lambda: Ring(x).form(y)],
    "compare a term with zero": [lambda: algebra.structure(x, assume(x > y))],
    "no fact gives the sign": [lambda: algebra.structure(p(Z) ** 2)],
    "not known to be nonzero": [lambda: algebra.structure(1 / x, assume(x >= 0))],
    "no sign follows": [
        lambda: logic.chain(assume(x < y), assume(y > a)),
        lambda: logic.chain(assume(relate(x, "!=", y)), assume(relate(y, "!=", x))),
        lambda: algebra.coefficients(x - y, x > 0, y > 0),
        lambda: algebra.coefficients(x + y, x > 0),
    ],
    "that is no bound": [
        lambda: algebra.coefficients(ONE, x < 0),
        lambda: algebra.coefficients(ONE, x > y),
    ],
    "only an equation can": [lambda: algebra.differentiate(assume(x < y), x)],
    "is not strict": [
        lambda: algebra.differentiate(equation(x, ZERO), x),
        lambda: algebra.differentiate(equation(f, ZERO), x),
    ],
    "a hypothesis is not smooth": [
        lambda: algebra.differentiate(
            assuming(algebra.identity(x, x), terms.truth(relate(x, "=", 0)) > 0), x
        )
    ],
    # Definitions
    "take different arguments": [lambda: define("h", ([], ONE), ([x], [y], ONE))],
    "has two lists": [lambda: define("h", ([Z, R], TOTAL))],
    "an argument is no name": [lambda: define("h", ([x * x], x)), lambda: define("h", ([w], w))],
    "have one name": [lambda: define("h", ([x], [x], x))],
    "its value is no number": [lambda: define("h", ([Z], Z))],
    "a name that is no argument": [
        lambda: define("h", ([x], y)),
        lambda: define("h", ([x], MEMBER)),
        lambda: define("h", ([x], LIMIT)),
    ],
    "two clauses overlap": [
        lambda: define("h", ([x], ONE), ([y], ZERO)),
        lambda: define("h", ([Z], ONE), ([], ZERO)),
        lambda: define("h", ([Z, x], ONE), ([x, y, Z], ZERO)),
    ],
    "calls itself wrongly": [lambda: define("h", ([Z, x], itself([Z], [x])))],
    "it is circular": [
        lambda: define("h", ([x], itself([x]) + 1)),
        lambda: define("h", ([Z, x], itself([Z, Z]))),
        lambda: define("h", ([Z, x], [R], itself([R], [Z, x]))),
        lambda: define("h", ([Z, x], [R, y], itself([Z], [R, x, y]) + itself([Z, x, y], [R]))),
        lambda: define("h", ([Z, x], each(itself([OTHERS]), Z, x, x))),
        lambda: define("h", ([x], terms.truth(relate(x, "=", x)) + mean(itself([x])))),
    ],
    "that is no definition": [lambda: definition(call(Term("definition", name="h"), [x]))],
    "takes other arguments": [lambda: definition(call(GROWTH, [x], [y]))],
    # Induction
    "the size would depend on the outcome": [lambda: suppose(claim(ONE > 0), w)],
    "the step proves something else": [lambda: induction(claim(TOTAL > 0), Z, TRUE)],
    "the step assumes too much": [
        lambda: induction(claim(TOTAL > 0), Z, assume(TOTAL > 0)),
        lambda: induction(claim(TOTAL > 0), Z, supposed(TOTAL > 0)),
    ],
    "another induction hypothesis": [
        lambda: induction(claim(ONE < 0, SIZE > 0), Z, false_unless_zero()),
    ],
    "one member and a list": [
        lambda: split(claim(TOTAL > 0), TRUE, TRUE, (Z, ONE)),
        lambda: split(claim(TOTAL > 0), TRUE, TRUE, (Z, a, b)),
        lambda: list_cases(claim(ONE > 0), W, items([W, a]), TRUE, TRUE),
    ],
    "the empty case proves something else": [lambda: split(claim(TOTAL > 0), ZERO_SUM, TRUE)],
    "the second case assumes too much": [
        lambda: split(claim(relate(TOTAL, "=", 0)), ZERO_SUM, equation(MORE, ZERO))
    ],
    # Sums and means
    "that is no multiple": [lambda: sums.linear(), lambda: sums.linear(x + mean(w))],
    "run over different things": [
        lambda: sums.linear(x * each(MEMBER, Z), x * each(MEMBER, R)),
        lambda: sums.linear(x * ABS),
    ],
    "a factor is a bet": [lambda: sums.linear(w * mean(w))],
    "the sums differ": [lambda: termwise(right=each(ZERO, R))],
    "one plain list": [lambda: termwise(left=each(MEMBER, W), right=each(ZERO, W))],
    "a member leaves a list": [lambda: termwise(member=ONE)],
    "does not order the bodies": [
        lambda: termwise(TRUE),
        lambda: termwise(assume(relate(a, "!=", 0))),
    ],
    "unequal values": [lambda: sums.on_average(assume(relate(w, "!=", 0)))],
    # Bets
    "each bet needs each outcome": [lambda: one_bet(amounts=(1, 2)), lambda: one_bet(bet=x)],
    "the outcomes must be fixed": [
        lambda: one_bet(amounts=(v,)),
        lambda: one_bet(amounts=(Z,)),
        lambda: one_bet(relate(mean(w), "=", 0), amounts=(mean(w) + 1,)),
        lambda: one_bet(mean(each(w, Z)) > 0, amounts=(MEMBER,)),
    ],
    "is in the way": [
        lambda: one_bet(mean(call(AVERAGE, [w])) > 0),
        lambda: one_bet(mean(diff(w * x, x)) > 0),
    ],
    "has no amounts": [lambda: one_bet(mean(w * v) > 0)],
    "outside every mean": [lambda: one_bet(w > 0)],
    # Declared symbols
    "no plain formula": [
        lambda: declared.declare(AVERAGE, ["items"]),
        lambda: declared.declare(SIZE_OF, ["items"]),
        lambda: declared.declare(define("outer", ([x], call(GROWTH, [x]))), ["items"]),
    ],
    "that name is taken": [
        lambda: declared.declare(define("exp", ([x], x)), ["items"]),
        lambda: declared.declare(define("p", ([x], x)), ["items"]),
    ],
    "has no guard": [lambda: declaring(GROWTH), lambda: declaring(SIZE_OF)],
    "that is no guard": [
        lambda: declaring(guarded(x, otherwise=ZERO)),
        lambda: declaring(guarded(mean(x))),
        lambda: declaring(guarded(x, terms.truth(call(SIZE_OF, [x]) > 0))),
    ],
    "not shown to suffice": [
        lambda: declaring(guarded(x)),
        lambda: declaring(guarded(x), asks="meaning"),
        lambda: declaring(guarded(x), lambda: algebra.identity(*[call(guarded(x), [x])] * 2)),
        lambda: declaring(guarded(x), lambda: supposed(relate(call(guarded(x), [x]), "=", x))),
    ],
    "no clause fits": [
        lambda: declaring(guarded(x), lambda: with_value_if_positive(guarded(x)), groups=[[Z]])
    ],
    # Points
    "the value depends on the outcome": [lambda: evaluate(w, {w: FLIP})],
    "cannot have such a value": [
        lambda: evaluate(SIZE, {Z: -3}),
        lambda: evaluate(x, {x: [1]}),
        lambda: evaluate(x + 1, {x + 1: 0}),
    ],
    "has two values": [lambda: evaluate(TOTAL, {Z: [1], terms.variable("z 0"): 2})],
    "f is no function": [lambda: evaluate(f, {f: w, w: 1})],
    "is undefined at the point": [
        lambda: evaluate(f, {f: 1 / x, x: 0}),
        lambda: evaluate(x, {x: ONE / ZERO}),
    ],
    "has no fixed value": [
        lambda: evaluate(x, {x: y, y: 1}),
        lambda: evaluate(applied(h, 1), {h: abstract(x, y), y: 1}),
    ],
    "cannot hold a bet": [lambda: as_terms({Z: [FLIP]})],
    "that assumes something": [
        lambda: holds(ONE < 0, Argued({}, [assume(ONE < 0)])),
        lambda: holds(ONE < 0, Argued({}, [supposed(ONE < 0)])),
    ],
    "no point shows what holds for all": [
        lambda: holds(every(x, x * x >= 0) > 0, {}),
        lambda: algebra.compute(every(x, x < 10**9) > 0),
    ],
    "no point gives a value to slope": [lambda: evaluate(slope(x), {})],
    "terms to work out": [lambda: evaluate(one("summation", abstract(x, x), 1, 10**12), {})],
    "does not come down": [lambda: evaluate(call(COUNT, [HALF]), {})],
    "too deep to work out": [lambda: evaluate(call(COUNT, [50_000]), {})],
    "too large to work out": [
        lambda: evaluate(one("factorial", 10**9), {}),
        lambda: evaluate(one("binomial", 10**9, 10**8), {}),
        lambda: evaluate(one("floor", one("exp", 10**7)), {}),
        lambda: evaluate(one("multiplication", abstract(x, as_term(2**100_000)), 1, 30), {}),
    ],
    "these are no chances": [
        lambda: evaluate(mean(w), {w: Bet((HALF, HALF / 2), FLIP.amounts)}),
        lambda: evaluate(mean(w), {w: Bet((2, -1), FLIP.amounts)}),
    ],
    "does not fit the outcomes": [
        lambda: evaluate(mean(x), {x: FLIP}),
        lambda: evaluate(mean(w), {w: FLIP, v: Bet((1,), (1,))}),
    ],
    "gives no value to (x|z)$": [lambda: evaluate(x, {}), lambda: evaluate(call(GROWTH, [Z]), {})],
    "a mean is beside a range": [
        lambda: evaluate(of_items("first", mean(of_items("len", UP_TO_W)), UP_TO_W), {w: FLIP})
    ],
    "no value to a derivative": [lambda: evaluate(diff(f, x), {f: 1, x: 1})],
    "involves an irrational number": [lambda: evaluate(Term("sqrt", (x,)), {x: 2})],
    "too close to tell": [
        lambda: holds(Term("sqrt", (x,)) > 1, {x: 1 + Fraction(2, 10**9000)}),
        lambda: holds(relate(one("exp", one("log", 2)) - 2, "!=", 0), {}),
        lambda: holds(relate(one("exp", one("log", 2)) - 2, "=", 0), {}),
    ],
    "does not change sign": [lambda: evaluate(x, {x: Root((-2, 0, 1), Fraction(2), Fraction(3))})],
    "cannot be irrational": [lambda: evaluate(w, {w: Root((-2, 0, 1), Fraction(1), Fraction(2))})],
}


@pytest.mark.parametrize("complaint", GUARDS)
def test_guard(complaint):
    for attempt in GUARDS[complaint]:
        with pytest.raises(KernelError, match=complaint):
            attempt()


def is_guard(node):
    is_call = isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    return is_call and node.func.id.lstrip("_").startswith(("require", "KernelError"))


def test_every_guard_has_an_attempt():
    reached = set()
    for attempts in GUARDS.values():
        for attempt in attempts:
            with pytest.raises(KernelError) as stop:
                attempt()
            reached |= {(frame.filename, frame.lineno) for frame in traceback.extract_tb(stop.tb)}
    guards = {
        (str(path), node.lineno)
        for path in Path(terms.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if is_guard(node)
    }
    assert len(guards) > len(GUARDS) / 2
    assert guards - reached == set()
