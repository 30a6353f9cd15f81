"""Terms seen as arithmetic on atoms, and fingerprints that tell when two are likely equal."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b

from icmsym.proof.kernel.definitions import ARITHMETIC, definition
from icmsym.proof.kernel.terms import LISTS, SYMBOLS, Term, fold
from icmsym.proof.language.poker import TABLES

_PRIME = 2**61 - 1
# Atoms that are functions of numbers, or of functions.
APPLIED = frozenset([
    "apply", "at", "power", "exp", "log", "floor", "factorial", "binomial",
    *(op for op, symbol in SYMBOLS.items() if symbol.takes[:1] == ("lambda",) and op not in LISTS),
])  # fmt: skip
# What takes more than arithmetic, lists and means.
WIDER = APPLIED | {"if", "lambda", "span", "integer", "not", "implies", "iff"}
# Atoms that only linear facts speak of.
_PLAIN = ("variable", "bet", "limit", "sum", "len", "least", "falling", "first")


def arithmetic_parts(node: Term) -> Sequence[Term]:
    return node.args if node.op in ARITHMETIC else ()


def subterms(
    terms: Iterable[Term], parts: Callable[[Term], Sequence[Term]] = lambda node: node.args
) -> list[Term]:
    """Each once, after its parts."""
    seen: dict[Term, None] = {}
    for term in terms:
        fold(term, lambda *_: None, parts, seen)
    return list(seen)


def is_atom(node: Term) -> bool:
    return node.op not in ARITHMETIC and node.op != "number"


@lru_cache(maxsize=1 << 14)
def atoms_of(*terms: Term) -> tuple[Term, ...]:
    return tuple(filter(is_atom, subterms(terms, arithmetic_parts)))


def inner_atoms(term: Term) -> list[Term]:
    """Those under roots, absolute values and extremes too."""

    def parts(node: Term) -> Sequence[Term]:
        return node.args if node.op in (*ARITHMETIC, "sqrt", "abs", "min", "max") else ()

    return list(filter(is_atom, subterms([term], parts)))


def is_wider(*terms: Term) -> bool:
    return any(not WIDER.isdisjoint(term.operations) for term in terms)


def is_opaque(atom: Term) -> bool:
    """Whether it takes a lemma or a definition to learn more about the atom."""
    return is_atom(atom) and atom.op not in _PLAIN


def lists_in(*terms: Term) -> list[Term]:
    found = {leaf for term in terms for leaf in term.free if leaf.op in LISTS}
    return sorted(found, key=lambda leaf: leaf.name)


def fingerprint(term: Term, known: dict[Term, int]) -> int:
    """The value at a fixed random point, modulo a prime. It guides the search and proves nothing.

    The three kinds of table count as one, and neither the opponents' order nor empty seats count.
    """
    return known[term] if term in known else fold(term, _value, _inputs, known)


def _inputs(node: Term) -> Sequence[Term]:
    if node.op in TABLES:
        return [*node.args[0].args, node.args[1]]
    is_spelled = node.op in ("sum", "product", "len", "first")
    meaning = definition(node) if is_spelled else None
    return node.args if meaning is None else [meaning]


def _value(node: Term, parts: list[int]) -> int:
    match node.op, parts:
        case "number", _:
            return node.value.numerator * _inverse(node.value.denominator) % _PRIME
        case "+", [a, b]:
            return (a + b) % _PRIME
        case "-", [a, b]:
            return (a - b) % _PRIME
        case "neg", [a]:
            return -a % _PRIME
        case "*", [a, b]:
            return a * b % _PRIME
        case "/", [a, b]:
            return a * _inverse(b) % _PRIME
        case "^", [a, _]:
            power = int(node.args[1].value)
            return pow(a if power >= 0 else _inverse(a), abs(power), _PRIME)
        case "sum" | "product" | "len" | "first", [a] if definition(node) is not None:
            return a
        case op, [own, *opponents, prizes] if op in TABLES:
            return _hashed("table", own, sorted(filter(None, opponents)), prizes)
        case "lambda" | "index", _:
            return _hashed(node.op, node.value, parts)
    return _hashed(node.op, node.name, parts)


def _inverse(value: int) -> int:
    return pow(value, -1, _PRIME) if value % _PRIME else 0


def _hashed(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest()) % _PRIME
