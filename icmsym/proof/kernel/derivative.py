"""The rules of differentiation. A derivative is defined exactly where its term is."""

from collections.abc import Sequence
from functools import lru_cache

from .terms import ONE, ZERO, Term, as_term, fold


@lru_cache(maxsize=1 << 8)
def derivative(term: Term, variable: Term) -> Term:
    """Differentiate an unfolded term. The derivative of an atom that varies is a new atom."""

    def parts(node: Term) -> Sequence[Term]:
        return node.args if node.op in ("+", "-", "*", "/", "neg", "^") else ()

    def rule(node: Term, slopes: list[Term]) -> Term:
        match node.op, node.args, slopes:
            case "+", _, [da, db]:
                return _plus(da, db)
            case "-", _, [da, db]:
                return _plus(da, _times(as_term(-1), db))
            case "neg", _, [da]:
                return _times(as_term(-1), da)
            case "*", (a, b), [da, db]:
                return _plus(_times(da, b), _times(a, db))
            case "/", (_, b), [da, db]:
                top = _plus(da, _times(node, _times(as_term(-1), db)))
                return ZERO if top is ZERO else top / b
            case "^", (a, n), [da, _]:
                return ZERO if n.value == 0 else _times(n * a ** (int(n.value) - 1), da)
        if node is variable:
            return ONE
        return Term("diff", (node, variable)) if node.varies_with(variable) else ZERO

    return fold(term, rule, parts)


def _plus(a: Term, b: Term) -> Term:
    if a.op == b.op == "number":
        return as_term(a.value + b.value)
    return b if a is ZERO else a if b is ZERO else a + b


def _times(a: Term, b: Term) -> Term:
    if a.op == b.op == "number":
        return as_term(a.value * b.value)
    return ZERO if ZERO in (a, b) else b if a is ONE else a if b is ONE else a * b
