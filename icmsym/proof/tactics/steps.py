"""Small derived rules that the tactics share."""

from collections.abc import Sequence

from icmsym.proof.derived.equations import flip, identity_over, itself
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.terms import ZERO, Relation, Term, relate, variable
from icmsym.proof.kernel.theorem import Theorem

from .atoms import is_atom


def same(left: Term, right: Term) -> Theorem:
    """An identity in which nothing is unfolded."""
    if left is right:
        return itself(left)
    return identity_over(left, right, lambda node: is_atom(node) and bool(node.args))


def then(first: Theorem, second: Theorem) -> Theorem:
    """Link two theorems. The first shows that the term between them is defined."""
    if second.conclusion.left is second.conclusion.right and second.conclusion.op == "=":
        return first
    return logic.chain(first, logic.side_conditions(first, second))


def after(first: Theorem, second: Theorem) -> Theorem:
    """Link two theorems. The second shows that the term between them is defined."""
    return logic.chain(logic.side_conditions(second, first), second)


def congruence(
    old: Term, equations: Sequence[Theorem | None], *, from_old: bool = False
) -> Theorem:
    """`old = new`, with an equation or None for each item. It assumes that `new` is defined."""
    changed = {
        i: e for i, e in enumerate(equations) if e and e.conclusion[0] is not e.conclusion[2]
    }
    links = {i: equation if from_old else flip(equation) for i, equation in changed.items()}
    holes = {i: relate(variable(f"from {i}"), "=", variable(f"to {i}")) for i in links}
    pattern = with_items(old, {i: hole.left for i, hole in holes.items()})
    general = logic.rewrite(itself(pattern), *map(logic.assume, holes.values()))
    values = {holes[i].left: links[i].conclusion.left for i in links}
    values |= {holes[i].right: links[i].conclusion.right for i in links}
    theorem = logic.discharge(logic.instantiate(general, values), *links.values())
    for equation in links.values():
        theorem = logic.side_conditions(equation, theorem)
    return theorem if from_old else flip(theorem)


def items_of(term: Term) -> list[Term]:
    """The arguments, with each sequence spread out."""
    return [item for arg in term.args for item in (arg.args if arg.op == "items" else [arg])]


def with_items(term: Term, changes: dict[int, Term]) -> Term:
    changed = iter([changes.get(i, item) for i, item in enumerate(items_of(term))])
    args = [
        Term("items", tuple(next(changed) for _ in arg.args))
        if arg.op == "items"
        else next(changed)
        for arg in term.args
    ]
    return term.with_args(args)


def combined(term: Term, parts: Sequence[tuple[Theorem | Term, Theorem]]) -> Theorem:
    """The sign of a sum of products, from that of the two factors of each.

    The first factor needs no sign if the second is zero.
    """
    values, signs, products = {}, [], []
    for i, pair in enumerate(parts):
        names = variable(f"factor {i}"), variable(f"fact {i}")
        products.append(names[0] * names[1])
        for name, known in zip(names, pair, strict=True):
            values[name] = known if isinstance(known, Term) else known.conclusion.left
            if isinstance(known, Theorem):
                signs.append((relate(name, known.conclusion.op, ZERO), known))
    general = algebra.structure(add_up(products), *(logic.assume(sign) for sign, _ in signs))
    total = logic.discharge(logic.instantiate(general, values), *(known for _, known in signs))
    for _, known in signs:
        total = logic.side_conditions(known, total)
    return after(same(term, total.conclusion.left), total)


def gap_of(relation: Relation) -> Term:
    return relation.left if relation.right is ZERO else relation.left - relation.right


def both_ways(low: Theorem, high: Theorem) -> Theorem:
    """`t = 0`, from `t >= 0` and `t <= 0`."""
    return algebra.structure(low.conclusion.left, low, high)
