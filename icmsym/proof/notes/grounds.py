"""What each step of a proof rests on, read off its theorems. It passes between processes as text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from icmsym.proof.certificates.reader import read_document, read_tables
from icmsym.proof.certificates.writer import Writer
from icmsym.proof.kernel.terms import LISTS, Term, items, substitute, variable
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.binders import subterms

from .ruling import Ruling, Shown
from .working import Form, working

HYPOTHESIS = "the induction hypothesis"
# The two values of a fair bet, in the order of the kernel's rule.
OUTCOMES = variable("w_d"), variable("w_u")
Instance = tuple[tuple[Term, Term], ...]
_TELLING_RULES = ("jensen", "induction", "differentiate", "derivative")


class Grounds(NamedTuple):
    """`part` is "base" or "step" in an induction, and `reason` is the search's own.

    `facts` are the earlier lines that were used, counted from this one. `instances` has the values
    given to the names of each cited result; None stands for one instance for each term of a sum.
    """

    part: str
    reason: str
    facts: Sequence[int] = ()
    instances: Sequence[tuple[str, Instance | None]] = ()
    unfolded: Sequence[Term] = ()
    rules: Sequence[str] = ()
    working: Sequence[Form] | None = None


def grounds_of(ruling: Ruling) -> Iterator[tuple[int, str]]:
    """By line."""
    lines: dict[Theorem, int] = {}
    for shown in ruling.steps:
        yield shown.line, _as_text(_grounds(shown, lines, ruling))
        lines.setdefault(shown.theorem, shown.line)


def _grounds(shown: Shown, lines: Mapping[Theorem, int], ruling: Ruling) -> Grounds:
    def name_of(step: Theorem) -> str | None:
        if step.rule in ("suppose", "axiom"):
            return HYPOTHESIS if step.rule == "suppose" else str(step.arguments[0])
        return ruling.named[step].id if step in ruling.named else None

    theorem = shown.theorem
    steps = {theorem: None}
    for step in (waiting := [theorem]):
        if step not in lines and not name_of(step):
            new = [a for a in step.arguments if isinstance(a, Theorem) and a not in steps]
            steps |= dict.fromkeys(new)
            waiting += new
    own = [step for step in steps if step not in lines and not name_of(step)]
    facts = [step for step in steps if step in lines]
    in_play = {v for side in sides([theorem.conclusion, *theorem.hypotheses]) for v in side.free}
    instances = [
        (name, _instance(step, in_play, own))
        for step in reversed(own)
        if step.rule == "instantiate" and (name := name_of(step.arguments[0]))
    ]
    return Grounds(
        shown.part,
        shown.reason,
        sorted({lines[fact] - shown.line for fact in facts}),
        [*dict.fromkeys(instances)],
        _defined_in(theorem),
        [rule for rule in _TELLING_RULES if any(step.rule == rule for step in own)],
        None if instances else working(theorem, own, facts),
    )


def _instance(step: Theorem, in_play: set[Term], steps: Sequence[Theorem]) -> Instance | None:
    """Only the names that change. Names for the outcomes of a bet get the ones of `OUTCOMES`."""
    outcomes = {
        old: new
        for mixture in steps
        if mixture.rule == "jensen"
        for old, new in zip(mixture.arguments[-2:], OUTCOMES, strict=True)
    }
    changed = {
        name: substitute(value, outcomes)
        for name, value in sorted(step.arguments[1].items(), key=lambda pair: pair[0].name)
        if value is not name and not (name.op in LISTS and value is items([name]))
    }
    is_named = all(value.free <= {*in_play, *OUTCOMES} for value in changed.values())
    return tuple(changed.items()) if is_named else None


def _defined_in(theorem: Theorem) -> list[Term]:
    """The functions that do not just stand alike on both sides."""
    left, right = (set(subterms(side)) for side in sides([theorem.conclusion]))
    calls = (node for node in left ^ right if node.op in ("call", "p", "q", "g"))
    heads = {node.args[0] if node.op == "call" else variable(node.op) for node in calls}
    return sorted(heads, key=lambda head: head.name)


def _as_text(grounds: Grounds) -> str:
    writer = Writer()
    instances = [
        (name, values and [[*map(writer.term, pair)] for pair in values])
        for name, values in grounds.instances
    ]
    forms = grounds.working and [
        [is_left, [writer.term(t) for t in terms if t]] for is_left, *terms in grounds.working
    ]
    unfolded = [*map(writer.term, grounds.unfolded)]
    return writer.text({"grounds": [*grounds[:3], instances, unfolded, grounds.rules, forms]})


def read_grounds(text: str) -> Grounds:
    document = read_document(text, "a step")
    part, reason, facts, instances, unfolded, rules, forms = document["grounds"]
    terms = read_tables(document)[0]
    instances = [
        (name, None if values is None else tuple((terms[a], terms[b]) for a, b in values))
        for name, values in instances
    ]
    forms = forms and [Form(is_left, *(terms[n] for n in places)) for is_left, places in forms]
    return Grounds(part, reason, facts, instances, [terms[n] for n in unfolded], rules, forms)


def terms_as_text(terms: Iterable[Term]) -> str:
    writer = Writer()
    return writer.text({"listed": [*map(writer.term, terms)]})


def read_terms(text: str) -> list[Term]:
    document = read_document(text, "a step")
    terms = read_tables(document)[0]
    return [terms[place] for place in document["listed"]]
