"""The shapes of elementary terms: their atoms, how hard their signs are, and their roots."""

from collections.abc import Iterator

from icmsym.proof.kernel.terms import ONE, ZERO, Term, fold
from icmsym.proof.prover.polynomials import length, product_of
from icmsym.proof.tactics.atoms import arithmetic_parts, atoms_of, subterms
from icmsym.proof.tactics.quotients import factors_of, solutions

TRANSCENDENTAL = frozenset(["exp", "log", "power"])


def exp(term: Term) -> Term:
    return Term("exp", (term,))


def log(term: Term) -> Term:
    return Term("log", (term,))


def is_transcendental(term: Term) -> bool:
    return not TRANSCENDENTAL.isdisjoint(term.operations)


def transcendental_atoms(term: Term) -> list[Term]:
    """The outermost, and the longest first."""
    return sorted(filter(is_transcendental, atoms_of(term)), key=lambda atom: -length(atom))


def replaced(term: Term, atom: Term, value: Term) -> Term:
    """Inside other atoms it stays."""
    return fold(term, Term.with_args, arithmetic_parts, {atom: value})


def monic(term: Term) -> Term:
    """Without its numeric factor."""
    return product_of([*factors_of(term).powers.items()])


def difficulty(term: Term) -> tuple[tuple[int, int], int]:
    """How many atoms, and how much around them, stand in the way of telling the term's sign."""
    hard = [f for f, n in factors_of(term).powers.items() if n > 0 and f.op != "exp"]
    atoms = [t for t in subterms(hard) if t.op in TRANSCENDENTAL]
    varying = sum(2 if atom.op == "power" else 1 for atom in atoms if atom.free)
    return (varying, len(atoms)), sum(length(f) for f in hard if is_transcendental(f))


def denominator_of(term: Term) -> Term:
    return product_of([(base, -n) for base, n in factors_of(term).powers.items() if n < 0])


def roots_of(term: Term, name: Term) -> Iterator[Term]:
    """Of each factor that has the name in one atom, and has degree 1 or 2 in that."""
    for factor, power in factors_of(term).powers.items():
        holders = [atom for atom in atoms_of(factor) if name in atom.free]
        if power > 0 and len(holders) == 1:
            for value in solutions(factor, holders[0]):
                yield from _where(holders[0], value, name)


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
