"""Goals for the tactics, with no schedule, library or hunt for witnesses around them."""

from icmsym.proof.language.problem import parse_problem
from icmsym.proof.notes import library
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.deciding import EFFORT
from icmsym.proof.notes.reading import standing_alone
from icmsym.proof.tactics.context import Attempt, Context
from icmsym.proof.tactics.side_goals import prepare, side_goal
from icmsym.proof.theories.known import THEORIES

_CHECKER = Checker(recall=None)


def law(id):
    return _CHECKER.lemma(library.library().citable[id])


def theorem(id):
    return law(id).theorem()


def posed(statement, given="", by=()):
    """The context of the hypotheses, which cites these laws, and the goal."""
    problem = parse_problem(statement, [given] if given else [], standing_alone(library.library))
    background = [_CHECKER.lemma(fact) for fact in library.background()]
    attempt = Attempt(side_goal, lambda: background, theories=THEORIES, law=theorem, effort=EFFORT)
    context = Context(attempt, problem.hypotheses, lemmas=[*map(law, by)])
    prepare(context)
    return context, problem.statement


def is_proof(theorem, context, goal):
    return theorem.conclusion == goal and theorem.hypotheses <= context.hypotheses.keys()
