"""Differentiation, by the chain rule and each symbol's slope."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, reduce

from .terms import ONE, SYMBOLS, VARIABLE, ZERO, KernelError, Term, as_term, fold, nameless


@lru_cache(maxsize=1 << 8)
def derivative(term: Term, variable: Term) -> Term:
    """Of a smooth and unfolded term. The derivative of an atom that varies is a new atom."""

    def own(node: Term) -> Term | None:
        if node is variable or not node.varies_with(variable):
            return ONE if node is variable else ZERO
        return None if _has_slope(node) else Term("diff", (node, variable))

    return _chain_rule(term, own)


def slope_of(body: Term, known: Mapping[Term, Term]) -> Term:
    """Of a lambda's body, wherever both are defined. `known` has the slopes of some parts."""
    # A slope is 0 as written only if the part is constant; at a single point 1*0 stands for it.
    slopes = {nameless(part): ONE * slope for part, slope in known.items()}

    def own(node: Term) -> Term | None:
        if node is VARIABLE or not node.reach:
            return ONE if node is VARIABLE else ZERO
        if (slope := slopes.get(nameless(node))) is None and not _has_slope(node):
            raise KernelError(f"no rule gives the slope of {node.op}")
        return slope

    return _chain_rule(body, own, keeps_conditions=True)


def _has_slope(node: Term) -> bool:
    return node.op in SYMBOLS and SYMBOLS[node.op].slope is not None


def _chain_rule(
    term: Term, own: Callable[[Term], Term | None], *, keeps_conditions: bool = False
) -> Term:
    def parts(node: Term) -> Sequence[Term]:
        return () if own(node) else node.args

    def combine(node: Term, slopes: list[Term]) -> Term:
        rule = SYMBOLS[node.op].slope if slopes else None
        found = rule(node, *slopes) if rule else own(node) or ZERO
        # 0*sqrt(x) has no slope at 0, since it is undefined on one side.
        dropped = [s for s in slopes if s.op != "number"] if found is ZERO else []
        return reduce(Term.__mul__, dropped, found) if keeps_conditions else found

    return fold(term, combine, parts)


def plus(a: Term, b: Term) -> Term:
    if a.op == b.op == "number":
        return as_term(a.value + b.value)
    return b if a is ZERO else a if b is ZERO else a + b


def times(a: Term, b: Term) -> Term:
    if a.op == b.op == "number":
        return as_term(a.value * b.value)
    return ZERO if ZERO in (a, b) else b if a is ONE else a if b is ONE else a * b
