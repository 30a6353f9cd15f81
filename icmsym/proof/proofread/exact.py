"""The kernel's word on a step: a proof, or an exact witness."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice

from icmsym.base.errors import InputError
from icmsym.proof.kernel.evaluation import Point, Value
from icmsym.proof.kernel.terms import KernelError, Term
from icmsym.proof.kernel.verdicts import require_proof
from icmsym.proof.language.elaboration import Elaborator
from icmsym.proof.language.problem import Problem, problem_of
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.syntax import Node
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.deciding import Portfolio
from icmsym.proof.notes.refuting import refuted_at
from icmsym.proof.notes.ruling import Ruling
from icmsym.proof.notes.sources import open_note
from icmsym.proof.notes.structure import Proof, Result
from icmsym.proof.prover.given import NotShown
from icmsym.proof.shipped import shipped
from icmsym.proof.tactics.arguing import argued
from icmsym.proof.tactics.arithmetic import is_plain
from icmsym.proof.tactics.context import Attempt, Context, Lemma, OutOfEffort
from icmsym.proof.tactics.side_goals import side_goal

from .floats import UNDEFINED, OutOfReach, Values
from .setting import Setting
from .trees import compared, has, letters, name, number

_GIVING_UP = InputError, KernelError, NotShown, OutOfEffort, RecursionError
_checker = Checker()


def hypotheses_of_proof(setting: Setting, goal: Node) -> list[Node] | None:
    """Those that the proof uses, if there is one."""
    given = _given(setting)
    if goal.text == "=":  # The prover would name conditions that it has no need of.
        own = letters(goal, *(tree for tree in given if tree.text == "="))
        given = [tree for tree in given if letters(tree) <= own]
    with suppress(*_GIVING_UP):
        problem = problem_of(goal, [*setting.declarations(), *given], scope := Scope())
        portfolio, shown, hypotheses = _portfolio(problem), problem.statement, problem.hypotheses
        has_q = any((node.op, node.text) == ("notation", "q") for node in goal.walk())
        cited = [_closed_form_of_q()] if has_q else []
        if (theorem := portfolio.briefly(hypotheses, shown, cited)) is None:
            return None
        if (point := portfolio.point_of(hypotheses, shown)) is None:
            return None
        require_proof(theorem, shown, hypotheses, point)
        used = theorem.hypotheses
        return [t for t in given if not used.isdisjoint(Elaborator(scope).conditions(t))]
    return None


def refutation(setting: Setting) -> Ruling | None:
    """At a point where both sides are defined, and what may be positive is."""
    goal, points = setting.goal, [*islice(_failing(setting), 6)]
    sample = points[0] if points else next(setting.sampler.points(), None)
    if sample is None:
        return None
    positive = [x for x in sorted(letters(goal)) if sample.get(x, 0) > 0]
    given = [*_given(setting), *(compared(name(x), ">", number(0)) for x in positive)]
    with suppress(*_GIVING_UP):
        problem = problem_of(goal, [*setting.declarations(), *given], Scope())
        portfolio, shown, hypotheses = _portfolio(problem), problem.statement, problem.hypotheses
        for near in islice(_rounded(problem, points, given, goal), 2):
            if (point := argued(near, hypotheses, shown, portfolio.argument)) is not None:
                return refuted_at(point, hypotheses, shown)
        if has([goal], "bind") and not points:
            return None
        ruling = portfolio.refutation(hypotheses, shown, thoroughly=False)
        if ruling is None and points and is_plain([shown, *hypotheses]):
            ruling = portfolio.rule(Context(Attempt(side_goal), hypotheses), shown)
        if ruling and ruling.verdict == "refuted" and None not in (ruling.values or ()):
            return ruling
    return None


def _given(setting: Setting) -> list[Node]:
    """Without what says nothing, and what speaks only of how long a list is."""
    nodes = [*setting.goal.walk()]
    ends = [node.args[0].text for node in nodes if node.op == "list" and node.args]
    named = [node.text for node in nodes if node.op == "name"]
    idle = {end for end in ends if ends.count(end) == named.count(end)}
    if any(node.op == "notation" and node.text in ("p", "q", "g") for node in nodes):
        return [tree for tree in setting.given if not letters(tree) <= idle]
    return [tree for tree in setting.given if tree.op != "in" or tree.args[1].text != "reals"]


def _failing(setting: Setting) -> Iterator[Values]:
    for point in islice(setting.sampler.points(), 12):
        with suppress(*UNDEFINED, OutOfReach):
            if not point.holds(setting.goal):
                yield point


def _rounded(
    problem: Problem, points: Sequence[Values], given: Sequence[Node], goal: Node
) -> Iterator[Point]:
    """Simple fractions near points at which floats say that it fails."""
    if any(leaf.op != "variable" for leaf in problem.variables):
        return
    for denominator, point in ((d, point) for d in (1, 2, 5, 30) for point in points):
        near: dict[Term, Value] = {}
        kept = dict(point)
        for leaf in problem.variables:
            near[leaf] = value = Fraction(point[leaf.name]).limit_denominator(denominator)
            point[leaf.name] = float(value)
        is_witness = False
        with suppress(*UNDEFINED, OutOfReach):
            is_witness = all(map(point.holds, given)) and not point.holds(goal)
        point.update(kept)
        if is_witness:
            yield near


@cache
def _closed_form_of_q() -> Lemma:
    """It takes an induction that no short search finds."""
    return _checker.lemma(open_note(shipped("paper.md")).note.citable["lemma-1"])


def _portfolio(problem: Problem) -> Portfolio:
    return _checker.portfolio(Result("lemma", None, "", "a display", 0, problem, Proof(0)))
