"""Elementary terms as rational functions of their atoms: factors, lines and roots."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from icmsym.base.exact import as_fraction
from icmsym.proof.kernel.definitions import multiply
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Term, as_term, fold
from icmsym.proof.tactics.atoms import arithmetic_parts, atoms_of, subterms
from icmsym.proof.tactics.quotients import Field, Quotient, written

TRANSCENDENTAL = frozenset(["exp", "log", "power"])


def exp(term: Term) -> Term:
    return Term("exp", (term,))


def log(term: Term) -> Term:
    return Term("log", (term,))


def is_transcendental(term: Term) -> bool:
    return not TRANSCENDENTAL.isdisjoint(term.operations)


def transcendental_atoms(term: Term) -> list[Term]:
    """The outermost, and the longest first."""
    return sorted(filter(is_transcendental, atoms_of(term)), key=lambda atom: -size(atom))


def size(term: Term) -> int:
    return len(subterms([term]))


def replaced(term: Term, atom: Term, value: Term) -> Term:
    """Inside other atoms it stays."""
    return fold(term, Term.with_args, arithmetic_parts, {atom: value})


class Factors(NamedTuple):
    number: Fraction
    powers: dict[Term, int]

    @property
    def term(self) -> Term:
        return product_of([(as_term(self.number), 1), *self.powers.items()])


def product_of(powers: Sequence[tuple[Term, int]]) -> Term:
    top, bottom = (
        [base if n * side == 1 else base ** (n * side) for base, n in powers if n * side > 0]
        for side in (1, -1)
    )
    above = multiply(part for part in top if part is not ONE)
    return above / multiply(bottom) if bottom else above


@lru_cache(maxsize=1 << 11)
def factors_of(term: Term) -> Factors:
    """Irreducible polynomials. Raises KernelError if a divisor is zero everywhere."""
    field = Field([term])
    value = field.of(term)
    if value.top.is_zero():
        return Factors(Fraction(0), {})
    (high, above), (low, below) = value.top.factor(), value.bottom.factor()
    powers = {
        written(field.monomials(part)): side * int(n)
        for side, parts in ((1, above), (-1, below))
        for part, n in parts
    }
    return Factors(as_fraction(high / low), powers)


def reduced(term: Term) -> Term:
    return factors_of(term).term


def monic(term: Term) -> Term:
    """Without its numeric factor."""
    return product_of([*factors_of(term).powers.items()])


def difficulty(term: Term) -> tuple[tuple[int, int], int]:
    """How many atoms, and how much around them, stand in the way of telling the term's sign."""
    hard = [f for f, n in factors_of(term).powers.items() if n > 0 and f.op != "exp"]
    atoms = [t for t in subterms(hard) if t.op in TRANSCENDENTAL]
    varying = sum(2 if atom.op == "power" else 1 for atom in atoms if atom.free)
    return (varying, len(atoms)), sum(size(f) for f in hard if is_transcendental(f))


def denominator_of(term: Term) -> Term:
    return product_of([(base, -n) for base, n in factors_of(term).powers.items() if n < 0])


def coefficients_in(term: Term, atom: Term) -> list[Term]:
    """Of the atom's powers in the numerator, lowest first."""
    field = Field([term])
    found = field.monomials(field.of(term).top)
    return [
        written(
            {
                tuple(a for a in m if a is not atom): n
                for m, n in found.items()
                if m.count(atom) == k
            }
        )
        for k in range(max((m.count(atom) for m in found), default=0) + 1)
    ]


class Line(NamedTuple):
    """`slope*(atom - root)`"""

    slope: Term
    root: Term


@lru_cache(maxsize=1 << 11)
def linear_in(term: Term, atom: Term) -> Line | None:
    field = Field([term])
    try:
        value: Quotient = field.of(term)
    except KernelError:
        return None
    if (slope := field.slope(value, atom)) is None:
        return None
    return Line(field.factored(slope), field.factored(field.of(atom) - value / slope))


def roots_of(term: Term, name: Term) -> Iterator[Term]:
    """Of each factor that has the name in one atom, and has degree 1 or 2 in that."""
    for factor, power in factors_of(term).powers.items():
        holders = [atom for atom in atoms_of(factor) if name in atom.free]
        if power > 0 and len(holders) == 1:
            for value in _solutions(coefficients_in(factor, holders[0])):
                yield from _where(holders[0], value, name)


def _solutions(coefficients: Sequence[Term]) -> list[Term]:
    match coefficients:
        case [c, b]:
            return [reduced(-c / b)]
        case [c, b, a]:
            root = Term("sqrt", (reduced((b * b - 4 * a * c) / (4 * a * a)),))
            return [reduced(-b / (2 * a) + side) for side in (root, -root)]
    return []


def _where(atom: Term, value: Term, name: Term) -> Iterator[Term]:
    """The values of the name at which the atom has this one."""
    if atom is name:
        yield value
    elif atom.op == "exp" and value is not ZERO:
        yield from roots_of(atom.args[0] - (ZERO if value is ONE else log(value)), name)
    elif atom.op == "log":
        yield from roots_of(atom.args[0] - (ONE if value is ZERO else exp(value)), name)
    elif atom.op == "sqrt":
        yield from roots_of(atom.args[0] - value**2, name)
