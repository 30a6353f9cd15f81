"""Each result of our notes on the ICM is broken, and keeps its proof. No false one may pass."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from icmsym.proof.kernel.evaluation import holds
from icmsym.proof.kernel.terms import Relation, Term, as_term, fold, items
from icmsym.proof.language.notation import is_formula
from icmsym.proof.notes import checking, deciding, library
from icmsym.proof.notes.sources import open_note
from icmsym.proof.tactics import examples

PROOFS = Path(__file__).parents[3] / "proofs"
OTHER_WAY = {"<": ">", ">": "<", "<=": ">", ">=": "<", "=": "<"}


def changed_nodes(node):
    """A wrong sign, number or index: a member too few, or two in another order."""
    if node.op in ("+", "-"):
        yield Term("+" if node.op == "-" else "-", node.args)
    if node.op in ("+", "-", "*", "/"):
        yield from (
            node.with_args([as_term(a.value + 1) if a is b else b for b in node.args])
            for a in node.args
            if a.op == "number"
        )
    if node.op in OTHER_WAY:
        yield Term(OTHER_WAY[node.op], node.args)
    if node.op == "items" and len(node.args) > 1 and node.args[1].op == "variable":
        yield items(node.args[1:])
        yield items([node.args[1], node.args[0], *node.args[2:]])


def replaced(term, old, new):
    return fold(term, lambda node, args: new if node is old else node.with_args(args))


def mutants(problem):
    (left, op, right), given = problem.statement, problem.hypotheses
    for dropped in given:
        yield replace(problem, hypotheses=tuple(h for h in given if h != dropped))
    statements = [Relation(left, OTHER_WAY[op], right), Relation(left, op[0], right)]
    if is_formula(problem.statement):  # Its comparisons are nodes, and are changed below.
        statements = []
    nodes = {}
    fold(left - right, lambda node, _: nodes.setdefault(node))
    for node in list(nodes)[:-1]:
        for new in changed_nodes(node):
            statements.append(Relation(replaced(left, node, new), op, right))
            statements.append(Relation(left, op, replaced(right, node, new)))
    for statement in dict.fromkeys(statements):
        if statement != problem.statement:
            yield replace(problem, statement=statement)


def is_false(problem):
    point = examples.witness(problem.hypotheses, problem.statement, thoroughly=False)
    fits = point is not None and all(holds(h, point) for h in problem.hypotheses)
    return fits and not holds(problem.statement, point)


def results_of(name):
    if name in ("library.md", "lists.md"):
        return library.library().results if name == "library.md" else library.background()
    return [r for r in open_note(PROOFS / name).note.results if r.kind != "counterexample"]


def break_each(results, monkeypatch):
    checker, random, tried, false = checking.Checker(), Random(0), 0, 0
    for result in results:
        assert checker.ruling(result).verdict == "proved"
        broken = list(mutants(result.problem))
        for problem in random.sample(broken, min(len(broken), 3)):
            tried += 1
            if not is_false(problem):
                continue
            false += 1
            with monkeypatch.context() as patch:
                # With no witness to stop it, the proof is followed as far as it goes.
                patch.setattr(deciding.Portfolio, "refutation", lambda *_, **__: None)
                patch.setattr(deciding, "EFFORT", 150)
                ruling = checker.lenient_ruling(replace(result, problem=problem))
            assert ruling.verdict != "proved", (result.id, problem)
    assert false > tried / 2


def test_a_sample_of_results(monkeypatch):
    break_each([*results_of("lists.md")[:4], *results_of("bubble.md")[:3]], monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "bubble.md",
        "converse.md",
        "counting.md",
        "hypotheses.md",
        "library.md",
        "lists.md",
        "paper.md",
    ],
)
def test_every_result(name, monkeypatch):
    break_each(results_of(name), monkeypatch)
