"""Theorems, and the only way to make one: a function marked as a rule."""

from collections.abc import Callable, Iterable
from dataclasses import InitVar, dataclass, field
from functools import wraps
from typing import Any, NamedTuple, ParamSpec

from .terms import KernelError, Relation, Term, relate

P = ParamSpec("P")
KERNEL_ONLY = object()


class Statement(NamedTuple):
    """Wherever every hypothesis is defined and true, the conclusion is defined and true.

    Bets depend on one of finitely many outcomes, each with a positive chance. If the hypotheses
    hold in every outcome, so does the conclusion.
    """

    hypotheses: frozenset[Relation]
    conclusion: Relation


class Supposition(NamedTuple):
    """An induction hypothesis: the statement, whenever the list is shorter than the limit."""

    statement: Statement
    members: Term


@dataclass(frozen=True, eq=False, slots=True)
class Theorem:
    """A statement that holds if its suppositions do. A finished theorem has none."""

    hypotheses: frozenset[Relation]
    conclusion: Relation
    suppositions: frozenset[Supposition]
    rule: str
    arguments: tuple[Any, ...] = field(repr=False)
    key: InitVar[object]

    def __post_init__(self, key: object) -> None:
        require(key is KERNEL_ONLY, "only the kernel's rules make theorems")


class Inference(NamedTuple):
    """What a rule concludes. The hypotheses of the `premises` are added to the `hypotheses`."""

    conclusion: Relation
    premises: Iterable[Theorem] = ()
    hypotheses: Iterable[Relation] = ()
    suppositions: Iterable[Supposition] = ()


RULES: dict[str, Callable[..., Theorem]] = {}


def rule(check: Callable[P, Inference]) -> Callable[P, Theorem]:
    """Each theorem records its rule and arguments, so that a certificate can replay it."""

    @wraps(check)
    def apply(*arguments: P.args, **keywords: P.kwargs) -> Theorem:
        require(not keywords, "rules take their arguments by position")
        found = check(*arguments, **keywords)
        hypotheses, suppositions = frozenset(found.hypotheses), frozenset(found.suppositions)
        require(not hypotheses or {*map(type, hypotheses)} == {Relation}, "that is no hypothesis")
        for premise in found.premises:
            suppositions = suppositions_of(premise) | suppositions
            hypotheses = premise.hypotheses | hypotheses if hypotheses else premise.hypotheses
        conclusion = relate(*found.conclusion)
        return Theorem(hypotheses, conclusion, suppositions, check.__name__, arguments, KERNEL_ONLY)

    RULES[check.__name__] = apply
    return apply


def derived_rule(prove: Callable[P, Theorem]) -> Callable[P, Theorem]:
    """A proof by other rules, which a certificate records as one step. It needs no trust."""

    @wraps(prove)
    def check(*arguments: P.args, **keywords: P.kwargs) -> Inference:
        theorem = prove(*arguments, **keywords)
        return Inference(theorem.conclusion, [theorem])

    return rule(check)


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise KernelError(complaint)


def suppositions_of(*theorems: Theorem) -> frozenset[Supposition]:
    """Every use of a premise comes through here, so a look-alike cannot pass for a theorem."""
    found: frozenset[Supposition] = frozenset()
    for theorem in theorems:
        require(isinstance(theorem, Theorem), "that is no theorem")
        found |= theorem.suppositions
    return found


def sides(relations: Iterable[Relation]) -> list[Term]:
    return [side for left, _, right in relations for side in (left, right)]


def require_new(leaves: Iterable[Term], terms: Iterable[Term]) -> None:
    """What was shown for these leaves holds for all their values, if nothing else mentions them."""
    used = frozenset().union(*(term.free for term in terms))
    require(used.isdisjoint(leaves), "a name that must be new is in use")
