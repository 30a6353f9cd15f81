"""What each step of a proof rests on, read off its theorems, and as text for another process."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import starmap
from typing import Any, NamedTuple

from icmsym.proof.certificates.reader import read_document, read_tables
from icmsym.proof.certificates.writer import Writer
from icmsym.proof.kernel.terms import (
    LISTS,
    VARIABLE,
    ZERO,
    KernelError,
    Term,
    applied,
    items,
    substitute,
    truth,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.binders import subterms
from icmsym.proof.language.poker import TABLES
from icmsym.proof.prover.polynomials import linear_form

from .ruling import Ruling, Shown
from .working import Form, is_identity, making_it_plain, working

HYPOTHESIS = "the induction hypothesis"
# The two values of a fair bet, the lower first.
OUTCOMES = variable("w_1"), variable("w_2")
Instance = tuple[tuple[Term, Term], ...]
_FUNCTIONS = ("call", "p", "q", "g", *TABLES)
_TELLING_RULES = ("jensen", "induction", "differentiate", "derivative", "specialize")


class Grounds(NamedTuple):
    """`part` is "base" or "step" in an induction, and `reason` is the search's own.

    `facts` are the earlier lines that were used, counted from this one. `instances` has the values
    given to the names of each cited result; None stands for one instance for each term of a sum.
    If the search began with an induction, that has its name, its base and its step.
    """

    part: str
    reason: str
    facts: Sequence[int] = ()
    instances: Sequence[tuple[str, Instance | None]] = ()
    unfolded: Sequence[Term] = ()
    rules: Sequence[str] = ()
    induction: Sequence[Term] = ()
    working: Sequence[Form] | None = None


def grounds_of(ruling: Ruling) -> Iterator[tuple[int, str]]:
    """By line."""
    lines: dict[Theorem, int] = {}
    for shown in ruling.steps:
        yield shown.line, packed(_grounds(shown, lines, ruling))
        lines.setdefault(shown.theorem, shown.line)


def read_grounds(text: str) -> Grounds:
    grounds = Grounds(*unpacked(text))
    return grounds._replace(working=grounds.working and [Form(*f) for f in grounds.working])


def packed(values: Iterable[object]) -> str:
    """Terms among plain values, nested in any way."""
    writer = Writer()

    def entry(value: object) -> object:
        if isinstance(value, Term):
            return {"term": writer.term(_with_first_members_named(value))}
        return [*map(entry, value)] if isinstance(value, list | tuple) else value

    return writer.text({"values": [*map(entry, values)]})


def unpacked(text: str) -> tuple[Any, ...]:
    document = read_document(text, "a step")
    terms = read_tables(document)[0]

    def value(entry: Any) -> Any:
        if isinstance(entry, dict):
            return terms[entry["term"]]
        return tuple(map(value, entry)) if isinstance(entry, list) else entry

    return tuple(map(value, document["values"]))


def _with_first_members_named(term: Term) -> Term:
    """The search calls the member that it puts before a list z_new, which reads better as z'."""
    new = [leaf for leaf in term.free if leaf.name.endswith("_new")]
    return substitute(term, {v: Term(v.op, name=f"{v.name[:-4]}'") for v in new}) if new else term


def _grounds(shown: Shown, lines: Mapping[Theorem, int], ruling: Ruling) -> Grounds:
    def name_of(step: Theorem) -> str | None:
        if step.rule in ("suppose", "axiom"):
            return HYPOTHESIS if step.rule == "suppose" else str(step.arguments[0])
        is_other = step in ruling.named and step is not ruling.theorem
        return ruling.named[step].id if is_other else None

    theorem = shown.theorem
    steps = {theorem: None}
    for step in (waiting := [theorem]):
        # What only shows that a term is defined is no part of the argument.
        premises = step.arguments[1:] if step.rule == "side_conditions" else step.arguments
        if step not in lines and not name_of(step):
            new = [a for a in premises if isinstance(a, Theorem) and a not in steps]
            steps |= dict.fromkeys(new)
            waiting += new
    own = [step for step in steps if step not in lines and not name_of(step)]
    facts = [step for step in steps if step in lines]
    facts = [] if facts and is_identity(theorem) else facts
    in_play = {v for side in sides([theorem.conclusion, *theorem.hypotheses]) for v in side.free}
    uses = {
        step: name
        for step in reversed(own)
        if step.rule == "instantiate" and (name := name_of(step.arguments[0]))
    }
    calls = {node for node in subterms(*sides([theorem.conclusion])) if node.op in _FUNCTIONS}
    instances = [
        (name, _instance(step, in_play, own, theorem))
        for name in dict.fromkeys(uses.values())
        for step in _telling([use for use in uses if uses[use] == name], calls)
    ]
    rules = [rule for rule in _TELLING_RULES if any(step.rule == rule for step in own)]
    # Means that are equal, or are compared by a cited result, need no word on two outcomes.
    if theorem.conclusion.op == "=" or any(_is_about_means(s) for s in steps if name_of(s)):
        rules = [rule for rule in rules if rule != "jensen"]
    forms = None
    if {HYPOTHESIS, *uses.values()}.isdisjoint(shown.reason.split(", ")):
        with suppress(KernelError, RecursionError):
            # The author's lines may make it plain, though the search went another way.
            earlier = [fact for fact in lines if fact.hypotheses <= theorem.hypotheses]
            if (telling := making_it_plain(theorem, earlier)) is not None:
                offsets = sorted({lines[fact] - shown.line for fact in telling})
                return Grounds(shown.part, "hypothesis", offsets, working=[])
            forms = working(theorem, own, facts)
    is_numeric = not in_play and not uses and "lambda" not in theorem.conclusion.left.operations
    return Grounds(
        shown.part,
        "working it out" if is_numeric and "; " in shown.reason else shown.reason,
        sorted({lines[fact] - shown.line for fact in facts}),
        [*dict.fromkeys(instances)],
        _defined_in(theorem, [*facts, *uses]),
        rules,
        _induction(theorem, own),
        forms,
    )


def _telling(uses: Sequence[Theorem], calls: set[Term]) -> Sequence[Theorem]:
    """Those that speak most of the step's own terms. The others are the search's detours."""
    shared = {use: len(calls.intersection(subterms(*sides([use.conclusion])))) for use in uses}
    best = [use for use in uses if shared[use] == max(shared.values())]
    changed = [use for use in best if not all(starmap(stays, use.arguments[1].items()))]
    return best if shared[best[0]] else changed or best


def _is_about_means(theorem: Theorem) -> bool:
    return "E" in truth(theorem.conclusion).operations


def _instance(
    step: Theorem, in_play: set[Term], steps: Sequence[Theorem], whole: Theorem
) -> Instance | None:
    """Only the names that change."""
    outcomes = {
        old: new
        for mixture in steps
        if mixture.rule == "jensen" and in_play.isdisjoint(OUTCOMES)
        for old, new in zip(mixture.arguments[-2:], OUTCOMES, strict=True)
    }
    values = {
        name: _as_written(substitute(value, outcomes), whole)
        for name, value in sorted(step.arguments[1].items(), key=lambda pair: pair[0].name)
    }
    changed = {name: value for name, value in values.items() if not stays(name, value)}
    is_named = all(value.free <= {*in_play, *OUTCOMES} for value in changed.values())
    return tuple(changed.items()) if is_named else None


def _as_written(value: Term, whole: Theorem) -> Term:
    """The search sorts a sum, and may put for a name what an equation makes of it."""
    if value.op == "items":
        return items([_as_written(member, whole) for member in value.args])
    if value.op not in ("+", "-") or (form := linear_form(value)) is None:
        return value
    zeros = [h.left - h.right for h in whole.hypotheses if h.op == "=" and h.left is not h.right]
    forms = [form, *(linear_form(other) for z in zeros for other in (value + z, value - z))]
    nodes = (n for n in subterms(*sides([whole.conclusion])) if n.op in ("+", "-", "variable"))
    return next((node for node in nodes if (linear_form(node) or {}) in filter(None, forms)), value)


def stays(name: Term, value: Term) -> bool:
    if value.op == "lambda":
        return value.args[0] is applied(name, VARIABLE)
    return (value.name, value.args) == (name.name, ()) or (
        name.op in LISTS and value is items([name])
    )


def _induction(theorem: Theorem, steps: Sequence[Theorem]) -> list[Term]:
    found = (s for s in steps if s.rule == "induction" and s.conclusion == theorem.conclusion)
    if (step := next(found, None)) is None:
        return []
    size = step.arguments[1]
    if size.op in LISTS:
        splits = (s for s in steps if s.rule == "list_cases" and s.arguments[1] is size)
        return next(([size, items([]), split.arguments[2]] for split in splits), [])
    name, least = size.args if size.op == "-" else (size, ZERO)
    return [name, least, name + 1] if name.op == "variable" else []


def _defined_in(theorem: Theorem, facts: Sequence[Theorem]) -> list[Term]:
    """The functions that neither stand alike on both sides, nor occur in the facts."""

    def heads(nodes: Iterable[Term]) -> set[Term]:
        calls = (node for node in nodes if node.op in _FUNCTIONS)
        return {node.args[0] if node.op == "call" else variable(node.op) for node in calls}

    left, right = (set(subterms(side)) for side in sides([theorem.conclusion]))
    known = subterms(*sides(fact.conclusion for fact in facts))
    is_equation = theorem.conclusion.op == "="
    supposed = subterms(*sides(h for h in theorem.hypotheses if h.left is not h.right))
    found = heads((left ^ right).difference(known, supposed)) - (
        set() if is_equation else heads(known)
    )
    return sorted(found, key=lambda head: head.name)
