"""An exact point at which a step is false. Floats find it, and the kernel confirms it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from icmsym.proof.derived.connectives import denial
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.evaluation import Bet, Point, Value, as_terms
from icmsym.proof.kernel.terms import Term
from icmsym.proof.kernel.verdicts import require_proof
from icmsym.proof.language.problem import Problem, problem_of
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.unknowns import CHANCE, CONDITIONAL, UNKNOWN
from icmsym.proof.notes.answers import Answer, answer_for
from icmsym.proof.notes.refuting import refuted_at
from icmsym.proof.notes.ruling import Ruling
from icmsym.proof.tactics.arguing import argued
from icmsym.proof.tactics.arithmetic import is_plain
from icmsym.proof.tactics.context import Attempt, Context
from icmsym.proof.tactics.side_goals import side_goal

from .exact import GIVING_UP, hypotheses_in, portfolio_for
from .floats import OUTCOMES
from .sampling import Sampler
from .setting import Setting
from .translation import PI
from .trees import NOWHERE, compared, has, letters, name, number, shown

_MOST_POINTS, _MOST_TURNS = 2, 3
_NEAR_PI = Fraction("3.141593")
_SPECIAL = re.compile(r"(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|erfc?|det|[ΓΦζ]")
_KNOWN = {"E", "var", "cov", "diff", "sqrt", "abs", "exp", "log", "factorial", "binomial", "sum"}


def witness(setting: Setting) -> Answer | None:
    """Both sides are defined there, and what may be positive is. An unknown function is a line,
    or falls geometrically if a sum or an integral has no end."""
    trees = [setting.goal, *hypotheses_in(setting)]
    called = sorted({node.text for tree in trees for node in tree.walk() if node.op == "call"})
    is_endless = has(trees, "infinity")

    def as_line(node: Node) -> Node:
        if node.op != "call":
            return node
        level, slope = map(name, _coefficients(node.text))
        return _line(level, slope, node.args[0], is_damped=is_endless)

    goal, *given = (tree.rewritten(as_line) for tree in trees)
    unknowns = {key: node for key, node in setting.unknowns.items() if key in letters(*trees)}
    if any(_has_a_fixed_meaning(setting.unknowns[key]) for key in (*unknowns, *called)):
        return None
    given += [limit for key, node in unknowns.items() for limit in _range_of(name(key), node)]
    random = [tree for tree in setting.declarations() if tree.text != "function"]
    with suppress(*GIVING_UP):
        if ruling := _refutation(goal, given, random, Sampler(given, goal, setting.bets)):
            return _as_written(ruling, setting, called, is_damped=is_endless)
    return None


def _coefficients(function: str) -> tuple[str, str]:
    return f"{function}_level", f"{function}_slope"


def _line(level: Node, slope: Node, x: Node, *, is_damped: bool) -> Node:
    if is_damped:
        return Node("*", NOWHERE, (level, Node("^", NOWHERE, (number(2), x))), "/")
    return Node("+", NOWHERE, (level, Node("*", NOWHERE, (slope, x), "*")), "+")


def _has_a_fixed_meaning(unknown: Node) -> bool:
    """As sin(x) has, to which a witness cannot give just any value."""
    return any(
        _SPECIAL.fullmatch(part.text) or (part.op == "notation" and part.text not in _KNOWN)
        for part in unknown.walk()
    )


def _range_of(value: Node, unknown: Node) -> Iterator[Node]:
    if unknown.op == UNKNOWN and unknown.text in (CHANCE, CONDITIONAL):
        yield Node("chain", NOWHERE, (number(0), value, number(1)), "< <")


def _refutation(
    goal: Node, given: Sequence[Node], declared: Sequence[Node], sampler: Sampler
) -> Ruling | None:
    sampler.looks_true(goal)
    points = [*islice(sampler.failing(goal), _MOST_POINTS)]
    if (sample := next(iter(points or sampler.points()), None)) is None:
        return None
    problem = problem_of(goal, [*declared, *given], Scope())
    near = (sampler.simplified(p, goal, turn) for p in points for turn in range(_MOST_TURNS))
    for numbers in islice(filter(None, near), 2):
        with suppress(KeyError, *GIVING_UP):
            point = {leaf: _value(leaf, numbers) for leaf in problem.variables}
            if ruling := _confirmed(problem, point):
                return ruling
    if PI in letters(goal, *given) or (has([goal], "bind") and not points):
        return None
    # The prover's own search finds irrational points, and lists of the right length.
    positive = [compared(name(x), ">", number(0)) for x in letters(goal) if sample.get(x, 0) > 0]
    problem = problem_of(goal, [*declared, *given, *sorted(positive, key=shown)], Scope())
    portfolio, broken, hypotheses = portfolio_for(problem), problem.statement, problem.hypotheses
    ruling = portfolio.refutation(hypotheses, broken, thoroughly=False)
    if ruling is None and points and is_plain([broken, *hypotheses]):
        ruling = portfolio.rule(Context(Attempt(side_goal), hypotheses), broken)
    is_refuted = ruling and ruling.verdict == "refuted" and None not in (ruling.values or ())
    return ruling if is_refuted else None


def _value(leaf: Term, numbers: Mapping[str, Fraction]) -> Value:
    if leaf.name == PI:
        return _NEAR_PI
    if leaf.op == "bet":
        amounts = tuple(numbers[f"{leaf.name}@{n}"] for n in range(OUTCOMES))
        return Bet((Fraction(1, OUTCOMES),) * OUTCOMES, amounts)
    if leaf.op == "list":
        count = sum(key.startswith(f"{leaf.name}[") for key in numbers)
        return [numbers[f"{leaf.name}[{n + 1}]"] for n in range(count)]
    return numbers[leaf.name]


def _confirmed(problem: Problem, point: Point) -> Ruling | None:
    portfolio, broken, hypotheses = portfolio_for(problem), problem.statement, problem.hypotheses
    if (found := argued(point, hypotheses, broken, portfolio.argument)) is None:
        return None
    ruling = refuted_at(found, hypotheses, broken)
    if None in (ruling.values or ()):
        return None
    if not (pi := {leaf: value for leaf, value in point.items() if leaf.name == PI}):
        return ruling
    # The kernel has no pi, so it must be a witness for every number between pi's bounds.
    others = {leaf: value for leaf, value in point.items() if leaf not in pi}
    bounds = tuple(h for h in hypotheses if (h.left - h.right).free == pi.keys())
    wanted = [denial(broken), *(h for h in hypotheses if h not in bounds)]
    for relation in (r for r in wanted if pi.keys() & (r.left - r.right).free):
        there = logic.instance(relation, as_terms(others))
        if (theorem := portfolio.briefly(bounds, there)) is None:
            return None
        require_proof(theorem, there, bounds, pi)
    return Ruling("refuted", ruling.reason, point=others, goal=broken)


def _as_written(
    ruling: Ruling, setting: Setting, called: Sequence[str], *, is_damped: bool
) -> Answer:
    """With the unknowns as the author spelt them."""
    answer = answer_for(ruling)
    values = {leaf.name: value for leaf, value in ruling.point.items()}
    hidden = {key for function in called for key in _coefficients(function)}
    point = [
        (setting.in_words(name(key)), kind, value)
        for key, kind, value in answer.point or ()
        if key not in hidden
    ]
    for function in called:
        level, slope = (number(str(values.get(key, 0))) for key in _coefficients(function))
        line = _line(level, slope, name("k"), is_damped=is_damped)
        call = Node("call", NOWHERE, (name("k"),), function)
        point.append((setting.in_words(call), "text", shown(line)))
    return answer._replace(point=point)
