"""What lies beyond rational functions: `and` and `or`, and roots, absolute values and extremes."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from icmsym.proof.derived.connectives import OPPOSITE, spelled
from icmsym.proof.kernel.definitions import ARITHMETIC, unfold
from icmsym.proof.kernel.terms import SIGNS, Relation, Term, claim, fold
from icmsym.proof.language.notation import is_formula

BRANCHING = frozenset(["abs", "min", "max"])
PIECEWISE = BRANCHING | {"sqrt"}
SIDES = {">": 1, ">=": 1, "<": -1, "<=": -1}


def is_rational(relation: Relation) -> bool:
    """Whether it compares two rational functions."""
    used = relation.left.operations | relation.right.operations
    return not is_formula(relation) and PIECEWISE.isdisjoint(used)


def is_joined(formula: Term) -> bool:
    """Whether it is made of comparisons by `and` and `or` alone."""
    if formula.op in ("and", "or"):
        return all(map(is_joined, formula.args))
    return formula.op in SIGNS or formula.op == "rounds"


@lru_cache(maxsize=1 << 12)
def opened(term: Term) -> Term:
    """Unfolded inside roots, absolute values and extremes too, where the kernel's unfold stops."""

    def rebuild(node: Term, parts: list[Term]) -> Term:
        return node.with_args(parts if node.op in ARITHMETIC else [*map(opened, node.args)])

    term = unfold(term)
    if PIECEWISE.isdisjoint(term.operations):
        return term
    return fold(term, rebuild, lambda node: node.args if node.op in ARITHMETIC else ())


def pieces(terms: Sequence[Term]) -> list[Term]:
    """The roots, absolute values and extremes in the terms, innermost first."""
    seen: dict[Term, None] = {}
    for term in terms:
        fold(term, lambda *_: None, _with_pieces, seen)
    return [node for node in seen if node.op in PIECEWISE]


def replaced(term: Term, old: Term, new: Term) -> Term:
    return fold(term, Term.with_args, _with_pieces, {old: new})


def branches(piece: Term) -> tuple[Term, tuple[Term, Term]]:
    """A term that is zero where the piece changes branch, and the two branches."""
    one, other = piece.args[0], piece.args[-1]
    return (one, (one, -one)) if piece.op == "abs" else (one - other, (one, other))


def atoms(formula: Term) -> list[Relation]:
    if formula.op in SIGNS:
        return [claim(formula)]
    return [atom for part in spelled(formula).args for atom in atoms(part)]


def is_true_by(formula: Term, holds: Callable[[Relation], bool]) -> bool:
    if formula.op in SIGNS:
        return holds(claim(formula))
    parts = (is_true_by(part, holds) for part in spelled(formula).args)
    return any(parts) if formula.op == "or" else all(parts)


def ways(relations: Sequence[Relation], *, to_hold: bool = True) -> Iterator[list[Relation]]:
    """Each list of comparisons that makes all the relations hold, or all fail."""
    position = next((i for i, relation in enumerate(relations) if is_formula(relation)), None)
    if position is None:
        yield [r if to_hold else r._replace(op=OPPOSITE[r.op]) for r in relations]
        return
    formula = spelled(relations[position].left)
    parts = [claim(formula)] if formula.op in SIGNS else [part > 0 for part in formula.args]
    for chosen in [[part] for part in parts] if (formula.op == "or") == to_hold else [parts]:
        yield from ways(
            [*relations[:position], *chosen, *relations[position + 1 :]], to_hold=to_hold
        )


def _with_pieces(node: Term) -> Sequence[Term]:
    return () if PIECEWISE.isdisjoint(node.operations) else node.args
