"""Linear terms as their coefficients."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from icmsym.proof.kernel.definitions import ARITHMETIC, add_up, definition
from icmsym.proof.kernel.terms import ONE, Term, fold

# The coefficient of each variable and each sum of a list; the constant is that of ONE.
Linear: TypeAlias = dict[Term, Fraction]


def linear_form(term: Term, done: dict[Term, Linear | None] | None = None) -> Linear | None:
    """None unless the term is linear as written."""
    return _remembered(term) if done is None else fold(term, _combine, _parts, done)


def linear_term(form: Linear) -> Term:
    """The same term for equal forms."""
    ordered = sorted(form.items(), key=lambda entry: repr(entry[0]))
    return add_up(atom if weight == 1 else weight * atom for atom, weight in ordered)


@lru_cache(maxsize=1 << 12)
def _remembered(term: Term) -> Linear | None:
    return linear_form(term, {})


def _parts(node: Term) -> Sequence[Term]:
    if node.op == "sum" and (spelled := definition(node)) is not None:
        return [spelled]
    return node.args if node.op in ARITHMETIC else ()


def _combine(node: Term, forms: list[Linear | None]) -> Linear | None:
    match node.op, forms:
        case "number", []:
            return scaled({ONE: Fraction(1)}, node.value)
        case "variable" | "sum", []:
            return {node: Fraction(1)}
        case "sum", [spelled]:
            return spelled
        case "neg", [dict(a)]:
            return scaled(a, Fraction(-1))
        case "+" | "-", [dict(a), dict(b)]:
            total = dict(a)
            for atom, weight in b.items():
                total[atom] = total.get(atom, 0) + (weight if node.op == "+" else -weight)
            return {atom: weight for atom, weight in total.items() if weight}
        case "*", [dict(a), dict(b)] if a.keys() <= {ONE} or b.keys() <= {ONE}:
            constant, other = (a, b) if a.keys() <= {ONE} else (b, a)
            return scaled(other, constant.get(ONE, Fraction(0)))
        case "/", [dict(a), dict(b)] if b.keys() == {ONE}:
            return scaled(a, 1 / b[ONE])
    return None


def scaled(form: Linear, factor: Fraction | int) -> Linear:
    return {atom: weight * factor for atom, weight in form.items() if factor}
