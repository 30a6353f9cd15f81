"""Terms with roots and branches, as polynomials: where they can change sign, and their values."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import prod

from flint import fmpq_mpoly

from icmsym.base.exact import as_fraction
from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.normal_form import Ring
from icmsym.proof.kernel.terms import KernelError, Term, as_term, fold, relate, substitute
from icmsym.proof.prover.formulas import BRANCHING, branches, opened, pieces, replaced
from icmsym.proof.prover.program import Program
from icmsym.proof.prover.roots import nearly, real_roots

_MOST_BRANCHES, _HIGHEST_DEGREE, _MOST_TERMS = 40, 64, 400
_MOST_BITS = 3000
_VALUE = Term("variable", name="the value")


def border_polynomials(borders: Sequence[Term], free: Sequence[Term]) -> list[fmpq_mpoly]:
    """In the `free` variables, which are the borders' only ones. Long ones may be missing."""
    smooth = [term for border in borders for term in islice(_branches(border), _MOST_BRANCHES)]
    roots = pieces(smooth)
    return _eliminated(smooth, free, {root: root**2 - root.args[0] for root in roots})


def value_at(term: Term, point: Mapping[Term, Fraction | Root]) -> Fraction | Root | None:
    """None where the term is undefined. An irrational value has no polynomial if that is long."""
    with suppress(KernelError):
        return evaluate(term, point)
    near = {variable: nearly(value) for variable, value in point.items()}
    [estimate] = map(as_fraction, Program([term]).values(near) or ())
    rational = {v: as_term(value) for v, value in point.items() if not isinstance(value, Root)}
    chosen = substitute(opened(term), rational)
    while piece := next((p for p in pieces([chosen]) if p.op in BRANCHING), None):
        options = branches(piece)[1]
        gaps = Program([piece - option for option in options]).values(near) or []
        chosen = replaced(chosen, piece, options[abs(gaps[1]) < abs(gaps[0])])
    equations = {
        variable: add_up(n * variable**i for i, n in enumerate(value.polynomial))
        for variable, value in point.items()
        if isinstance(value, Root) and variable in chosen.free
    }
    equations |= {root: root**2 - root.args[0] for root in pieces([chosen])}
    candidates = real_roots(_eliminated([chosen - _VALUE], [_VALUE], equations))
    for value in sorted(candidates, key=lambda value: abs(nearly(value) - estimate))[:1]:
        both = {**point, _VALUE: value}
        with suppress(KernelError):
            is_cheap = _bits_for_zero(chosen - _VALUE, both) <= _MOST_BITS
            if is_cheap and holds(relate(term, "=", _VALUE), both):
                return value
    return _enclosed(term, point, estimate)


def _bits_for_zero(term: Term, point: Mapping[Term, Fraction | Root]) -> int:
    """About how many the kernel needs to see that the term is zero. Its time goes as their cube."""
    roots = {v: root.polynomial for v in term.free if isinstance(root := point[v], Root)}

    def height(node: Term, parts: list[int]) -> int:
        if node.op == "^":
            return parts[0] * abs(int(node.args[1].value))
        if node in roots:
            return sum(map(abs, roots[node])).bit_length()
        return sum(parts) if parts else max(map(abs, node.value.as_integer_ratio())).bit_length()

    degree: int = 2 ** len(pieces([term])) * prod(len(root) - 1 for root in roots.values())
    return fold(term, height) * degree


def _enclosed(term: Term, point: Mapping[Term, Fraction | Root], estimate: Fraction) -> Root:
    low, high = (Fraction(round(estimate * 10**9) + side, 10**9) for side in (-1, 1))
    if not (holds(term > low, point) and holds(term < high, point)):
        raise KernelError("the value could not be enclosed")
    return Root((), low, high)


def _branches(term: Term) -> Iterator[Term]:
    """The term on each of its branches, and the terms that choose between them."""
    piece = next((piece for piece in pieces([term]) if piece.op in BRANCHING), None)
    if piece is None:
        yield term
        return
    switch, values = branches(piece)
    yield switch
    for value in values:
        yield from _branches(replaced(term, piece, value))


def _eliminated(
    terms: Sequence[Term], free: Sequence[Term], equations: Mapping[Term, Term]
) -> list[fmpq_mpoly]:
    """The terms' factors, once resultants with its equation have removed each atom, last first."""
    ring = Ring(*free, *equations)
    found: list[fmpq_mpoly] = []
    for term in terms:
        with suppress(KernelError):  # A divisor is zero throughout.
            found += [factor.polynomial for factor in ring.form(term).powers]
    for atom, equation in reversed(list(equations.items())):
        position, kept = ring.atoms.index(atom), []
        with suppress(KernelError):
            known = ring.expand(ring.form(equation))
            for polynomial in found:
                if not polynomial.degrees()[position]:
                    kept.append(polynomial)
                elif (
                    len(polynomial) <= _MOST_TERMS and _degree(polynomial, free) <= _HIGHEST_DEGREE
                ):
                    kept += [f for f, _ in polynomial.resultant(known, position).factor()[1]]
        found = kept
    return found


def _degree(polynomial: fmpq_mpoly, free: Sequence[Term]) -> int:
    return 2 * int(max(polynomial.degrees()[: len(free)]))
