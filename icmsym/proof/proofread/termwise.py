"""A comparison of sums, integrals or means, reduced to one of their terms.

That holds wherever each of them is defined. The kernel does not check it, so it is a hypothesis.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from icmsym.proof.language.binders import unused_name
from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.unknowns import CHANCE, INDICATOR, UNKNOWN

from .expansion import ONE, TooLong, added, monomials, multiplied, negated
from .randomness import Randomness, is_mean
from .trees import compared, has, member, name, number, substituted


class Termwise(NamedTuple):
    """`renamed` has the new name of the index, for each old one."""

    goal: Node
    law: str
    premises: tuple[Node, ...] = ()
    supposed: tuple[Node, ...] = ()
    renamed: tuple[tuple[str, Node], ...] = ()


def in_each_outcome(goal: Node, random: Randomness) -> Termwise | None:
    """A chance is the mean of an indicator."""

    def inside(mean: Node) -> Node | None:
        if mean.text == CHANCE:
            return _indicator(mean.args[0]) if random.varies(mean.args[0]) else None
        return mean.args[0] if mean.text == "E" and random.varies(mean.args[0]) else None

    events = [side.args[0] for side in goal.args if side.text == CHANCE]
    if (
        goal.text == "="
        and [e.op for e in events] == ["chain"] * 2
        and all(map(random.varies, events))
    ):
        return Termwise(Node("iff", goal.at, tuple(events)), "that equal events have equal chances")
    sides = [_linear(side, is_mean) for side in goal.args]
    terms = [term for side in sides for term in side or ()]
    if None in sides or any(random.varies(weight) for weight, _ in terms):
        return None
    bodies = {mean: body for _, mean in terms if mean and (body := inside(mean))}
    if not bodies or any(mean and mean not in bodies for _, mean in terms):
        return None
    each = (added(multiplied(w, bodies[m] if m else ONE) for w, m in side or ()) for side in sides)
    return Termwise(replace(goal, args=tuple(each)), "that E is linear and keeps order")


def in_each_term(goal: Node, taken: set[str]) -> Termwise | None:
    """All over one range, or all series, which are then moved to start together."""

    def is_total(node: Node) -> bool:
        return node.op == "bind" and node.text in ("sum", "integral") and node.args[1].op == "range"

    sides = [_linear(side, is_total) for side in goal.args]
    totals = [total for side in sides for _, total in side or ()]
    if None in sides or not (found := [total for total in totals if total]) or None in totals:
        return None
    word, (low, high) = found[0].text, found[0].args[1].args
    is_series = word == "sum" and high.op == "infinity"
    if word == "integral" and (low.op == "infinity" or high == negated(Node("infinity", goal.at))):
        return None
    index = name(unused_name("k", taken | {n.text for n in goal.walk()}))

    def term(total: Node) -> Node | None:
        variable, ends, body = total.args
        start, end = ends.args
        are_numbers = start.text.isdecimal() and low.text.isdecimal()
        if (total.text, end) != (word, high) or (start != low and not (is_series and are_numbers)):
            return None
        moved = index if start == low else added([index, start, negated(low)])
        return substituted(body, {variable.text: moved})

    bodies = {total: body for total in found if (body := term(total))}
    if len(bodies) < len(set(found)):
        return None
    each = (added(multiplied(w, bodies[t]) for w, t in side or () if t) for side in sides)
    sign = "<=" if word == "sum" else "<"
    limits = [compared(low, sign, index), compared(index, sign, high)]
    premises = [limit for limit in limits if not has([limit], "infinity")]
    if word == "sum":
        premises.append(member(index, "naturals" if low.text.isdecimal() else "integers"))
    upwards = compared(low, "<=", high)
    is_doubtful = word == "integral" and not has([upwards], "infinity")
    law = f"that {word}s are linear" + " and keep order" * (goal.text != "=")
    renamed = tuple((total.args[0].text, index) for total in found[:1])
    return Termwise(
        replace(goal, args=tuple(each)), law, tuple(premises), (upwards,) * is_doubtful, renamed
    )


def _indicator(event: Node) -> Node:
    def denied(indicator: Node) -> Node:
        return added([ONE, negated(indicator)])

    if event.op == "not":
        return denied(_indicator(event.args[0]))
    if event.op == "and":
        return multiplied(*map(_indicator, event.args))
    if event.op == "or":
        return denied(multiplied(*(denied(_indicator(part)) for part in event.args)))
    return Node(UNKNOWN, event.at, (event,), INDICATOR)


def _linear(side: Node, is_total: Callable[[Node], bool]) -> list[tuple[Node, Node | None]] | None:
    """Each weight with its total, if it has one."""
    if side == number(0):
        return []
    try:
        terms = monomials(side, lambda node: any(map(is_total, node.walk())))
    except TooLong:
        return None
    if any(len(factors) > 1 or not all(map(is_total, factors)) for _, factors in terms):
        return None
    return [(weight, factors[0] if factors else None) for weight, factors in terms]
