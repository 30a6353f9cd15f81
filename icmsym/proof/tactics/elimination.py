"""Taking multiples of facts from a goal, until its opaque atoms are gone and its sign is plain."""

import heapq
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import count
from typing import NamedTuple, TypeAlias

from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.facts import op_of, term_of

from .atoms import APPLIED, atoms_of, is_opaque
from .context import Context
from .quotients import Field, Quotient
from .signs import facts_about, has_sign, sign
from .steps import combined

# Shows `term op 0` for what is left of the goal, or gives None.
Finish: TypeAlias = Callable[[Context, Term, str], Theorem | None]
# A fact that is linear in some atom, its value, and the atom's coefficient in it.
_Offer: TypeAlias = tuple[Theorem, Quotient, Quotient]
WEAK = {">": ">=", "<": "<="}
_MOST_NODES, _MOST_MIXED = 200, 6


class _Node(NamedTuple):
    """The goal is `rest` plus each factor times its fact."""

    rest: Quotient
    taken: tuple[tuple[Theorem | Term, Theorem], ...]
    is_strict: bool


def eliminated(context: Context, term: Term, op: str, finish: Finish) -> Theorem | None:
    """`term op 0`, for a normal form and any `op` but `!=`."""
    usable = _linked_facts(context, term, op)
    field = Field([term, *map(term_of, usable)])
    values = {}
    for fact in usable:
        with suppress(KernelError):
            values[fact] = field.of(term_of(fact))

    @cache
    def offers(atom: Term, degree: int) -> list[_Offer]:
        slopes = ((fact, value, field.slope(value, atom, degree)) for fact, value in values.items())
        return [(fact, value, slope) for fact, value, slope in slopes if slope is not None]

    def finished(node: _Node) -> Theorem | None:
        rest, wanted = field.factored(node.rest), WEAK.get(op, op) if node.is_strict else op
        if (last := has_sign(context, rest, wanted) or finish(context, rest, wanted)) is None:
            return None
        total = combined(term, [*node.taken, (algebra.structure(ONE), last)])
        return logic.restate(total, relate(term, op, ZERO))

    ties = count()
    queue = [(0, next(ties), _Node(field.of(term), (), False))]
    seen: set[object] = set()
    mixed: list[_Node] = []
    while queue and len(seen) < _MOST_NODES:
        node = heapq.heappop(queue)[2]
        context.attempt.spend()
        kinds = {atom.op for atom in field.atoms_in(node.rest)}
        if "payout" in kinds and "E" not in kinds:
            # No finish knows a table, except beside a sum. That is slow, and so comes last.
            mixed += [node] * ("each" in kinds or not node.taken)
        elif found := finished(node):
            return found
        for child in _children(context, field, offers, node, op):
            if (key := (str(child.rest), child.is_strict)) not in seen:
                seen.add(key)
                left = sum(map(is_opaque, field.atoms_in(child.rest)))
                heapq.heappush(queue, (4 * left + len(child.taken), next(ties), child))
    context.attempt.is_cut_short |= bool(queue) or len(mixed) > _MOST_MIXED
    last = [
        *mixed[:_MOST_MIXED],
        *(entry[2] for entry in queue if entry[0] < 4 + len(entry[2].taken)),
    ]
    return next(filter(None, map(finished, last)), None)


def _linked_facts(context: Context, term: Term, op: str) -> list[Theorem]:
    ops = ("=",) if op == "=" else ("=", ">", ">=")
    known = {
        fact: set(filter(is_opaque, atoms_of(term_of(fact))))
        for fact in facts_about(context, term)
        if op_of(fact) in ops
    }
    reached, size = set(filter(is_opaque, atoms_of(term))), 0
    while size < len(reached):
        size = len(reached)
        reached = reached.union(*(atoms for atoms in known.values() if atoms & reached))
    return [fact for fact, atoms in known.items() if atoms & reached]


def _children(
    context: Context,
    field: Field,
    offers: Callable[[Term, int], list[_Offer]],
    node: _Node,
    op: str,
) -> Iterator[_Node]:
    used = {fact for _, fact in node.taken}
    for atom in filter(is_opaque, field.atoms_in(node.rest)):
        degree = max(field.degree(node.rest, atom), 1) if atom.op in APPLIED else 1
        if (wanted := field.slope(node.rest, atom, degree)) is None:
            continue
        for fact, value, offered in offers(atom, degree):
            if fact in used:
                continue
            multiple = wanted / offered
            factor = field.factored(multiple)
            known: Theorem | Term | None = factor
            if op_of(fact) != "=":
                known = has_sign(context, factor, op) or has_sign(context, factor, WEAK.get(op, op))
                known = known and sign(context, factor)
            elif factor.op == "/" and not has_sign(context, factor.args[1], "!="):
                known = None
            if known:
                gains = isinstance(known, Theorem) and op_of(fact) == ">" and op_of(known) in WEAK
                taken = (*node.taken, (known, fact))
                yield _Node(node.rest - multiple * value, taken, node.is_strict or gains)
