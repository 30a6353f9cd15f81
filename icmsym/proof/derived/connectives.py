"""Natural deduction for the connectives."""

from collections.abc import Callable

from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import conjuncts, definition, negation
from icmsym.proof.kernel.propositions import deduce, tautology
from icmsym.proof.kernel.terms import SIGNS, ZERO, Relation, Term, claim, truth
from icmsym.proof.kernel.theorem import Theorem

from .equations import flip, itself

FALSE = ZERO > 0
OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def follows(proposition: Term, *premises: Theorem) -> Theorem:
    """By the truth tables of the connectives."""
    goal = claim(proposition)
    known = next((premise for premise in premises if premise.conclusion == goal), None)
    return known or tautology(goal, *premises)


def denial(relation: Relation) -> Relation:
    """That the relation is false or undefined."""
    return negation(truth(relation)) > 0


def spelled(proposition: Term) -> Term:
    """`≈` as its two bounds."""
    return (definition(proposition) or proposition) if proposition.op == "rounds" else proposition


def claims(proposition: Term) -> list[Relation]:
    """What it says, with `and` taken apart."""
    return [claim(part) for part in conjuncts(spelled(proposition))]


def parts(theorem: Theorem) -> list[Theorem]:
    return [tautology(part, theorem) for part in claims(truth(theorem.conclusion))]


def supposing(premise: Term, theorem: Theorem) -> Theorem:
    """`premise implies conclusion`. The theorem may assume the premise's `claims`."""
    given = logic.assume(claim(premise))
    lemmas = [tautology(part, given) for part in claims(premise) if part != given.conclusion]
    return deduce(given.conclusion, logic.discharge(theorem, *lemmas) if lemmas else theorem)


def either_way(proposition: Term, holds: Theorem, fails: Theorem) -> Theorem:
    """One case may assume the proposition's `claims`, and the other its denial."""
    cases = supposing(proposition, holds), deduce(denial(claim(proposition)), fails)
    return tautology(holds.conclusion, *cases)


def using(known: Theorem, show: Callable[..., Theorem]) -> Theorem:
    """What `show` proves from the parts of an `and`, or from each part of an `or`."""
    proposition = truth(known.conclusion)
    options = proposition.args if proposition.op == "or" else [proposition]
    cases = [show(*claims(option)) for option in options]
    return tautology(cases[0].conclusion, known, *map(supposing, options, cases))


def opposite(denied: Theorem) -> Theorem:
    """From `not a < b`, that `a >= b`. It assumes that both sides are defined."""
    left, op, right = comparison = claim(denied.conclusion.left.args[0])
    wanted = Relation(left, OPPOSITE[op], right)
    never, so = tautology(wanted, logic.assume(comparison), denied), logic.assume(wanted)
    return logic.cases(left, right, *(never if sign in SIGNS[op] else so for sign in (-1, 0, 1)))


def denying(theorem: Theorem) -> Theorem:
    """From `a >= b`, that `not a < b`."""
    left, op, right = theorem.conclusion
    comparison = Relation(left, OPPOSITE[op], right)
    impossible = logic.chain(logic.assume(comparison), flip(theorem))
    return refuting(truth(comparison), logic.absurd(impossible, FALSE))


def refuting(proposition: Term, contradiction: Theorem) -> Theorem:
    """`not proposition`, from a proof of `0 > 0` that may assume its `claims`."""
    wanted = negation(proposition) > 0
    return tautology(wanted, supposing(proposition, logic.absurd(contradiction, wanted)))


def transported(proposition: Term, equation: Theorem, shown: Theorem) -> Theorem:
    """The proposition, from `a = b` and from the proposition with b in the place of a."""
    same = logic.rewrite(itself(proposition), equation)
    there = tautology(same.conclusion.right > 0, shown)
    return follows(proposition, logic.chain(same, there))
