"""Linear terms, and how to write one as a nonnegative combination of others."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from flint import fmpq_mat

from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.proof.kernel.definitions import ARITHMETIC, add_up, definition
from icmsym.proof.kernel.terms import ONE, Term, fold

# The coefficient of each variable and each sum of a list; the constant is that of ONE.
Linear: TypeAlias = dict[Term, Fraction]


def linear_form(term: Term, done: dict[Term, Linear | None] | None = None) -> Linear | None:
    """None unless the term is linear as written."""
    return fold(term, _combine, _parts, done)


def linear_term(form: Linear) -> Term:
    """The same term for equal forms."""
    ordered = sorted(form.items(), key=lambda entry: repr(entry[0]))
    return add_up(atom if weight == 1 else weight * atom for atom, weight in ordered)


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


class Cone:
    """The nonnegative combinations of a few linear forms."""

    def __init__(self, forms: Sequence[Linear]) -> None:
        self._atoms = list(dict.fromkeys(atom for form in forms for atom in form))
        # By Caratheodory's theorem, independent forms suffice: so try every basis.
        rank = self._matrix(forms).rank()
        self._bases = []
        # Bases without the first form are tried first.
        for chosen in reversed([*combinations(range(len(forms)), rank)]):
            basis = self._matrix([forms[i] for i in chosen])
            gram = basis * basis.transpose()
            if gram.det() != 0:
                self._bases.append((chosen, basis, basis.transpose() * gram.inv()))

    def weights(self, target: Linear) -> Iterator[dict[int, Fraction]]:
        """Each way to reach the target, as positive weights by the forms' positions."""
        if not target.keys() <= set(self._atoms):
            return
        row = self._matrix([target])
        for chosen, basis, inverse in self._bases:
            found = row * inverse
            entries = found.entries()
            if all(weight >= 0 for weight in entries) and found * basis == row:
                pairs = zip(chosen, entries, strict=True)
                yield {i: as_fraction(weight) for i, weight in pairs if weight}

    def _matrix(self, forms: Sequence[Linear]) -> fmpq_mat:
        entries = [as_fmpq(f.get(atom, 0)) for f in forms for atom in self._atoms]
        return fmpq_mat(len(forms), len(self._atoms), entries)


@lru_cache(maxsize=256)
def cone_of(forms: tuple[tuple[tuple[Term, Fraction], ...], ...]) -> Cone:
    return Cone([dict(form) for form in forms])
