"""The kernel's word on a step."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from icmsym.base.errors import InputError
from icmsym.proof.kernel.terms import KernelError
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.kernel.verdicts import require_proof
from icmsym.proof.language.elaboration import Elaborator
from icmsym.proof.language.problem import Problem, problem_of
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.syntax import Node
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.deciding import Portfolio
from icmsym.proof.notes.sources import open_note
from icmsym.proof.notes.structure import Proof, Result
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.shipped import shipped
from icmsym.proof.tactics.context import Lemma, OutOfEffort

from .clock import stopped_clock
from .sequences import as_sequences
from .setting import Setting
from .trees import has, letters

GIVING_UP = InputError, KernelError, NotShown, OutOfEffort, RecursionError


class _Checker(Checker):
    def theorem(self, result: Result) -> Theorem:
        with stopped_clock():  # Each lemma of the library is checked once in a process.
            return super().theorem(result)


_checker = _Checker()


def hypotheses_of_proof(setting: Setting, goal: Node) -> list[Node] | None:
    """Those that the proof uses, if there is one."""
    given = hypotheses_in(setting)
    if goal.text == "=":  # The prover would name conditions that it has no need of.
        own = letters(goal, *(tree for tree in given if tree.text == "="))
        given = [tree for tree in given if letters(tree) <= own]
    forms: list[tuple[list[Node], list[Node]]] = [([goal, *given], [])]
    if has([goal], "index", "^") and (other := as_sequences([goal, *given])):
        forms.insert(int(goal.text == "="), other)
    for (shown, *hypotheses), declared in forms:
        with suppress(*GIVING_UP):
            if (used := _used(shown, hypotheses, [*setting.declarations(), *declared])) is not None:
                return [tree for tree, form in zip(given, hypotheses, strict=True) if form in used]
    return None


def _used(goal: Node, given: list[Node], declarations: list[Node]) -> list[Node] | None:
    if goal.op == "iff":
        one, other = goal.args
        forth = _used(other, [*given, one], declarations)
        back = None if forth is None else _used(one, [*given, other], declarations)
        return None if forth is None or back is None else [t for t in given if t in forth + back]
    problem = problem_of(goal, [*declarations, *given], scope := Scope())
    portfolio, shown, hypotheses = portfolio_for(problem), problem.statement, problem.hypotheses
    if (theorem := portfolio.briefly(hypotheses, shown, [*_citations(goal)])) is None:
        return None
    if (point := portfolio.point_of(hypotheses, shown)) is None:
        return None
    require_proof(theorem, shown, hypotheses, point)
    return [t for t in given if not theorem.hypotheses.isdisjoint(Elaborator(scope).conditions(t))]


def _citations(goal: Node) -> Iterator[Lemma]:
    """Results that take an induction which no short search finds."""
    if any((node.op, node.text) == ("notation", "q") for node in goal.walk()):
        yield _lemma("paper.md", "lemma-1")
    if any(node.op == "^" and node.args[0].text == "product" for node in goal.walk()):
        yield _lemma("analysis.md", "arithmetic-geometric")
        yield _lemma("analysis.md", "geometric-harmonic")


def hypotheses_in(setting: Setting) -> list[Node]:
    """Without what says nothing, and what speaks only of how long a list is."""
    nodes = [*setting.goal.walk()]
    ends = [node.args[0].text for node in nodes if node.op == "list" and node.args]
    named = [node.text for node in nodes if node.op == "name"]
    idle = {end for end in ends if ends.count(end) == named.count(end)}
    if any(node.op == "notation" and node.text in ("p", "q", "g") for node in nodes):
        return [tree for tree in setting.given if not letters(tree) <= idle]
    return [tree for tree in setting.given if tree.op != "in" or tree.args[1].text != "reals"]


@cache
def _lemma(note: str, result: str) -> Lemma:
    with stopped_clock():
        return _checker.lemma(open_note(shipped(note)).note.citable[result])


def portfolio_for(problem: Problem) -> Portfolio:
    return _checker.portfolio(Result("lemma", None, "", "a display", 0, problem, Proof(0)))
